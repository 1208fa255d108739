// A newcomer can play each game.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { onPage, site } from "./browser.js";

test("the page is under 1 MB compressed", () => {
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(path.join(site, file))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1_000_000, String(sizes));
});

onPage("the first board is won by its hints, and no button moves", "", async ({ page, shows, tap, isInView, shoot }) => {
  assert.ok((await isInView("#rule")) && (await isInView("#board .frog")));
  assert.deepEqual([await page.textContent("#rows"), await page.textContent("#cols")], ["0123", "0123"]);
  await shoot("first");
  const placeOfButtons = () => page.locator("#forward").evaluate((button) => button.getBoundingClientRect().top + scrollY);
  const place = await placeOfButtons();
  await tap("0,1", "1,2", "2,1", "1,1");
  await shows("#error", "the cell beyond, 0,1, is blue");
  await shows("#notice", "no win from here");
  assert.ok((await isInView("#error")) && (await placeOfButtons()) === place);
  await shoot("refused");
  await page.click("#undo");
  while ((await page.locator(".won").count()) === 0) {
    await page.click("#hint");
    await shows("#notice", /Hint: play [A-H]/);
    await page.click("#pad .hint");
  }
  assert.equal(await placeOfButtons(), place);
});

onPage("keys work from the first load", "", async ({ page, shows }) => {
  for (const key of [..."au", "ArrowRight", "Enter", ..."dubhcdbefdghur"]) await page.keyboard.press(key);
  await shows("#status", "Won in 11 moves");
  await page.press("#paste", "u");
  await shows("#status", "Won");
});

onPage("the bonus is solved, proven, stepped through and drawn", "size=10&start=4,4", async ({ page, shows, shoot }) => {
  await page.click("#solve");
  await shows("#notice", "Solved");
  console.log("solve:", await page.textContent("#progress"));
  await page.click("#shortest");
  await shows("#notice", "Proven shortest: 56 moves");
  console.log("shortest:", await page.textContent("#progress"));
  await shoot("bonus");
  await page.click("#back");
  await page.reload();
  await shows("#status", "55 moves");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#picture")]);
  assert.match(readFileSync(await download.path(), "utf8"), /55 moves/);
}, { screens: ["desktop"] });

onPage("a smaller board gets a start that fits", "size=10&start=4,4", async ({ page, shows }) => {
  await page.fill("[name=size]", "4");
  await page.click("#new");
  await shows("#status", "15 white cells");
  await page.fill("[name=start]", "7,7");
  await page.click("#new");
  await shows("#refusal", "7,7 is off the 4x4 board");
});

onPage("a large board is played from the pad, with the frog in view", "size=50&start=45,45", async ({ page, shows, isInView, shoot }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(23, 25, 26)");
  await page.locator("#play").evaluate((play) => play.scrollIntoView({ block: "end" }));
  assert.ok(await isInView("#board .frog"));
  await page.click("#zoom");
  const up = page.locator("#pad button", { hasText: "F" });
  const sizes = [await up.boundingBox(), await page.locator("#board .frog").boundingBox()];
  assert.ok(sizes.every(({ width, height }) => width >= 44 && height >= 44), JSON.stringify(sizes));
  for (let turn = 0; turn < 8; turn++) {
    await up.click();
    await page.locator("#pad button", { hasText: "E" }).click();
  }
  await shows("#status", "16 moves");
  await shoot("large");
  assert.ok(await isInView("#board .frog"));
});

onPage("a tour goes round holes", "game=leaper&size=6&closed=yes", async ({ page, shows, tap, shoot }) => {
  await page.check("[value=hole]");
  await tap("0,0");
  await shows("#notice", "17 light cells and 18 dark ones");
  await tap("0,5");
  await page.check("[value=tap]");
  await tap("5,5", "3,4", "3,3");
  await shows("#error", "not one jump");
  await shoot("tour");
  await page.click("#solve");
  await shows("#status", "A whole tour of 34 jumps");
});

onPage("clues are pasted, edited and followed", "game=leaper", async ({ page, shows, paste, tap, cell, shoot }) => {
  await page.click("text=this Hidato");
  await tap("3,1", "3,0", "2,0");
  await shoot("clues");
  await tap("1,0", "0,1");
  await shows("#error", "breaks the clue that puts 6 on 0,1");
  await paste("1 . .\n. . 4\n. . 9", "#load");
  await page.check("[value=clue]");
  await page.fill("#clue", "4");
  await tap("1,1");
  await shows("#error", "clue 4 stands twice");
  await tap("1,2", "1,1");
  assert.equal(await page.inputValue("#clue"), "5");
  await page.click("#solve");
  await shows("#status", "A whole tour");
  assert.equal(await cell("1,1").textContent(), "4");
});

onPage("a route is played against the fewest jumps", "game=route", async ({ page, shows, tap, cell, shoot }) => {
  await page.click("text=how far each cell is");
  assert.equal(await cell("6,1").textContent(), "4");
  await tap("5,1");
  await shoot("route");
  await page.click("#solve");
  await shows("#status", "6 jumps: 1 of 108");
  await page.check("[value=end]");
  await tap("6,1");
  await shows("#status", "The fewest in all is 4");
});

onPage("the swap is played against the fewest moves", "game=swap", async ({ page, shows, tap, shoot }) => {
  await tap("0,2", "0,1");
  await shows("#notice", "no win");
  await page.click("#undo");
  await shoot("swap");
  await page.click("#solve");
  await shows("#status", "Done in 15 moves! Fewest: 15.");
});

onPage("an edit leaves the edited cell in view", "game=route&size=20", async ({ page, tap, isInView }) => {
  await page.click("#zoom");
  await page.check("[value=hole]");
  await tap("17,17");
  assert.ok(await isInView("#board .hole"));
});

onPage("a message on a short screen is in view, and hides no cell", "moves=CB", async ({ page, shows, isInView }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await page.keyboard.press("?");
  await shows("#notice", "Hint: play");
  assert.ok((await isInView("#notice")) && (await isInView("#board .hint")));
}, { screens: ["phone"] });
