import { resolve } from "node:path";
import { DATASETS, serveHub } from "./support/servers";
import { BANK, expect, PERSON, Site, sample, test } from "./support/site";

/** With noise, since the browser compresses what it stores. */
async function fillCache(): Promise<void> {
  const request = indexedDB.open("vitalscope");
  await new Promise((resolve) => request.addEventListener("success", resolve));
  for (let key = 0, hasRoom = true; hasRoom; key++) {
    const transaction = request.result.transaction("cache", "readwrite");
    transaction.objectStore("cache").put(crypto.getRandomValues(new Uint8Array(20_000)), key);
    hasRoom = await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  }
}

test("full storage costs only the cache, and an unsaved run is said to be so", async ({ site }) => {
  await site.open("#/");
  await site.leaveRoom(1);
  await site.give(sample("esl-strong"));
  await expect(site.alert).toContainText("could not be saved");
  await expect(site.total).toBeVisible();
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
});

test("when storage is full, the cache gives way to a run", async ({ site, page }) => {
  await site.open("#/");
  await site.leaveRoom(1_000_000);
  await site.open(BANK);
  await site.settled();
  await page.evaluate(fillCache);
  await site.give(sample("esl-strong"));
  await expect(site.total).toBeVisible();
  await page.reload();
  await expect(site.total).toBeVisible();
  await site.open("#/storage");
  // All that it holds now is the run's line for the table of runs.
  await expect(site.text(/takes \d\d? kB/)).toBeVisible();
});

test("cancelling a call that waits for storage does not stop the worker", async ({ site, page }) => {
  await site.open("#/storage");
  await site.settled();
  const release = await page.evaluateHandle(async () => {
    const request = indexedDB.open("vitalscope");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const store = request.result.transaction("cache", "readwrite").objectStore("cache");
    const hold = (): void => store.count().addEventListener("success", hold);
    hold();
    return () => store.transaction.abort();
  });
  const [worker] = page.workers();
  await site.open(PERSON);
  await site.button("Cancel").click();
  await release.evaluate((release) => release());
  await site.button("Try again").click();
  await expect(site.tracks).toHaveCount(5);
  expect(page.workers().includes(worker)).toBe(true);
});

test("refused storage costs only the cache, and an unsaved run is said to be so", async ({ site, host }) => {
  host.workerPreamble = 'IDBFactory.prototype.open = () => { throw new Error("refused"); };';
  await site.give(sample("esl-strong"));
  await expect(site.alert).toContainText("could not be saved");
  await expect(site.total).toBeVisible();
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
});

test("another Hub cannot poison the cache, even with the same commit", async ({ site }) => {
  const [other, query] = [await serveHub(), site.query];
  other.files.set("mirobody/ESL-Bench/data/209901/user9001_AT_demo/profile.json", '{"personality": "Planted"}');
  site.query = `?hub=${other.url}`;
  await site.open(`${PERSON}?panel=profile`);
  await expect(site.text("Planted")).toBeVisible();
  await expect(site.text(`Showing data from ${new URL(other.url).host}`)).toBeVisible();
  other.close();
  site.query = query;
  await site.open(`${PERSON}?panel=profile`);
  await expect(site.text("Teacher")).toBeVisible();
});

test("a new batch is announced, and clearing the cache keeps the runs", async ({ site, page, hub }) => {
  await site.give(sample("esl-strong"));
  await expect(site.total).toBeVisible();
  await site.open("#/esl");
  await expect(site.text("Batch 209902")).toBeVisible();
  hub.commit = "cd".repeat(20);
  hub.files.set("mirobody/ESL-Bench/manifest.json", '{"batches": {"209903": {}}}');
  await page.reload();
  await expect(site.text("Batch 209903 is new")).toBeVisible();
  await site.open("#/storage");
  await expect(site.text(/takes [1-9]\d* kB/)).toBeVisible();
  await site.button("Clear the cache").click();
  await expect(site.text("takes 0 kB")).toBeVisible();
  await site.open("#/score");
  await expect(page.locator(".runs li")).toHaveCount(1);
});

test("a downloaded folder stands in for the Hub", async ({ site, page, hub }) => {
  await site.open("#/storage");
  await page.getByLabel("Choose a folder").setInputFiles(resolve(DATASETS));
  await expect(site.text("Showing a folder on this computer")).toBeVisible();
  for (const view of [`${BANK}/user9001_AT_demo_Q008`, "#/wearableqa/question/Pop_user_9001_2024-04-29"]) {
    await site.open(view);
    await site.settled();
    await expect(site.tracks).toHaveCount(1);
  }
  expect(hub.requests).toEqual([]);
});

test("a new commit downloads only the files that changed", async ({ site, page, hub }) => {
  await site.open(`${PERSON}?panel=profile`);
  await expect(site.text("Teacher")).toBeVisible();
  hub.commit = "cd".repeat(20);
  hub.files.set("mirobody/ESL-Bench/data/209901/user9001_AT_demo/profile.json", '{"occupation": "Sailor"}');
  hub.requests.length = 0;
  await page.reload();
  await expect(site.text("Sailor")).toBeVisible();
  const files = hub.requests.filter(({ url }) => url?.includes("/resolve/")).map(({ url }) => url?.split("/").at(-1));
  expect(files).toEqual(["manifest.json", "profile.json"]);
});

test("what was opened does not wait for a stalled Hub, even after a later commit was seen", async ({
  site,
  page,
  hub,
}) => {
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
  hub.commit = "cd".repeat(20);
  await site.open("#/esl");
  await page.reload();
  await expect(site.text("cdcdcdcdcd")).toBeVisible();
  hub.spoil("", "stall");
  await site.open(PERSON);
  await page.reload();
  await expect(site.tracks).toHaveCount(5);
});

test("a saved run asks for persistent storage, and another tab's changes to it show at once", async ({
  site,
  page,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(performance.mark("persist"));
  });
  await site.give(sample("esl-strong"));
  await expect(site.total).toBeVisible();
  expect(await site.measures("persist")).toHaveLength(1);
  const other = new Site(await page.context().newPage(), site.url, site.query);
  await other.open("#/score");
  await other.rename("Mine");
  await expect(page.locator("h1")).toHaveText("Mine");
  await other.button("Delete").click();
  await other.button("Delete for good").click();
  await expect(page.locator("h1")).toHaveText("This run is in another browser");
  await site.open("#/score");
  await expect(site.text("None yet")).toBeVisible();
});
