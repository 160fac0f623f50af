import { expect, PERSON, test } from "./support/site";

const [RHR, STEPS] = ["RestingHeartRate-RHR", "DailyStepCount"];
const MARCH = `${PERSON}?track=${RHR}&track=${STEPS}&range=2024-03-01..2024-03-31`;

test("Ctrl and the wheel zoom about the pointer, and a plain wheel scrolls the page", async ({ site, page }) => {
  await site.open(PERSON);
  await page.mouse.move(...(await site.point(0.3)));
  const [whole, day] = [await site.range.innerText(), await page.locator(".cursor-date").innerText()];
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(site.range).not.toHaveText(whole);
  const [x, y] = await site.point(0.3);
  await page.mouse.move(x, y + 1);
  await expect(page.locator(".cursor-date")).toHaveText(day);
  const zoomed = await site.range.innerText();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(site.range).toHaveText(zoomed);
});

test("a drag pans, a pinch zooms, and the minimap moves the view", async ({ site, page, context }) => {
  await site.open(MARCH);
  await site.drag(20.5 / 31, 10.5 / 31);
  await expect(site.range).toHaveText("2024-03-11 – 2024-04-10");
  const touch = await context.newCDPSession(page);
  for (const [type, apart] of [
    ["touchStart", 0.1],
    ["touchMove", 0.2],
    ["touchMove", 0.31],
  ] as const) {
    const points = await Promise.all([0.5 - apart, 0.5 + apart].map((share) => site.point(share)));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(site.range).toHaveText(/2024-03-2[12] – 2024-03-3[01]/);
  await page.locator(".minimap").click({ position: { x: 1100, y: 15 } });
  await expect(site.range).toHaveText(/^2025-/);
});

test("one crosshair reads every track, and hovering redraws nothing", async ({ site, page }) => {
  await site.open(MARCH);
  await expect.poll(() => site.measures("timeline-draw")).not.toHaveLength(0);
  await site.settled();
  const draws = await site.measures("timeline-draw");
  await page.mouse.move(...(await site.point(0.1)));
  await page.mouse.move(...(await site.point(0.5)), { steps: 10 });
  await expect(site.tracks.locator(".readout")).toHaveText([/7-day/, /7-day/]);
  expect(await site.measures("timeline-draw")).toEqual(draws);
});

test("a selection's figures agree with the exported data, and the address restores it", async ({ site, page }) => {
  await site.open(MARCH);
  await page.keyboard.down("Shift");
  await site.drag(9.5 / 31, 19.5 / 31);
  await page.keyboard.up("Shift");
  await page.reload();
  await expect(page.locator(".figures h2")).toHaveText("2024-03-10 – 2024-03-20 · 11 days");
  await expect(site.text(/[+-]0\.\d{3} \(n=\d+\)/)).toBeVisible();
  await site.keys("z");
  await expect(site.range).toHaveText("2024-03-10 – 2024-03-20");
  const rows = (await site.download("CSV")).toString().trim().split("\n").slice(1);
  const values = rows.map((row) => Number.parseFloat(row.split(",")[1])).filter(Number.isFinite);
  const [count, mean] = await page.locator(".figures tbody td").allInnerTexts();
  expect(Number(count)).toBe(values.length);
  expect(Number(mean)).toBeCloseTo(values.reduce((sum, value) => sum + value) / values.length, 3);
  await site.keys("t");
  await expect(page.getByRole("table", { name: "Readings" }).locator("tbody tr")).toHaveCount(rows.length);
});

test("every action has a key, and ? lists them", async ({ site, page }) => {
  await site.open(MARCH);
  await site.expectTracks([RHR, STEPS]);
  await site.keys("d", "d", "a", "+", "-");
  await expect(site.range).toHaveText("2024-03-09 – 2024-04-08");
  await site.keys("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  await expect(page.locator(".figures h2")).toContainText("3 days");
  await site.keys("Escape", "]");
  await expect(site.text("a measurement, not a cause")).toBeVisible();
  await site.keys(".", ">");
  await site.expectTracks([STEPS, RHR]);
  await site.keys("x", "/");
  await page.keyboard.type("空腹");
  await site.keys("Enter", "Escape", ".", ".", "l");
  await site.expectTracks([STEPS, "FastingBloodGlucose-FBG"]);
  await expect(page).toHaveURL(/track=both:FastingBloodGlucose-FBG/);
  await site.keys("0", "?");
  await expect(site.range).toHaveText(/^2023-12-30/);
  await expect(page.getByRole("dialog")).toContainText("Move the crosshair");
});

test("clicking an event's bar ranks the indicators by their change", async ({ site, page }) => {
  await site.open(`${PERSON}?panel=events`);
  await site.button("Influenza with fever").first().click();
  await site.button("Close").click();
  const lanes = page.locator(".events-canvas");
  for (
    let y = 4;
    !(await page.locator(".pointing").count()) ||
    !(await page.locator(".events .readout").innerText()).includes("Influenza");
    y += 8
  ) {
    await lanes.hover({ position: { x: 700, y } });
  }
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".figures tbody tr").first()).toContainText(/Steps.*-\d\d\.\d%/);
});

test.describe("at twice the pixel ratio", () => {
  test.use({ deviceScaleFactor: 2 });

  test("canvases have a pixel for each of the screen's, and export as PNG and SVG", async ({ site }) => {
    await site.open(MARCH);
    await expect
      .poll(() =>
        site.tracks
          .first()
          .locator("canvas")
          .evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth),
      )
      .toBe(2);
    expect((await site.download("PNG")).readUInt32BE(16)).toBe(2400);
    expect((await site.download("SVG")).toString()).toMatch(/^<svg[\s\S]*Resting heart rate \(bpm\)[\s\S]*<polyline/);
  });
});
