import { listen } from "./support/servers";
import { BANK, expect, test } from "./support/site";

test("the guide has the sandbox, its layouts switch, and a dimension opens a live example", async ({ site, page }) => {
  await site.open("#/learn");
  await expect(site.tracks.first()).toBeVisible();
  await page.getByRole("slider", { name: /Strength/ }).fill("200");
  await expect(page).toHaveURL(/#\/learn\?edit=\w+:strength:200/);
  await site.button("WearableQA").click();
  await site.button("markdown").click();
  await expect(page.locator("pre")).toContainText("| date | HRV | RHR | Sleep(h) | Steps |");
  await site.button("ESL-Bench").click();
  // The sandbox above the link moves it while it loads.
  await expect(site.text(/^Changed: /)).toBeVisible();
  await site.settled();
  await site.text("Open an example of Anomaly").click();
  await expect(page.locator(".question .tag").first()).toHaveText("Anomaly");
  await expect(site.tracks.first()).toBeVisible();
});

test("typing a reply changes both readings", async ({ site, page }) => {
  await site.open(`${BANK}/user9001_AT_demo_Q007`);
  await site.text("Try the scorer").click();
  await page.getByLabel("Type a reply").fill("ANSWER: Penicillin; Grass pollen");
  await expect(page.locator(".reading strong")).toHaveText(["1", "1"]);
  await page.getByLabel("Type a reply").fill("ANSWER: Penicillin; Birch pollen");
  await expect(page.locator(".reading strong")).toHaveText(["1", "0.5"]);
});

test("a quiz states its download, gives everyone the same questions, and ends beside the models", async ({
  site,
  page,
  hub,
}) => {
  await site.open("#/quiz");
  await page.getByLabel("Benchmark").selectOption("esl");
  await expect(page.getByLabel("Person")).toHaveValue("user9001_AT_demo");
  await page.getByLabel("Answer type").selectOption("numeric_value");
  await page.getByLabel("Questions").selectOption("3");
  await site.button("Make the quiz").click();
  await expect(site.text(/download up to about 1\.\d MB/)).toBeVisible();
  expect(hub.requests.filter((request) => request.url?.includes("timeline"))).toEqual([]);
  await expect(page).toHaveURL(new RegExp(`bank=demo-20990130&commit=${hub.commit}.*seed=\\d+`));
  await site.text("Begin").click();
  const asked = await page.locator(".asked").innerText();
  await site.button("Presenter mode").click();
  await site.keys("r");
  const gold = await page.locator(".answer").innerText();
  await expect(page.locator(".presenting")).toBeVisible();

  await site.button("Presenter mode").click();
  await site.button("Reveal the answer").click();
  await site.text("Previous").click();
  await site.confirm("Start again");
  await page.reload();
  await expect(page.locator(".asked")).toHaveText(asked);
  await page.getByLabel("Your answer").fill(gold);
  await site.keys("Enter");
  await expect(page.locator(".verdict")).toHaveText("Right");
  for (const number of [2, 3]) {
    await page.getByRole("link", { name: "Next" }).click();
    await expect(page.locator("h1")).toHaveText(`Question ${number} of 3`);
    await site.button("Reveal the answer").click();
  }
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator("h1")).toHaveText("You scored 1 of 3");
  await expect(site.text("Gemini 3 Flash")).toBeVisible();
});

test("where a quiz answer cannot be marked for sure, the student marks it beside the gold", async ({ site, page }) => {
  await site.open("#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&type=text&edition=3&seed=1&length=1&n=1");
  await page.getByLabel("Your answer").fill("the one in spring");
  await site.keys("Enter");
  await expect(page.locator(".verdict")).toContainText("mark it yourself");
  await expect(page.locator(".answer")).toBeVisible();
  await site.button("I was right").click();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator("h1")).toHaveText("You scored 1 of 1");
});

test("a multiple-choice quiz ends beside chance", async ({ site, page }) => {
  await site.open("#/quiz?benchmark=wearableqa&edition=3&seed=1&length=1&n=1");
  await page.locator(".answers button").first().click();
  await expect(site.text(/The reply's answer is A/)).toBeVisible();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator(".bar", { hasText: "Chance" })).toContainText("10.0");
});

test("the data check finds an empty timeline and drafts a report of it", async ({ site, page, hub }) => {
  hub.files.set("mirobody/ESL-Bench/data/209901/user9003_AT_demo/timeline.json", '{"entry_count": 0, "entries": []}');
  await site.open("#/esl/209901/check");
  await expect(site.text(/Checking 4 people downloads up to/)).toBeVisible();
  await site.button("Start the check").click();
  await expect(site.text("Checked 4 of 4: 1 finding.")).toBeVisible();
  await site.text("Draft a report").click();
  await expect(page.locator("pre")).toHaveText(
    /^\[Data Bounty\].*Subset:.*209901.*Row\/ID:.*user9003.*Error Type:.*Missing.*Description:.*is empty.*Correction:.*Reference:/s,
  );
});

test("a file that fails leaves the rest of the data check standing", async ({ site, hub }) => {
  hub.spoil("user9002_AT_demo/timeline.json", 403);
  await site.open("#/esl/209901/check");
  await site.button("Start the check").click();
  await expect(site.text(/user9002.* could not be checked/)).toBeVisible();
  await expect(site.text(/^Checked 3 of 4/)).toBeVisible();
});

test("links work inside a frame, as on a Space", async ({ site, page }) => {
  const parent = await listen(
    (_, response) =>
      void response
        .writeHead(200, { "Content-Type": "text/html" })
        .end(`<iframe src="${site.url}" width="1200" height="800"></iframe>`),
  );
  await page.goto(parent.url);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("link", { name: "See a scored sample" }).click();
  await expect(frame.getByTestId("total")).toBeVisible();
  parent.close();
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the interface and the worker's messages are Chinese until switched, and data stays as published", async ({
    site,
    page,
  }) => {
    await site.open(`${BANK}/none`);
    await expect(site.alert).toContainText("中没有题目 none");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await site.open(`${BANK}/user9001_AT_demo_Q008`);
    await expect(page.locator(".asked")).toContainText("What was my mean");
    await expect(site.tracks).toContainText("静息心率");
    await site.button("English").click();
    await page.reload();
    await expect(site.tracks).toContainText("Resting heart rate");
  });
});
