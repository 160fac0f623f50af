// Playwright cannot drive a stock Firefox, so this one test uses Puppeteer.

import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import type { Site } from "../browser/support/site";
import { DATA, ROOT, test } from "./standin";

async function mainJob(site: Site): Promise<void> {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await firefox.newPage();
    await page.goto(`${site.url}${site.query}#/esl/202604/person/user5022_AT_demo`);
    await page.waitForFunction(() => performance.getEntriesByName("timeline-draw").length > 0);
    expect(await page.$$("[data-track]:not([data-loading])")).toHaveLength(5);
    for (const file of [
      join(DATA, "esl-bench/official/full-20260324.1.jsonl"),
      join(ROOT, "predictions/wearableqa-strong.jsonl"),
    ]) {
      await page.click('nav a[href="#/score"]');
      await page.waitForSelector(".drop");
      await (await page.$("input[type=file]"))?.uploadFile(file);
      const total = await page.waitForSelector('[data-testid="total"]');
      await site.give(file);
      await expect(site.total).toHaveText((await total?.evaluate((element) => element.textContent)) ?? "");
    }
  } finally {
    await firefox.close();
  }
}

test("the main job works in Firefox", ({ site }) => mainJob(site));

test.describe(() => {
  test.use({ pack: "alone" });
  test("the main job works in Firefox from a pack, with the Hub switched off", ({ site }) => mainJob(site));
});
