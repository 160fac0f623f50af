// From a model to a report, in the page and through `vitalscope view`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { DATASETS, listen } from "./support/servers";
import { BANK_FILE, test as base, expect, PROGRAM, type Site, sample } from "./support/site";

const KEY = "key-kept-in-memory";
const BANK = "esl/209901/demo-20990130";
const QUESTION = "#/esl/209901/bank/demo-20990130/user9001_AT_demo_Q008";

type Body = { messages: { role: string; content: string }[]; tools?: { function: { name: string } }[] };
/** `gate` is awaited before each reply, and may give a status to refuse with. */
type Model = { url: string; calls: Body[]; gate: (nth: number) => Promise<number | undefined> };

function messageFor(body: Body): object {
  if (!body.tools) return { content: "Answer: B" };
  if (body.messages.at(-1)?.role === "tool") return { content: "ANSWER: 60.28" };
  const call = { name: "lookup_indicator", arguments: '{"indicator": "rhr", "date": "2024-06-01"}' };
  return { role: "assistant", tool_calls: [{ id: "c", function: call }] };
}

const test = base.extend<{ model: Model }>({
  model: async ({ guard: _ }, use) => {
    const server = await listen(async (request, response) => {
      const headers = {
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Allow-Headers": "authorization, content-type",
      };
      if (request.method === "OPTIONS") return void response.writeHead(204, headers).end();
      const body: Body = JSON.parse(Buffer.concat(await request.toArray()).toString());
      const refusal = await model.gate(model.calls.push(body) - 1);
      const status = request.headers.authorization === `Bearer ${KEY}` ? (refusal ?? 200) : 401;
      const usage = { prompt_tokens: 90_000, completion_tokens: 5 };
      response.writeHead(status, headers).end(JSON.stringify({ choices: [{ message: messageFor(body) }], usage }));
    });
    const model: Model = { url: `${server.url}/v1`, calls: [], gate: async () => undefined };
    await use(model);
    server.close();
  },
});

async function fillIn(site: Site, model: Model): Promise<void> {
  for (const [label, value] of Object.entries({ Address: model.url, Model: "acme", "Key, if it needs one": KEY }))
    await site.page.getByLabel(label, { exact: true }).fill(value);
}

test("a question shows the model's tool calls as they come, and then its score beside the working", async ({
  site,
  page,
  model,
}) => {
  const held: ((status: undefined) => void)[] = [];
  model.gate = (nth) => new Promise((resolve) => (nth === 1 ? held.push(resolve) : resolve(undefined)));
  const fetched: string[] = [];
  page.context().on("request", (request) => request.url().endsWith("agent_bg.wasm") && fetched.push(request.url()));
  await site.open(QUESTION);
  await site.text("Ask a model").click();
  await fillIn(site, model);
  expect(fetched).toEqual([]);
  await site.button("Ask").click();
  await expect(page.locator(".calls")).toContainText(/lookup_indicator.*RestingHeartRate-RHR/s);
  await expect.poll(() => model.calls.length).toBe(2);
  expect(fetched).toHaveLength(1);
  held.pop()?.(undefined);
  await expect(page.locator(".asking .reading").first()).toContainText(/Official.*1.*60\.28/s);
  await expect(page.locator("[data-working]")).toHaveAttribute("data-working", "agrees");
  expect(model.calls[0]?.tools?.map((tool) => tool.function.name)).not.toContain("query_sql");
  expect(JSON.stringify(model.calls)).not.toContain("60.28");

  await page.reload();
  await expect(page.locator(".asking mark")).toContainText("60.28");
  await expect(page.getByLabel("Key, if")).toHaveValue("");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]))).not.toContain(KEY);
});

test("a run states its cost first, survives a reload, asks nothing twice and ends in a report", async ({
  site,
  page,
  model,
}) => {
  model.gate = (nth) => new Promise((resolve) => nth === 2 || resolve(undefined));
  await site.open("#/run");
  await site.button("Use this bank").click();
  await page.getByLabel("Questions (empty").fill("5");
  await fillIn(site, model);
  await page.getByLabel("Format").selectOption("csv");
  await site.text("More settings").click();
  await page.getByLabel("Calls at once").fill("1");
  await site.button("See what it takes").click();
  await expect(site.text(/5 questions will go to acme at .* 5 calls, with about [\d,]+ input tokens/)).toBeVisible();
  expect(model.calls).toEqual([]);
  await site.button("Start the run").click();
  await expect(site.text("Asked 2 of 5")).toBeVisible();
  await expect.poll(() => model.calls.length).toBe(3);

  await page.reload();
  await expect(site.text(/3 questions will go to .* 2 others have their replies already/)).toBeVisible();
  await site.button("Continue the run").click();
  await expect(site.alert).toContainText("refused the key");
  await page.getByLabel("Key, if").fill(KEY);
  await site.button("See what it takes").click();
  await site.button("Continue the run").click();
  await expect(site.total).toBeVisible();
  await expect(page.locator("h1")).toContainText("acme");
  await expect(site.text("not by the benchmark's own harness")).toBeVisible();
  const prompts = model.calls.map((call) => call.messages[0]?.content);
  expect([prompts.length, new Set(prompts).size]).toEqual([7, 5]);
  expect(prompts[0]).toContain("SENSOR DATA (csv)");

  await page.goto(`${site.url}${site.query}#/run?bank=wearableqa&sample=5`);
  expect((await site.download("Download the replies")).toString().match(/"answer":"Answer: B"/g)).toHaveLength(5);
  page.once("dialog", (dialog) => dialog.accept());
  await site.button("Discard the replies").click();
  await expect(site.button("Start the run")).toBeVisible();
});

