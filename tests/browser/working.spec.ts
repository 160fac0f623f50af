// The working of a question, the slip behind a wrong reply, and the recomputed answers of a batch.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, BANK_FILE, expect, jsonl, test } from "./support/site";

const ID = "user9001_AT_demo_Q001";

function bankLines() {
  const lines = readFileSync(join(DATASETS, BANK_FILE), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

const GOLD: number = bankLines()[0].eval.expected_value;

test("steps are revealed one at a time, light the chart, and are kept by the address", async ({ site, page }) => {
  await site.open(`${BANK}/${ID}`);
  const [working, steps] = [page.locator("[data-working=agrees]"), page.locator(".worked > li")];
  await expect(site.button("Show the first step")).toBeVisible();
  await site.settled();
  expect(await page.locator("main").innerHTML()).not.toContain(String(GOLD));
  const picture = () => site.tracks.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

  await site.keys("n", "n", "n");
  await expect(steps).toHaveText([/Influenza with fever/, /During it/, /The 7 days before/]);
  await expect(steps.nth(2).locator("tbody tr")).not.toHaveCount(0);
  expect(await page.locator("main").innerHTML()).not.toContain(String(GOLD));
  await site.settled();
  const third = await picture();
  const early = (await site.download("SVG")).toString();
  expect(early).toContain("The 7 days before");
  expect(early).not.toContain("agrees");

  await steps.nth(1).getByRole("button").first().click();
  await expect.poll(picture).not.toBe(third);
  await page.reload();
  await expect(steps).toHaveCount(3);
  await expect(steps.nth(1).getByRole("button").first()).toHaveAttribute("aria-pressed", "true");

  await site.keys("n", "n");
  await expect(working).toContainText(`✓ This agrees with the published answer: ${GOLD}.`);
  expect((await site.download("SVG")).toString()).toContain("agrees with the published answer");
  await site.keys("j");
  await expect(site.button("Show the first step")).toBeVisible();
  await expect(steps).toHaveCount(0);
  await page.goBack();
  await expect(steps).toHaveCount(4);
  await site.button("中文").click();
  await expect(working).toContainText("与已发布的答案相符");
  await site.keys("r");
  await expect(steps).toHaveCount(0);
});

test("a withheld bank has no working", async ({ site, page }) => {
  await site.open("#/esl/209902/bank/demo-20990228/user9005_AT_demo_Q001?steps=all&step=1");
  await expect(site.tracks.first()).toBeVisible();
  await expect(page.locator("[data-working], .worked")).toHaveCount(0);
});

test("a quiz shows the working only once the question is over", async ({ site, page }) => {
  await site.open("#/quiz?benchmark=wearableqa&edition=3&seed=1&length=1&n=1&steps=all&step=1");
  await expect(site.tracks.first()).toBeVisible();
  await expect(page.locator(".worked > li")).toHaveCount(0);
  await page.locator(".answers button").first().click();
  await expect(page.locator(".worked > li").first()).toBeVisible();
});

test("WearableQA is checked, measured or given context, and only the first is ticked", async ({ site, page }) => {
  for (const [id, outcome, ticks] of [
    ["Pop_user_9001_2024-04-29", "agrees", true],
    ["Lit_user_9001_2024-04-17", "context", false],
    ["Pop_user_9001_2024-04-25", "measured", false],
  ] as const) {
    await site.open(`#/wearableqa/question/${id}?steps=all&step=1`);
    const working = page.locator(`[data-working=${outcome}]`);
    await expect(working.locator(".ending")).toBeVisible();
    expect((await working.innerText()).includes("✓")).toBe(ticks);
  }
  await expect(page.getByRole("img", { name: "A chart of this step" })).toBeVisible();
  expect((await site.download("SVG")).toString()).toMatch(/Measured, and not checked.*Resting heart rate/s);
});

test("a report finds its slips on request, and an item draws both workings", async ({ site, page }) => {
  await site.give("run.jsonl", jsonl([{ id: ID, answer: `ANSWER: ${-GOLD}` }]));
  await site.button("Look for slips").click();
  await expect(site.text(/1 wrong reply needs the records of 1 person, which take up to [\d.]+ MB/)).toBeVisible();
  await page
    .locator("#slips")
    .getByRole("button", { name: /^Download/ })
    .click();
  await page.locator("#slips [role=status] button").click();
  await page.reload();
  await site.button("before and after swapped").click();
  await expect(site.rows).toHaveCount(1);
  await site.rows.click();
  const slip = page.locator("[data-slip=swapped]");
  await expect(slip).toContainText("consistent with before and after swapped");
  await expect(slip.locator(".worked [aria-pressed=true]")).toHaveCount(1);
  await expect(page.locator("[data-working=agrees] .worked > li")).toHaveCount(4);
});

test("the data check lists an answer that differs, and its outcomes filter the bank", async ({ site, page, hub }) => {
  const lines = bankLines();
  lines[0].eval.expected_value = 99.5;
  hub.files.set(BANK_FILE, jsonl(lines));
  await site.open("#/esl/209901/check");
  await page.getByRole("combobox", { name: "Person" }).selectOption("user9001");
  await expect(site.text(/Checking 1 person/)).toBeVisible();
  await site.button("Start the check").click();
  const listed = page.locator("#recomputed [data-working]");
  await expect(listed).toHaveText([
    new RegExp(`${ID}.*7 days before.*give ${GOLD}, and the published answer is 99.5`, "s"),
  ]);
  await site.text("Draft a report").click();
  await expect(page.locator("pre")).toHaveText(new RegExp(`Row/ID:.*${ID}.*During it.*Correction:\\*\\* ${GOLD}`, "s"));

  await listed.getByRole("link").first().click();
  await expect(page.locator(".question [data-working=differs] .ending")).not.toContainText("✓");
  await page.goBack();
  await page.getByRole("combobox", { name: "Working" }).selectOption("agrees");
  await page.reload();
  await expect(listed).toHaveCount(10);
  await site.open(`${BANK}?working=differs`);
  await expect(site.rows).toHaveText([new RegExp(ID)]);
});
