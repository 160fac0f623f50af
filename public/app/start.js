// A first visit to the home page starts the small `front` program, and the whole page takes over when the visitor moves on.

const isHome = () => /^#?\/?(\?|$)/.test(location.hash);

/**
 * Fetches a program's two files at once.
 * @param {string} name
 * @returns {Promise<() => Promise<unknown>>} What starts it.
 */
async function load(name) {
  const bytes = fetch(new URL(`./${name}_bg.wasm`, import.meta.url));
  const program = await import(`./${name}.js`);
  const response = await bytes;
  return () => program.default({ module_or_path: response });
}

/** @returns {Promise<void>} */
function movedOn() {
  return new Promise((resolve) => {
    if (!isHome()) resolve();
    addEventListener("hashchange", () => isHome() || resolve());
    // Only the whole page takes files.
    addEventListener("dragenter", () => resolve());
  });
}

// Only after the first screen, so that saving the site for offline use does not slow it. Without it the site still works.
const saveSite = () => navigator.serviceWorker?.register("./sw.js").catch(() => undefined);

if (isHome()) {
  await (await load("front"))();
  const loading = load("page").catch(() => undefined);
  loading.then(saveSite);
  await movedOn();
  const start = await loading;
  // If it could not be fetched earlier, a reload tries again at the new address.
  if (!start) location.reload();
  dispatchEvent(new Event("handover"));
  await start?.();
  document.querySelector("main")?.focus({ preventScroll: true });
} else {
  await (await load("page"))();
  saveSite();
}

export {};
