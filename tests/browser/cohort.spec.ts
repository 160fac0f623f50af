// Fresh WearableQA questions, twins and ablations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATASETS } from "./support/servers";
import { expect, jsonl, PROGRAM, test } from "./support/site";

const RAW = join(DATASETS, "github/WearableQA_raw.json");
type Question = { id: string; gt_letter: string; twin_of?: { id: string } };

const questionsIn = (path: string): Question[] => JSON.parse(readFileSync(path, "utf8")).mcqs;
const rightReply = ({ id, gt_letter }: Question) => ({ id, answer: gt_letter });

function make(out: string, ...flags: string[]): Question[] {
  execFileSync(PROGRAM, ["make", "wearableqa", out, "--seed=7", `--from=${RAW}`, ...flags], { stdio: "ignore" });
  return questionsIn(out);
}

test("a seed's questions are made once, worked in full, and are the command line's byte for byte", async ({
  site,
  page,
  context,
}, info) => {
  const out = info.outputPath("made.json");
  const questions = make(out);
  await site.open("#/wearableqa");
  await site.text("Practise on fresh questions").click();
  await site.button("Fresh questions").click();
  await expect(page).toHaveURL(/#\/wearableqa\/made-7$/);
  await expect(site.text(/practice data made by Vitalscope/)).toBeVisible();
  await site.rows.first().click();
  await expect(site.tracks.first()).toBeVisible();
  await site.keys("r");
  await expect(page.locator("[data-working=agrees]")).toContainText(/gate/i);

  const makers: string[] = [];
  context.on("request", (request) => request.url().includes("make") && makers.push(request.url()));
  await page.reload();
  await site.give("run.jsonl", jsonl(questions.map(rightReply)));
  await expect(site.total).toHaveText("100.0");
  const report = JSON.parse((await site.download("JSON")).toString());
  expect(report.run.bank.commit).toBe(`sha256:${createHash("sha256").update(readFileSync(out)).digest("hex")}`);
  expect(makers).toEqual([]);
});

test("making can be cancelled, and begun again", async ({ site, context }) => {
  let isHeld = false;
  await context.route(
    "**/maker_bg.wasm",
    () => {
      isHeld = true;
    },
    { times: 1 },
  );
  await site.open("#/wearableqa/made-7");
  await expect.poll(() => isHeld).toBe(true);
  await site.button("Cancel").click();
  await site.button("Try again").click();
  await expect(site.rows.first()).toBeVisible();
});

test("a quiz is drawn from a made bank of either benchmark", async ({ site }) => {
  test.slow();
  for (const bank of ["benchmark=wearableqa&bank=made-7", "benchmark=esl&batch=made-7&bank=questions"]) {
    await site.open(`#/quiz?${bank}&length=3&seed=1&edition=3&n=1`);
    await expect(site.text("Question 1 of 3")).toBeVisible({ timeout: 120_000 });
    await expect(site.text(/practice data made by Vitalscope/)).toBeVisible();
    await site.open("#/");
  }
});

test("a run on twins is paired with one on their originals, and the page says what that shows", async ({
  site,
  page,
}, info) => {
  const originals = questionsIn(RAW);
  const remembered = ({ id, twin_of }: Question) => ({
    id,
    answer: originals.find((own) => own.id === twin_of?.id)?.gt_letter,
  });
  await site.give("published.jsonl", jsonl(originals.map(rightReply)));
  await expect(site.total).toHaveText("100.0");
  await site.give("twins.jsonl", jsonl(make(info.outputPath("twins.json"), "--twins").map(remembered)));
  await expect(site.total).toHaveText("0.0");
  await site.open("#/runs");
  await page.getByLabel("Baseline", { exact: true }).selectOption({ label: "published.jsonl" });
  await expect(page.locator("[data-run='twins.jsonl']")).toContainText("-100.0");
  await expect(site.text("It cannot prove that the model saw the questions")).toBeVisible();
});

test("runs that differ in their input alone are drawn as an ablation, beside the paper's", async ({ site, page }) => {
  const run = (input: string, answer: (question: Question) => string): [string, string] => {
    const settings = { format: "row", ending: "cot", time_series: input };
    const rows = questionsIn(RAW).map((own) => ({
      id: own.id,
      answer: answer(own),
      runner: "vitalscope 0.1.0",
      format: 1,
      model: "acme",
      settings,
    }));
    return [`${input}.jsonl`, jsonl(rows)];
  };
  await site.giveAll([run("without", () => "none"), run("with", (own) => own.gt_letter)]);
  const card = page.locator(".ablations");
  await expect(card.getByRole("img")).toHaveAccessibleName(/^Input: none: -100\.0; Paper: /);
  await page.getByLabel("Split by").selectOption("group");
  await page.reload();
  await expect(card.getByRole("img")).toHaveAccessibleName(/Input: none · .+: -100\.0/);
  const [figure] = await Promise.all([page.waitForEvent("download"), card.getByText("SVG").click()]);
  expect(readFileSync(await figure.path(), "utf8")).toMatch(/acme.*Input: none.*95% interval/s);
});
