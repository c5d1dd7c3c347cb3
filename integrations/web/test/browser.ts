// Starts headless Chromium on the viewer's server.

import { execFileSync } from "node:child_process";
import { type Page, chromium } from "playwright-core";
import { serve } from "../tools/server.js";

/** A software renderer may take many seconds for a frame. */
const TIMEOUT_MS = 240_000;

export interface Visit {
  page: Page;
  url: string;
  /** What the page has thrown, or logged as an error. */
  errors: string[];
  close: () => Promise<void>;
}

export async function visit(files: Record<string, string>, width = 960, height = 540): Promise<Visit> {
  const { server, url } = await serve(0, files);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(TIMEOUT_MS);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => (message.type() === "error" ? errors.push(message.text()) : undefined));
  const close = async (): Promise<void> => {
    await browser.close();
    server.close();
  };
  return { page, url, errors, close };
}

/** Waits until the viewer has drawn all the detail for where its camera is, and returns its draw calls. */
export async function settled(page: Page): Promise<number> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const costs = page.locator("#costs", { hasText: /triangles$/ });
  return Number.parseInt((await costs.textContent())!);
}
