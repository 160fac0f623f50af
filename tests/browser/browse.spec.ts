import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, expect, PERSON, test } from "./support/site";

const QUESTION = "#/wearableqa/question/Pop_user_9001_2024-04-29";

test("the home page needs no Hub, and leads to a timeline, scoring and a sample", async ({ site, page, hub }) => {
  const targets = {
    "Explore a timeline": site.tracks.first(),
    "Score predictions": site.text("Drop a run's files"),
    "See a scored sample": site.total,
  };
  for (const [link, target] of Object.entries(targets)) {
    await site.open("");
    await page.getByRole("link", { name: link }).click();
    await expect(target).toBeVisible();
  }
  await expect(site.text("made up")).toBeVisible();
  expect(hub.requests).toEqual([]);
});

test("batches lead to a person, and only that person is downloaded, once", async ({ site, page, hub }) => {
  await site.open("#/esl");
  await expect(site.text("answers withheld")).toBeVisible();
  await page.getByRole("link", { name: "Batch 209901" }).click();
  await page.getByRole("link", { name: "user9004" }).click();
  await expect(site.tracks).toHaveCount(5);
  await page.reload();
  await expect(site.tracks).toHaveCount(5);
  const timelines = hub.requests.map((request) => request.url).filter((url) => url?.endsWith("timeline.json"));
  expect(timelines).toEqual([
    `/datasets/mirobody/ESL-Bench/resolve/${hub.commit}/data/209901/user9004_AT_demo/timeline.json`,
  ]);
  expect(hub.requests.filter((request) => request.headers.referer)).toEqual([]);
  await page.goBack();
  await expect(site.text("Question banks")).toBeVisible();
});

test("a record's exams, events, profile and questions can be read and searched", async ({ site, page }) => {
  await site.open(`${PERSON}?panel=exams`);
  await expect(page.locator("tbody tr").first()).toContainText("▲");
  await page.getByLabel("Search the results").fill("crp");
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await site.button(/^Events/).click();
  await page.getByLabel("Search the events").fill("influenza");
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await site.button("Profile").click();
  await expect(site.text("Penicillin")).toBeVisible();
  await site.button("Questions").click();
  await expect(site.rows.last()).toContainText("user9001");
});

test("filters narrow the list, survive a reload, and hold for next and previous", async ({ site, page }) => {
  await site.open(BANK);
  await page.getByLabel("Dimension").selectOption({ label: "Trend (24)" });
  await page.getByLabel("Search").fill("standard deviation");
  await page.reload();
  await expect(site.rows).toHaveCount(8);
  await site.rows.first().click();
  await expect(site.text("1 of 8")).toBeVisible();
  await site.keys("j");
  await expect(site.text("2 of 8")).toBeVisible();
  await site.keys("k");
  await expect(site.text("1 of 8")).toBeVisible();
});

test("a question opens on its evidence, and selecting its mention gives the gold", async ({ site, page }) => {
  await site.open(`${BANK}/user9001_AT_demo_Q008`);
  await site.expectTracks(["RestingHeartRate-RHR"]);
  await expect(page.locator(".answer")).toHaveCount(0);
  await site.keys("r");
  await page.locator(".mention").last().click();
  const mean = await page.locator(".figures tbody td").nth(1).innerText();
  expect(Number(mean)).toBeCloseTo(Number(await page.locator(".answer").innerText()), 1);
  await page.goBack();
  await expect(page.locator(".figures")).toHaveCount(0);
});

test("profile and exam questions open their panel, and a withheld bank links by text", async ({ site }) => {
  await site.open(`${BANK}/user9001_AT_demo_Q007`);
  await expect(site.button("Profile")).toHaveAttribute("aria-pressed", "true");
  await site.open(`${BANK}/user9001_AT_demo_Q005`);
  await expect(site.button(/^Exams/)).toHaveAttribute("aria-pressed", "true");
  await site.open("#/esl/209902/bank/demo-20990228/user9005_AT_demo_Q001");
  await site.expectTracks(["RestingHeartRate-RHR"]);
  await expect(site.text("answer is withheld")).toBeVisible();
});

test("WearableQA's taxonomy filters its list, and a question shows what the model saw", async ({ site, page }) => {
  await site.open("#/wearableqa");
  await site.button("Signal summary").click();
  await expect(site.rows).toHaveCount(12);
  await expect(site.text("CC BY-NC 4.0, for research")).toBeVisible();
  await site.rows.first().click();
  await site.expectTracks(["rhr"]);
  await expect(page.locator(".choices li")).toHaveCount(10);
  await expect(site.text("cohort: median")).toBeVisible();
  await site.button("Profile and blood panel").click();
  await expect(site.text("Unit (assumed)")).toBeVisible();
});

test("the raw file adds stems, people, withheld metrics, every layout and an export", async ({
  site,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#/wearableqa");
  await site.text(/^Export$/).click();
  await site.button(/Load the raw file/).click();
  await site.text("People and sources").click();
  await expect(site.text("The raw file is loaded")).toBeVisible();
  await page.getByLabel("Search").fill("blood panel");
  await page.getByLabel("Layout").selectOption("csv");
  const lines = (await site.download("Export 12 as JSONL")).toString().trim().split("\n");
  expect(lines).toHaveLength(12);
  await site.rows.first().click();
  await expect(site.text("Withheld from the model: Active calories")).toBeVisible();
  await site.text("The prompt that the model saw").click();
  await page.getByLabel("Layout").selectOption("csv");
  await page.getByLabel("Ending").selectOption({ label: "direct" });
  await expect(page.locator(".prompt pre")).toContainText("Respond with ONLY the letter");
  await site.button("Copy").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(JSON.parse(lines[0]).question);
  await page.getByRole("link", { name: "This person's whole record" }).click();
  await expect(site.tracks).toHaveCount(5);

  await site.open("#/wearableqa");
  await page
    .getByLabel("Open a local copy")
    .setInputFiles({ name: "csv.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) });
  await expect(site.text("12 questions · csv.jsonl")).toBeVisible();
  await site.rows.first().click();
  await site.expectTracks(["steps"]);
});

test("when the Hub fails, local files stand in, and an LFS pointer is recognised", async ({ site, page, hub }) => {
  hub.spoil("", 404);
  await site.open(QUESTION);
  await expect(site.button(/Load the raw file/)).toBeVisible();
  const choose = (name: string, buffer: Buffer) =>
    page.getByLabel("Open a local copy").setInputFiles({ name, mimeType: "text/plain", buffer });
  await choose("pointer.json", Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"));
  await expect(site.alert).toContainText("git lfs pull");
  for (const file of ["github/WearableQA_raw.json", "facebook/WearableQA/data/row/test-00000-of-00001.parquet"]) {
    await choose("copy", readFileSync(join(DATASETS, file)));
    await site.expectTracks(["rhr"]);
    await page.reload();
  }
});

test("a raw file at the default address must have the published size", async ({ site, context, hub }) => {
  await context.route("https://media.githubusercontent.com/**", (route) =>
    route.fulfill({ body: "{}", headers: { "Access-Control-Allow-Origin": "*" } }),
  );
  site.query = `?hub=${hub.url}`;
  await site.open("#/wearableqa");
  await site.text(/^Export$/).click();
  await site.button(/Load the raw file/).click();
  await expect(site.alert).toContainText("stopped before its end");
  await site.button("Use the Hub's table").click();
  await expect(site.rows.first()).toBeVisible();
});
