// "Can I teach with it?"

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { expect, Site, sample, test } from "./support/site";

const QUIZ = "#/quiz?benchmark=wearableqa&edition=2&seed=1&length=5";
const raw = () => JSON.parse(readFileSync(join(DATASETS, "github/WearableQA_raw.json"), "utf8"));

/** Answers the open question by the keyboard, rightly or not, and goes on. */
async function answer(site: Site, isRight: boolean): Promise<void> {
  await expect(site.page.locator(".answers")).toBeFocused();
  const id = (await site.page.locator(".source").innerText()).split(" ")[0];
  const gold = "ABCDEFGHIJ".indexOf(raw().mcqs.find((question: { id: string }) => question.id === id).gt_letter);
  await site.keys("Enter", ...Array<string>(((gold + Number(!isRight)) % 10) + 1).fill("Tab"), "Enter");
  await expect(site.page.locator(".outcome")).toBeFocused();
  await expect(site.page.locator("[data-working]")).toBeVisible();
  await site.keys("Tab", "Enter");
  await expect(site.page.locator(".outcome")).toHaveCount(0);
}

test("a quiz keeps its answers to the review, and the class's files stand beside a model's run", async ({
  site,
  page,
}) => {
  await site.give(sample("wearableqa-strong"));
  await expect(site.total).toBeVisible();
  await site.open(QUIZ);
  await expect(site.text("5 questions")).toBeVisible();
  await site.text("Begin").click();
  for (const number of [1, 2, 3, 4, 5]) {
    if (number === 3) await page.reload();
    await answer(site, true);
  }
  await site.button("中文").click();
  await site.button("English").click();
  await expect(page.locator("h1")).toHaveText("You scored 5 of 5");
  await expect(page.locator(".review tbody .tag")).toHaveText(Array(5).fill("Right"));
  await page.getByLabel("Your name").fill("First");
  const first = await site.download("Save my result");

  await site.confirm("Start again");
  for (const number of [1, 2, 3, 4, 5]) await answer(site, number !== 2);
  await page.getByLabel("Your name").fill("Second");
  const second = await site.download("Save my result");

  await site.open(QUIZ);
  await site.text("Class results").click();
  await site.choose([
    ["1.json", first],
    ["2.json", second],
    ["again.json", first],
    ["notes.txt", "Dear diary"],
  ]);
  await expect(site.alert).toContainText("notes.txt is not a quiz result");
  await page.reload();
  await expect(site.text("2 students, with a mean of 4.5 out of 5. Fewest were right on question 2.")).toBeVisible();
  await expect(page.locator("#class thead th").last()).toHaveText("wearableqa-strong.jsonl");
  await expect(page.locator("#class tbody tr").nth(1)).toContainText(/1 of 2.*\(1\).*(Right|Wrong)/);

  const renamed = JSON.stringify({ ...JSON.parse(second.toString()), student: "first" });
  await site.choose([["corrected.json", renamed]]);
  await expect(site.text(/^1 student, with a mean of 5 out of 5/)).toBeVisible();
  await expect(page.locator("#students tbody tr")).toHaveText([/this one counts/, /not counted/]);
  await site.confirm("Remove this attempt of First");
  await expect(site.text(/^1 student, with a mean of 4 out of 5/)).toBeVisible();

  await site.open(`${QUIZ.replace("&edition=2", "")}&view=class`);
  await site.choose([["1.json", first]]);
  await expect(page.locator("#class tbody tr")).toHaveCount(5);
});

test("a link without an edition says that it is out of date, and offers a quiz with its settings", async ({ site }) => {
  await site.open(QUIZ.replace("&edition=2", "&n=1"));
  await expect(site.alert).toContainText("out of date");
  await site.text("New quiz with these settings").click();
  await expect(site.text("5 questions")).toBeVisible();
});

