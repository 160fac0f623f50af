import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEMO, type Fault, serveHub } from "./support/servers";
import { BANK, BANK_FILE, expect, jsonl, PERSON, sample, test } from "./support/site";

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
  await expect(site.text("Batch 209901")).toBeVisible();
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
  await expect(page.locator("h1")).toHaveText("user9002");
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
  await page.getByLabel("Choose a folder").setInputFiles(resolve(DEMO));
  await expect(site.text("Showing a folder on this computer")).toBeVisible();
  for (const view of [`${BANK}/user9001_AT_demo_Q008`, "#/wearableqa/question/Pop_user_9001_2024-04-29"]) {
    await site.open(view);
    await site.settled();
    await expect(site.tracks).toHaveCount(1);
  }
  expect(hub.requests).toEqual([]);
});

test("markup in a reply, an event, a file name or an address stays text", async ({ site, page, hub }) => {
  const markup = `<img src="${hub.url}/pixel" id="planted">`;
  const timeline = "mirobody/ESL-Bench/data/209901/user9001_AT_demo/timeline.json";
  hub.files.set(timeline, readFileSync(join(DEMO, timeline), "utf8").replaceAll('"Head cold"', JSON.stringify(markup)));
  const isText = async (shown = markup): Promise<void> => {
    await expect(site.text(shown)).toBeVisible();
    await expect(page.locator("#planted, main img")).toHaveCount(0);
  };
  await site.open(`${PERSON}?panel=events`);
  await isText();
  await site.open(`${BANK}/${encodeURIComponent(markup)}`);
  await isText();
  await site.give(
    "<b id=planted>.jsonl",
    jsonl([
      {
        id: JSON.parse(readFileSync(join(DEMO, BANK_FILE), "utf8").split("\n")[0]).id,
        answer: `**Bold** ${markup} ![x](${hub.url}/pixel)`,
      },
    ]),
  );
  await isText("<b id=planted>.jsonl");
  await site.rows.first().click();
  await site.button("Markdown").click();
  await expect(page.locator(".markdown strong")).toHaveText("Bold");
  await isText();
  expect(hub.requests.filter((request) => request.url?.includes("pixel"))).toEqual([]);
});

test("the security policy refuses inline scripts, foreign images and frames", async ({ site, context, hub }) => {
  // A page of its own, since the guard on the usual one takes any violation for a fault.
  const page = await context.newPage();
  await page.goto(site.url);
  const refused = await page.evaluate(async (src) => {
    const directives: string[] = [];
    document.addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    const add = (tag: string, properties: object) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    add("script", { text: "document.title = 'ran'" });
    add("img", { src });
    add("iframe", { src });
    while (directives.length < 3) await new Promise((resolve) => setTimeout(resolve, 20));
    return directives.sort();
  }, hub.url);
  expect(refused).toEqual(["frame-src", "img-src", "script-src-elem"]);
  expect(hub.requests).toEqual([]);
});
