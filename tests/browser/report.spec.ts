// "Where did my points go?" and "Look at this one."

import { demoRun, expect, jsonl, Site, sample, test } from "./support/site";

const ID = "user9001_AT_demo_Q008";
// In the demo, the questions about a month are those of the dimension Trend.
const failsMonths = () => demoRun((text) => /month|in \d{4}-\d\d\?/.test(text));

test("a report opens on the score, the readiness and a planted failure, and its items sort, filter and step", async ({
  site,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await site.give("run.jsonl", failsMonths());
  const cause = site.button(/^Questions of the dimension “Trend”/);
  for (const part of [site.total, site.button(/can be uploaded/), cause]) await expect(part).toBeInViewport();
  const all = await page.locator(".list-count [role=status]").innerText();
  await cause.click();
  await expect(site.button("Dimension: Trend ×")).toBeInViewport();
  await page.getByLabel("Outcome").first().selectOption("wrong");
  await expect(page.locator(".chip")).toHaveCount(2);
  const shown = await site.rows.count();
  expect((await site.download("These as CSV")).toString().match(/^"user9/gm)).toHaveLength(shown);
  for (const _ of [1, 2]) await page.locator(".chip").first().click();
  await expect(site.text(all)).toBeVisible();

  await site.button("Score").click();
  await expect(page.locator(".items tbody tr").first()).toContainText(/-987.*Wrong/);
  await expect(page.locator(".items")).not.toContainText("Partly right");
  await site.keys(...Array<string>(31 + 20).fill("j"));
  await expect(site.text(/^31–60 of/)).toBeVisible();
  const row = site.rows.nth(20);
  await row.focus();
  await site.keys("j", "k");
  const [question, scroll] = [await row.innerText(), await page.evaluate(() => scrollY)];
  await site.keys("Enter");
  await expect(page.locator("h1")).toContainText(question);
  await expect(page.locator("h1")).toBeFocused();
  await page.goBack();
  await expect(row).toBeFocused();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(scroll);
});

test("a WearableQA item says that its words are not loaded, and shows them once they are", async ({ site, page }) => {
  await site.give(sample("wearableqa-weak"));
  await page.getByLabel("Search").fill("nearest whole");
  await expect(site.text("have not been searched")).toBeVisible();
  await site.button(/^Load the words/).click();
  await expect(site.rows.first()).toContainText("nearest whole number");
  await site.open("#/wearableqa?q=nearest+whole");
  await expect(site.rows.first()).toContainText("nearest whole number");
});

test("an item shows its reasoning and cost, and what its tool calls looked at", async ({ site, page }) => {
  const tool_calls = [
    { name: "lookup_indicator", args: { indicator: "rhr", date: "2024-01-01" }, result: "<b>55</b>" },
  ];
  const more = {
    reasoning: "Find the series.",
    usage: { prompt_tokens: 900, completion_tokens: 100 },
    seconds: 4,
    tool_calls,
  };
  await site.give("run.jsonl", jsonl([{ id: ID, answer: "ANSWER: 55", ...more }]));
  await expect(site.total).toBeVisible();
  await site.open(`${new URL(page.url()).hash.split("?")[0]}?item=${ID}`);
  await expect(site.text("1,000 tokens · 100 written · 4 s · run.jsonl, line 1")).toBeVisible();
  await site.text("Reasoning").click();
  await site.text("1 tool call").click();
  await expect(page.locator("details[open] pre")).toHaveText(["Find the series.", "<b>55</b>"]);
  await expect(page.locator(".coverage")).toContainText(/Resting heart rate\s*only other days/);
});

test("on a withheld bank the submission is the main action, and a finding leads to its line", async ({
  site,
  page,
}) => {
  const answers = ["**Answer:** 12", "ANSWER: a; b"];
  await site.give("run.jsonl", jsonl(answers.map((answer, nth) => ({ id: `user9005_AT_demo_Q00${nth + 1}`, answer }))));
  await expect(page.locator("button.primary")).toHaveText("Download the submission");
  await expect(page.locator("button.primary")).toBeInViewport();
  await expect(page.locator(".items thead th")).toHaveText(["Question", "Reply"]);
  await page.getByRole("link", { name: "line 1", exact: true }).first().click();
  await expect(page.locator(".question pre")).toHaveText("**Answer:** 12");
  await expect(page.locator(".answer, .reading")).toHaveCount(0);
});

test("a marked run opens whole for a colleague, at the item of the link, from its file or its address", async ({
  site,
  page,
  hub,
  browser,
}) => {
  await site.give("run.jsonl", failsMonths());
  const total = await site.total.innerText();
  await site.rows.nth(3).click();
  await page.getByLabel("The gold is wrong").check();
  await page.getByLabel("Note").fill("Half a thought");
  await page.reload();
  await expect(page.getByLabel("Note")).toHaveValue("Half a thought");
  await site.button("Save").click();
  await expect(site.text("Your mark is saved")).toBeVisible();
  const [bare, question] = [new URL(page.url()).hash, await page.locator("h1").innerText()];
  await page.locator("summary", { hasText: "Share" }).click();
  const file = await site.download("Save the run as one file");
  hub.files.set("me/runs/run.json", file.toString());
  await page.getByLabel("give its address").fill(`${hub.url}/datasets/me/runs/blob/main/run.json`);
  await site.button("Copy a link to this view").click();
  await expect(page).toHaveURL(/from=/);

  for (const link of [bare, new URL(page.url()).hash]) {
    const other = new Site(await browser.newPage(), site.url, site.query);
    await other.open(link);
    await expect(other.text("This run is in another browser")).toBeVisible();
    expect(hub.requests.filter((request) => request.url?.includes("me/runs"))).toEqual([]);
    if (link === bare) await other.choose([["report.json", file]]);
    else await other.button(/^Fetch it from 127/).click();
    await expect(other.page.locator("h1")).toHaveText(question);
    await expect(other.page.getByLabel("The gold is wrong")).toBeChecked();
    await expect(other.page.getByLabel("Note")).toHaveValue("Half a thought");
    await other.page.locator(".crumbs a").last().click();
    await expect(other.total).toHaveText(total);
    await other.page.getByLabel("Your marks").selectOption("gold");
    await expect(other.rows).toHaveCount(1);
    await other.page.close();
  }
});

test("a link cannot name a run on a host that is not safe", async ({ site }) => {
  await site.open("#/score?from=http://example.org/run.json");
  await expect(site.alert).toContainText("example.org");
  await expect(site.button(/^Fetch it/)).toHaveCount(0);
});
