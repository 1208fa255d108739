// The built page in Chromium, from a host that sends no content type for WebAssembly and no
// special header. Screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const target = fileURLToPath(new URL("../../../target", import.meta.url));
export const site = path.join(target, "site");
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const server = createServer((request, response) => {
  const file = path.join(site, path.basename(request.url));
  response.setHeader("content-type", types[path.extname(file)] ?? "application/octet-stream");
  response.end(readFileSync(file));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close().then(() => server.close()));

const SCREENS = {
  desktop: { viewport: { width: 1060, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

// Runs a check on each screen. It gets the page after `prepare` has, and the link has loaded.
export function onPage(name, link, check, { screens = Object.keys(SCREENS), prepare } = {}) {
  for (const screen of screens) {
    test(`${name} (${screen})`, async (context) => {
      const page = await browser.newPage(SCREENS[screen]);
      context.after(() => page.close());
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
      await prepare?.(page);
      await page.goto(`http://127.0.0.1:${server.address().port}/under/a/folder/index.html#${link}`);
      if (!prepare) await page.waitForSelector("#board button");
      await check(helpers(page, screen));
      assert.deepEqual(errors, []);
      assert.ok(await page.evaluate((width) => document.documentElement.scrollWidth <= width, SCREENS[screen].viewport.width));
    });
  }
}

function helpers(page, screen) {
  const cell = (place) => page.locator(`#board [aria-label^="${place}:"]`);
  return {
    page,
    cell,
    shows: (id, text) => page.locator(id, { hasText: text }).waitFor(),
    moves: () => page.inputValue("#moves"),
    async tap(...places) {
      for (const place of places) await cell(place).click();
    },
    async paste(text, button = "#check") {
      await page.fill("#paste", text);
      await page.click(button);
    },
    // Whether the middle of an element is on the screen, with nothing over it.
    isInView: (selector) =>
      page.locator(selector).evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
    shoot: (file) => page.screenshot({ path: path.join(target, "screenshots", `${file}-${screen}.png`), animations: "disabled" }),
  };
}
