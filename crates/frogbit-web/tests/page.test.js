// The built page in Chromium, from a host that sends no content type for WebAssembly and no
// special header. Screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const target = fileURLToPath(new URL("../../../target", import.meta.url));
const site = path.join(target, "site");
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

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

function onPage(name, link, check, options = { viewport: { width: 1000, height: 760 } }) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    await page.goto(`http://127.0.0.1:${server.address().port}/under/a/folder/index.html#${link}`);
    await page.waitForSelector("#board button");
    await check({
      page,
      shows: (id, text) => page.locator(id, { hasText: text }).waitFor(),
      cell: (place) => page.locator(`#board [aria-label^="${place}:"]`),
      shoot: (file) => page.screenshot({ path: path.join(target, "screenshots", `${file}.png`), fullPage: true }),
    });
    assert.deepEqual(errors, []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.close();
  });
}

test("the page is under 1 MB compressed", () => {
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(path.join(site, file))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1_000_000, String(sizes));
});

onPage("a game is played, refused, undone and restored", "size=4", async ({ page, shows, cell, shoot }) => {
  assert.equal(await page.locator(".legal").count(), 3);
  for (const place of ["0,1", "1,2", "2,1", "1,1"]) await cell(place).click();
  await shows("#error", "the cell beyond, 0,1, is blue");
  await shows("#notice", "Lost");
  await shoot("refused");
  await page.click("#undo");
  await page.reload();
  await shows("#status", "Moves: 2.");
  await page.click("#hint");
  await page.click(".hint");
  await shows("#status", "Moves: 3.");
});

onPage("the keyboard alone wins a game", "size=4", async ({ page, shows }) => {
  for (const key of [..."1234"].map(() => "Tab").concat("ArrowRight", "Enter", ..."dubhcdbefdgh")) {
    await page.keyboard.press(key);
  }
  await shows("#status", "Won. Moves: 11.");
});

onPage("the bonus is solved, proven, stepped through and drawn", "", async ({ page, shows, shoot }) => {
  await page.click("#solve");
  await shows("#notice", "Solved");
  console.log("solve:", await page.textContent("#progress"));
  await page.click("#shortest");
  await shows("#notice", "Proven shortest: 56 moves");
  console.log("shortest:", await page.textContent("#progress"));
  await shoot("bonus");
  await page.click("#back");
  await page.reload();
  await shows("#status", "Moves: 55.");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#picture")]);
  assert.match(readFileSync(await download.path(), "utf8"), /<svg/);
});

onPage("a long search shows its progress and is cancelled", "size=20", async ({ page, shows, shoot }) => {
  await page.tap("#shortest");
  await shows("#notice", "Best so far");
  await shows("#progress", /a second\. At least/);
  await page.tap("#cancel");
  await shows("#status", "Won");
  await shoot("phone");
  await page.tap("#solve");
  await shows("#notice", "Solved");
}, PHONE);

onPage("bad links and pastes stay text", "game=<img src=x>", async ({ page, shows }) => {
  await shows("#error", 'there is no game "<img src=x>"');
  await page.evaluate(() => (location.hash = "size=51"));
  await shows("#error", "limit is 50");
  await page.evaluate(() => (location.hash = "size=4"));
  await shows("#status", "White cells: 15");
  await page.fill("#moves", "AB<img src=x>");
  await page.click("#check");
  await shows("#error", "Not a legal game");
  assert.equal(await page.locator("img").count(), 0);
  await page.fill("#moves", "a b h c d b e f d g h\n");
  await page.click("#check");
  await shows("#notice", "valid");
});

onPage("a leaper's tour goes round holes", "game=leaper", async ({ page, shows, cell, shoot }) => {
  await page.fill("[name=size]", "6");
  await page.check("[name=closed]");
  await page.click("text=New board");
  await page.check("#holes");
  await cell("0,0").click();
  await shows("#notice", "Lost");
  await cell("0,5").click();
  await page.uncheck("#holes");
  for (const place of ["5,5", "3,4", "3,3"]) await cell(place).click();
  await shows("#error", "not one jump");
  await page.click("#solve");
  await shows("#status", "A whole tour. Jumps: 34.");
  await shoot("leaper");
});

onPage("the swap is played against the least", "game=swap", async ({ page, shows, cell, shoot }) => {
  for (const place of ["0,2", "0,1"]) await cell(place).tap();
  await shows("#notice", "Lost");
  await shoot("swap");
  await page.tap("#undo");
  await page.tap("#solve");
  await shows("#status", "Swapped. Moves: 15. The least is 15.");
}, PHONE);
