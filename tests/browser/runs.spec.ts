// "Which of my runs is best, and is it real?"

import { demoRun, expect, type Site, test } from "./support/site";

const COST = { model: "acme", usage: { total_tokens: 1000 }, seconds: 3 };
const ablation = (every: number) => demoRun((_, nth) => nth % every === 0, COST);
const names = (site: Site) => site.page.locator("[data-run] th a");

test("four ablations become four runs, whose table says which is best and leads to their replies", async ({
  site,
  page,
}) => {
  await site.giveAll([2, 3, 30, 40].map((every) => [`every-${every}.jsonl`, ablation(every)]));
  await expect(names(site)).toHaveText([40, 30, 3, 2].map((every) => `acme · every-${every}.jsonl`));
  await expect(site.text("acme · every-40.jsonl has the highest score")).toBeInViewport();
  await expect(site.text(/over acme · every-30.jsonl could be chance/)).toBeInViewport();
  await expect(site.text("Gemini 3 Flash")).toBeVisible();
  const best = page.locator("[data-run]").first();
  await expect(best).toContainText(/\+\d\d\.\d†.*\d{3},000/);

  await page.getByLabel("Baseline", { exact: true }).selectOption({ label: "acme · every-30.jsonl" });
  await expect(best).not.toContainText("†");
  await expect(page.locator("[data-run]").last()).toContainText("†");
  await site.rename("Best");
  await expect(best).toHaveAttribute("data-run", "Best");
  await site.button("Score").click();
  await page.reload();
  await expect(names(site).last()).toHaveText("Best");

  expect((await site.download("CSV")).toString()).toMatch(/"total","total_low".*\n"acme · every-2.jsonl",/);
  expect((await site.download("Markdown")).toString()).toMatch(/\| acme · every-30.jsonl \| [^|]+ \| baseline \|/);
  expect((await site.download("LaTeX")).toString()).toMatch(
    /\\toprule.*Best &.*\\bottomrule.*corrected for 3 comparisons/s,
  );
  expect((await site.download("SVG")).toString()).toMatch(/Scores on ESL-Bench.*Best.*95% interval/s);

  await page.getByLabel("The runs").selectOption("all-fail");
  await expect(site.rows.first()).toContainText("Right in 0 of");
  await page.getByLabel("Slice by").selectOption("dimension");
  await site.button(/^Best on Trend/).click();
  await expect(site.rows).toHaveCount(24);
  await expect(site.rows.first()).toBeInViewport();
  await site.rows.first().click();
  await expect(page.locator(".pair pre")).toHaveCount(4);
  await expect(page.locator(".pair h2").first()).toHaveText("Best");
  await expect(page.locator(".gold-line")).toHaveText(/^Gold answer/);
});

test("two files of one name can be told apart, and shards are one run", async ({ site, page }) => {
  await site.giveAll([2, 3].map((every) => ["predictions.jsonl", demoRun((_, nth) => nth % every === 0)]));
  await expect(names(site)).toHaveText(["predictions.jsonl (2)", "predictions.jsonl"]);

  const lines = ablation(5).split(/(?<=\n)/);
  await site.giveAll([
    ["a", lines.slice(0, 50).join("")],
    ["b", lines.slice(50).join("")],
  ]);
  await expect(page.locator("h1")).toHaveText("acme");
  await expect(site.text("no reply")).toBeHidden();
});

test("where it is unclear which files are one run, the page asks", async ({ site, page }) => {
  const lines = ablation(5).split(/(?<=\n)/);
  const files: [string, string][] = [
    ["a", lines.slice(0, 70).join("")],
    ["b", lines.slice(50).join("")],
  ];
  await site.giveAll(files);
  await site.button("Each is a run").click();
  await expect(page.locator("[data-run]")).toContainText([/Answered \d+ of/, /Answered \d+ of/]);
  await site.giveAll(files);
  await page.getByLabel("b", { exact: true }).selectOption("Run 1");
  await site.button("Group them as shown").click();
  await expect(site.total).toBeVisible();
});

test("runs on the demo get a radar that exports, and no published results or empty columns", async ({ site, page }) => {
  site.query = "?demo";
  await site.open("#/score?sample=wearableqa-strong");
  await expect(site.total).toBeVisible();
  await site.open("#/runs");
  await expect(names(site)).toHaveCount(1);
  await expect(page.getByText(/Published|Gemini/).filter({ visible: true })).toHaveCount(0);
  await expect(site.button("Tokens")).toBeHidden();
  const radar = await site.download("Save “Strengths at a glance” as SVG");
  expect(radar.toString()).toMatch(/Trend shape.*wearableqa-strong/s);
});
