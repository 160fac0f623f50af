// Thirty students behind one address, each in a browser of their own, against the Hub's limits for five minutes.
import type { Browser } from "@playwright/test";
import { Site } from "../tests/browser/support/site";
import { HUB, test } from "../tests/standin/standin";
import { row } from "./measure";

const STUDENTS = 30;
const LENGTH = 10;
const QUIZ = `#/quiz?benchmark=esl&batch=202604&bank=full-20260324&commit=${"5e".repeat(20)}&seed=7&length=${LENGTH}&edition=3`;

async function countRequests(browser: Browser, site: Site, source: string): Promise<void> {
  const counts = { api: 0, resolvers: 0 };
  for (let student = 0; student < STUDENTS; student++) {
    const context = await browser.newContext();
    context.on("request", (request) => {
      // The redirect that follows a request for a small file is counted too, to be safe.
      if (request.url().startsWith(HUB)) counts[request.url().includes("/resolve") ? "resolvers" : "api"]++;
    });
    const own = new Site(await context.newPage(), site.url, site.query);
    for (let nth = 1; nth <= LENGTH; nth++) {
      await own.open(`${QUIZ}&n=${nth}`);
      await own.page.locator(".record").waitFor({ timeout: 120_000 });
      await own.settled();
    }
    await context.close();
  }
  row(`A class of ${STUDENTS} on one quiz, from ${source}: calls to the API`, counts.api, 500, "");
  row("The same: requests for files", counts.resolvers, 3000, "");
}

test("a class, from the Hub", ({ site, browser }) => countRequests(browser, site, "the Hub"));

test.describe(() => {
  test.use({ pack: "beside" });
  test("a class, from a pack", ({ site, browser }) => countRequests(browser, site, "a pack"));
});
