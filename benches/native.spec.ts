// No browser runs beside these: one that is starting takes both cores.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { APP } from "../tests/browser/support/servers";
import { ROOT } from "../tests/standin/standin";
import { BANK, LOG, median, PYTHON_MS, RELEASE, REPLIES, row } from "./measure";

/** Timed by a shell, since starting any program from this large process takes time of its own. */
function timed(...args: string[]): number {
  const script = 'TIMEFORMAT=%3R; { time "$@" >/dev/null 2>&1; } 2>&1';
  return Number(execFileSync("bash", ["-c", script, "-", RELEASE, ...args], { encoding: "utf8" })) * 1e3;
}

test("sizes", () => {
  const size = (pattern: RegExp) =>
    readdirSync(join("dist", APP))
      .filter((name) => pattern.test(name))
      .reduce((sum, name) => sum + gzipSync(readFileSync(join("dist", APP, name))).length / 1e3, 0);
  row(
    "First screen, gzipped",
    size(/^front|\.css$|\.svg$/) + gzipSync(readFileSync("dist/index.html")).length / 1e3,
    700,
    "kB",
  );
  console.log(
    `The whole page is ${size(/^page/).toFixed(0)} kB gzipped. The worker is ${size(/worker/).toFixed(0)} kB gzipped, the second worker ${size(/reader/).toFixed(0)} kB, and the maker ${size(/maker/).toFixed(0)} kB.`,
  );
});

test("the working", async () => {
  const folder = mkdtempSync(join(tmpdir(), "vitalscope-"));
  const lines = readFileSync(BANK, "utf8").split("\n");
  const own = lines.filter((line) => line.includes('"user5022_AT_demo_'));
  const explain = (questions: string[]) => {
    const [bank, record] = [join(folder, "bank"), join(ROOT, "mirobody/ESL-Bench/data/202604/user5022_AT_demo")];
    writeFileSync(bank, questions.join("\n"));
    return timed("explain", "--json", "--questions", bank, "--record", record);
  };
  // One question's run is nearly all the reading of the record, which the budget leaves out.
  const time = await median(21, () => explain([...own, ...own].slice(0, 200)) - explain(own.slice(0, 1)));
  row("The working of 200 questions, native", time, 100, "ms");
  rmSync(folder, { recursive: true });
});

test("the command line", async () => {
  const score = (bank: string, replies: string) => timed("score", "--json", "--questions", bank, replies);
  const scoring = await median(21, () => score(BANK, REPLIES));
  row("Scoring 1,800 replies, native", scoring, PYTHON_MS.scoring * 0.25, "ms", "Python: 660 ms");
  row(
    "Rendering 4,084 prompts",
    await median(3, () => timed("prompts", join(ROOT, "github/WearableQA_raw.json"))),
    PYTHON_MS.prompts * 0.05,
    "ms",
    "Python: 59 s",
  );
  const folder = mkdtempSync(join(tmpdir(), "vitalscope-"));
  const [bank, replies] = [BANK, REPLIES].map((file, index) => {
    const copies = Array.from({ length: 10 }, (_, nth) =>
      readFileSync(file, "utf8").replaceAll("_AT_demo_", `_AT_demo_${nth}`),
    );
    writeFileSync(join(folder, `${index}`), copies.join(""));
    return join(folder, `${index}`);
  });
  // In pairs, since a shared machine's speed drifts from one second to the next.
  row("Ten times the replies, native", await median(9, () => score(bank, replies) / score(BANK, REPLIES)), 12, "×");
  rmSync(folder, { recursive: true });
  const table = join(ROOT, "facebook/WearableQA/data/row/test-00000-of-00001.parquet");
  const { stderr } = spawnSync("time", ["-f", "%M", RELEASE, "score", "--questions", table, LOG], { encoding: "utf8" });
  row("Memory for a 718 MB log, native", Number(stderr.trim().split("\n").at(-1)) * 1.024e-3, 350, "MB");
});

test("replies that loop", async () => {
  const questions = readFileSync(BANK, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const loops: Record<string, (times: number) => string> = {
    "“Wait. ”": (times) => "Wait. ".repeat(times),
    "an answer line": (times) => "ANSWER: 1 or ".repeat(times / 2),
    "a list's items": (times) => `ANSWER: ${Array.from({ length: times / 2 }, (_, nth) => `item ${nth}`).join("; ")}`,
  };
  const folder = mkdtempSync(join(tmpdir(), "vitalscope-"));
  const file = join(folder, "run.jsonl");
  for (const [name, loop] of Object.entries(loops)) {
    const time = (times: number) => {
      const lines = ["numeric_value", "list", "text"].map((type) => {
        const { id } = questions.find((question) => question.eval.answer_type === type);
        return `${JSON.stringify({ id, answer: loop(times) })}\n`;
      });
      writeFileSync(file, lines.join(""));
      return median(3, () => timed("score", "--json", "--questions", BANK, file));
    };
    const [short, long] = [await time(20_000), await time(200_000)];
    row(`Ten times as long a loop of ${name}`, long / short, 12, "×", `three replies of 1.2 MB: ${long.toFixed(0)} ms`);
  }
  rmSync(folder, { recursive: true });
});