test("what is shown as sent is what the model gets, picture included", async ({ site, page, model }) => {
  await site.open("#/wearableqa/question/Pop_user_9001_2024-04-29");
  await site.text("Ask a model").click();
  await fillIn(site, model);
  await page.getByLabel("Input", { exact: true }).selectOption("chart-only");
  await site.text("What is sent").click();
  const picture = page.locator(".sent img");
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(900);
  const [url, text] = [await picture.getAttribute("src"), await page.locator(".sent pre").textContent()];
  await site.button("Ask").click();
  await expect(page.locator(".asking mark")).toContainText("B");
  expect(model.calls[0]?.messages).toMatchObject([{ content: [{ image_url: { url } }, { text }] }]);
});

test("a reply appears as it is written", async ({ site, page, model }) => {
  let finish = () => {};
  const server = await listen((request, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "content-type" });
    if (request.method !== "POST") return void response.end();
    const event = (content: string) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
    response.write(event("Let me <b>see</b>."));
    finish = () => response.end(`${event("\nANSWER: 60.28")}data: [DONE]\n\n`);
  });
  await site.open(QUESTION);
  await site.text("Ask a model").click();
  await fillIn(site, { ...model, url: server.url });
  await page.getByLabel("Key, if").clear();
  await site.button("Ask").click();
  await expect(page.locator(".being-written")).toHaveText("Let me <b>see</b>.");
  finish();
  await expect(page.locator(".asking mark")).toContainText("60.28");
  server.close();
});

test("a run keeps to its cost, repeats its questions, and refuses a sample of 0", async ({ site, page, model }) => {
  await site.open("#/run?bank=wearableqa&sample=0");
  await fillIn(site, model);
  await site.button("See what it takes").click();
  await expect(site.alert).toContainText("“0” is not a number");
  await site.text("More settings").click();
  const fields = { "Questions (empty": "2", Repeats: "2", "1M input": "10", "1M output": "0", "Most cost": "2" };
  for (const [label, value] of Object.entries({ ...fields, "Extra body": '{"top_k": 5}' }))
    await page.getByLabel(label).fill(value);
  await site.button("See what it takes").click();
  await expect(site.text("At your prices")).toBeVisible();
  await site.button("Start the run").click();
  await expect(site.alert).toContainText("stopped at a cost of 2.70");
  await page.getByLabel("Most cost").fill("9");
  await site.button("See what it takes").click();
  await site.button("Continue the run").click();
  await site.button("Scores by slice").click();
  await expect(site.text("A majority vote scores")).toBeVisible();
  expect(model.calls).toMatchObject(Array(4).fill({ top_k: 5 }));
});

test("a question that fails is named, the rest can be scored, and the whole run takes their place", async ({
  site,
  page,
  model,
}) => {
  model.gate = async (nth) => (nth === 0 ? 413 : undefined);
  await site.open(`#/run?bank=${BANK}&sample=3`);
  await fillIn(site, model);
  await site.button("See what it takes").click();
  await site.button("Start the run").click();
  await expect(site.alert).toContainText("1 question got no reply");
  await site.button("Open the report").click();
  await expect(site.total).toBeVisible();
  await expect(site.text("With failures as zero")).toBeVisible();

  await site.open(`#/run?bank=${BANK}&sample=3`);
  await site.button("Continue the run").click();
  await expect(site.total).toBeVisible();
  await expect(site.text("With failures as zero")).toBeHidden();
  await site.open("#/score");
  await expect(page.locator(".runs li")).toHaveCount(1);
});

test("a link neither starts a run nor sets its endpoint", async ({ site, page, model }) => {
  await site.open(`#/run?bank=${BANK}&url=${model.url}&endpoint=${model.url}&model=acme&start`);
  await expect(site.button("See what it takes")).toBeVisible();
  await expect(page.getByLabel("Address")).toHaveValue("");
  expect(model.calls).toEqual([]);
});

test("`vitalscope view` opens the site with its runs loaded", async ({ site, page, hub }) => {
  const runs = [sample("esl-strong"), sample("esl-weak")];
  const flags = ["--no-browser", "--port=0", "--site=dist", `--questions=${join(DATASETS, BANK_FILE)}`];
  const server = spawn(PROGRAM, ["view", ...flags, ...runs], { env: { HF_ENDPOINT: hub.url } });
  try {
    const [address] = await once(server.stdout, "data");
    await page.goto(String(address).trim());
    await expect(page.locator("[data-run]")).toHaveText([/esl-strong/, /esl-weak/]);
    await page.locator("[data-run] a").first().click();
    await site.rows.first().click();
    await expect(site.tracks.or(page.locator("table")).first()).toBeVisible();
    await expect(site.alert).toHaveCount(0);
  } finally {
    server.kill();
  }
});
