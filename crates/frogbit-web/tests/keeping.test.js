// The page never loses a game.

import assert from "node:assert/strict";

import { onPage } from "./browser.js";

onPage("each tab keeps its game", "size=6&moves=AB", async ({ page, tap, moves }) => {
  await page.click("[data-tab=paint]");
  assert.equal(await moves(), "AB");
  await page.click("[data-tab=leaper]");
  await tap("0,0", "1,2");
  await page.click("[data-tab=paint]");
  assert.equal(await moves(), "AB");
  await page.reload();
  await page.waitForSelector("#board button");
  await page.click("[data-tab=leaper]");
  assert.equal(await moves(), "0,0 1,2");
  await page.click("#restart");
  await page.reload();
  await page.click("#undo");
  assert.equal(await moves(), "0,0 1,2");
});

onPage("Undo and Back return to a game that was replaced", "game=leaper&size=6&moves=0,0+1,2", async ({ page, shows, paste, tap, moves }) => {
  const replacements = [
    () => page.click("#restart"),
    () => page.click("#new"),
    () => page.fill("[name=size]", "5").then(() => page.press("[name=size]", "Enter")),
    () => page.click("text=round 8x8"),
    () => paste("a1 b3"),
    () => page.click("#solve").then(() => shows("#notice", "Solved")),
    () => page.check("[value=hole]").then(() => tap("0,0")),
  ];
  for (const replace of replacements) {
    await replace();
    const other = await moves();
    assert.notEqual(other, "0,0 1,2");
    await page.click("#undo");
    assert.equal(await moves(), "0,0 1,2");
    await page.click("#redo");
    assert.equal(await moves(), other);
    await page.waitForFunction((moves) => (new URLSearchParams(location.hash).get("moves") ?? "") === moves, other);
    await page.goBack();
    await shows("#status", "34 cells left");
  }
});

onPage("Undo keeps the later moves", "moves=ABHCDBEFDGH&step=2", async ({ page, shows, tap, moves }) => {
  await page.click("#undo");
  await shows("#status", "1 move,");
  await page.click("#redo");
  await tap("0,3");
  await page.reload();
  await shows("#status", "3 moves");
  assert.equal(await moves(), "ABHCDBEFDGH");
  await page.click("#back");
  await tap("2,1");
  assert.equal(await moves(), "ABD");
  await page.click("#undo");
  assert.equal(await moves(), "ABHCDBEFDGH");
});

onPage("a search never makes a game longer, and outlives stepping", "size=20", async ({ page, shows, moves, shoot }) => {
  await page.click("#shortest");
  await shows("#notice", /Best so far: 21\d moves/);
  await shows("#progress", /a second\. A win takes at least/);
  await page.click("#cancel");
  const best = (await moves()).length;
  await page.click("#shortest");
  await shows("#notice", `your game of ${best} moves`);
  await page.click("#back");
  assert.ok((await moves()).length <= best && (await page.isEnabled("#cancel")));
  await shoot("search");
  assert.ok(await page.isDisabled("#solve"));
  await page.fill("[name=size]", "6");
  await page.click("#new");
  await shows("#progress", "cancelled");
  assert.ok(await page.isDisabled("#cancel"));
});

onPage("a link is shown as far as it is right", "size=6&moves=AB&utm_source=x", async ({ page, shows, moves }) => {
  assert.deepEqual([await moves(), await page.textContent("#error")], ["AB", ""]);
  await page.evaluate(() => (location.hash = "size=5&moves=ABDGH?ref=x"));
  await shows("#error", "cut short, since move 4");
  assert.deepEqual([await moves(), await page.locator("#board .bad").count()], ["ABD", 1]);
  await page.click("#undo");
  await page.goBack();
  assert.match(page.url(), /ABDGH/);
});

function rationHistory() {
  const calls = [];
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...rest) => {
      calls.push(performance.now());
      if (calls.at(-101) > performance.now() - 10_000) throw Error("Safari would refuse this");
      change(...rest);
    };
  }
}

onPage("the slider keeps within Safari's ration of history", "moves=ABHCDBEFDGH", async ({ page, shows }) => {
  await shows("#status", "Won");
  await page.locator("#step").evaluate((slider) => {
    for (let count = 1; count <= 305; count++) {
      slider.value = count % 10;
      slider.dispatchEvent(new Event("input"));
    }
  });
  await shows("#status", "5 moves");
  await page.waitForURL(/step=5$/);
  await page.click("#restart");
  assert.doesNotMatch(page.url(), /moves/);
}, { prepare: (page) => page.addInitScript(rationHistory) });
