// Measures each budget, with its peer in the same run. It prints figures and asserts nothing about time.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "@playwright/test";
import type UPlot from "uplot";
import { APP } from "../tests/browser/support/servers";
import type { Site } from "../tests/browser/support/site";
import { DATA, downloaded, QUESTION, ROOT, test } from "../tests/standin/standin";

/** The publishers' own programs, timed on a two-core machine of the same kind. */
const PYTHON_MS = { scoring: 660, prompts: 59_000 };
const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? "target", "release/vitalscope");
const PERSON = "#/esl/202604/person/user5022_AT_demo";
const TIMELINE = join(ROOT, "mirobody/ESL-Bench/data/202604/user5022_AT_demo/timeline.json");
const [BANK, REPLIES] = [
  join(DATA, "esl-bench/banks/full-20260324.jsonl"),
  join(DATA, "esl-bench/official/full-20260324.1.jsonl"),
];
const LOG = join(ROOT, "predictions/samples_wearableqa_lm-eval.jsonl");

interface Entry {
  time: string;
  entry_type: string;
  indicator: string;
  value: number | null;
}

function row(work: string, value: number, budget: number, unit: string, peer = ""): void {
  const shown = (figure: number) => `${Number(figure.toPrecision(3))} ${unit}`;
  console.log(`| ${work} | ${shown(value)} | ${shown(budget)} | ${peer} | ${value <= budget ? "holds" : "OVER"} |`);
}

async function median(times: number, measure: (nth: number) => Promise<number> | number): Promise<number> {
  const values = [];
  for (let nth = 0; nth < times; nth++) values.push(await measure(nth));
  return values.sort((a, b) => a - b)[times >> 1];
}

/** Timed by a shell, since starting any program from this large process takes time of its own. */
function timed(...args: string[]): number {
  const script = 'TIMEFORMAT=%3R; { time "$@" >/dev/null 2>&1; } 2>&1';
  return Number(execFileSync("bash", ["-c", script, "-", PROGRAM, ...args], { encoding: "utf8" })) * 1e3;
}

/** In a new page and worker, with the cache emptied first or not. */
async function parseTime(site: Site, person: string, cold: boolean): Promise<number> {
  await site.open("#/storage");
  if (cold) await site.button("Clear the cache").click();
  await site.settled();
  await site.page.reload();
  await site.settled();
  await site.open(person);
  await site.tracks.first().waitFor({ timeout: 120_000 });
  return (await site.measures("timeline-parse"))[0];
}

/** The greatest resident size that any renderer has had: the page, its workers, and Chromium's own share. Linux only. */
async function peakMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = (id: number) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s+(\d+)/)?.[1]) * 1.024e-3;
  return Math.max(...processInfo.filter((process) => process.type === "renderer").map((process) => peak(process.id)));
}

