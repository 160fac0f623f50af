// The built site under a sub-path, and a small Hub that serves made-up datasets with the real one's habits.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

export const APP = readdirSync("dist").find((name) => name.startsWith("app-")) ?? "";
export const DEMO = join("dist", APP, "demo");

/** Made-up datasets like the published ones. */
export const DATASETS = mkdtempSync(join(tmpdir(), "vitalscope-datasets-"));
execFileSync("tar", ["-xzf", "tests/fixtures/published.tar.gz", "-C", DATASETS]);
process.on("exit", () => rmSync(DATASETS, { recursive: true }));

export const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export interface Server {
  url: string;
  close(): void;
}

export async function listen(
  handler: (request: IncomingMessage, response: ServerResponse, url: URL) => void,
): Promise<Server> {
  const server = createServer((request, response) =>
    handler(request, response, new URL(request.url ?? "", "http://127.0.0.1")),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = (): void => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export function read(path: string): Buffer | undefined {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path) : undefined;
}

export interface Host extends Server {
  /** Changing it plays a new deployment: the same files in a folder of another name. */
  app: string;
  workerPreamble: string;
  /** A folder to serve too. */
  pack: string;
  /** `space` redirects the root to index.html, and `hang` answers nothing. */
  habit?: "space" | "hang";
}

export async function serveSite(): Promise<Host> {
  const site: Host = Object.assign(
    await listen((_, response, url) => {
      if (site.habit === "hang") return;
      if (site.habit === "space" && url.pathname.endsWith("/"))
        return void response.writeHead(302, { Location: `index.html${url.search}` }).end();
      const path = url.pathname.match(/^\/a\/sub-path\/(.*)/)?.[1]?.replace(/^$/, "index.html") ?? "none";
      if (site.pack && path.startsWith("pack/")) {
        const file = read(join(site.pack, path.slice("pack/".length)));
        return void response.writeHead(file ? 200 : 404).end(file);
      }
      const body =
        path.startsWith("app-") && !path.startsWith(site.app)
          ? undefined
          : read(join("dist", path.replace(site.app, APP)));
      response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
      if (path.endsWith("start-worker.js")) response.write(site.workerPreamble);
      response.end(path.includes("/") ? body : body?.toString().replaceAll(APP, site.app));
    }),
    { app: APP, workerPreamble: "", pack: "" },
  );
  return Object.assign(site, { url: `${site.url}/a/sub-path/` });
}

export type Fault = number | "cut" | "stall" | "html" | "whole" | "pause";

export interface Hub extends Server {
  commit: string;
  /** Files that replace, or add to, its own. */
  files: Map<string, string>;
  requests: IncomingMessage[];
  spoil(match: string, fault: Fault, times?: number): void;
}

export async function serveHub(): Promise<Hub> {
  let spoiled = { match: "", fault: 0 as Fault, times: 0 };
  const content = (path: string): Buffer | undefined => {
    const own = hub.files.get(path);
    return own === undefined ? read(join(DATASETS, path)) : Buffer.from(own);
  };
  const server = await listen((request, response, url) => {
    hub.requests.push(request);
    const headers = { "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Link" };
    const send = (status: number, body: Buffer | string, more = {}): void =>
      void response.writeHead(status, { ...headers, ...more }).end(body);
    const path = decodeURIComponent(url.pathname);
    const [, repository, verb, , rest] = path.match(/datasets\/([^/]+\/[^/]+)\/(\w+)\/([^/]+)\/?(.*)/) ?? [];
    if (verb === "resolve")
      return send(302, "", { Location: `/${repository}/${rest}?signed=${request.headers.range ?? ""}` });

    const fault = path.includes(spoiled.match) && spoiled.times-- > 0 ? spoiled.fault : undefined;
    if (fault === "stall") return;
    if (fault === "html") return send(200, "<!doctype html><title>Sign in</title>", { "Content-Type": "text/html" });
    if (typeof fault === "number") return send(fault, "{}");
    if (verb === "revision") return send(200, JSON.stringify({ sha: hub.commit }));
    if (verb === "tree") {
      const all = [...readdirSync(DATASETS, { recursive: true, encoding: "utf8" }), ...hub.files.keys()];
      const files = [...new Set(all)].filter((file) => file.startsWith(`${repository}/${rest}/`) && content(file));
      const start = Number(url.searchParams.get("cursor"));
      const page = files.slice(start, start + 7).map((file) => ({
        type: "file",
        path: file.slice(`${repository}/`.length),
        size: content(file)?.length,
        oid: createHash("sha1")
          .update(content(file) ?? "")
          .digest("hex"),
      }));
      return send(
        200,
        JSON.stringify(page),
        // As a mirror's can, the link names another host.
        start + 7 < files.length ? { Link: `<https://origin.invalid${path}?cursor=${start + 7}>; rel="next"` } : {},
      );
    }
    const body = content(path.slice(1));
    if (!body) return send(404, "");
    if ((url.searchParams.get("signed") ?? "") !== (request.headers.range ?? "")) return send(403, "");
    if (fault === "cut")
      return void response
        .writeHead(200, { ...headers, "Content-Length": body.length })
        .write(body.subarray(0, body.length / 2), () => response.destroy());
    const range = fault === "whole" ? undefined : request.headers.range?.match(/^bytes=(\d+)-(\d+)$/);
    const part = range ? body.subarray(Number(range[1]), Number(range[2]) + 1) : body;
    if (fault === "pause" && part.length > 1e6)
      return void response.writeHead(range ? 206 : 200, headers).write(part.subarray(0, part.length / 10));
    send(range ? 206 : 200, part);
  });
  const spoil = (match: string, fault: Fault, times = 99): void => {
    spoiled = { match, fault, times };
  };
  const hub: Hub = { ...server, commit: "ab".repeat(20), files: new Map(), requests: [], spoil };
  return hub;
}
