import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { HUB, test } from "../tests/standin/standin";
import { row } from "./measure";

test("the Python module", ({ site: _hub }, info) => {
  const packages = info.outputPath("packages");
  const wheel = readdirSync("target/wheels").find((name) => name.endsWith(".whl"));
  execFileSync("pip", ["install", "--no-index", "--target", packages, `target/wheels/${wheel}`]);
  const env = {
    ...process.env,
    HF_ENDPOINT: HUB,
    PYTHONPATH: packages,
    RAYON_NUM_THREADS: "1",
    VITALSCOPE_CACHE: info.outputPath("cache"),
  };
  const output = execFileSync("python", ["-P", "benches/python.py", "esl/202604/full-20260324"], { env });
  const figures = JSON.parse(output.toString());
  row("Importing the module", figures.import, 50, "ms");
  row("A reward for a reply of 1 kB", 1e6 / figures.rewards, 50, "µs", `${figures.rewards.toFixed(0)} a second`);
  row("A cached record to a DataFrame", figures.frame, figures.plain / 4, "ms", `${figures.plain.toFixed(0)} ms`);
  row("Added to each call of an agent", figures.call, 1, "ms");
});
