// What each screen shows before any scrolling, and the kinds of fault that any screen can have.
import type { Locator, Page } from "@playwright/test";
import { BANK, BANK_FILE, demoRun, expect, jsonl, PERSON, sample, test } from "./support/site";

const inView = (element: Locator) => expect(element.first()).toBeInViewport();
const wholeInView = (element: Locator) => expect(element).toBeInViewport({ ratio: 0.99 });

/** A run that loses points in every way at once, and leaves many questions unanswered. */
function troubledRun(): string {
  const replies = demoRun((_, nth) => nth % 4 === 0)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const spoilt = replies.slice(replies.length / 4).map(({ id, answer }, nth) => {
    const ways = [
      { id, error: "The server is down" },
      { id, answer: "Let me think", finish_reason: "length" },
      { id, answer: "" },
    ];
    return ways[nth % 9] ?? { id, answer: answer.replaceAll(".", "．") };
  });
  return jsonl(spoilt);
}

async function expectTwelveNumbers(page: Page): Promise<void> {
  const summary = await page.locator(".summary").innerText();
  expect(summary.match(/\d[\d,.]*/g)?.length, summary).toBeLessThanOrEqual(12);
}

test.describe("at 1,280 × 720", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test("a report shows its score, two pictures and one thing to fix, in twelve numbers", async ({ site, page }) => {
    for (const name of ["esl-weak", "wearableqa-weak"]) {
      await site.give(sample(name));
      for (const part of [".hundred", ".main-slices .bar", ".fix-first"]) await inView(page.locator(part));
      await expectTwelveNumbers(page);
    }
  });

  test("a run with every trouble keeps to twelve numbers, and opens its lesser causes", async ({ site, page }) => {
    await site.give("run.jsonl", troubledRun());
    const accounted = async () => {
      const lost = await page.locator(".losses strong").allInnerTexts();
      return lost.reduce((sum, points) => sum + Number(points.slice(1)), Number(await site.total.innerText()));
    };
    await wholeInView(page.locator(".fix-first"));
    await expect(page.locator(".summary .notice span")).toHaveCount(3);
    await expectTwelveNumbers(page);
    expect(await accounted()).toBeCloseTo(100, 5);
    await site.button("Other causes").click();
    await expect(page.locator(".losses button").nth(3)).toBeFocused();
    await expect(page.locator(".losses li").nth(4)).toBeVisible();
    expect(await accounted()).toBeCloseTo(100, 5);
  });

  test("the lost points add up, and each part opens its questions", async ({ site, page }) => {
    const replies = demoRun((_, nth) => nth % 3 === 0).split("\n");
    await site.give("run.jsonl", replies.slice(7).join("\n"));
    await inView(page.locator(".losses li"));
    const lost = await page.locator(".losses strong").allInnerTexts();
    const sum = lost.reduce((sum, points) => sum + Number(points.slice(1)), Number(await site.total.innerText()));
    expect(sum).toBeCloseTo(100, 5);
    await page
      .locator(".losses li", { has: page.locator("[data-cause=missing]") })
      .getByRole("button")
      .click();
    await expect(page.locator(".list-count")).toContainText("7 questions");
  });

  test("a person opens on events and readings, and a list on its questions", async ({ site, page }) => {
    await site.open(PERSON);
    for (const part of [".events-canvas", ".track-canvas"]) await inView(page.locator(part));
    for (const list of [BANK, "#/wearableqa"]) {
      await site.open(list);
      await inView(site.rows);
    }
  });

  test("two distant weeks get a panel each, and a lone date opens on its values", async ({ site, page, hub }) => {
    await site.open(PERSON);
    const [first, last] = (await site.range.innerText()).match(/\d{4}-\d\d-\d\d/g) ?? [];
    const after = (day = "", days = 0) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);
    const weeks = `${after(first, 20)} to ${after(first, 26)} and ${after(last, -26)} to ${after(last, -20)}`;
    const asked = [`Compare my 'RestingHeartRate-RHR' from ${weeks}.`, `What was measured on ${after(last, -20)}?`];
    const questions = asked.map((description, nth) => ({ id: `user9001_AT_demo_Q${nth}`, description, eval: {} }));
    hub.commit = "cd".repeat(20);
    hub.files.set(BANK_FILE, jsonl(questions));
    await site.open(`${BANK}/${questions[0].id}`);
    await page.reload();
    await expect(page.locator(".minimap .window:visible")).toHaveCount(2);
    await site.keys("j");
    await inView(page.locator(".day-values li"));
  });
});

