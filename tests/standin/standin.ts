// Starts the full-size stand-in Hub, which also serves the built site. scripts/standin.sh says where both are.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { guarded, PROGRAM, Site } from "../browser/support/site";

export const ROOT = process.env.VITALSCOPE_STANDIN ?? "";
export const DATA = process.env.VITALSCOPE_DATA ?? "";
export const PORT = 8730;
export const HUB = `http://127.0.0.1:${PORT}`;
export const QUESTION = "#/wearableqa?category=signal_summary";

/** The bytes that the Hub has sent since the last call. */
export async function downloaded(): Promise<number> {
  return (await (await fetch(`${HUB}/_stats`, { headers: { Connection: "close" } })).json()).bytes;
}

/** Spoils the next `count` requests whose path holds `match`. */
export async function spoil(kind: string, match: string, count = 1): Promise<void> {
  await fetch(`${HUB}/_fault?kind=${kind}&count=${count}&match=${match}`, { headers: { Connection: "close" } });
}

/** A copy of the site with a pack beside it, made once for all the tests of a run. */
const PACKED_SITE = "test-results/packed-site";

const PACKED = ["--batch", "202604", "--with-wearableqa"];

async function serve(root: string, flags: string[]): Promise<{ query: string; stop: () => Promise<void> }> {
  const script = join(process.env.VITALSCOPE_SHARED ?? "", "tools/serve_hub.py");
  const server = spawn("python3", [script, root, "--port", String(PORT), ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [query] = await once(server.stdout, "data");
  const stop = async (): Promise<void> => {
    server.kill();
    await once(server, "exit");
  };
  return { query: String(query).trim(), stop };
}

interface Options {
  variant: string;
  /** The slow link. */
  slow: boolean;
  /** With `alone`, the site has a pack beside it and the Hub is switched off. */
  pack: "none" | "beside" | "alone";
}

export const test = guarded.extend<Options & { site: Site }>({
  variant: ["", { option: true }],
  slow: [false, { option: true }],
  pack: ["none", { option: true }],
  site: async ({ page, variant, slow, pack }, use, testInfo) => {
    if (pack !== "none" && !existsSync(PACKED_SITE)) {
      testInfo.setTimeout(testInfo.timeout + 180_000);
      const { stop } = await serve(ROOT, []);
      cpSync("dist", PACKED_SITE, { recursive: true });
      execFileSync(PROGRAM, ["pack", PACKED_SITE, "--hub", HUB, ...PACKED]);
      await stop();
    }
    const flags = ["--site", pack === "none" ? "dist" : PACKED_SITE, ...(slow ? ["--slow"] : [])];
    const { query, stop } = await serve(ROOT + variant, flags);
    const deadHub = `?hub=http://127.0.0.1:${PORT + 3}`;
    await use(new Site(page, `http://127.0.0.1:${PORT + 2}/some/path/`, pack === "alone" ? deadHub : query));
    await stop();
  },
});