test("an answer in one tab erases none from another", async ({ site, page, context }) => {
  const other = new Site(await context.newPage(), site.url, site.query);
  await other.open(`${QUIZ}&n=3`);
  await expect(other.page.locator(".answers")).toBeVisible();
  await site.open(`${QUIZ}&n=1`);
  for (const _ of [1, 2]) await answer(site, true);
  await other.page.locator(".answers button").first().click();
  await expect(other.page.locator(".outcome")).toBeVisible();
  await site.open(`${QUIZ}&n=6`);
  await page.reload();
  await expect(page.locator(".review tbody .tag")).toHaveText(["Right", "Right", /Right|Wrong/, /Not/, /Not/]);
});

test("no gold shows before its question is answered, in a second presentation or past the end", async ({
  site,
  page,
}) => {
  const quiz = "#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&edition=3&seed=1&length=2";
  for (const _ of [1, 2]) {
    await site.open(`${quiz}&n=1&present`);
    await expect(site.button("Reveal the answer")).toBeFocused();
    await site.keys("r");
    await expect(page.locator(".gold-line")).toBeVisible();
    await site.open("#/learn");
    await site.settled();
  }
  await site.open(`${quiz}&n=99`);
  await expect(page.locator(".review tbody td:last-child")).toHaveText(Array(2).fill("Shown once it is answered"));
});

test("a worksheet lists the readings that the working uses, though the question names no indicator", async ({
  site,
  page,
}) => {
  const slice = "person=user9001_AT_demo&kind=event_affected_indicator_list";
  await site.open(`#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&${slice}&edition=3&seed=1&view=worksheet`);
  const table = page.locator(".worksheet table").first();
  await expect(table.locator("thead th")).toHaveCount(13);
  await expect(table.locator("tbody tr")).toHaveCount(19);
});

test("a worksheet has each question with its chart, and a key on a page of its own", async ({ site, page }) => {
  await site.open(QUIZ);
  await site.text("Worksheet").click();
  await expect(page.locator(".worksheet canvas")).toHaveCount(5);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".key li > strong")).toHaveText(Array(5).fill(/^[A-J]\. /));
  await expect(page.locator(".key")).toHaveCSS("break-before", "page");
  await expect(page.locator(".worksheet .gold")).toHaveCount(0);
});

test("presenter mode fits ten long options and the answer in 1,280 × 720", async ({ site, page, hub }) => {
  const long = raw();
  for (const question of long.mcqs)
    for (const letter of "ABCDEFGHIJ") question.options[letter] = `${letter} ${"some long words ".repeat(8)}`;
  hub.files.set("github/WearableQA_raw.json", JSON.stringify(long));
  await page.setViewportSize({ width: 1280, height: 720 });
  await site.open("#/wearableqa");
  await site.text(/^Export$/).click();
  await site.button(/^Load the raw file/).click();
  await site.open(`${QUIZ}&n=1&present`);
  await site.button("Reveal the answer").click();
  await site.settled();
  for (const part of await page.locator(".asked, .answers button, .outcome").all())
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".answers .gold")).toContainText("some long words");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 600 }, hasTouch: true });

  test("the verdict comes into view, and a double tap answers nothing", async ({ site, page }) => {
    await site.open(`${QUIZ}&n=1`);
    await page.locator(".answers button").first().tap();
    await expect(page.locator(".verdict")).toBeInViewport();
    await site.text("Next").tap();
    await expect(page.locator("h1")).toHaveText("Question 2 of 5");
    await page.locator(".answers button").first().dispatchEvent("click", { detail: 2 });
    await site.settled();
    await expect(page.locator(".verdict")).toHaveCount(0);
  });
});

test("a front page that cannot know its count says so, and counts on request", async ({ site, hub }) => {
  hub.files.set("mirobody/ESL-Bench/data/209901/user9001_AT_demo/timeline.json", '{"entries": []}');
  await site.open(
    "#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&person=user9001_AT_demo&edition=3&seed=1&length=20",
  );
  await expect(site.text("Up to 20 questions")).toBeVisible();
  await site.button("Download and count them").click();
  const count = Number.parseInt(await site.text(/^\d+ questions?$/).innerText(), 10);
  expect(count).toBeLessThan(20);
  await site.text("Begin").click();
  await expect(site.text(`Question 1 of ${count}`)).toBeVisible();
});
