import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { DATASETS } from "./support/servers";
import { BANK, BANK_FILE, test as base, expect, PERSON, PROGRAM, Site, sample } from "./support/site";

const TIMELINE = "mirobody/ESL-Bench/data/209901/user9001_AT_demo/timeline.json";

/** The address of the first question about user9001 whose words match. */
function question(words: RegExp): string {
  const lines = readFileSync(join(DATASETS, BANK_FILE), "utf8").trim().split("\n");
  const asked = lines.map((line) => JSON.parse(line));
  return `${BANK}/${asked.find(({ id, description }) => id.startsWith("user9001") && words.test(description)).id}`;
}

const test = base.extend<{ pack: string }>({
  pack: async ({ hub, host }, use, { outputDir }) => {
    host.pack = join(outputDir, "pack");
    await promisify(execFile)(PROGRAM, ["pack", host.pack, "--hub", hub.url, "--with-wearableqa"]);
    hub.requests.length = 0;
    await use(host.pack);
  },
});

test("a question fetches only its own tracks from a pack, and the rest when they are wanted", async ({
  site,
  page,
  hub,
  pack: _,
}) => {
  const tracks: string[] = [];
  page.on("request", (request) => request.url().endsWith(".tracks") && tracks.push(request.url()));
  await site.open(question(/resting heart rate|RestingHeartRate/i));
  await expect(site.tracks).toHaveCount(1);
  await site.settled();
  expect(tracks).toHaveLength(1);
  expect(hub.requests.map((request) => request.url)).toEqual(["/api/datasets/mirobody/ESL-Bench/revision/main"]);
  await expect(site.text("cannot be reached")).toBeHidden();

  await page.locator(".record").evaluate((record) => record.setAttribute("data-first", ""));
  await site.keys("/");
  await expect.poll(() => tracks.length).toBeGreaterThan(1);
  await site.settled();
  await page.locator(".picker .option[aria-pressed=false]").first().click();
  await expect(site.tracks).toHaveCount(2);
  expect(new Set(tracks).size).toBe(tracks.length);
  await expect(page.locator(".record[data-first]")).toBeVisible();
});

test("a stale or damaged file of a pack gives way to the Hub's", async ({ site, hub, pack }) => {
  const timelines = () => hub.requests.filter((request) => /resolve.*timeline/.test(request.url ?? "")).length;
  hub.commit = "cd".repeat(20);
  hub.files.set(
    TIMELINE,
    readFileSync(join(DATASETS, TIMELINE), "utf8").replaceAll("RestingHeartRate-RHR", "Renamed-R"),
  );
  await site.open(`${PERSON}?track=Renamed-R`);
  await site.expectTracks(["Renamed-R"]);
  await site.open(PERSON.replace("9001", "9002"));
  await expect(site.tracks).toHaveCount(5);
  expect(timelines()).toBe(1);

  for (const name of readdirSync(join(pack, "files"))) {
    if (name.endsWith(".tracks")) writeFileSync(join(pack, "files", name), "damaged");
  }
  await site.open(PERSON.replace("9001", "9003"));
  await expect.poll(timelines).toBe(2);
  await expect(site.tracks).toHaveCount(5);
});

test("with the Hub out of reach a pack serves alone, and the page gives its date", async ({ site, hub, pack }) => {
  const { date } = JSON.parse(readFileSync(join(pack, "index.json"), "utf8"));
  hub.close();
  await site.open(PERSON);
  await expect(site.tracks).toHaveCount(5);
  await expect(site.text(`own copy of the data, from ${date}`)).toBeVisible();
  for (const name of ["esl-strong", "wearableqa-strong"]) {
    await site.give(sample(name));
    await expect(site.total).toBeVisible();
  }
});

