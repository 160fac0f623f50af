import { join } from "node:path";
import { expect } from "@playwright/test";
import { DATA, test } from "./standin";

test.use({ pack: "alone" });

test("a pack serves a question, a score and a search with the Hub switched off", async ({ site, page }) => {
  await site.open("#/esl/202604/bank/full-20260324/user5022_AT_demo_Q030?steps=all");
  await expect(site.tracks.first()).toBeVisible();
  await expect(page.locator("[data-working]")).toHaveAttribute("data-working", "agrees");
  await expect(site.text("The Hub cannot be reached")).toBeVisible();
  await site.give(join(DATA, "esl-bench/official/full-20260324.1.jsonl"));
  await expect(site.total).toBeVisible();
  await site.open("#/esl/search?indicator=RestingHeartRate-RHR&type=health_event");
  await expect(page.getByRole("img", { name: /People: \d\d/ })).toBeVisible();
});
