import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "../tests/browser/support/site";
import { test as onStandin, ROOT } from "../tests/standin/standin";
import { median, RELEASE, row } from "./measure";

const PEOPLE = 20;

test("making, native", async () => {
  const folder = mkdtempSync(join(tmpdir(), "vitalscope-"));
  // A bank by its name makes its people and their questions, and writes no record.
  const env = { ...process.env, RAYON_NUM_THREADS: "1", VITALSCOPE_CACHE: join(folder, "cache") };
  const time = await median(3, (seed) => {
    const started = performance.now();
    execFileSync(RELEASE, ["export", "bank", `--questions=esl/made-${seed}`], { env, stdio: "ignore" });
    return (performance.now() - started) / PEOPLE;
  });
  row("Making a person with 100 questions, native", time, 250, "ms");

  const megabytes = (people: number) => {
    const out = join(folder, "out");
    const command = ["-f", "%M", RELEASE, "make", "esl", out, "--seed=7", `--people=${people}`];
    const { stderr } = spawnSync("time", command, { encoding: "utf8" });
    rmSync(out, { recursive: true });
    return Number(stderr.trim().split("\n").at(-1)) * 1.024e-3;
  };
  const few = megabytes(PEOPLE);
  row("Memory for 200 people", megabytes(200), 1.2 * few, "MB", `20 people: ${few.toFixed(0)} MB`);
  rmSync(folder, { recursive: true });
});

test("making, in the browser", async ({ site, page }) => {
  const time = await median(3, async (seed) => {
    await site.open("#/storage");
    await site.settled();
    const started = performance.now();
    await site.open(`#/esl/made-${seed}/bank/questions`);
    await site.rows.first().waitFor({ timeout: 120_000 });
    return (performance.now() - started) / PEOPLE;
  });
  row("Making a person with 100 questions, in the browser", time, 1000, "ms");

  await site.open("#/esl/made-7/person/user001-made7-v1");
  await site.settled();
  const redraw = await median(21, async (nth) => {
    const before = (await site.measures("sandbox-draw")).length;
    await page.locator("input[name=days]").evaluate((slider: HTMLInputElement, days) => {
      slider.value = String(days);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }, 10 + nth);
    await expect.poll(async () => (await site.measures("sandbox-draw")).length).toBeGreaterThan(before);
    return (await site.measures("sandbox-draw")).at(-1) ?? Number.NaN;
  });
  row("Redrawing an edit", redraw, 50, "ms");
});

onStandin("making WearableQA's questions", async ({ site }, info) => {
  const native = await median(3, (seed) => {
    const flags = [`--seed=${seed}`, `--from=${join(ROOT, "github/WearableQA_raw.json")}`];
    const started = performance.now();
    execFileSync(RELEASE, ["make", "wearableqa", info.outputPath(`${seed}.json`), ...flags], { stdio: "ignore" });
    return performance.now() - started;
  });
  row("Making 4,000 WearableQA questions, native", native, 10_000, "ms");

  const open = async (seed: number) => {
    await site.open("#/storage");
    await site.page.reload();
    const started = performance.now();
    await site.open(`#/wearableqa/made-${seed}`);
    await site.rows.first().waitFor({ timeout: 120_000 });
    return performance.now() - started;
  };
  const time = await median(3, open);
  row("The same in the browser", time, 30_000, "ms", `cached: ${(await open(0)).toFixed(0)} ms`);
});
