// "Can I teach with it?"

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEMO } from "./support/servers";
import { expect, type Site, sample, test } from "./support/site";

const QUIZ = "#/quiz?benchmark=wearableqa&edition=2&seed=1&length=5";
const raw = () => JSON.parse(readFileSync(join(DEMO, "github/WearableQA_raw.json"), "utf8"));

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

  await site.button("Start again").click();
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
    "#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&person=user9001_AT_demo&edition=2&seed=1&length=20",
  );
  await expect(site.text("Up to 20 questions")).toBeVisible();
  await site.button("Download and count them").click();
  const count = Number.parseInt(await site.text(/^\d+ questions?$/).innerText(), 10);
  expect(count).toBeLessThan(20);
  await site.text("Begin").click();
  await expect(site.text(`Question 1 of ${count}`)).toBeVisible();
});
