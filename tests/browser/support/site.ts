// The page object that every test goes through, and fixtures that fail a test on any uncaught error or stray request.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { DATASETS, type Host, type Hub, serveHub, serveSite } from "./servers";

export const PERSON = "#/esl/209901/person/user9001_AT_demo";
export const BANK = "#/esl/209901/bank/demo-20990130";
export const DEMO_PERSON = "user001-made1-v1-y1_AT_demo";
export const BANK_FILE = "mirobody/ESL-Bench/data/209901/demo-20990130-with-answers.jsonl";

export function sample(name: string): string {
  return join(DATASETS, "predictions", `${name}.jsonl`);
}

export function jsonl(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** The command line, as the native tests built it. */
export const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/vitalscope");

/** A reply to each question of a bank, which is its gold unless `fails` says otherwise. */
export function demoRun(
  fails: (text: string, nth: number) => boolean,
  more: object = {},
  bank: string = join(DATASETS, BANK_FILE),
): string {
  const lines = readFileSync(bank, "utf8").trim().split("\n");
  const replies = lines.map((line, nth) => {
    const { id, description, eval: gold } = JSON.parse(line);
    const answer = fails(description, nth) ? -987 : [gold.expected_value].flat().join("; ");
    return { id, answer: `ANSWER: ${answer}`, ...more };
  });
  return jsonl(replies);
}

export class Site {
  readonly total: Locator;
  readonly range: Locator;
  readonly alert: Locator;
  readonly tracks: Locator;
  readonly rows: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
    public query: string,
  ) {
    this.total = page.getByTestId("total");
    this.range = page.getByTestId("range");
    this.alert = page.getByRole("alert");
    this.tracks = page.locator("[data-track]:not([data-loading])");
    this.rows = page.locator(".questions a");
  }

  async open(hash: string): Promise<void> {
    await this.page.goto(this.url + this.query + hash);
  }

  /** Waits until nothing is loading. */
  async settled(): Promise<void> {
    await expect(this.page.locator("main h1, main [role=alert]").first()).toBeVisible();
    await expect(async () => {
      await this.page.waitForTimeout(120);
      expect(await this.page.locator("[aria-busy]").count()).toBe(0);
    }).toPass({ timeout: 60_000, intervals: [0] });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses a button that asks before it deletes, and agrees. */
  async confirm(button: string | RegExp): Promise<void> {
    const asked = this.page.waitForEvent("dialog").then((dialog) => dialog.accept());
    await this.button(button).click();
    await asked;
  }

  text(text: string | RegExp): Locator {
    return this.page.getByText(text).first();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async expectTracks(keys: string[]): Promise<void> {
    await expect
      .poll(() => this.tracks.evaluateAll((tracks) => tracks.map((track) => track.getAttribute("data-track"))))
      .toEqual(keys);
  }

  /** A point on the first track, `share` of the way across its plot. */
  async point(share: number): Promise<[number, number]> {
    const box = await this.tracks.first().locator("canvas").boundingBox();
    if (!box) throw new Error("No track is drawn");
    return [box.x + 46 + share * (box.width - 54), box.y + box.height / 2];
  }

  async drag(from: number, to: number): Promise<void> {
    await this.page.mouse.move(...(await this.point(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  measures(name: string): Promise<number[]> {
    return this.page.evaluate((name) => performance.getEntriesByName(name).map((entry) => entry.duration), name);
  }

  /** Gives the scoring page a file on disk, or one with this content. */
  async give(name: string, content?: string | Buffer): Promise<void> {
    await this.open("#/score");
    await expect(this.text("Drop a run's files")).toBeVisible();
    await this.page
      .locator("input[type=file]")
      .setInputFiles(content === undefined ? name : { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Gives the scoring page several files at once. */
  async giveAll(files: [name: string, content: string | Buffer][]): Promise<void> {
    await this.open("#/score");
    await expect(this.text("Drop a run's files")).toBeVisible();
    await this.choose(files);
  }

  /** Puts files in the page's one file input. */
  async choose(files: [name: string, content: string | Buffer][]): Promise<void> {
    const chosen = files.map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
    await this.page.locator("input[type=file]").setInputFiles(chosen);
  }

  /** Renames the first run whose name shows. */
  async rename(name: string): Promise<void> {
    await this.button(/^Rename /)
      .first()
      .click();
    await expect(this.page.getByLabel("Name", { exact: true })).toBeFocused();
    await this.page.getByLabel("Name", { exact: true }).fill(name);
    await this.keys("Enter");
  }

  /** Leaves the site only so many more bytes of storage. Chromium notices only if the site has written nothing yet. */
  async leaveRoom(bytes: number): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const { origin } = new URL(this.url);
    const { usage } = await session.send("Storage.getUsageAndQuota", { origin });
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + bytes });
  }

  async download(button: string | RegExp): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await file.path());
  }
}

export const guarded = base.extend<{ guard: undefined }>({
  guard: [
    async ({ context, page }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => /panicked|Content Security Policy/.test(message.text()) && faults.push(message.text()),
      );
      await context.route(
        (url) => url.protocol.startsWith("http") && url.hostname !== "127.0.0.1",
        (route) => {
          faults.push(`Request to ${route.request().url()}`);
          return route.abort();
        },
      );
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export const test = guarded.extend<{ hub: Hub; host: Host; site: Site }>({
  hub: async ({ guard: _ }, use) => {
    const hub = await serveHub();
    await use(hub);
    hub.close();
  },
  host: async ({ guard: _ }, use) => {
    const host = await serveSite();
    await use(host);
    host.close();
  },
  site: ({ page, host, hub }, use) =>
    use(new Site(page, host.url, `?hub=${hub.url}&raw=${hub.url}/github/WearableQA_raw.json`)),
});

export { expect };
