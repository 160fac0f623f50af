import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, BANK_FILE, expect, jsonl, PERSON, test } from "./support/site";

test("markup in a reply, an event, a file name or an address stays text", async ({ site, page, hub }) => {
  const markup = `<img src="${hub.url}/pixel" id="planted">`;
  const timeline = "mirobody/ESL-Bench/data/209901/user9001_AT_demo/timeline.json";
  hub.files.set(
    timeline,
    readFileSync(join(DATASETS, timeline), "utf8").replaceAll('"Head cold"', JSON.stringify(markup)),
  );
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
        id: JSON.parse(readFileSync(join(DATASETS, BANK_FILE), "utf8").split("\n")[0]).id,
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

test("no request carries a referrer", async ({ site, page, hub }) => {
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
  expect(hub.requests.length).toBeGreaterThan(5);
  expect(hub.requests.filter((request) => request.headers.referer)).toEqual([]);
  await page
    .context()
    .route("https://huggingface.co/**", (route) =>
      route.fulfill({ body: route.request().headers().referer ?? "none" }),
    );
  const [outside] = await Promise.all([page.waitForEvent("popup"), site.text("ESL-Bench, by Mirobody").click()]);
  await expect(outside.locator("body")).toHaveText("none");
});
