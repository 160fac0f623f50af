// Starts worker.js, reader.js or agent.js, as the worker's name says. Calls that arrive meanwhile wait for its own handler.

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

const bytes = fetch(new URL(`./${self.name}_bg.wasm`, import.meta.url));
import(`./${self.name}.js`)
  .then((program) => program.default({ module_or_path: bytes }))
  .then(() => {
    for (const event of early) self.onmessage?.(event);
  })
  .catch((/** @type {unknown} */ error) => reportError(error));
