// A first visit to the home page starts the small `front` program, and the whole page takes over when the visitor moves on.

const QUIET_SECONDS = 3;
const SAVING_SECONDS = 60;
/** The folder of this build, ending in a slash. */
const APP = new URL(".", import.meta.url).href;
// scripts/assemble fills this in.
const WORKER_BYTES = 0;

// This script runs before the rest of the page has arrived, so that the downloads start early.
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

const isHome = () => /^#?\/?(\?|$)/.test(location.hash);

/**
 * Fetches a program's two files at once.
 * @param {string} name
 * @returns {Promise<() => Promise<unknown>>} What starts it.
 */
async function load(name) {
  const bytes = fetch(`${APP}${name}_bg.wasm`);
  const program = await import(`${APP}${name}.js`);
  const response = await bytes;
  await parsed;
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

/**
 * Starts the worker before there is a page, which takes it over with the messages that it has missed.
 * @param {string} query As start-worker.js reads it.
 * @returns {Worker}
 */
function startWorker(query) {
  const worker = new Worker(`${APP}start-worker.js${query}`, { type: "module", name: "worker" });
  /** @type {MessageEvent[]} */
  const missed = [];
  worker.onmessage = (event) => missed.push(event);
  // After any failure the page starts a worker of its own, and tells of what goes wrong with that.
  worker.onerror = () => Reflect.deleteProperty(window, "startedWorker");
  Reflect.set(window, "startedWorker", [worker, missed]);
  return worker;
}

/**
 * A link to a question loads the worker first, and tells it the address. The worker can then wait for the Hub's answers
 * while the page is being downloaded.
 * @returns {Promise<void>} Once the worker has nearly arrived, so that the link is never idle.
 */
async function loadWorkerFirst() {
  const download = fetch(`${APP}worker_bg.wasm`);
  const worker = startWorker("?given");
  download
    .then((response) => response.clone().arrayBuffer())
    .catch(() => new ArrayBuffer(0))
    .then((program) => {
      worker.postMessage(program, [program]);
      worker.postMessage({ Opened: location.href });
    });
  const reader = (await download).body?.getReader();
  for (let arrived = 0; arrived < 0.85 * WORKER_BYTES; ) arrived += (await reader?.read())?.value?.length ?? Infinity;
}

/** @returns {Promise<void>} Once nothing has been loading for a while. */
function quietMoment() {
  return new Promise((resolve) => {
    let quietSeconds = 0;
    const timer = setInterval(() => {
      quietSeconds = document.querySelector("[aria-busy]") ? 0 : quietSeconds + 1;
      if (quietSeconds < QUIET_SECONDS) return;
      clearInterval(timer);
      resolve();
    }, 1000);
  });
}

/** @returns {Promise<ServiceWorkerRegistration | undefined>} */
async function register() {
  return navigator.serviceWorker?.register("./sw.js").catch(() => undefined);
}

/** @returns {Promise<boolean>} Whether this build is saved. A service worker that is active may be an earlier build's. */
async function saveSite() {
  const registration = await register();
  if (!registration) return false;
  const { scope } = registration;
  const cacheName = `vitalscope ${scope} ${APP.split("/").at(-2)}`;
  for (let waited = 0; waited < SAVING_SECONDS; waited += 0.25) {
    const isInstalling = registration.installing ?? registration.waiting;
    // The page is the last thing that the service worker saves.
    const page = await caches.match(scope, { cacheName }).catch(() => undefined);
    if (!isInstalling && (page || waited > 1)) return Boolean(page && registration.active);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  return false;
}

/** Saving the site for offline use must not slow what the visitor is waiting for. Without it the site still works. */
async function saveSiteWhenQuiet() {
  await quietMoment();
  await register();
}

Reflect.set(window, "saveSite", saveSite);
import(`${APP}keep-focus.js`).catch(() => undefined);

if (isHome()) {
  await (await load("front"))();
  const loading = load("page").catch(() => undefined);
  loading.then(saveSiteWhenQuiet);
  await movedOn();
  const start = await loading;
  // If it could not be fetched earlier, a reload tries again at the new address.
  if (!start) location.reload();
  dispatchEvent(new Event("handover"));
  await start?.();
  document.querySelector("main")?.focus({ preventScroll: true });
} else {
  const isQuestion = /^#\/?esl\/[^/]+\/bank\/[^/]+\/./.test(location.hash);
  // A saved site has no download to put in order, so both programs start at once.
  if (navigator.serviceWorker?.controller) startWorker("");
  else if (isQuestion) await loadWorkerFirst().catch(() => undefined);
  await (await load("page"))();
  saveSiteWhenQuiet();
}

export {};
