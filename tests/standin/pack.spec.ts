import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { PROGRAM } from "../browser/support/site";
import { DATA, ROOT, test } from "./standin";

const QUESTION = "user5022_AT_demo_Q030";

/** The stand-in's readings are made up, so a working is held to the Hub's own files and not to the published answer. */
function stepsFromTheHubsFiles(): string[] {
  const batch = join(ROOT, "mirobody/ESL-Bench/data/202604");
  const files = ["--questions", join(batch, "full-20260324.jsonl"), "--record", join(batch, "user5022_AT_demo")];
  const printed = execFileSync(PROGRAM, ["explain", "--json", ...files], { encoding: "utf8" });
  const items: { id: string; steps: { text: string }[] }[] = JSON.parse(printed).items;
  return items.filter(({ id }) => id === QUESTION).flatMap(({ steps }) => steps.map(({ text }) => text));
}

test.use({ pack: "alone" });

test("a pack serves a question, a score and a search with the Hub switched off", async ({ site, page }) => {
  const steps = stepsFromTheHubsFiles();
  expect(steps).toHaveLength(3);
  await site.open(`#/esl/202604/bank/full-20260324/${QUESTION}?steps=all`);
  await expect(site.tracks.first()).toBeVisible();
  await expect(page.locator("[data-working] li")).toContainText(steps);
  await expect(site.text("The Hub cannot be reached")).toBeVisible();
  await site.give(join(DATA, "esl-bench/official/full-20260324.1.jsonl"));
  await expect(site.total).toBeVisible();
  await site.open("#/esl/search?indicator=RestingHeartRate-RHR&type=health_event");
  await expect(page.getByRole("img", { name: /People: \d\d/ })).toBeVisible();
});