test("sizes and the command line", async () => {
  const size = (pattern: RegExp) =>
    readdirSync(join("dist", APP))
      .filter((name) => pattern.test(name))
      .reduce((sum, name) => sum + gzipSync(readFileSync(join("dist", APP, name))).length / 1e3, 0);
  row(
    "First screen, gzipped",
    size(/^page|^start\.js|\.css$|\.svg$/) + gzipSync(readFileSync("dist/index.html")).length / 1e3,
    500,
    "kB",
  );
  row("The worker, gzipped", size(/worker/), 800, "kB", `the rare readers, on demand: ${size(/reader/).toFixed(0)} kB`);
  const scoring = await median(9, () => timed("score", "--json", "--questions", BANK, REPLIES));
  row("Scoring 1,800 replies, native", scoring, PYTHON_MS.scoring * 0.1, "ms", "Python: 660 ms");
  row(
    "Rendering 4,084 prompts",
    await median(3, () => timed("prompts", join(ROOT, "github/WearableQA_raw.json"))),
    PYTHON_MS.prompts * 0.03,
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
  row(
    "Ten times the replies, native",
    (await median(5, () => timed("score", "--json", "--questions", bank, replies))) / scoring,
    12,
    "×",
  );
  rmSync(folder, { recursive: true });
  const table = join(ROOT, "facebook/WearableQA/data/row/test-00000-of-00001.parquet");
  const { stderr } = spawnSync("time", ["-f", "%M", PROGRAM, "score", "--questions", table, LOG], { encoding: "utf8" });
  row("Memory for a 718 MB log, native", Number(stderr.trim().split("\n").at(-1)) * 1.024e-3, 300, "MB");
});

test("a timeline", async ({ site, context }) => {
  const blank = await context.newPage();
  await blank.addScriptTag({ path: "node_modules/uplot/dist/uPlot.iife.min.js" });
  await blank.addStyleTag({ path: "node_modules/uplot/dist/uPlot.min.css" });
  const text = await blank.evaluateHandle((text) => text, readFileSync(TIMELINE, "utf8"));
  const group = (text: string) => {
    const [start, series] = [performance.now(), new Map<string, [number[], (number | null)[]]>()];
    for (const entry of JSON.parse(text).entries as Entry[]) {
      if (entry.entry_type !== "device_indicator") continue;
      const [days, values] =
        series.get(entry.indicator) ?? series.set(entry.indicator, [[], []]).get(entry.indicator) ?? [];
      days?.push(Date.parse(entry.time.slice(0, 10)) / 1e3);
      values?.push(entry.value);
    }
    return { ms: performance.now() - start, series: [...series].slice(0, 8) };
  };
  const peer = await median(5, async () => (await blank.evaluate(group, text)).ms);
  const { series } = await blank.evaluate(group, text);
  const uplot = await blank.evaluate(async (series) => {
    const Plot = (window as unknown as { uPlot: typeof UPlot }).uPlot;
    const plots = series.map(([, [days, values]]) => {
      const week = (at: number) => values.slice(Math.max(0, at - 6), at + 1).filter((value) => value !== null);
      const means = values.map((_, at) => week(at).reduce((sum, value) => sum + value, 0) / week(at).length);
      const options = {
        width: 1200,
        height: 134,
        legend: { show: false },
        series: [{}, { stroke: "#9cc" }, { stroke: "#069", width: 2 }],
      };
      return { days, plot: new Plot(options, [days, values, means], document.body) };
    });
    const times = [];
    for (let nth = 0; nth < 41; nth++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      for (const { plot, days } of plots)
        plot.batch(() =>
          plot.setScale("x", { min: days[(nth % 2) * 100], max: days[days.length - 1 - (nth % 2) * 100] }),
        );
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[20];
  }, series);
  await blank.close();

  row(
    "A 16 MB timeline to series",
    await median(5, () => parseTime(site, PERSON, true)),
    peer * 0.7,
    "ms",
    `JSON.parse: ${peer.toFixed(0)} ms`,
  );
  await downloaded();
  const reopening = await median(5, () => parseTime(site, PERSON, false));
  row(
    "Reopening it",
    reopening,
    peer * 0.2,
    "ms",
    `${((await downloaded()) / 5e3).toFixed(0)} kB downloaded, to learn the commit`,
  );
  await site.page.setViewportSize({ width: 1286, height: 1400 });
  await site.open(`${PERSON}?${series.map(([key]) => `track=${encodeURIComponent(key)}`).join("&")}`);
  await site.settled();
  const redraw = await median(41, async (nth) => {
    await site.keys(nth % 2 ? "0" : "+");
    await site.page.waitForTimeout(60);
    return (await site.measures("timeline-draw")).at(-1) ?? Number.NaN;
  });
  row("Redrawing 8 tracks, and 200 events", redraw, uplot * 1.5, "ms", `uPlot, tracks only: ${uplot.toFixed(1)} ms`);
});

test("a tenfold timeline", async ({ site, browser }) => {
  const large = await parseTime(site, "#/esl/202608/person/user5302_AT_demo", true);
  row("Memory for a 155 MB timeline", await peakMegabytes(browser), 300, "MB");
  row(
    "Ten times the timeline",
    large / (await median(3, () => parseTime(site, "#/esl/202608/person/user5300_AT_demo", true))),
    12,
    "×",
  );
});

test("a large log", async ({ site, browser }) => {
  await site.give(LOG);
  await site.total.waitFor({ timeout: 120_000 });
  row(
    "Memory for a 718 MB log, in the browser",
    await peakMegabytes(browser),
    300,
    "MB",
    `read and scored in ${((await site.measures("score"))[0] / 1e3).toFixed(1)} s`,
  );
});

test("scoring, downloads and long tasks", async ({ site, page }, info) => {
  await page.addInitScript(() => {
    const note = (entry: PerformanceEntry) =>
      performance.measure("long", { start: 0, duration: entry.duration, detail: location.hash });
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "longtask", buffered: true });
  });
  await site.give(join(ROOT, "predictions/wearableqa-strong.jsonl"));
  await site.rows.first().waitFor();
  row("Downloaded to score WearableQA", (await downloaded()) / 1e6, 3, "MB");
  await site.open(QUESTION);
  await site.rows.first().click();
  await site.tracks.first().waitFor();
  row("Downloaded to open one of its questions", (await downloaded()) / 1e6, 3, "MB");
  const times: number[] = [];
  const scoring = await median(5, async (nth) => {
    const copy = info.outputPath(`run-${nth}.jsonl`);
    copyFileSync(REPLIES, copy);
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
    PYTHON_MS.scoring * 0.3,
    "ms",
    `with the batch's three banks to download first: ${times[0].toFixed(0)} ms`,
  );
  const bank = "#/esl/202604/bank/full-20260324";
  for (const view of [
    PERSON,
    `${PERSON}?panel=exams`,
    bank,
    `${bank}?q=sleep`,
    `${bank}/user5022_AT_demo_Q030`,
    "#/wearableqa",
    "#/learn",
    "#/",
  ]) {
    await site.open(view);
    await page.waitForTimeout(2000);
  }
  const long = await page.evaluate(() =>
    performance
      .getEntriesByName("long")
      .map((entry) => [entry.duration, (entry as PerformanceMeasure).detail] as [number, string]),
  );
  row(
    "The longest task over 50 ms, on a tour of the views",
    Math.max(0, ...long.map(([ms]) => ms)),
    50,
    "ms",
    long.map(([ms, hash]) => `${ms} at ${hash}`).join(", "),
  );
});
