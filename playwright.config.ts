import { defineConfig } from "@playwright/test";

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    actionTimeout: 20_000,
    // Saving the site for offline use costs every test 9 MB; those that are about it switch it on.
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
  projects: [
    { name: "site", testDir: "tests/browser" },
    { name: "standin", testDir: "tests/standin", fullyParallel: false, workers: 1 },
    { name: "pictures", testDir: "docs", use: { viewport: { width: 1280, height: 720 } } },
    { name: "bench", testDir: "benches", fullyParallel: false, workers: 1, timeout: 600_000 },
  ],
});
