import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DATA, downloaded, HUB, PORT, QUESTION, ROOT, spoil, test } from "./standin";

test("a 16 MB timeline draws, and odd records give sensible pages", async ({ site, page }) => {
  await site.open("#/esl/202604/person/user5022_AT_demo");
  await expect.poll(() => site.measures("timeline-draw")).not.toHaveLength(0);
  await expect(site.tracks).toHaveCount(5);
  expect(await downloaded()).toBeLessThan(20e6);
  for (const [person, notice] of [
    ["user5027", "timeline.json is empty"],
    ["user5085", "timeline.json is missing"],
  ]) {
    await site.open(`#/esl/202604/person/${person}_AT_demo?panel=exams`);
    await expect(site.text(notice)).toBeVisible();
    await expect(page.locator("tbody tr").first()).toBeVisible();
  }
  await site.open("#/esl/202607/person/user5203_AT_demo");
  await expect(site.tracks.first()).toHaveAttribute("data-track", "活动监测_日步数");
  await site.open("#/esl/202603/bank/per-person");
  await expect(page.getByLabel("Dimension")).toContainText("Single hop");
});

test("both benchmarks are scored, and nothing of either file leaves the page", async ({ site, context }) => {
  const sent: string[] = [];
  context.on("request", (request) =>
    sent.push(`${request.method()} ${request.url()} ${request.postData() ?? ""}${JSON.stringify(request.headers())}`),
  );
  await site.give(join(ROOT, "predictions/wearableqa-strong.jsonl"));
  await expect(site.total).toHaveText(/^7\d\.\d$/);
  expect(await downloaded()).toBeLessThan(3e6);
  await site.give(join(DATA, "esl-bench/official/full-20260324.1.jsonl"));
  await expect(site.text(/202604 · full-20260324 · .* commit 5e5e5e5e5e/)).toBeVisible();
  await expect(site.total).toHaveText(/^\d\d\.\d$/);
  expect(sent.filter((request) => request.includes("/resolve/")).length).toBeGreaterThan(4);
  expect(
    sent.filter(
      (request) => !request.startsWith("GET ") || /_Q\d|Pop_user|Lit_user|answer:|wearableqa-strong/i.test(request),
    ),
  ).toEqual([]);
});

for (const variant of ["", "-zstd", "-unindexed"]) {
  test.describe(`the table${variant}`, () => {
    test.use({ variant });

    test("opens a question with under 3 MB, or says first what it must download", async ({ site }) => {
      await site.open(QUESTION);
      await site.rows.first().click();
      await site.settled();
      expect(await downloaded()).toBeLessThan(3e6);
      if (variant === "-unindexed") await site.button(/^Download \d\d(\.\d)? MB/).click();
      await expect(site.tracks.first()).toBeVisible();
      await site.keys("j");
      await expect(site.text("2 of 80")).toBeVisible();
      await expect(site.tracks.first()).toBeVisible();
    });
  });
}

test("the data check finds the empty and the missing timeline", async ({ site, page }) => {
  await site.open("#/esl/202604/check");
  await site.button("Start the check").click();
  await expect(site.text(/Checked (\d+) of \1:/)).toBeVisible({ timeout: 80_000 });
  await expect(page.locator(".finding", { hasText: "timeline.json" })).toHaveText([
    /user5027.*is empty.*affected/s,
    /user5085.*is missing/s,
  ]);
});

test("reading a 718 MB log can be cancelled, and it scores as the plain file does", async ({ site }) => {
  const log = join(ROOT, "predictions/samples_wearableqa_lm-eval.jsonl");
  await site.give(log);
  await site.button("Cancel").click();
  await site.give(join(ROOT, "predictions/wearableqa-weak.jsonl"));
  const total = await site.total.innerText();
  await site.give(log);
  await expect(site.text("Replies were read from “resps”")).toBeVisible({ timeout: 60_000 });
  await expect(site.total).toHaveText(total);
});

test("vitalscope verify holds on the stand-in, and fails where a file is refused", async ({ site: _ }) => {
  const program = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/vitalscope");
  const verify = () =>
    spawnSync(program, ["verify", "--hub", HUB, "--raw", `http://127.0.0.1:${PORT + 1}/github/WearableQA_raw.json`], {
      encoding: "utf8",
    });
  expect(verify()).toMatchObject({ status: 0, stdout: expect.stringContaining("3 of the first 3 are equal") });
  await spoil("403", "manifest");
  expect(verify()).toMatchObject({ status: 1, stdout: expect.stringContaining("FAILED") });
});

test("a question shows nothing of its answer until that is revealed", async ({ site, page }) => {
  await site.open("#/esl/202604/bank/full-20260324/user5025_AT_demo_Q082");
  await site.settled();
  const [before, tags] = [await site.range.innerText(), await page.locator(".question .tag").count()];
  await site.button("Reveal the answer").click();
  await expect(site.range).not.toHaveText(before);
  await expect(page.locator(".question .tag")).toHaveCount(tags + 1);

  await site.open("#/esl/202607/bank/sample240-20260730?type=behavioral");
  await site.rows.first().click();
  await site.settled();
  await expect(page.locator(".question")).not.toContainText(/(True|False) premise/);
  await site.button("Reveal the answer").click();
  await expect(page.locator(".question")).toContainText(/(True|False) premise/);
});
