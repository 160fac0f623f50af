// What a score is worth: floors, luck, profiles, subsets, tables and the lesson.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, BANK_FILE, demoRun, expect, jsonl, PERSON, sample, test } from "./support/site";

const LINES = readFileSync(join(DATASETS, BANK_FILE), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const PROFILE = "#/profile?bank=esl/209901/demo-20990130";

/** Lists the gold among other numbers wherever it is a number, and is wrong elsewhere. */
function hedgingRun(): string {
  const answer = (gold: unknown) => (typeof gold === "number" ? `It could be 1, 2, ${gold} or 987.` : "Unknown");
  return jsonl(LINES.map(({ id, eval: gold }) => ({ id, answer: answer(gold.expected_value) })));
}

test("a report shows its floor, marks the slices that do no better, and can be cited", async ({ site, page }) => {
  await site.give(
    "run.jsonl",
    demoRun((text) => /exam/i.test(text)),
  );
  await expect(page.locator(".tile.main")).toContainText(/floor \d+\.\d/);
  await expect(site.text("rests largely on lucky points")).toBeHidden();
  await site.button("Scores by slice").click();
  await expect(page.locator(".bar", { hasText: "≤ floor" }).first()).toBeVisible();
  await expect(page.locator(".bar .floor").first()).toBeVisible();
  const report = JSON.parse((await site.download("JSON")).toString());
  expect(report.baselines).toHaveLength(3);
  await expect(site.text(report.citation.method)).toBeVisible();
  expect(report.citation.method).toContain("ab".repeat(20));
});

test("a lucky run is called so, and the two readings are said to disagree on the winner", async ({ site, page }) => {
  await site.give(
    "honest.jsonl",
    demoRun((_, nth) => nth % 4 > 0),
  );
  await expect(site.total).toBeVisible();
  await site.give("hedging.jsonl", hedgingRun());
  await expect(page.locator(".tile.main")).toContainText("rests largely on lucky points");
  await page.getByLabel("Compare with").selectOption({ index: 1 });
  await expect(site.text("hedging.jsonl is ahead by")).toBeVisible();
  await expect(site.text("By the careful reading, honest.jsonl is ahead")).toBeVisible();
  await page.getByLabel("Gap to detect").fill("5");
  await expect(site.text(/A gap of 5 points needs about [\d,]+ questions/)).toBeVisible();
  await page.getByLabel("Compare by").selectOption("careful");
  await page.reload();
  await expect(site.text("By the official reading, hedging.jsonl is ahead")).toBeVisible();
  await expect(page.getByLabel("Gap to detect")).toHaveValue("5");

  await site.open("#/runs");
  await expect(page.locator("[data-run]").first()).toContainText("Largely lucky points");
  await expect(page.locator("tfoot")).toContainText(/Floor\s*\d/);
  await expect(site.text("The two readings disagree")).toBeVisible();
  await page.getByLabel("Compare by").selectOption("careful");
  await expect(page.locator("[data-run]").first()).toHaveAttribute("data-run", "honest.jsonl");
});

test("a profile stands beside another, warns of clashing ids, and needs no answers", async ({ site, page, hub }) => {
  const withheld = LINES.slice(0, 4).map(({ id, description }, nth) => ({
    id,
    description: nth ? "Another?" : description,
    eval: { answer_type: "text" },
  }));
  hub.files.set("mirobody/ESL-Bench/data/209901/other.jsonl", jsonl(withheld));
  await site.open(BANK);
  await page.getByRole("link", { name: "Profile of this bank" }).click();
  await expect(site.text("Scores without a record")).toBeVisible();
  await page.getByLabel("Accuracy, out of 100").fill("50");
  await expect(site.text("A gap of 3 points needs about 4,361 questions")).toBeVisible();
  await page.getByLabel("Accuracy, out of 100").fill("150");
  await expect(site.text("Give an accuracy above 0")).toBeVisible();

  await site.open(`${PROFILE}&against=esl/209901/other`);
  await expect(site.text("share 4 ids, and 3 of those name different questions")).toBeVisible();
  const other = page.locator("article").nth(1);
  await expect(other).toContainText("answers are withheld");
  await expect(other).toContainText("There are 2 different wordings");
  await expect(other).not.toContainText("Commonest answers");
});

test("a sample has a link, downloads as a bank, and serves a score and a quiz", async ({ site, page }) => {
  await site.open(BANK);
  await site.text("Make a subset").click();
  await page.getByLabel("Questions to draw").fill("10");
  await site.button("Draw the sample").click();
  await expect(page).toHaveURL(/demo-20990130~10-1-dimension$/);
  await page.reload();
  await expect(site.rows).toHaveCount(10);
  const lines = (await site.download("Download as a bank")).toString().trim().split("\n");
  expect(lines).toHaveLength(10);
  expect(LINES).toEqual(expect.arrayContaining(lines.map((line) => JSON.parse(line))));

  await site.choose([["run.jsonl", demoRun(() => false)]]);
  await expect(page.locator(".tile.main")).toContainText("a subset: 10 drawn by dimension with seed 1");
  await expect(page.locator(".list-count")).toContainText("10 questions");

  await site.open(`${BANK}~10-1-dimension`);
  await page.getByRole("link", { name: "Make a quiz of it" }).click();
  await page.locator(".form button.primary").click();
  await site.text("Begin").click();
  const id = (await page.locator(".source").innerText()).split(" ")[0];
  expect(lines.map((line) => JSON.parse(line).id)).toContain(id);
});

test("questions are picked one by one, in either benchmark", async ({ site, page }) => {
  for (const bank of [BANK, "#/wearableqa"]) {
    await site.open(bank);
    await site.settled();
    if (!(await site.button("Pick one by one").isVisible())) await site.text("Make a subset").click();
    await site.button("Pick one by one").click();
    for (const nth of [1, 4]) await page.getByRole("checkbox").nth(nth).check();
    const ids = await site.rows.locator("code").allInnerTexts();
    await page.reload();
    await site.button("Open the 2 picked").click();
    await expect(site.rows.locator("code")).toHaveText([ids[1], ids[4]]);
    await site.rows.first().click();
    await expect(page.locator(".record")).toBeVisible();
    await expect(site.text("1 of 2")).toBeVisible();
  }
  await site.open(`${BANK}~picked-1.2-abcdef`);
  await expect(site.alert).toContainText("picked from another copy");
});

test("a partial run shows both of its figures", async ({ site, page }) => {
  await site.give("run.jsonl", readFileSync(sample("wearableqa-strong"), "utf8").split("\n").slice(0, 5).join("\n"));
  await expect(page.locator(".tile.main")).toContainText(/On those that have, the score is [\d.]+/);
  await site.button("Scores by slice").click();
  await expect(site.text(/answers 5 of the \d+ questions\. It scores [\d.]+ on those/)).toBeVisible();
});

test("questions and records save as tables", async ({ site }) => {
  await site.open(BANK);
  await site.text(/^Export$/).click();
  expect((await site.download("Save Questions as CSV")).toString()).toContain(LINES[0].id);
  await site.open(PERSON);
  await site.text("Export this record").click();
  expect((await site.download("Save Events as CSV")).toString()).toContain("Influenza");
  const table = await site.download("Save Readings as Parquet");
  expect([table.subarray(0, 4).toString(), table.subarray(-4).toString()]).toEqual(["PAR1", "PAR1"]);
  expect(table.includes("RestingHeartRate-RHR")).toBe(true);
});

test("the lesson needs no Hub, keeps what a student did, and exports its charts", async ({ site, page, hub }) => {
  hub.close();
  await site.open("#/learn?part=evaluation");
  const grade = (reply: RegExp, name: string) => page.getByRole("group", { name: reply }).getByRole("button", { name });
  await grade(/^ANSWER: 36/, "Right").click();
  await grade(/^ANSWER: 37/, "Wrong").click();
  await expect(page.getByText("The official scorer agrees with you")).toHaveCount(2);
  await grade(/^You could be/, "Wrong").click();
  await expect(site.text("The official scorer sees it differently")).toBeVisible();
  await page.getByLabel("Your one reply").fill("No idea");
  await expect(site.text("does not beat the floor")).toBeVisible();
  await page.getByLabel("Your one reply").fill(Array.from({ length: 101 }, (_, number) => number).join(" "));
  await expect(site.text("Your reply beats the floor")).toBeVisible();
  await expect(page.getByRole("img", { name: /test of 50 questions.*In 3\d\.?\d?% of/ })).toBeVisible();
  await page.getByLabel("Questions", { exact: true }).selectOption("4000");
  await page.reload();
  await expect(page.getByRole("img", { name: /test of 4,000 questions.*In 0% of/ })).toBeVisible();
  await expect(site.text("Your reply beats the floor")).toBeVisible();
  expect((await site.download(/How many questions.*SVG/)).toString()).toContain("Model A");
  await site.button("中文").click();
  await expect(site.text("官方评分器的判断与你不同")).toBeVisible();
});
