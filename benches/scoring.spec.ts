import { readFileSync, writeFileSync } from "node:fs";
import { downloaded, QUESTION, test } from "../tests/standin/standin";
import { LETTERS, LOG, median, PYTHON_MS, peakMegabytes, REPLIES, row } from "./measure";

test("a large log", async ({ site, browser }) => {
  await site.give(LOG);
  await site.total.waitFor({ timeout: 120_000 });
  row(
    "Memory for a 718 MB log, in the browser",
    await peakMegabytes(browser),
    350,
    "MB",
    `read and scored in ${((await site.measures("score"))[0] / 1e3).toFixed(1)} s`,
  );
});

test("scoring and downloads", async ({ site, page }, info) => {
  await site.give(LETTERS);
  await site.rows.first().waitFor();
  row("Downloaded to score WearableQA", (await downloaded()) / 1e6, 0.5, "MB");
  await site.open(QUESTION);
  await site.rows.first().click();
  await site.tracks.first().waitFor();
  row("Downloaded to open one of its questions", (await downloaded()) / 1e6, 1.5, "MB");
  const times: number[] = [];
  const scoring = await median(9, async (nth) => {
    const copy = info.outputPath(`run-${nth}.jsonl`);
    // The same replies would be the same run, which is not scored again.
    writeFileSync(copy, readFileSync(REPLIES, "utf8").replace(/"answer": ?"/, `$&Run ${nth}. `));
    await site.give(copy);
    // Waiting by a locator would itself work on the main thread, so the measure is polled.
    await page.waitForFunction((count) => performance.getEntriesByName("score").length > count, nth + 1, {
      polling: 500,
    });
    times.push((await site.measures("score")).at(-1) ?? Number.NaN);
    return times[nth];
  });
  row(
    "Scoring 1,800 replies, in the browser",
    scoring,
    PYTHON_MS.scoring * 0.5,
    "ms",
    `with the batch's three banks to download first: ${times[0].toFixed(0)} ms`,
  );
});
