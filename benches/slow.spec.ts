// What a visitor waits for on the slow link, from the click to the painted result.
import { readFileSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";
import type { Site } from "../tests/browser/support/site";
import { HUB, test } from "../tests/standin/standin";
import { median, PERSON, REPLIES, row } from "./measure";

const QUESTION = "#/esl/202604/bank/full-20260324/user5022_AT_demo_Q039";
/** The days that it names. */
const DATES = ["2024-09-02", "2024-10-02"];
const FILES = ["full-20260324.jsonl", "user5022_AT_demo/timeline.json"];

/** The time from the start of the navigation to the frame after the element first shows. */
async function shownAt(page: Page, selector: string): Promise<number> {
  const isShown = (selector: string) =>
    Boolean(document.querySelector(selector)?.checkVisibility()) && performance.now();
  return Number(await (await page.waitForFunction(isShown, selector, { timeout: 120_000 })).jsonValue());
}

async function chartAt(page: Page): Promise<number> {
  const drawn = () => performance.getEntriesByName("timeline-draw").length > 0 && performance.now();
  return Number(await (await page.waitForFunction(drawn, null, { timeout: 120_000 })).jsonValue());
}

/** The same for a chart that is still arriving, once these days, or else any, are no longer loading. */
async function drawnAt(page: Page, days?: string[]): Promise<number> {
  const drawn = (days?: string[]) => {
    const chart = document.querySelector<HTMLElement>("[data-loading]:has(.track-canvas[width])");
    const loading = chart?.dataset.loading?.split(" ").map((span) => span.split(".."));
    const hasDays = loading?.every(([first, last]) => !days || last < days[0] || first > days[1]);
    return (hasDays || performance.getEntriesByName("timeline-draw").length > 0) && performance.now();
  };
  return Number(await (await page.waitForFunction(drawn, days, { timeout: 120_000 })).jsonValue());
}

/** In a browser that has never seen the site, with its service worker allowed. */
async function visit<T>(browser: Browser, url: string, measure: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "commit" });
  const result = await measure(page);
  await context.close();
  return result;
}

async function bareDownload(files: string[]): Promise<number> {
  const start = performance.now();
  const address = (file: string) => `${HUB}/datasets/mirobody/ESL-Bench/resolve/main/data/202604/${file}`;
  await Promise.all(files.map(async (file) => (await fetch(address(file))).arrayBuffer()));
  return performance.now() - start;
}

function note(work: string, milliseconds: number): void {
  console.log(`| ${work} | ${(milliseconds / 1e3).toPrecision(3)} s | | | |`);
}

/** The stand-in compresses and hashes each file when it is first asked for, which a real host has done beforehand. */
async function warmServer(browser: Browser, site: Site): Promise<void> {
  await visit(browser, `${site.url}${site.query}#/esl/202604`, (page) => shownAt(page, ".people"));
  await visit(browser, site.url + site.query, (page) => shownAt(page, ".example"));
}

/** The budgets are shares of the bare download of the bank and the timeline. */
async function question(browser: Browser, site: Site, source: string, shares: Record<string, number>): Promise<void> {
  await warmServer(browser, site);
  const peer = await bareDownload(FILES);
  const visits: Record<string, number>[] = [];
  for (let nth = 0; nth < 3; nth++) {
    await visit(browser, site.url + site.query + QUESTION, async (page) => {
      const [text, dates, all] = [await shownAt(page, "h1.asked"), await drawnAt(page, DATES), await chartAt(page)];
      await page.evaluate(async () => void (await navigator.serviceWorker.ready));
      await page.reload({ waitUntil: "commit" });
      visits.push({ text, dates, all, again: await chartAt(page) });
    });
  }
  for (const part of Object.keys(visits[0])) {
    const [work, time] = [`A link to a question from ${source}: ${part}`, await median(3, (nth) => visits[nth][part])];
    if (part in shares) row(work, time / 1e3, (peer * shares[part]) / 1e3, "s", `bare: ${(peer / 1e3).toFixed(1)} s`);
    else note(work, time);
  }
}

async function otherJobs(browser: Browser, site: Site, source: string): Promise<void> {
  const peer = await bareDownload(FILES.slice(1));
  await visit(browser, site.url + site.query + PERSON, async (page) => {
    const about = `bare: ${(peer / 1e3).toFixed(1)} s`;
    row(`A link to a person from ${source}: first readings`, (await drawnAt(page)) / 1e3, 0.3e-3 * peer, "s", about);
    note("The same: all", await chartAt(page));
  });
  await visit(browser, `${site.url}${site.query}#/score`, async (page) => {
    const score = async (nth: number) => {
      // Each file differs, so that each is a new run to be stored.
      const buffer = Buffer.from(readFileSync(REPLIES, "utf8").replace('"answer": "', `$&Run ${nth}. `));
      await shownAt(page, ".drop");
      await page.locator("input[type=file]").setInputFiles({ name: "run.jsonl", mimeType: "text/plain", buffer });
      const end = await shownAt(page, "[data-testid=total]");
      // The page's own measure starts when it is given the file, which leaves out the time that Playwright takes to send it.
      const given = await page.waitForFunction(() => performance.getEntriesByName("score")[0]?.startTime);
      const time = end - Number(await given.jsonValue());
      await page.goto(`${site.url}${site.query}#/score`);
      await page.reload();
      return time;
    };
    note(`Scoring 1,800 replies the first time, from ${source}`, await score(-1));
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    await page.reload();
    row("The same after a reload", (await median(3, score)) / 1e3, 0.7, "s");
  });
}

test.use({ slow: true });

test("the home page on the slow link", async ({ site, browser }) => {
  await warmServer(browser, site);
  const home = <T>(measure: (page: Page) => Promise<T>) => visit(browser, site.url + site.query, measure);
  const painted = async (page: Page): Promise<number> => {
    const paint = () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
    return Number(await (await page.waitForFunction(paint)).jsonValue());
  };
  row("The home page's words", (await median(5, () => home(painted))) / 1e3, 0.5, "s");
  row(
    "The home page, usable",
    (await median(5, () => home((page) => shownAt(page, ".example canvas")))) / 1e3,
    1.5,
    "s",
  );
});

test("from the Hub on the slow link", async ({ site, browser }) => {
  await question(browser, site, "the Hub", { text: 0.33, dates: 0.4, all: 1.25 });
  await otherJobs(browser, site, "the Hub");
});

test.describe(() => {
  test.use({ pack: "beside" });
  test("from a pack on the slow link", async ({ site, browser }) => {
    await question(browser, site, "a pack", { all: 0.2 });
    await otherJobs(browser, site, "a pack");
  });
});