test("a search finds people, lines them up, and keeps its state", async ({ site, page, pack: _ }) => {
  await site.open("#/esl");
  await page.getByRole("link", { name: "Search across people" }).click();
  const people = page.locator(".people a");
  await expect(people.first()).toBeVisible();
  const everyone = await people.count();
  await page.getByLabel("Condition").selectOption({ index: 1 });
  await expect.poll(() => people.count()).toBeLessThan(everyone);
  await page.getByLabel("Condition").selectOption("");
  await page.getByLabel("Indicator").selectOption("RestingHeartRate-RHR");
  await page.getByLabel("Words in the event's name").fill("influenza");
  await expect(page.getByRole("img", { name: /Change in Resting heart rate.*People: \d/i })).toBeVisible();
  await expect(people.first()).toContainText(/matching event/);
  expect((await site.download(/SVG/)).toString()).toContain("influenza");

  await people.first().click();
  await site.expectTracks(["RestingHeartRate-RHR"]);
  await page.goBack();
  await page.reload();
  await site.button("中文").click();
  await expect(page.getByRole("searchbox")).toHaveValue("influenza");
  await expect(page.getByRole("img", { name: /静息心率/ })).toBeVisible();
});

test("the search's menus repeat no name, and it names a condition that it lacks", async ({ site, page, pack: _ }) => {
  await site.open("#/esl/search?condition=Dragon+pox");
  await expect(page.getByLabel("Condition").locator(":checked")).toHaveText("Dragon pox (not available)");
  for (const menu of ["Indicator", "Condition"]) {
    const options = await page.getByLabel(menu).locator("option").allInnerTexts();
    const names = options.map((option) => option.replace(/ \(\d+\)$/, ""));
    expect(names.length).toBeGreaterThan(1);
    expect([...new Set(names)]).toEqual(names);
  }
});

test("without a pack, the search says what it needs", async ({ site }) => {
  await site.open("#/esl/search");
  await expect(site.alert).toContainText("vitalscope pack");
});

test("a question about an exam shows the exams while the timeline is on its way", async ({ site, page, hub }) => {
  hub.spoil("timeline.json", "stall");
  await site.open(question(/exam/i));
  await expect(site.text("Only the exams and the profile")).toBeVisible();
  await expect(page.locator(".record table").first()).toBeVisible();
  await expect(page.locator(".absent")).toHaveCount(0);
});

test("the home page's words show before any program has arrived", async ({ site, page }) => {
  await page.route("**/*.wasm", () => undefined);
  await site.open("#/");
  await expect(site.text("Look inside two health benchmarks")).toBeVisible();
  await expect(page.locator("#starting svg")).toBeVisible();
  await expect(site.text("看清两个健康基准的内部")).toBeHidden();
  await site.open(PERSON);
  await page.reload();
  await expect(site.text("Look inside two health benchmarks")).toBeHidden();
});

test("one machine serves a class on plain HTTP, with no Hub", async ({ playwright, launchOptions, hub, pack }) => {
  hub.close();
  const flags = ["view", "--no-browser", "--lan", "--port", "0", "--site", "dist", "--pack", pack];
  const server = spawn(PROGRAM, flags, { env: { ...process.env, HF_ENDPOINT: hub.url } });
  // A name that is not this machine's makes the browser withhold what it does on a classroom's network.
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: ["--host-resolver-rules=MAP classroom.test 127.0.0.1"],
  });
  try {
    const { port, search } = new URL(String((await once(server.stdout, "data"))[0]).split("\n")[0]);
    const page = await browser.newPage();
    const site = new Site(page, `http://classroom.test:${port}/`, search);
    await site.open(PERSON);
    await expect(site.tracks).toHaveCount(5);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await site.give(sample("esl-strong"));
    await expect(site.total).toBeVisible();
    await site.open(
      `#/quiz?benchmark=esl&batch=209901&bank=demo-20990130&commit=${hub.commit}&edition=3&seed=7&length=3`,
    );
    const offered = page.waitForEvent("dialog").then(async (dialog) => {
      await dialog.dismiss();
      return dialog.defaultValue();
    });
    await site.button(/^Copy/).first().click();
    expect(await offered).toContain("seed=7");
    await site.text("Begin").click();
    await expect(page.locator(".record")).toBeVisible();
  } finally {
    await browser.close();
    server.kill();
  }
});
