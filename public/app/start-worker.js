import start from "./worker.js";

// Calls that arrive while the WebAssembly loads wait for its own handler.
/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);
start().then(
  () => {
    for (const event of early) self.onmessage?.(event);
  },
  (/** @type {unknown} */ error) => reportError(error),
);
