import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DATASETS } from "./support/servers";
import { BANK_FILE, expect, jsonl, sample, test } from "./support/site";

const id = (number: number): string => `user9001_AT_demo_Q${String(number).padStart(3, "0")}`;

test("the page and the command line give the same report", async ({ site }) => {
  await site.give(sample("esl-weak"));
  await expect(site.text(/209901 · demo-20990130 · 127.0.0.1:\d+ · commit ababababab/)).toBeVisible();
  const page = JSON.parse((await site.download("JSON")).toString());
  const program = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/vitalscope");
  const terminal = JSON.parse(
    execFileSync(program, ["score", "--json", "--questions", join(DATASETS, BANK_FILE), sample("esl-weak")], {
      encoding: "utf8",
    }),
  );
  // The two platforms' powers and logarithms can differ in the last bit.
  const rounded = (value: unknown) =>
    JSON.stringify(value, (_, part) => (typeof part === "number" ? part.toFixed(12) : part));
  for (const key of ["format", "benchmark", "total", "slices", "items"])
    expect(rounded(page[key])).toEqual(rounded(terminal[key]));
  await expect(site.total).toHaveText((terminal.total.score * 100).toFixed(1));
  await expect(site.text("Whatever a judge says")).toBeVisible();
  expect(await site.measures("score")).toHaveLength(1);
});

test("a dropped file and pasted text are scored", async ({ site, page }) => {
  await site.open("#/score");
  await site.text("Paste text instead").click();
  await page.getByRole("textbox").fill(`id\tanswer\n${id(7)}\tPenicillin; Grass pollen`);
  await site.button("Score this text").click();
  await expect(page.locator(".tile", { hasText: "Over the questions answered" })).toContainText("100.0");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "run.gz"));
      return transfer;
    },
    [...gzipSync(readFileSync(sample("wearableqa-strong")))],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.locator("h1")).toHaveText("run.gz");
  await site.button("Scores by slice").click();
  await expect(site.text("Wilson interval")).toBeVisible();
  await expect(site.text("This run is not ranked")).toBeVisible();
});

test("a slice leads to its items, and an item to its working and evidence", async ({ site, page }) => {
  await site.give(sample("esl-weak"));
  await site.button("Trend").click();
  await expect(site.rows).toHaveCount(24);
  await site.button("Scores by slice").click();
  await site.button("Points lost to formatting").click();
  await expect(page.locator(".items tbody tr").first()).toContainText("Lost to formatting");
  await site.rows.first().click();
  await expect(page.locator(".reading h3")).toHaveText(["Official reading", "Careful reading"]);
  await expect(page.locator(".record")).toBeVisible();
  await site.keys("j");
  await expect(site.text(/^2 of \d+$/)).toBeVisible();
  await site.open(`${new URL(page.url()).hash.split("?")[0]}?item=${id(8)}`);
  await expect(page.locator("pre mark")).toHaveText(/^[\d.]+$/);
  await site.expectTracks(["RestingHeartRate-RHR"]);
});

test("runs are compared, kept across reloads, renamed, deleted and opened again from JSON", async ({ site, page }) => {
  await site.give(sample("wearableqa-weak"));
  await expect(site.total).toBeVisible();
  await site.give(sample("wearableqa-strong"));
  const [total, exported] = [await site.total.innerText(), await site.download("JSON")];
  await page.reload();
  await page.getByLabel("Compare with").selectOption({ label: "wearableqa-weak.jsonl" });
  await expect(site.text(/wearableqa-strong.jsonl is ahead by .* the difference is real/)).toBeVisible();
  await page.locator("summary").first().click();
  await expect(page.locator(".pair pre")).toHaveCount(2);

  await site.open("#/score");
  await site.button("Delete").first().click();
  await site.button("Delete for good").click();
  await expect(page.locator(".runs li")).toHaveCount(1);
  await site.rename("Baseline");
  await expect(page.locator(".runs a")).toHaveText(["Baseline"]);
  await page.reload();
  await expect(page.locator(".runs a")).toHaveText(["Baseline"]);
  await site.give("report.json", exported);
  await expect(site.total).toHaveText(total);
  expect(await site.download("JSON")).toEqual(exported);
});

