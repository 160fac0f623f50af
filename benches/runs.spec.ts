import { readFileSync, writeFileSync } from "node:fs";
import { test } from "../tests/standin/standin";
import { LETTERS, median, row } from "./measure";

test("twenty runs", async ({ site, page }, info) => {
  const lines = readFileSync(LETTERS, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const spoiled = (run: number) =>
    lines.map((line, nth) => JSON.stringify(nth % (run + 2) ? line : { ...line, answer: "A" }));
  const files = Array.from({ length: 20 }, (_, run) => info.outputPath(`run-${run}.jsonl`));
  for (const [run, file] of files.entries()) writeFileSync(file, spoiled(run).join("\n"));
  await site.open("#/score");
  await site.settled();
  const started = Date.now();
  await page.locator("input[type=file]").setInputFiles(files);
  await page.locator("[data-run]").nth(19).waitFor({ timeout: 120_000 });
  const scoring = (Date.now() - started) / 1e3;

  const opening = await median(5, async () => {
    // A new worker has none of the runs in memory.
    await site.open("#/storage");
    await page.reload();
    await site.settled();
    return page.evaluate(async () => {
      const start = performance.now();
      location.hash = "#/runs";
      const isShown = () => document.querySelector(".questions a") && !document.querySelector("[aria-busy]");
      do await new Promise(requestAnimationFrame);
      while (!isShown());
      return performance.now() - start;
    });
  });
  row(
    "20 runs of 4,084 replies, side by side",
    opening,
    1000,
    "ms",
    `reading and scoring their files first: ${scoring.toFixed(1)} s`,
  );
});
