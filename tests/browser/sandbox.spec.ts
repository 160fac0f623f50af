import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, jsonl, PROGRAM, test } from "./support/site";

const PERSON = "#/esl/made-7/person/user001-made7-v1";
const INFLUENZA = "health_event_63";

const drawn = (page: Page) =>
  page
    .locator("[data-track] canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.height && canvas.toDataURL());

test("the home page leads to the sandbox, and only then is the maker loaded", async ({ site, hub, context }) => {
  const loaded: string[] = [];
  context.on("request", (request) => request.url().includes("maker") && loaded.push(request.url()));
  await site.open("#/score");
  await site.settled();
  await site.open("#/");
  expect(loaded).toEqual([]);
  await site.text("Open the sandbox").click();
  await expect(site.tracks.first()).toHaveAttribute("data-track", "RestingHeartRate-RHR");
  await expect(site.text(/practice data made by Vitalscope/)).toBeVisible();
  expect([loaded.length, hub.requests.length]).toEqual([2, 0]);
});

test("a drag redraws at once, a link restores it, and Undo and Back take it back", async ({ site, page }) => {
  await site.open(PERSON);
  await expect.poll(() => drawn(page)).toBeTruthy();
  const original = await drawn(page);
  const bar = await page.locator(".event-bar").boundingBox();
  if (!bar) throw new Error("The event has no bar");
  await page.mouse.move(bar.x + 5, bar.y + 10);
  await page.mouse.down();
  await page.mouse.move(bar.x + 5 + 2 * bar.width, bar.y + 10, { steps: 6 });
  await expect(site.text("Starts on 2023-01-15")).toBeVisible();
  expect([page.url().includes("edit="), (await drawn(page)) === original]).toEqual([false, false]);
  await page.mouse.up();
  await expect(page).toHaveURL(new RegExp(`edit=${INFLUENZA}:start:2023-01-15`));
  await expect(site.text(/^Changed: [1-9]\d* of 100/)).toBeVisible();
  await expect(page.locator(".changes li").first()).toContainText(/was .+ → now .+/);

  await page.reload();
  await site.button("中文").click();
  await expect(site.text("开始于 2023-01-15")).toBeVisible();
  await site.button("English").click();
  await site.button("Undo").click();
  await expect(site.text("Starts on 2023-01-03")).toBeVisible();
  await page.goBack();
  await expect(site.text("Starts on 2023-01-15")).toBeVisible();
});

test("every edit can be made by keyboard, on a phone's screen", async ({ site, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await site.open(PERSON);
  for (const [name, key, then] of [
    ["start", "ArrowRight", "Starts on 2023-01-05"],
    ["days", "ArrowRight", "Lasts 8 days"],
    ["strength", "ArrowLeft", "Strength: 90%"],
    ["stop", "ArrowLeft", "Interrupted on 2023-01-11"],
  ] as const) {
    await page.locator(`input[name=${name}]`).focus();
    await site.keys(key, key);
    await expect(site.text(then)).toBeVisible();
  }
  expect(page.url().match(/edit=/g)).toHaveLength(4);
  await expect(page.locator(".account")).toContainText("Influenza with fever");

  await site.button("Remove this event").press("Enter");
  await expect(page.locator(".account")).not.toContainText("Influenza with fever");
  await site.button("Put it back").press("Enter");
  await expect(site.text("Lasts 8 days")).toBeVisible();
  await page.getByLabel("Add an event").selectOption({ label: "Low-salt cooking" });
  await site.button("Add").press("Enter");
  await site.expectTracks(["24-HourAverageSystolicBP"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("an edit that cannot be made says so, and can be undone", async ({ site }) => {
  await site.open(`${PERSON}?edit=nobody:days:3`);
  await expect(site.alert).toContainText("nobody:days:3");
  await site.button("Undo").click();
  await expect(site.tracks.first()).toBeVisible();
});

test("the browser and the command line make the same edited person, byte for byte", async ({ site }, info) => {
  await site.open(`${PERSON}?edit=${INFLUENZA}:days:20&edit=${INFLUENZA}:strength:150`);
  await site.text("Take this person away").click();
  const [events, archive, out] = ["events.json", "practice.zip", "out"].map((name) => info.outputPath(name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(events, await site.download("events.json"));
  writeFileSync(archive, await site.download(/zip/));
  execFileSync(PROGRAM, ["make", "esl", out, "--seed=7", "--first-person=1", `--events=${events}`]);
  execFileSync("python3", ["-m", "zipfile", "-e", archive, info.outputPath("unpacked")]);
  execFileSync("diff", ["--recursive", "--brief", "--exclude=README.md", out, info.outputPath("unpacked")]);
  expect(readFileSync(`${out}/manifest.json`, "utf8")).toMatch(/user001-made7-v1-e\w{8}_AT_demo/);
});

test("a seed's batch is opened, worked and scored with the Hub down, away from its leaderboard", async ({
  site,
  page,
  hub,
}) => {
  test.slow();
  hub.spoil("", 404);
  await site.open("#/esl");
  await page.getByLabel("Seed").fill("12");
  await site.button("Open it").click();
  await page.getByRole("link", { name: "questions" }).first().click();
  await site.rows.first().click({ timeout: 120_000 });
  await site.keys("r");
  await expect(page.locator("[data-working=agrees]")).toBeVisible();

  await site.give("run.jsonl", jsonl([{ id: "user001-made12-v1_AT_demo_Q001", answer: "ANSWER: 1" }]));
  await expect(site.text(/made-12 .* practice data made by Vitalscope/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/Gemini/)).toHaveCount(0);
  await site.open("#/runs");
  await expect(page.locator("[data-run]")).toHaveCount(1, { timeout: 60_000 });
  await expect(page.getByText(/Gemini/)).toHaveCount(0);
});

test("a link into the old demo says that it is out of date", async ({ site }) => {
  site.query = "?demo";
  await site.open("#/esl/209901/person/user9001_AT_demo");
  await expect(site.alert).toContainText("out of date");
});
