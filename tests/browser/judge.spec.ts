import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { DATASETS, listen } from "./support/servers";
import { BANK_FILE, test as base, expect, PROGRAM, type Site, sample } from "./support/site";

const KEY = "key-kept-in-memory";
const PLAN = /(\d+) calls? to [\w-]+ at http:\/\/127\.0\.0\.1/;

type Answer = number | "cut" | "prose" | "stall" | "good" | Promise<void>;

const test = base.extend<{ judge: { url: string; script: Answer[]; calls: string[]; cors: boolean } }>({
  judge: async ({ guard: _ }, use) => {
    const server = await listen(async (request, response) => {
      const headers = judge.cors
        ? { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "authorization, content-type" }
        : {};
      if (request.method === "OPTIONS") return void response.writeHead(204, headers).end();
      judge.calls.push(Buffer.concat(await request.toArray()).toString());
      const answer = request.headers.authorization === `Bearer ${KEY}` ? (judge.script.shift() ?? "good") : 401;
      if (answer === "stall") return;
      await answer;
      const choice = {
        message: { content: '{"score": 0.5, "reason": "Half right"}' },
        finish_reason: answer === "cut" ? "length" : "stop",
      };
      response
        .writeHead(typeof answer === "number" ? answer : 200, headers)
        .end(answer === "prose" ? "Looks fine" : JSON.stringify({ choices: [choice] }));
    });
    const judge = { url: `${server.url}/v1`, script: [] as Answer[], calls: [] as string[], cors: true };
    await use(judge);
    server.close();
  },
});

/** Fills in the form, and returns how many calls the plan announces. */
async function plan(site: Site, url: string, key: string, model = "judge-model"): Promise<number> {
  await site.page.locator("#judge").waitFor();
  // The form stays open once it has been opened.
  if (await site.page.locator("#judge input").first().isHidden())
    await site.button(/Set up a judge|Judge again/).click();
  for (const [label, value] of Object.entries({ Address: url, Model: model, "Key, if": key }))
    await site.page.locator("#judge").getByLabel(label).fill(value);
  await site.button("Show what will be sent").click();
  return Number((await site.text(PLAN).innerText()).match(PLAN)?.[1]);
}

test("sends nothing until started, survives faults, resumes, and pays for no verdict twice", async ({
  site,
  page,
  judge,
}) => {
  await site.give(sample("esl-strong"));
  const calls = await plan(site, judge.url, KEY);
  expect(judge.calls).toEqual([]);
  judge.script.push(429, "good", "cut", "cut", "prose", "good", "stall");
  await site.button("Start judging").click();
  await expect(site.text(`Judged 3 of ${calls}`)).toBeVisible({ timeout: 30_000 });
  await expect.poll(() => judge.script).toEqual([]);
  await site.button("Cancel").click();
  await site.button("Stop without them").click();
  await site.button("Scores by slice").click();
  await expect(site.text(`${calls - 2} answers need a judge`)).toBeVisible();

  await page.reload();
  expect(await plan(site, judge.url, KEY)).toBe(calls - 2);
  judge.calls.length = 0;
  await site.button("Start judging").click();
  await expect(site.text("Score with your own judge, judge-model")).toBeVisible();
  expect(judge.calls).toHaveLength(calls - 2);
  const state = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  const inTab = await page.evaluate(() => JSON.stringify(sessionStorage));
  const exported = (await site.download("JSON")).toString();
  expect(exported).toContain("Half right");
  for (const kept of [state, inTab, exported, page.url()]) expect(kept).not.toContain(KEY);
});

test("Cancel keeps the call under way, and leaving the report does not stop the judge", async ({
  site,
  page,
  judge,
}) => {
  let release = () => {};
  const hold = () => judge.script.push(new Promise((resolve) => (release = resolve)));
  await site.give(sample("esl-strong"));
  const calls = await plan(site, judge.url, KEY);
  hold();
  await site.button("Start judging").click();
  await expect.poll(() => judge.calls.length).toBe(1);
  await site.button("Cancel").click();
  await expect(site.text("Finishing the calls under way")).toBeVisible();
  release();
  await expect(site.alert).toContainText("Stopped as you asked");
  await site.settled();
  await page.reload();

  expect(await plan(site, judge.url, KEY)).toBe(calls - 1);
  hold();
  await site.button("Start judging").click();
  await expect.poll(() => judge.calls.length).toBe(2);
  await page.getByRole("link", { name: "Learn" }).click();
  await expect(page.locator("#judge")).toHaveCount(0);
  release();
  await expect.poll(() => judge.calls.length).toBe(calls);
  await page.goBack();
  await expect(site.text("Score with your own judge, judge-model")).toBeVisible();
});

