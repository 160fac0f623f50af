import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { extname, join } from "node:path";
import { listen, read, TYPES } from "./support/servers";
import { DEMO_PERSON, expect, guarded, Site } from "./support/site";

guarded("the archive works unpacked on a host that knows neither ranges nor wasm", async ({ page }, info) => {
  const archive = execFileSync("scripts/package", ["--as-built"], { encoding: "utf8" }).trim().split("\n").at(-1) ?? "";
  const modes = execFileSync("tar", ["-tvzf", archive], { encoding: "utf8" }).trim().split("\n");
  expect(modes.filter((line) => !/^(d.{6}r.x|-.{6}r)/.test(line))).toEqual([]);
  mkdirSync(info.outputPath("any/folder"), { recursive: true });
  execFileSync("tar", ["-xzf", archive, "-C", info.outputPath("any/folder")]);
  const host = await listen((_, response, { pathname }) => {
    const body = read(join(info.outputDir, pathname));
    const type = pathname.endsWith(".wasm") ? undefined : TYPES[extname(pathname)];
    response.writeHead(body ? 200 : 404, { "Content-Type": type ?? "application/octet-stream" }).end(body);
  });
  const site = new Site(page, `${host.url}/any/folder/index.html`, "?demo");
  await site.open(`#/esl/made-demo/person/${DEMO_PERSON}?panel=timeline`);
  await expect(site.tracks).toHaveCount(5);
  await site.open("#/wearableqa?category=signal_summary");
  await site.rows.first().click();
  await expect(site.tracks).toHaveCount(1);
  await site.give("tests/fixtures/report-format-1.json");
  await expect(site.total).toHaveText(/^\d\d\.\d$/);
  host.close();
});
