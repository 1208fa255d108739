// The page never says what is not so.

import assert from "node:assert/strict";

import { onPage } from "./browser.js";

const WIN = "ABHCDBEFDGH";
const GRID = "1 4 7 10\n12 9 2 5\n3 6 11 8";

onPage("there is one verdict, beside the box", "size=4", async ({ page, shows, paste, isInView }) => {
  await paste("a b h c d b e f d g h\n");
  await shows("#verdict", "Valid");
  await page.fill("#paste", "ABDG");
  assert.equal(await page.textContent("#verdict"), "");
  for (const [text, verdict] of [["ABDG", "Invalid: move 4"], [`${WIN}A`, "Invalid: move 12"], ["AB", "Unfinished"]]) {
    await paste(text);
    await shows("#verdict", verdict);
    assert.ok(await isInView("#verdict"));
    assert.doesNotMatch(await page.innerText("main"), /Valid|Won/);
  }
  await page.click("#restart");
  assert.equal(await page.textContent("#verdict"), "");
});

onPage("a wrong tour is judged in its own notation", "game=leaper&size=3x4", async ({ page, shows, paste, moves, cell, shoot }) => {
  const mistyped = GRID.replace("11", "17");
  await paste(mistyped);
  await shows("#verdict", "Invalid: number 11 is missing");
  assert.equal(await page.inputValue("#paste"), mistyped);
  await paste("a1 b3 a9");
  await shows("#verdict", "a9, is off the board");
  await paste("a1 b3 b1 d2");
  await shows("#verdict", "b1, is not one jump from b3");
  assert.equal(await moves(), "2,0 0,1");
  assert.match(await cell("2,1").getAttribute("class"), /bad/);
  await shoot("invalid");
});

onPage("a tick takes effect at once", "game=leaper&size=3x4", async ({ page, shows, paste, tap }) => {
  await paste(GRID);
  await shows("#verdict", "Valid");
  await page.check("[name=closed]");
  assert.equal(await page.textContent("#verdict"), "");
  await shows("#status", "does not close");
  await shows("#notice", "not closed");
  await page.click("#check");
  await shows("#verdict", "Invalid: the tour is not closed");
  await page.click("#restart");
  await shows("#notice", "This board has no such tour");

  await page.fill("[name=size]", "99");
  await page.click("[name=closed]");
  await shows("#refusal", "limit is 50");
  assert.ok(await page.isChecked("[name=closed]"));

  await page.click("[data-tab=swap]");
  await tap("0,2", "0,3");
  await shows("#error", "never goes back");
  await page.check("[name=backward]");
  await tap("0,3");
  await shows("#status", "2 moves");
});

onPage("bad links and pastes stay text", "game=<img src=x>", async ({ page, shows, paste }) => {
  await shows("#error", 'there is no game "<img src=x>"');
  await page.evaluate(() => (location.hash = "size=51"));
  await shows("#error", "limit is 50");
  await paste("AB<img src=x>");
  await shows("#verdict", "cannot be read");
  assert.equal(await page.locator("img").count(), 0);
});

const FAILURES = [
  ["frogbit_web_bg.wasm", (route) => route.fulfill({ status: 404 })],
  ["*.wasm", (route) => route.fulfill({ body: "cut short" })],
  ["frogbit_web.js", (route) => route.abort()],
  ["main.js", (route) => route.abort()],
  ["style.css", (route) => route.abort()],
];
for (const [file, fail] of FAILURES) {
  onPage(`a failed download of ${file} is reported`, "", ({ shows }) => shows("#loading", "did not load"), {
    screens: ["phone"],
    prepare: (page) => page.route(`**/${file}`, fail),
  });
}

const WORKERS = {
  "does not load": (route) => route.fulfill({ status: 404 }),
  throws: (route) => route.fulfill({ contentType: "text/javascript", body: "onmessage = () => { throw Error('broken'); };" }),
};
for (const [fault, fail] of Object.entries(WORKERS)) {
  onPage(`a worker that ${fault} is reported, and can be tried again`, "", async ({ page, shows, tap }) => {
    await shows("#error", "the search failed");
    await tap("0,1");
    await shows("#status", "1 move");
    await page.context().unrouteAll();
    await page.click("#restart");
    await page.click("#solve");
    await shows("#status", "Won");
  }, { screens: ["phone"], prepare: (page) => page.context().route("**/worker.js", fail) });
}