test("tables and charts export, and the printed page has no controls", async ({ site, page }) => {
  await site.give(sample("wearableqa-strong"));
  expect(
    (await site.download("CSV"))
      .toString()
      .trim()
      .split(/\n"(?:Pop|Lit)_/),
  ).toHaveLength(85);
  expect((await site.download("Markdown")).toString()).toContain(`| By question | ${await site.total.innerText()} |`);
  expect((await site.download("LaTeX")).toString()).toContain("\\begin{tabular}");
  expect((await site.download("Save “Category” as SVG")).toString()).toContain("Signal summary");
  await site.button("Scores by slice").click();
  expect((await site.download("Save “The two axes” as PNG")).toString("latin1", 1, 4)).toBe("PNG");
  await site.button("Items").click();
  await page.emulateMedia({ media: "print" });
  await expect(site.text("Position bias")).toBeVisible();
  await expect(site.total).toBeVisible();
  await expect(page.getByRole("navigation")).toBeHidden();
});

test("asks which bank when two hold the ids, and which field when two could be the reply", async ({
  site,
  page,
  hub,
}) => {
  hub.files.set("mirobody/ESL-Bench/data/209901/other.jsonl", readFileSync(join(DATASETS, BANK_FILE), "utf8"));
  await site.give("run.csv", `id,output,prediction\n${id(7)},Latex,Penicillin; Grass pollen`);
  await page.getByLabel("The reply is in").selectOption("prediction");
  await site.button("Use these fields").click();
  await site.button("ESL-Bench · 209901 · other").click();
  await expect(site.text("Replies were read from “prediction”")).toBeVisible();
  await expect(page.locator(".outcomes")).toContainText("Right 1");
  await site.text("Replies were read from").click();
  await page.getByLabel("The reply is in").selectOption("output");
  await site.button("Use these fields").click();
  await expect(page.locator(".outcomes")).toContainText("Wrong 1");
});

test("row numbers are matched once the bank is chosen, and verified by the logged gold", async ({ site }) => {
  const raw = JSON.parse(readFileSync(join(DATASETS, "github/WearableQA_raw.json"), "utf8"));
  const rows = raw.mcqs.map((question: { gt_letter: string }) => ({
    origin_prompt: "?",
    prediction: question.gt_letter,
    gold: question.gt_letter,
  }));
  await site.give("oc.json", JSON.stringify({ ...rows }, null, 2));
  await site.button("Use this bank").click();
  await site.button(/^Checks/).click();
  await expect(site.text("The logged gold confirms 84.")).toBeVisible();
});

test("a harness report is scored with no Hub, with its judge's scores and our differences", async ({ site, hub }) => {
  const one = (number: number, answer_type: string, score: number) => ({
    id: id(number),
    eval: {
      result: "scored",
      score,
      trace: { test_memory: [{ target_response: { message_list: [{ content: "ANSWER: 5" }] } }] },
    },
    eval_config: { answer_type, expected_value: 5, key_points: ["k"] },
  });
  await site.give(
    "report.json",
    JSON.stringify(
      { dataset_name: "b-with-answers", cases: [one(1, "numeric_value", 0.2), one(2, "text", 0.5)] },
      null,
      1,
    ),
  );
  await expect(site.total).toHaveText("75.0");
  await site.button("Scores by slice").click();
  await site.button(/On 1 item our rule score differs/).click();
  await expect(site.rows).toHaveCount(1);
  expect(hub.requests).toEqual([]);
});

test("a run on a withheld bank is checked, and made safe to submit", async ({ site, page }) => {
  const rows = [
    [1, "1"],
    [1, "**Answer:** 12"],
    [2, ""],
    [4, 7],
  ].map(([number, answer]) => ({ id: `user9005_AT_demo_Q00${number}`, answer }));
  await site.give("run.jsonl", jsonl(rows));
  await expect(site.text("Not ready to submit: 3 blocking findings.")).toBeVisible();
  await expect(site.text("(line 1, line 2)")).toBeVisible();
  await expect(site.total).toHaveCount(0);
  expect((await site.download("Missing ids")).toString()).toMatch(/^user9005_AT_demo_Q002\nuser9005_AT_demo_Q003\n/);
  expect((await site.download("Blank template")).toString()).toMatch(/^{"id":"user9005_AT_demo_Q001","answer":""}\n/);

  await expect(site.text("Left out: 1 empty answer")).toBeVisible();
  await site.text(/Review 1 answer line/).click();
  await expect(page.locator("ins")).toHaveText("ANSWER: 12");
  const clean = await site.download("Download with these lines added");
  expect(clean.toString()).toBe(
    jsonl([
      { ...rows[1], answer: "**Answer:** 12\nANSWER: 12" },
      { ...rows[3], answer: "7" },
    ]),
  );
  await site.give("clean.jsonl", clean);
  await expect(site.text("Not ready to submit: 30 questions have no reply.")).toBeVisible();
});

test("a file that is not predictions is named, and another can be given", async ({ site, page }) => {
  await site.give("notes.txt", "Dear diary");
  await expect(site.alert).toContainText("notes.txt is not a predictions file");
  await page.locator("input[type=file]").setInputFiles(join(DATASETS, BANK_FILE));
  await expect(site.alert).toContainText("is a question bank");
  await page.locator("input[type=file]").setInputFiles(sample("esl-strong"));
  await expect(site.total).toBeVisible();
});

test("the second worker loads only for a file that needs it", async ({ site, page }) => {
  await site.give(sample("esl-strong"));
  const total = await site.total.innerText();
  expect(page.workers()).toHaveLength(1);
  await site.give("utf-16.jsonl", Buffer.from(`\ufeff${readFileSync(sample("esl-strong"), "utf8")}`, "utf16le"));
  await expect(site.total).toHaveText(total);
  for (const [file, format] of [
    ["run.xlsx", "an Excel workbook"],
    ["inspect-zstd.eval", "Inspect"],
    ["lighteval.parquet", "lighteval"],
  ]) {
    await site.give(`tests/fixtures/${file}`);
    await expect(site.text(`${file}: ${format}, 3 replies`)).toBeVisible();
  }
  await site.give("tests/fixtures/report-format-1.json");
  await expect(site.total).toHaveText("62.5");
});

test("a report says which fields it read, and they can be changed after a reload too", async ({ site, page }) => {
  const rows = readFileSync(sample("wearableqa-strong"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const content = jsonl(rows.map(({ id, answer }) => ({ id, answer: "J", llm_response: answer })));
  await site.give("run.jsonl", content);
  const total = await site.total.innerText();
  await page.reload();
  await site.text("Replies were read from “llm_response”").click();
  await page.getByLabel("The reply is in").selectOption("answer");
  await page
    .getByLabel("Choose the files again")
    .setInputFiles({ name: "run.jsonl", mimeType: "text/plain", buffer: Buffer.from(content) });
  await expect(site.text("Replies were read from “answer”")).toBeVisible();
  await expect(site.total).not.toHaveText(total);
});

test("a dropped folder is one run", async ({ site, page }, info) => {
  const lines = readFileSync(sample("esl-strong"), "utf8").trim().split("\n");
  const folder = info.outputPath("run");
  mkdirSync(join(folder, "parts"), { recursive: true });
  writeFileSync(join(folder, "first.jsonl"), lines.slice(0, 9).join("\n"));
  writeFileSync(join(folder, "parts/second.jsonl"), lines.slice(9).join("\n"));
  await site.open("#/score");
  await site.settled();
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  await expect(page.locator("h1")).toHaveText("run");
  const total = await site.total.innerText();
  await site.give(sample("esl-strong"));
  await expect(site.total).toHaveText(total);
});

test("failed requests are headlined with the figure that counts them as 0", async ({ site }) => {
  const rows = readFileSync(sample("esl-strong"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await site.give("run.jsonl", jsonl(rows.map((row, nth) => (nth % 2 ? row : { ...row, answer: "502 Bad Gateway" }))));
  const asZero = (await site.text("With failures as zero").innerText()).split(": ")[1];
  expect(Number(asZero)).toBeLessThan(Number(await site.total.innerText()) * 0.6);
  await site.open("#/score");
  await expect(site.text(`With failures as zero: ${asZero}`)).toBeVisible();
});

test("evalscope's predictions alone make the page ask for the repeats", async ({ site, page }) => {
  const line = (index: number) => ({ index, model_output: { choices: [{ message: { content: "Answer: A" } }] } });
  await site.give("predictions.jsonl", jsonl([0, 1, 2, 3].map(line)));
  await page.getByLabel("Times that each question was asked").fill("2");
  await site.button("Use this number").click();
  await site.button("Use this bank").click();
  await site.rows.first().click();
  await expect(site.text("The mean of 2 repeats")).toBeVisible();
});

test("WearableQA's JSONL opens with its keys in any order", async ({ site, page }) => {
  const choices = Object.fromEntries([..."ABCDEFGHIJ"].map((letter) => [letter, `option ${letter}`]));
  const content = jsonl([{ answer: "B", choices, question: "x".repeat(500), id: "Pop_user_1_2021-01-01" }]);
  await site.open("#/wearableqa");
  await site.text("People and sources").click();
  await page
    .getByLabel("Open a local copy")
    .setInputFiles({ name: "row.jsonl", mimeType: "text/plain", buffer: Buffer.from(content) });
  await expect(site.rows).toHaveCount(1);
});

test("the scoring page loads the last run's bank before it is given a file", async ({ site, page, hub }) => {
  await site.give(sample("esl-weak"));
  await expect(site.total).toBeVisible();
  await site.open("#/score");
  await site.settled();
  hub.requests.length = 0;
  await page.reload();
  await expect.poll(() => hub.requests.length).toBe(1);
  await site.give(sample("esl-strong"));
  await expect(site.total).toBeVisible();
  expect(hub.requests.map(({ url }) => url)).toEqual(["/api/datasets/mirobody/ESL-Bench/revision/main"]);
});
