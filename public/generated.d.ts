// The modules that wasm-bindgen writes beside the start scripts.
declare module "*/page.js" {
  export default function start(): Promise<unknown>;
}
declare module "*/worker.js" {
  export default function start(): Promise<unknown>;
}
declare module "*/reader.js" {
  export default function start(): Promise<unknown>;
}
// The one thing that start.js needs of a page; the other scripts are workers.
interface WorkerNavigator {
  readonly serviceWorker: ServiceWorkerContainer;
}
