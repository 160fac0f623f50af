// A large timeline on its way from the Hub, and the record of the question after.
import type { Page } from "@playwright/test";
import type { Hub } from "./support/servers";
import { BANK, BANK_FILE, expect, jsonl, PERSON, test } from "./support/site";

const TIMELINE = "mirobody/ESL-Bench/data/209901/user9001_AT_demo/timeline.json";
const DAYS = 1000;
const dateOf = (day: number): string => new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10);
const [FIRST, LAST] = [dateOf(600), dateOf(680)];
const ASKED = `${BANK}/user9001_AT_demo_Q001`;

/** Some 4 MB, in which each reading is its day's number. The bank asks for a season's mean, and then about someone else. */
function serveLargeTimeline(hub: Hub, order: (entries: object[]) => object[] = (entries) => entries): number {
  const entries = Array.from({ length: DAYS * 30 }, (_, nth) => ({
    time: `${dateOf(Math.floor(nth / 30))}T08:00:00`,
    entry_type: "device_indicator",
    indicator: nth % 30 ? `Signal${nth % 30}` : "DailyStepCount",
    value: Math.floor(nth / 30),
    unit: "steps",
  }));
  const timeline = JSON.stringify({ entries: order(entries) });
  const question = (id: string) => ({
    id,
    description: `What was my mean 'DailyStepCount' from ${FIRST} to ${LAST}?`,
    eval: { answer_type: "numeric_value", expected_value: 640 },
  });
  hub.files.set(TIMELINE, timeline);
  hub.files.set(BANK_FILE, jsonl(["user9001_AT_demo_Q001", "user9002_AT_demo_Q001"].map(question)));
  return timeline.length;
}

/** Holds back each large range, until the function that it gives is called. */
async function holdTheRest(page: Page): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route("**/resolve/**/timeline.json", async (route) => {
    const [start, end] = (route.request().headers().range?.match(/\d+/g) ?? []).map(Number);
    if (end - start > 1e6) await released;
    await route.continue();
  });
  return release;
}

const timelines = (hub: Hub, person: string) =>
  hub.requests.filter(({ url }) => url?.includes("/resolve/") && url.endsWith(`${person}_AT_demo/timeline.json`));

test("a question's days are drawn first, with the rest marked as loading and nothing worked out", async ({
  site,
  page,
  hub,
}) => {
  const size = serveLargeTimeline(hub);
  const release = await holdTheRest(page);
  await site.open(`${ASKED}?steps=all&select=${FIRST}..${LAST}`);
  const chart = page.locator(".arriving");
  const isAskedLoading = async () => {
    const spans = ((await chart.getAttribute("data-loading")) ?? "").split(" ").map((span) => span.split(".."));
    return spans.some(([first, last]) => first <= LAST && last >= FIRST);
  };
  await expect.poll(isAskedLoading).toBe(false);
  await expect(chart.locator("[data-track=DailyStepCount][data-loading] .track-canvas[width]")).toHaveCount(1);
  await expect(page.locator("[data-working], [data-key=c], .absent")).toHaveCount(0);
  await expect(chart).not.toContainText(/mean/i);
  const days = await chart.locator(".axis-canvas").getAttribute("aria-label");

  release();
  await site.expectTracks(["DailyStepCount"]);
  await expect(page.locator(".axis-canvas")).toHaveAttribute("aria-label", days ?? "");
  await expect(page.locator(".chosen-figures")).toContainText("640");
  const ranges = timelines(hub, "user9001").map(({ headers }) => (headers.range?.match(/\d+/g) ?? []).map(Number));
  expect(ranges.reduce((sum, [start, end]) => sum + end + 1 - start, 0)).toBe(size);
  const urls = hub.requests.map(({ url }) => url ?? "");
  expect(urls.findLastIndex((url) => url.includes(".jsonl"))).toBeLessThan(
    urls.findIndex((url) => url.includes("timeline")),
  );
});

test("a person's axis is whole from the first readings, and a cancelled download caches nothing", async ({
  site,
  page,
  hub,
}) => {
  serveLargeTimeline(hub);
  // The first large range stops after a tenth.
  hub.spoil(TIMELINE, "pause");
  await site.open(PERSON);
  await expect(page.locator(".veil")).toHaveText("Loading…");
  const days = await page.locator(".axis-canvas").getAttribute("aria-label");
  await site.button("Cancel").click();
  await expect(page.locator("[data-loading]")).toHaveCount(0);

  hub.spoil(TIMELINE, "pause", 0);
  await page.reload();
  await expect(site.tracks.first()).toBeVisible();
  await expect(page.locator(".axis-canvas")).toHaveAttribute("aria-label", days ?? "");
  expect(timelines(hub, "user9001")).toHaveLength(4);
});

test("an unsorted timeline gives the same figures", async ({ site, page, hub }) => {
  serveLargeTimeline(hub, (entries) => entries.reverse());
  await site.open(`${ASKED}?select=${FIRST}..${LAST}`);
  await expect(page.locator(".chosen-figures")).toContainText("640");
});

test("the next question's record is fetched while the reader reads, unless data is to be saved", async ({
  site,
  page,
  hub,
}) => {
  serveLargeTimeline(hub);
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "connection", { value: { saveData: !sessionStorage.getItem("spend") } });
  });
  await site.open(ASKED);
  await expect(site.tracks.first()).toBeVisible();
  await page.waitForTimeout(2500);
  expect(timelines(hub, "user9002")).toHaveLength(0);

  await page.evaluate(() => sessionStorage.setItem("spend", "yes"));
  await page.reload();
  await expect.poll(() => timelines(hub, "user9002").length).toBe(1);
  await page.waitForTimeout(1000);
  await site.keys("j");
  await expect(site.text("2 of 2")).toBeVisible();
  await site.settled();
  expect(timelines(hub, "user9002")).toHaveLength(1);
});
