// Starts worker.js, reader.js or agent.js, as the worker's name says. Calls that arrive meanwhile wait for its own handler.

/** @type {MessageEvent[]} */
const early = [];
/** @type {Promise<ArrayBuffer | Response>} */
const bytes = new Promise((resolve) => {
  self.onmessage = (event) => (event.data instanceof ArrayBuffer ? resolve(event.data) : early.push(event));
  // start.js downloads the first worker's program itself, which saves a round trip.
  if (self.location.search !== "?given") resolve(fetch(new URL(`./${self.name}_bg.wasm`, import.meta.url)));
});

/** @returns {Promise<{ make(order: string): Uint8Array }>} */
async function loadMaker() {
  const program = await import(new URL("./maker.js", import.meta.url).href);

  await program.default();
  return program;
}

/** @type {ReturnType<typeof loadMaker> | undefined} */
let maker;
// The maker is a program of its own, which is loaded only once something is to be made.
Reflect.set(self, "make", async (/** @type {string} */ order) => {
  maker ??= loadMaker();
  const program = await maker.catch((/** @type {unknown} */ error) => {
    maker = undefined;
    throw error;
  });
  return program.make(order);
});

/**
 * A long order gets a worker of its own, which leaves this one free, and can be ended at any moment.
 * @param {string} order
 * @param {Uint8Array} file
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal It is aborted once the order is done, too.
 * @returns {Promise<Uint8Array>}
 */
function makeApart(order, file, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./make-apart.js", import.meta.url), { type: "module" });
    signal.addEventListener("abort", () => {
      worker.onmessage = null;
      worker.terminate();
    });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event);
    };
    worker.onmessage = ({ data }) => {
      if (typeof data === "number") onProgress(data);
      else if (data instanceof Uint8Array) resolve(data);
      else reject(data);
    };
    worker.postMessage({ order, file }, [file.buffer]);
  });
}
Reflect.set(self, "makeApart", makeApart);

import(`./${self.name}.js`)
  .then((program) => program.default({ module_or_path: bytes }))
  .then(() => {
    for (const event of early) self.onmessage?.(event);
  })
  .catch((/** @type {unknown} */ error) => reportError(error));
