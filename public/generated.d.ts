// The modules that wasm-bindgen writes beside the start scripts.
declare module "*/worker.js" {
  export default function start(): Promise<unknown>;
}
declare module "*/reader.js" {
  export default function start(): Promise<unknown>;
}
