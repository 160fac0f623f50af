// What a visitor waits for on the slow link, from the click to the painted result.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import type { Site } from "../tests/browser/support/site";
import { HUB, ROOT, test } from "../tests/standin/standin";
import { median, PERSON, REPLIES, row } from "./measure";

const QUESTION = "#/esl/202604/bank/full-20260324/user5022_AT_demo_Q030";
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

/** In a browser that has never seen the site, with its service worker allowed. */
async function visit<T>(browser: Browser, url: string, measure: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "commit" });
  const result = await measure(page);
  await context.close();
  return result;
}

async function bareDownload(): Promise<number> {
  const start = performance.now();
  const address = (file: string) => `${HUB}/datasets/mirobody/ESL-Bench/resolve/main/data/202604/${file}`;
  await Promise.all(FILES.map(async (file) => (await fetch(address(file))).arrayBuffer()));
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

async function question(browser: Browser, site: Site, source: string, share: number): Promise<void> {
  await warmServer(browser, site);
  const peer = await bareDownload();
  const visits: { text: number; chart: number; again: number }[] = [];
  for (let nth = 0; nth < 3; nth++) {
    await visit(browser, site.url + site.query + QUESTION, async (page) => {
      const [text, chart] = [await shownAt(page, "h1.asked"), await chartAt(page)];
      await page.evaluate(async () => void (await navigator.serviceWorker.ready));
      await page.reload({ waitUntil: "commit" });
      visits.push({ text, chart, again: await chartAt(page) });
    });
  }
  const middle = (name: "text" | "chart" | "again") => median(3, (nth) => visits[nth][name]);
  const megabytes = FILES.reduce(
    (sum, file) => sum + statSync(join(ROOT, "mirobody/ESL-Bench/data/202604", file)).size / 1e6,
    0,
  );
  const about = `bare download of ${megabytes.toFixed(1)} MB: ${(peer / 1e3).toFixed(1)} s`;
  row(
    `A link to a question, to its chart, from ${source}`,
    (await middle("chart")) / 1e3,
    (peer * share) / 1e3,
    "s",
    about,
  );
  note("The same, to its text", await middle("text"));
  note("The same, to its chart on a second visit", await middle("again"));
}

async function otherJobs(browser: Browser, site: Site, source: string): Promise<void> {
  await visit(browser, site.url + site.query + PERSON, async (page) =>
    note(`A link to a person, from ${source}`, await chartAt(page)),
  );
  await visit(browser, `${site.url}${site.query}#/score`, async (page) => {
    for (const when of ["the first time", "again after a reload"]) {
      const start = await shownAt(page, ".drop");
      await page.locator("input[type=file]").setInputFiles(REPLIES);
      note(`Scoring 1,800 replies ${when}, from ${source}`, (await shownAt(page, "[data-testid=total]")) - start);
      await page.goto(`${site.url}${site.query}#/score`);
      await page.reload();
    }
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
  await question(browser, site, "the Hub", 1.25);
  await otherJobs(browser, site, "the Hub");
});

test.describe(() => {
  test.use({ pack: "beside" });
  test("from a pack on the slow link", async ({ site, browser }) => {
    await question(browser, site, "a pack", 0.2);
    await otherJobs(browser, site, "a pack");
  });
});
