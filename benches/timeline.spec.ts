import { readFileSync } from "node:fs";
import { join } from "node:path";
import type UPlot from "uplot";
import type { Site } from "../tests/browser/support/site";
import { downloaded, ROOT, test } from "../tests/standin/standin";
import { median, PERSON, peakMegabytes, row } from "./measure";

const TIMELINE = join(ROOT, "mirobody/ESL-Bench/data/202604/user5022_AT_demo/timeline.json");

interface Entry {
  time: string;
  entry_type: string;
  indicator: string;
  value: number | null;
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
    peer,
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
  row("Redrawing 8 tracks, and 200 events", redraw, uplot * 2, "ms", `uPlot, tracks only: ${uplot.toFixed(1)} ms`);
});

test("a tenfold timeline", async ({ site, browser }) => {
  const large = await parseTime(site, "#/esl/202608/person/user5302_AT_demo", true);
  row("Memory for a 155 MB timeline", await peakMegabytes(browser), 350, "MB");
  row(
    "Ten times the timeline",
    large / (await median(3, () => parseTime(site, "#/esl/202608/person/user5300_AT_demo", true))),
    12,
    "×",
  );
});
