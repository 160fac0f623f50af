// Starts the full-size stand-in Hub, which also serves the built site. scripts/standin.sh says where both are.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { guarded, Site } from "../browser/support/site";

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

export const test = guarded.extend<{ variant: string; site: Site }>({
  variant: ["", { option: true }],
  site: async ({ page, variant }, use) => {
    const script = join(process.env.VITALSCOPE_SHARED ?? "", "tools/serve_hub.py");
    const server = spawn("python3", [script, ROOT + variant, "--port", String(PORT), "--site", "dist"], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [query] = await once(server.stdout, "data");
    await use(new Site(page, `http://127.0.0.1:${PORT + 2}/some/path/`, String(query).trim()));
    server.kill();
    await once(server, "exit");
  },
});
