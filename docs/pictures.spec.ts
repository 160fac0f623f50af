// The README's pictures, which scripts/pictures takes.

import type { Page } from "@playwright/test";
import { BANK, demoRun, expect, type Site, sample, test } from "../tests/browser/support/site";

async function take(site: Site, page: Page, name: string): Promise<void> {
  await site.settled();
  await page.screenshot({ path: `docs/${name}.png` });
}

test.beforeEach(({ site }) => {
  site.query = "?demo";
});

test("a question", async ({ site, page }) => {
  await site.open(`${BANK}/user9001_AT_demo_Q001?steps=all`);
  await expect(page.locator("[data-working]")).toHaveAttribute("data-working", "agrees");
  await take(site, page, "screenshot");
});

test("a report, and the table of runs", async ({ site, page }) => {
  const runs: [string, string?][] = [
    [sample("esl-strong")],
    ["baseline.jsonl", demoRun((_, nth) => nth % 3 === 0)],
    [sample("esl-weak")],
    ["agent.jsonl", demoRun((text, nth) => /mean|average/i.test(text) || nth % 11 === 0)],
  ];
  for (const [name, content] of runs) {
    await site.give(name, content);
    await expect(site.total).toBeVisible();
  }
  await take(site, page, "report");
  await site.open("#/runs");
  await expect(page.locator("[data-run]")).toHaveCount(runs.length);
  await take(site, page, "runs");
});