test("a value that cannot be used is named", async ({ site, page }) => {
  for (const [address, named] of [
    [`${PERSON}?range=1900-01-01..1900-02-01`, "1900-01-01"],
    [`${PERSON}?track=Nothing`, "Nothing"],
    [`${BANK}?page=9999`, "9999"],
    ["#/learn?part=nowhere", "nowhere"],
  ]) {
    await site.open(address);
    await expect(page.locator(".unusable")).toContainText(named);
  }
  await site.open(PERSON);
  await expect(page.locator(".unusable")).toBeHidden();
});

test("the focus stays with a control that is rebuilt", async ({ site, page }) => {
  await site.open(PERSON);
  const name = await site.tracks.nth(2).getByRole("button", { name: /up$/ }).getAttribute("aria-label");
  await site.button(name ?? "").click();
  await expect(site.tracks.nth(1).getByRole("button", { name: /up$/ })).toBeFocused();

  await site.keys("s");
  await site.drag(0.3, 0.5);
  const [from, to] = await page.locator(".chosen-figures input").all();
  await from.fill((await from.inputValue()).replace(/\d\d$/, "01"));
  await site.keys("Tab");
  await page.waitForTimeout(500);
  await expect(to).toBeFocused();
});

test("the focus is kept when a button takes its own screen away", async ({ site, page }) => {
  const focused = page.locator("main :focus, main:focus");
  await site.open("#/esl/209901/check");
  await site.button("Start the check").click();
  await expect(site.text(/^Checked 4 of 4/)).toBeVisible();
  await expect(focused).toHaveCount(1);

  await site.open("#/quiz?benchmark=wearableqa&edition=3&seed=1&length=5");
  await site.text("Class results").click();
  await expect(page.locator("h1")).toHaveText("Class results");
  await expect(focused).toHaveCount(1);
});

test("an empty list offers no export", async ({ site }) => {
  await site.open("#/wearableqa?q=nothing-has-this");
  await site.text("Export").click();
  await expect(site.button("Save Questions as CSV")).toBeDisabled();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a report's two pictures, and the home page's doors and chart, are on the first screen", async ({
    site,
    page,
  }) => {
    await site.give("run.jsonl", troubledRun());
    for (const part of [".hundred", ".fix-first", ".main-slices .bars"]) await wholeInView(page.locator(part));
    await site.open("#/");
    for (const part of [".doors", ".example canvas"]) await wholeInView(page.locator(part));
  });

  test("a question's chart starts on the first screen, and stays in view through its working", async ({
    site,
    page,
  }) => {
    await site.open(`${BANK}/user9001_AT_demo_Q001`);
    const chart = site.tracks.locator("canvas");
    await inView(chart);
    await site.button("Show the first step").tap();
    for (const nth of [1, 2, 3]) {
      await site.button("Next step").tap();
      await inView(page.locator(".worked > li > button").nth(nth));
      await expect(chart).toBeInViewport({ ratio: 0.9 });
    }
  });

  test("every control is at least 44 px high and wide, and none is cut by the edge", async ({ site, page }) => {
    await site.give(sample("esl-weak"));
    await expect(site.total).toBeVisible();
    const report = new URL(page.url()).hash;
    for (const view of [report, "#/", PERSON, BANK, `${BANK}/user9001_AT_demo_Q001`, "#/wearableqa", "#/runs"]) {
      await site.open(view);
      await site.settled();
      const small = await page
        .locator("button:not(.top > .plain), select, summary, nav a, a.button")
        .evaluateAll((controls) =>
          controls
            .filter((control) => control.checkVisibility())
            .filter((control) => {
              const { width, height, right } = control.getBoundingClientRect();
              return Math.min(width, height) < 43.5 || (right > 390 && !control.closest(".table"));
            })
            .map((control) => control.outerHTML.slice(0, 120)),
        );
      expect(small, view).toEqual([]);
    }
  });
});
