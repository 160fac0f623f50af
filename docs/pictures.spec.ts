// The README's pictures, which scripts/pictures takes.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { DEMO } from "../tests/browser/support/servers";
import { DEMO_PERSON, demoRun, expect, type Site, test } from "../tests/browser/support/site";

const BANK = join(DEMO, "mirobody/ESL-Bench/data/made-demo/questions.jsonl");
const sample = (name: string): string => join(DEMO, "predictions", `${name}.jsonl`);

async function take(site: Site, page: Page, name: string): Promise<void> {
  await site.settled();
  await page.screenshot({ path: `docs/${name}.png` });
}

test.beforeEach(({ site }) => {
  site.query = "?demo";
});

test("a question", async ({ site, page }) => {
  await site.open(`#/esl/made-demo/bank/questions/${DEMO_PERSON}_Q045?steps=all`);
  await expect(page.locator("[data-working]")).toHaveAttribute("data-working", "agrees");
  await take(site, page, "screenshot");
});

test("a report, and the table of runs", async ({ site, page }) => {
  const runs: [string, string?][] = [
    [sample("esl-strong")],
    ["baseline.jsonl", demoRun((_, nth) => nth % 3 === 0, {}, BANK)],
    [sample("esl-weak")],
    ["agent.jsonl", demoRun((text, nth) => /mean|average/i.test(text) || nth % 11 === 0, {}, BANK)],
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

test("the sandbox", async ({ site, page }) => {
  site.query = "";
  await site.open(
    "#/esl/made-7/person/user001-made7-v1?edit=health_event_63:start:2023-01-20&edit=health_event_63:days:12",
  );
  await expect(site.text(/^Changed: /)).toBeVisible();
  await take(site, page, "sandbox");
});
