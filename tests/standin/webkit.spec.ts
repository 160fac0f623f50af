// Playwright's own WebKit is not a system package, so this test drives WebKitGTK over plain WebDriver.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Site } from "../browser/support/site";
import { DATA, PORT, QUESTION, ROOT, test } from "./standin";

const DRIVER_PORT = PORT + 10;

async function command<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`http://127.0.0.1:${DRIVER_PORT}${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(JSON.stringify(value));
  return value;
}

class WebKit {
  constructor(readonly session: string) {}

  static async start(): Promise<WebKit> {
    await expect(() => command("GET", "/status")).toPass();
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { args: ["--automation"] } } };
    const { sessionId } = await command<{ sessionId: string }>("POST", "/session", { capabilities });
    return new WebKit(`/session/${sessionId}`);
  }

  async open(url: string): Promise<void> {
    await command("POST", `${this.session}/url`, { url });
  }

  run<T>(script: string, ...args: string[]): Promise<T> {
    return command("POST", `${this.session}/execute/sync`, { script, args });
  }

  async waitFor(selector: string): Promise<void> {
    const state = 'return document.querySelector(arguments[0]) ? "found" : document.querySelector("main")?.innerText';
    await expect.poll(() => this.run(state, selector), { timeout: 90_000 }).toBe("found");
  }

  async give(file: string): Promise<void> {
    const script = `const transfer = new DataTransfer();
      transfer.items.add(new File([arguments[0]], "run.jsonl"));
      const input = document.querySelector("input[type=file]");
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));`;
    await this.run(script, readFileSync(file, "utf8"));
  }
}

async function mainJob(site: Site): Promise<void> {
  test.slow();
  // WebKit's sandbox cannot start inside a container.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${DRIVER_PORT}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  try {
    const webkit = await WebKit.start();
    const home = site.url + site.query;
    await webkit.open(home);
    await expect
      .poll(() => webkit.run("return Boolean(navigator.serviceWorker.controller)"), { timeout: 60_000 })
      .toBe(true);
    await command("POST", `${webkit.session}/refresh`, {});

    await webkit.open(home + QUESTION);
    await webkit.waitFor(".questions a");
    await webkit.run('document.querySelector(".questions a").click()');
    await webkit.waitFor("[data-track]:not([data-loading])");
    for (const file of [
      join(ROOT, "predictions/wearableqa-strong.jsonl"),
      join(DATA, "esl-bench/official/full-20260324.1.jsonl"),
    ]) {
      await webkit.open(`${home}#/score`);
      await webkit.waitFor(".drop");
      await webkit.give(file);
      await webkit.waitFor('[data-testid="total"]');
      await site.give(file);
      await expect(site.total).toHaveText(
        await webkit.run<string>('return document.querySelector("[data-testid=total]").textContent'),
        { timeout: 90_000 },
      );
    }
    await webkit.open(`${home}#/esl/202604/person/user5022_AT_demo`);
    await webkit.waitFor("[data-track]:not([data-loading])");
    await command("DELETE", webkit.session);
  } finally {
    if (driver.pid) process.kill(-driver.pid);
  }
}

test("the main job works in WebKit, with the service worker in control", ({ site }) => mainJob(site));

test.describe(() => {
  test.use({ pack: "alone" });
  test("the main job works in WebKit from a pack, with the Hub switched off", ({ site }) => mainJob(site));
});
