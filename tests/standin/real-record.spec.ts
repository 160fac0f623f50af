// The one real record, with its real questions, served by the small Hub as a batch of its own.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, jsonl, test } from "../browser/support/site";
import { DATA } from "./standin";

const REAL = join(DATA, "esl-bench/working/real");
const PERSON = "user5086_AT_demo";
const BANK = "#/esl/202605/bank/real";

test("the real record opens beside its questions, and a run on them is scored", async ({ site, page, hub }) => {
  const bank = readFileSync(join(REAL, "questions.jsonl"), "utf8");
  const batch = "mirobody/ESL-Bench/data/202605";
  hub.files.set("mirobody/ESL-Bench/manifest.json", JSON.stringify({ batches: { 202605: { users: [PERSON] } } }));
  hub.files.set(`${batch}/real.jsonl`, bank);
  for (const name of ["timeline.json", "exam_data.json", "profile.json"])
    hub.files.set(`${batch}/${PERSON}/${name}`, readFileSync(join(REAL, PERSON, name), "utf8"));

  await site.open(`${BANK}/${PERSON}_Q081?range=2025-08-27..2025-08-27`);
  // This question is about events alone.
  await expect(page.getByRole("img", { name: /^Events as bars/ })).toBeVisible();
  await expect(site.tracks).toHaveCount(0);
  await site.open(`${BANK}/${PERSON}_Q078?panel=exams`);
  await page.getByRole("searchbox").fill("PhysicalExamination-SystolicBloodPressure");
  await expect(site.text("borderline")).toBeVisible();

  await site.open(`${BANK}/${PERSON}_Q081?steps=all`);
  await expect(page.locator("[data-working]")).toHaveAttribute("data-working", "agrees");
  await site.open("#/esl/202605/check");
  await site.button("Start the check").click();
  await expect(site.text(/^Published answers: 29\. Agreeing with their working: 15\./)).toBeVisible();

  const questions = bank
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const answer = (gold: unknown): string => `ANSWER: ${Array.isArray(gold) ? gold.join("; ") : gold}`;
  await site.give(
    "run.jsonl",
    jsonl(questions.map(({ id, eval: gold }) => ({ id, answer: answer(gold.expected_value) }))),
  );
  await expect(site.total).toHaveText("100.0");
  await expect(page.locator(".tile", { hasText: "Careful reading" })).toContainText("100.0");
});
