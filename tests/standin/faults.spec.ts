// Each fault that the stand-in injects, on files of their real size.

import { expect } from "@playwright/test";
import { downloaded, QUESTION, spoil, test } from "./standin";

const PERSON = "#/esl/202604/person/user5022_AT_demo";
const LASTING = {
  401: "refused",
  403: "refused",
  404: "was not found",
  429: "limiting requests",
  500: "failed to send",
  cut: "stopped before its end",
  stall: "Could not reach",
  html: "sign in",
};

for (const [kind, message] of Object.entries(LASTING)) {
  test(`${kind}: is explained, and the next try brings the whole record`, async ({ site }) => {
    await spoil(kind, "timeline.json", 99);
    await site.open(PERSON);
    await expect(site.alert).toContainText(new RegExp(`(?=.*timeline.json)(?=.*${message})`), { timeout: 70_000 });
    await spoil(kind, "", 0);
    await downloaded();
    await site.button("Try again").click();
    await expect(site.tracks).toHaveCount(5);
    expect(await downloaded()).toBeGreaterThan(15e6);
  });
}

test("half of a range is never cached or read", async ({ site }) => {
  await spoil("cut", ".parquet", 2);
  await site.open(QUESTION);
  await expect(site.text("80 questions")).toBeVisible();
});

test("a whole table in reply to a range serves every later range", async ({ site }) => {
  await spoil("whole", ".parquet", 99);
  await site.open(QUESTION);
  await site.rows.first().click();
  await expect(site.tracks.first()).toBeVisible();
  expect(await downloaded()).toBeLessThan(130e6);
});
