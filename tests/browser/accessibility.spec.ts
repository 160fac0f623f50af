import AxeBuilder from "@axe-core/playwright";
import { BANK, demoRun, expect, jsonl, PERSON, type Site, sample, test } from "./support/site";

const VIEWS = [
  "#/",
  "#/esl",
  "#/esl/209901",
  "#/esl/209901/check",
  "#/esl/made-7",
  "#/esl/made-7/person/user001-made7-v1?edit=health_event_63:strength:200",
  "#/esl/none",
  `${PERSON}?event=health_event_3&select=2024-03-01..2024-03-31`,
  ...["exams", "events", "profile", "questions"].map((panel) => `${PERSON}?panel=${panel}`),
  BANK,
  `${BANK}/user9001_AT_demo_Q001`,
  `${BANK}/user9001_AT_demo_Q001?steps=all&step=2`,
  "#/wearableqa/question/Pop_user_9001_2024-04-25?steps=2&step=1",
  "#/wearableqa",
  "#/wearableqa/question/Pop_user_9001_2024-04-29",
  "#/wearableqa/person/user_9001",
  "#/wearableqa/made-7",
  ...["esl", "wearableqa", "limits", "evaluation"].map((part) => `#/learn?part=${part}`),
  "#/quiz",
  ...[0, 1, 2].map((n) => `#/quiz?benchmark=wearableqa&edition=3&seed=1&length=1&n=${n}`),
  ...["worksheet", "class"].map((view) => `#/quiz?benchmark=wearableqa&edition=3&seed=1&length=1&view=${view}`),
  `${BANK}~10-1-dimension`,
  "#/profile?bank=esl/209901/demo-20990130&against=wearableqa",
  "#/runs",
  "#/run",
  "#/run?bank=wearableqa",
  "#/score/none?from=https://example.org/run.json",
  "#/storage",
  "#/nowhere",
];

async function check(site: Site): Promise<void> {
  await site.settled();
  await site.page.locator("details").evaluateAll((all) => {
    for (const details of all.slice(0, 6)) details.setAttribute("open", "");
  });
  await site.settled();
  const { violations } = await new AxeBuilder({ page: site.page }).analyze();
  const grave = violations.filter((violation) => violation.impact === "serious" || violation.impact === "critical");
  expect
    .soft(
      grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      site.page.url(),
    )
    .toEqual([]);
  expect
    .soft(await site.page.evaluate(() => document.documentElement.scrollWidth - innerWidth), site.page.url())
    .toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 900 }, contextOptions: { reducedMotion: "reduce" } });
    test.slow();

    test("no view has a serious fault, or scrolls sideways", async ({ site }) => {
      for (const view of VIEWS) {
        await site.open(view);
        await check(site);
      }
      await site.open(PERSON);
      await site.button("Table").click();
      await site.button("Add a track").click();
      await check(site);
      await site.button("Keyboard shortcuts").click();
      await check(site);
    });

    test("nor does a report, an item or a comparison", async ({ site, page }) => {
      for (const name of ["wearableqa-weak", "esl-strong", "esl-weak"]) {
        await site.give(sample(name));
        await expect(page.locator("h1")).toHaveText(`${name}.jsonl`);
        if (name === "esl-strong") await site.button("Set up a judge").click();
        await check(site);
      }
      for (const tab of ["Scores by slice", /^Checks/, "Items"]) {
        await site.button(tab).click();
        await check(site);
      }
      await site.rows.first().click();
      await check(site);
      await page.goBack();
      await page.getByLabel("Compare with").selectOption({ index: 1 });
      await check(site);
      await site.open("#/score");
      await check(site);
    });

    test("nor does the table of runs, an agent's item, a withheld run or a class", async ({ site, page }) => {
      const tool_calls = [{ name: "look", args: { indicator: "heart", date: "2024-03-01" }, result: "55" }];
      await site.giveAll(
        [2, 30].map((every) => [`${every}.jsonl`, demoRun((_, nth) => nth % every === 0, { tool_calls })]),
      );
      await page.locator("[data-run]").first().waitFor();
      await check(site);
      await site.rows.first().click();
      await check(site);
      await page.locator(".pair h2 a").first().click();
      await page.locator(".coverage").waitFor();
      await check(site);
      await site.give("run.jsonl", jsonl([{ id: "user9005_AT_demo_Q001", answer: "" }]));
      await site.rows.first().waitFor();
      await check(site);

      const quiz = "#/quiz?benchmark=wearableqa&edition=3&seed=1&length=1";
      await site.open(`${quiz}&n=1&present`);
      await page.locator(".answers button").first().click();
      await check(site);
      await site.open(`${quiz}&n=2`);
      const result = await site.download("Save my result");
      await site.open(`${quiz}&view=class`);
      await site.choose([["result.json", result]]);
      await page.locator("#class").waitFor();
      await check(site);
    });
  });
}
