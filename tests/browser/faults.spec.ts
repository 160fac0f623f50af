import type { Fault } from "./support/servers";
import { expect, PERSON, sample, test } from "./support/site";

const MESSAGES: [Fault, string][] = [
  [401, "refused"],
  [403, "refused"],
  [404, "was not found"],
  [429, "limiting requests"],
  [500, "failed to send"],
  ["cut", "stopped before its end"],
  ["html", "sign in"],
];

for (const [fault, message] of MESSAGES) {
  test(`${fault}: says what happened, caches nothing, and offers a way on`, async ({ site, hub }) => {
    hub.spoil("timeline.json", fault);
    await site.open(PERSON);
    await expect(site.alert).toContainText(new RegExp(`(?=.*timeline.json)(?=.*${message})`), { timeout: 40_000 });
    await expect(site.text("Use the made-up demo")).toBeVisible();
    hub.spoil("", 0, 0);
    await site.button("Try again").click();
    await expect(site.tracks).toHaveCount(5);
  });
}

for (const fault of [429, 500, "cut", "stall", "whole"] as const) {
  test(`${fault}, once: is got over without a word`, async ({ site, hub }) => {
    hub.spoil(fault === "whole" ? ".parquet" : "data/row", fault, 1);
    if (fault === "cut") hub.spoil(".parquet", fault, 1);
    await site.give(sample("wearableqa-strong"));
    await expect(site.total).toBeVisible({ timeout: 40_000 });
  });
}

test("an unreachable Hub is said to be so, and the demo is only offered", async ({ site, hub }) => {
  hub.close();
  await site.open("#/esl");
  await expect(site.alert).toContainText("Could not reach 127.0.0.1");
  await site.text("Use the made-up demo").click();
  await expect(site.text("every person, reading and question here is made up")).toBeVisible();
  await expect(site.text("made-demo")).toBeVisible();
});

test("a download can be cancelled, and never lands in the view that replaced it", async ({ site, page, hub }) => {
  hub.spoil("user9001_AT_demo/timeline.json", "stall");
  await site.open(PERSON);
  await site.button("Cancel").click();
  await site.button("Try again").click();
  await expect(site.button("Cancel")).toBeVisible();
  await site.open(`${PERSON.replace("9001", "9002")}?panel=profile`);
  await expect(site.text("Bus driver")).toBeVisible();
  await expect
    .poll(() =>
      hub.requests.filter(
        (request) => request.url?.includes("9001_AT_demo/timeline.json?") && !request.socket.destroyed,
      ),
    )
    .toEqual([]);
  await expect(page.locator("h1")).toHaveText("Man · aged 61 · Bus driver");
});

test("a crashed worker is reported and restarted, with the runs intact", async ({ site, page }) => {
  await site.give(sample("esl-strong"));
  await site.settled();
  await expect(site.total).toBeVisible();
  await page.workers()[0].evaluate(() => reportError(new Error("out of memory")));
  await expect(site.text(/worker stopped .*out of memory/)).toBeVisible();
  await site.open("#/score");
  await page.locator(".runs a").click();
  await expect(site.total).toBeVisible();
});

test("a worker that dies in the middle of a call is reported, and the call can be tried again", async ({
  site,
  host,
}) => {
  // An exception that unwinds through the worker's wasm is what a trap, such as running out of memory, does.
  host.workerPreamble =
    'Uint8Array.prototype.subarray = new Proxy(Uint8Array.prototype.subarray, { apply(method, bytes, range) { if (range[1] === 1 << 17) throw new Error("trapped"); return method.apply(bytes, range); } });';
  await site.open(PERSON);
  await expect(site.alert).toContainText(/worker stopped .*trapped/);
  host.workerPreamble = "";
  await site.button("Try again").click();
  await expect(site.tracks).toHaveCount(5);
});
