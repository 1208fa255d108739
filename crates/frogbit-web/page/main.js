// The controls. They know no rule: the engine decides everything.

import * as board from "./board.js";
import { $, tell } from "./dom.js";
import { ask } from "./engine.js";
import { find, openAddress, play, replace, stepTo, turn, view } from "./game.js";
import * as link from "./link.js";
import { fillForm, showVerdict } from "./render.js";
import * as searches from "./searches.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const NO_MOVES = { moves: "", step: "" };

function tap(cell) {
  const tool = $("tools").querySelector(":checked").value;
  if (tool === "tap") return play({ tap: cell });
  const { error } = replace({ edit: { [tool]: tool === "clue" ? { cell, number: $("clue").value } : cell } });
  if (error) tell("error", `Not allowed: ${error}.`);
  else if (tool === "clue" && $("board").children[cell].matches(".clue")) $("clue").value++;
}

// On a phone the form lies under the board, and must stay in its place when the board changes size.
function setUp(action, address) {
  const topOfForm = () => $("setup").getBoundingClientRect().top;
  const top = topOfForm();
  const { error } = replace(action, address);
  if (error) fillForm(view, `The board is unchanged: ${error}.`);
  scrollBy(0, topOfForm() - top);
}

function newBoard() {
  const { address } = view;
  const isBlank = !address.moves && !address.holes && !address.clues;
  if (!isBlank && !$("refusal").textContent) setUp("show", { ...address, ...NO_MOVES, holes: "", clues: "" });
}

function savePicture() {
  const { svg, error } = ask(view.address, "picture");
  if (error) return tell("error", `There is no picture: ${error}.`);
  const href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  Object.assign(document.createElement("a"), { href, download: `${view.address.game}.svg` }).click();
}

const clicks = {
  undo: () => turn("undo"),
  redo: () => turn("redo"),
  restart: () => replace("show", { ...view.address, ...NO_MOVES }),
  zoom: board.toggleZoom,
  hint: () => searches.hint(view),
  solve: () => find("solve"),
  shortest: () => find("shortest"),
  cancel() {
    searches.stop();
    tell("notice", "The search was cancelled.");
  },
  back: () => stepTo(view.step - 1),
  forward: () => stepTo(view.step + 1),
  new: newBoard,
  picture: savePicture,
  check() {
    const { verdict, error } = replace({ check: $("paste").value });
    showVerdict(verdict?.text ?? `This cannot be read as a game: ${error}.`, verdict?.is_valid);
  },
  load() {
    const { error } = replace({ edit: { board: $("paste").value } });
    showVerdict(error ? `This cannot be used as a board: ${error}.` : "The board is set up.", !error);
  },
};

// What a key does, if anything. Fields and the slider keep their own keys.
function commandOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key?.toUpperCase();
  if (altKey || target.matches("textarea:not([readonly]), input:not([type])")) return null;
  if (ctrlKey || metaKey) return { Z: shiftKey ? clicks.redo : clicks.undo, Y: clicks.redo }[letter];
  if (ARROWS[key]) return !target.matches("input, textarea") && (() => board.moveChoice(...ARROWS[key]));
  const move = view.pad.findIndex((button) => button.letter === letter);
  if (move >= 0) return () => play({ press: move });
  return { U: clicks.undo, BACKSPACE: clicks.undo, R: clicks.redo, "?": clicks.hint }[letter];
}

for (const [id, click] of Object.entries(clicks)) $(id).addEventListener("click", click);
for (const anchor of document.querySelectorAll('a[href^="#"]')) {
  anchor.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    $("tap").checked = true;
    replace("show", link.addressOf(anchor.hash));
  });
}
addEventListener("keydown", (event) => {
  const command = commandOf(event);
  if (!command) return;
  event.preventDefault();
  command();
});
$("step").addEventListener("input", ({ target }) => stepTo(Number(target.value)));
$("paste").addEventListener("input", () => showVerdict());
$("setup").addEventListener("change", () => setUp({ setup: Object.fromEntries(new FormData($("setup"))) }));
// Leaving a field applies it, and gives the keys back to the game.
$("setup").addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && target.blur());
$("setup").addEventListener("submit", (event) => event.preventDefault());
board.listen(tap, (move) => play({ press: move }));
link.listen(openAddress);
if (!getComputedStyle(document.body).getPropertyValue("--ink")) throw new Error("its style sheet is missing");
// The frame must have its size before it can scroll to the frog.
[$("loading").hidden, document.querySelector("main").hidden] = [true, false];
openAddress();
