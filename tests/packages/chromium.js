import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: 300_000 });
}

export async function open(browser, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  await page.goto(url);
  return page;
}
