import start from "./page.js";

await start();
// Only after the first screen, so that saving the site for offline use does not slow it. Without it the site still works.
navigator.serviceWorker?.register("./sw.js").catch(() => undefined);
