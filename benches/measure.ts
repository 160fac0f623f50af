// What the benchmarks share. They print figures, and assert nothing about time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { DATA, ROOT } from "../tests/standin/standin";

/** The publishers' own programs, timed on a two-core machine of the same kind. */
export const PYTHON_MS = { scoring: 660, prompts: 59_000 };
export const RELEASE = join(process.env.CARGO_TARGET_DIR ?? "target", "release/vitalscope");
export const PERSON = "#/esl/202604/person/user5022_AT_demo";
export const BANK = join(DATA, "esl-bench/banks/full-20260324.jsonl");
export const REPLIES = join(DATA, "esl-bench/official/full-20260324.1.jsonl");
export const LETTERS = join(ROOT, "predictions/wearableqa-strong.jsonl");
export const LOG = join(ROOT, "predictions/samples_wearableqa_lm-eval.jsonl");

export function row(work: string, value: number, budget: number, unit: string, peer = ""): void {
  const shown = (figure: number) => `${Number(figure.toPrecision(4))} ${unit}`;
  console.log(`| ${work} | ${shown(value)} | ${shown(budget)} | ${peer} | ${value <= budget ? "holds" : "OVER"} |`);
}

export async function median(times: number, measure: (nth: number) => Promise<number> | number): Promise<number> {
  const values = [];
  for (let nth = 0; nth < times; nth++) values.push(await measure(nth));
  return values.sort((a, b) => a - b)[times >> 1];
}

/** The greatest resident size that any renderer has had: the page, its workers, and Chromium's own share. Linux only. */
export async function peakMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = (id: number) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s+(\d+)/)?.[1]) * 1.024e-3;
  return Math.max(...processInfo.filter((process) => process.type === "renderer").map((process) => peak(process.id)));
}
