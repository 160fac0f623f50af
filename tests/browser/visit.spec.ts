// "What is this benchmark?"

import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, BANK_FILE, DEMO_PERSON, expect, PERSON, test } from "./support/site";

test("a visitor goes from a worked question to a person, their questions and a saved figure", async ({
  site,
  page,
  hub,
}) => {
  const bank = readFileSync(join(DATASETS, BANK_FILE), "utf8");
  hub.files.set("mirobody/ESL-Bench/data/209901/other.jsonl", `${bank.split("\n")[0]}\n`);
  await site.open("#/");
  await expect(site.text(/^So the answer is \+\d/)).toBeVisible();
  const drawn = () => page.locator(".example canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await drawn();
  await site.button(/7 days before it/).click();
  await expect.poll(drawn).not.toBe(before);

  await page.getByRole("navigation").getByText("ESL-Bench").click();
  await site.text("Batch 209901").click();
  await page.getByRole("link", { name: /aged \d+.*user9001/ }).click();
  await expect(page.locator("h1")).toHaveText(/^(Woman|Man) · aged \d+/);
  await expect(site.text(/^Main events: /)).toBeVisible();

  await page.getByLabel("From", { exact: true }).fill("2024/3");
  await page.getByLabel("To", { exact: true }).fill("2024-04");
  await site.keys("Enter");
  await expect(site.range).toHaveText("2024-03-01 – 2024-04-30");
  await site.button("Select").click();
  await site.drag(0.2, 0.6);
  await expect(site.tracks.first().locator(".readout")).toContainText(/mean/i);
  await expect(page.locator(".figures tbody tr").first()).toBeVisible();
  expect((await site.download("SVG")).toString()).toMatch(
    /Readings of user9001.*7-day mean.*selected days.*readings, mean/s,
  );

  await site.button("Questions").click();
  await expect(page.getByLabel("Bank").locator("option")).toHaveText(["Any", /^demo-20990130/, "other (1)"]);
  await page.getByLabel("Bank").selectOption("other");
  await site.rows.click();
  await expect(page).toHaveURL(/bank\/other\//);
  await expect(page.locator("h1")).toContainText(JSON.parse(bank.split("\n")[0]).description.slice(0, 40));
});

test("a date that cannot be read is refused, and the view stays", async ({ site, page }) => {
  await site.open(`${PERSON}?range=2024-03-01..2024-03-31`);
  await page.getByLabel("From", { exact: true }).fill("01/02/2024");
  await site.keys("Enter");
  await expect(site.text("Type the year first")).toBeVisible();
  await expect(site.range).toHaveText("2024-03-01 – 2024-03-31");
});

test("a question about events alone opens on them", async ({ site, page }) => {
  await site.open(`${BANK}?q=other+events+overlapped`);
  await site.rows.first().click();
  await expect(page.locator(".events-canvas")).toBeInViewport();
  await expect(site.tracks).toHaveCount(0);
});

test("a draft survives Back, a reload and a change of language", async ({ site, page }) => {
  await site.open(`${BANK}/user9001_AT_demo_Q001`);
  await site.text("Report a fault in this question").click();
  await page.getByLabel("Correction").fill("It is 12");
  await site.text("Next").click();
  await expect(page.getByLabel("Correction")).toHaveCount(0);
  await page.goBack();
  await expect(page.getByLabel("Correction")).toHaveValue("It is 12");
  await page.reload();
  await site.button("中文").click();
  await expect(page.locator("textarea").last()).toHaveValue("It is 12");
  await expect(site.button("English")).toBeFocused();
});

test("the data check's findings on the demo survive a reload", async ({ site, page }) => {
  site.query = "?demo";
  await site.open(`#/esl/made-demo/check?person=${DEMO_PERSON}`);
  await site.button("Start the check").click();
  await expect(site.text("Checked 1 of 1")).toBeVisible();
  await page.reload();
  await expect(site.text("Checked 1 of 1")).toBeVisible();
});

test("the home page works before the whole page has come, which then takes over", async ({ site, page }) => {
  const gate = new EventEmitter();
  const opened = once(gate, "open");
  await page.route("**/page_bg.wasm", (route) => opened.then(() => route.continue()));
  await site.open("#/");
  await site.button("中文").click();
  await page.getByRole("navigation").getByText("WearableQA").click();
  await expect(page.locator("main [aria-busy]")).toBeVisible();
  gate.emit("open");
  await expect(site.rows.first()).toBeVisible();
  await expect(page.getByRole("navigation")).toHaveCount(1);
  await expect(site.button("English")).toBeVisible();
});
