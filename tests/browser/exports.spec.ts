// "Is what I save what I asked for?"

import { cpSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { BANK, expect, test } from "./support/site";

test("the table of questions and the sample both follow the list's filters", async ({ site, page }) => {
  await site.open(`${BANK}?dimension=Trend&person=user9001_AT_demo`);
  await expect(site.rows.first()).toBeVisible();
  const shown = await site.rows.count();
  await site.text(/^Export$/).click();
  const rows = (await site.download(/CSV/)).toString().trim().split("\n").slice(1);
  expect(rows).toHaveLength(shown);
  for (const row of rows) expect(row).toMatch(/^"user9001.*"Trend"/);

  await site.text("Make a subset").click();
  await page.getByLabel("Questions to draw").fill("2");
  await site.button("Draw the sample").click();
  await expect(site.text(/a subset: only Trend · user9001, 2 drawn/)).toBeVisible();
  await page.reload();
  await expect(site.rows).toHaveCount(2);
});

test("one person's folder opens without a manifest", async ({ site, page }, info) => {
  const folder = info.outputPath("user9001_AT_demo");
  cpSync(join(DATASETS, "mirobody/ESL-Bench/data/209901/user9001_AT_demo"), folder, { recursive: true });
  await site.open("#/storage");
  await page.locator("input[type=file]").setInputFiles(folder);
  await expect(site.button("Close the folder")).toBeVisible();
  await site.open("#/esl/local/person/user9001_AT_demo");
  await expect(site.tracks).toHaveCount(5);
});
