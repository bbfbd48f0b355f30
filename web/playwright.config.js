import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";

// Run through `go run ./scripts test browser`, which builds the command and sets GRIDHOP and the variables for the browsers.
export default defineConfig({
  testDir: "tests",
  outputDir: join(tmpdir(), "gridhop-browser-tests"),
  globalSetup: "./tests/serve.js",
  // Without a GPU, one canvas keeps two cores busy.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  forbidOnly: true,
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    },
  },
});