test("a run can be judged again by another model, and its verdicts removed", async ({ site, page, judge }) => {
  await site.give(sample("esl-strong"));
  const estimate = await site.total.innerText();
  for (const model of ["first-model", "second-model"]) {
    judge.calls.length = 0;
    const calls = await plan(site, `${judge.url}?api-version=1`, KEY, model);
    await site.button("Start judging").click();
    await expect(site.text(`Score with your own judge, ${model}, by question`)).toBeVisible();
    expect(judge.calls).toHaveLength(calls);
    await page.reload();
  }
  await site.confirm("Remove this run's verdicts");
  await expect(site.text("Estimate, by question")).toBeVisible();
  await page.reload();
  await expect(site.total).toHaveText(estimate);
});

test("a judge that fails on every call is given up on, and leaves an estimate", async ({ site, judge }) => {
  await site.give(sample("esl-strong"));
  const estimate = await site.total.innerText();
  await plan(site, judge.url, KEY);
  judge.script.push(...Array<Answer>(99).fill(400));
  await site.button("Start judging").click();
  await expect(site.alert).toContainText("stopped after 5 failures in a row");
  await site.settled();
  expect(judge.calls).toHaveLength(5);
  await expect(site.text("Estimate, by question")).toBeVisible();
  await expect(site.total).toHaveText(estimate);
});

test("a refused key and a CORS refusal are explained, and change no score", async ({ site, page, judge }) => {
  await site.give(sample("esl-strong"));
  const total = await site.total.innerText();
  await plan(site, judge.url, "wrong");
  await site.button("Start judging").click();
  await expect(site.alert).toContainText("refused the key");
  expect(judge.calls).toHaveLength(1);
  await site.settled();
  judge.cors = false;
  await page.getByLabel("Key, if").fill(KEY);
  await site.button("Show what will be sent").click();
  await site.button("Start judging").click();
  await expect(site.alert).toContainText(/CORS.*Safari/);
  await expect(site.total).toHaveText(total);
});

test("a link can neither set the endpoint nor start the judge", async ({ site, page, judge }) => {
  const lure = ["judge", "url", "endpoint", "model", "start"].map((name) => `${name}=${judge.url}`).join("&");
  site.query += `&${lure}`;
  await site.give(sample("esl-strong"));
  await expect(site.total).toBeVisible();
  await page.goto(`${page.url()}?${lure}`);
  await page.reload();
  await site.button("Set up a judge").click();
  await expect(page.getByLabel("Address", { exact: true })).toHaveValue("");
  expect(judge.calls).toEqual([]);
});

test("the command line asks first, reports a missing verdict, and reuses the others", async ({ judge }, {
  outputDir,
}) => {
  const flags = ["--judge-url", judge.url, "--judge-model", "judge-model", "--verdicts", `${outputDir}-verdicts.jsonl`];
  const run = (...more: string[]) =>
    promisify(execFile)(
      PROGRAM,
      ["score", "--json", "--questions", join(DATASETS, BANK_FILE), sample("esl-strong"), ...flags, ...more],
      { env: { VITALSCOPE_JUDGE_KEY: KEY } },
    );
  await expect(run()).rejects.toThrow(/calls to judge-model[\s\S]*Nothing was sent/);
  expect(judge.calls).toEqual([]);
  judge.script.push("stall", "stall");
  const short = await run("--yes", "--judge-timeout", "1", "--judge-concurrency", "1").catch((error) => error);
  expect([short.code, JSON.parse(short.stdout).total.estimate]).toEqual([1, true]);
  expect(short.stderr).toContain("no verdict on 1 reply");
  expect(short.stdout).toContain("No reply came within 1 seconds");
  judge.calls.length = 0;
  judge.script.push(429, "prose");
  const first = await run("--yes");
  expect(JSON.parse(first.stdout)).toMatchObject({ total: { estimate: false }, judges: ["judge-model"] });
  expect(judge.calls).toHaveLength(3);
  judge.calls.length = 0;
  expect((await run()).stdout).toBe(first.stdout);
  expect(judge.calls).toEqual([]);
});
