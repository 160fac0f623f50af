// Uses no locator: the first one runs Playwright's own large script on the page's main thread, as a long task.

import { test } from "../tests/standin/standin";
import { LETTERS, PERSON, REPLIES, row } from "./measure";

const BANK = "#/esl/202604/bank/full-20260324";
const VIEWS = [
  PERSON,
  ...["exams", "events", "questions"].map((panel) => `${PERSON}?panel=${panel}`),
  BANK,
  `${BANK}?q=sleep`,
  `${BANK}/user5022_AT_demo_Q030`,
  "#/wearableqa",
  "#/learn",
  "#/learn?part=wearableqa",
  "#/quiz",
  "#/",
];

test("long tasks", async ({ site, page }) => {
  await page.addInitScript(() => {
    const note = ({ duration }: PerformanceEntry) =>
      performance.measure("long", { start: 0, duration, detail: location.hash });
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "longtask", buffered: true });
  });
  const session = await page.context().newCDPSession(page);
  const run = async (expression: string) => (await session.send("Runtime.evaluate", { expression })).result;
  const shown = async (selector: string): Promise<void> => {
    const isShown = `!!document.querySelector('${selector}') && !document.querySelector("[aria-busy], [role=alert]")`;
    do await page.waitForTimeout(1000);
    while (!(await run(isShown)).value);
  };
  // A browser that has just started keeps the page waiting for its fonts.
  await page.waitForTimeout(3000);
  for (const file of [LETTERS, REPLIES]) {
    await site.open("#/score");
    await shown(".drop");
    const { objectId } = await run('document.querySelector("input[type=file]")');
    await session.send("DOM.setFileInputFiles", { objectId, files: [file] });
    await shown(".questions");
    await run('document.querySelector(".questions a").click()');
    await shown(".record");
  }
  for (const view of VIEWS) {
    await site.open(view);
    await shown("h1");
  }
  const tasks = await page.evaluate(() =>
    performance
      .getEntriesByName("long")
      .map((entry) => ({ ms: entry.duration, at: (entry as PerformanceMeasure).detail })),
  );
  const [longest] = tasks.sort((a, b) => b.ms - a.ms);
  // A browser reports only the tasks over 50 ms.
  row("The longest main-thread task on a tour of the views", longest?.ms ?? 50, 200, "ms", longest?.at ?? "");
});
