// Keeps the site and its demo for offline use. Datasets are cached by the worker, not here.

// scripts/assemble fills in these two.
const APP = "app";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several copies of the site can share an origin, and so its caches.
const PREFIX = `vitalscope ${scope} `;
const PATIENCE_MS = 1000;
/** Every build's page loads this script. */
const OUR_PAGE = "/start.js";

/**
 * A new response, since a browser refuses to show one that was redirected.
 * @param {string} html
 * @returns {Response}
 */
function pageOf(html) {
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function install() {
  const page = await fetch(`${scope}index.html`, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(APP)) throw new Error("The host is between two deployments");
  const cache = await caches.open(PREFIX + APP);
  // One at a time, which leaves most of a slow link to whatever the visitor opens meanwhile.
  for (const file of FILES) await cache.add(file);
  await cache.put(scope, pageOf(html));
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + APP);
  // The last deployment stays, for tabs that are still open on it.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The network's page if it comes promptly, so that a new deployment shows at once; otherwise the saved one.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const saved = await caches.match(scope, { cacheName: PREFIX + APP }).catch(() => undefined);
  if (!saved) return fetch(request);
  try {
    // A Space redirects its root to index.html, and Cloudflare Pages does the reverse.
    const response = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    const html = await response.text();
    // A network's sign-in page may answer in place of ours.
    return html.includes(OUR_PAGE) ? pageOf(html) : saved;
  } catch {
    return saved;
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request.url).catch(() => undefined)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === scope || url === `${scope}index.html`) event.respondWith(page(event.request));
  else if (url.startsWith(`${scope}app-`)) event.respondWith(file(event.request));
  // WebKit drops the range at a redirect if a service worker leaves the request alone.
  else if (event.request.headers.has("Range")) event.respondWith(fetch(event.request));
});
