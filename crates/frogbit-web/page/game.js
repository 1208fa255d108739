// The game that is shown, and the ways in which it changes. No change loses a game: Undo returns to it,
// and so does the browser's Back button.

import { $, tell } from "./dom.js";
import { ask } from "./engine.js";
import * as link from "./link.js";
import { fillForm, render, showVerdict } from "./render.js";
import * as searches from "./searches.js";
import * as tabs from "./tabs.js";

export let view = null;
// Whether the address bar holds a link that could not be shown whole. Such a link is never overwritten.
let holdsBadLink = false;

// Draws the next view, and says whether it is another game.
function show(next) {
  const isChanged = !view || !tabs.isSameGame(view, next);
  // The moves before a bad one may win, and that must not stand beside "Invalid".
  if (isChanged || view.verdict?.is_valid === false) showVerdict();
  if (view?.address.game !== next.address.game) $("tap").checked = true;
  view = next;
  tabs.noteShown(view);
  render(view);
  tell("error", view.flaw);
  return isChanged;
}

function save(isNewEntry) {
  link.save(view.address, isNewEntry || holdsBadLink);
  holdsBadLink = false;
}

// Shows a view that the user asked for. With isNewEntry, a game that it displaces stays in the browser's history.
function visit(next, isNewEntry) {
  const isChanged = show(next);
  fillForm(view);
  save(isChanged && isNewEntry);
  searches.follow(view, isChanged);
}

// Returns the engine's reply, which may be an error.
export function replace(action, address = view.address) {
  const reply = ask(address, action);
  if (!reply.error) {
    tabs.noteReplacement(reply);
    visit(reply, true);
  }
  return reply;
}

export function play(action) {
  const reply = ask(view.address, action);
  if (reply.error) return tell("error", `Not allowed: ${reply.error}.`);
  if (reply.drops_moves) tabs.noteReplacement(reply);
  else if (!tabs.isSameGame(view, reply)) tabs.notePlay(reply);
  visit(reply, reply.drops_moves);
}

export function stepTo(step) {
  if (step >= 0 && step <= view.length) visit(ask({ ...view.address, step: String(step) }, "show"), false);
}

// The direction is "undo" or "redo".
export function turn(direction) {
  const address = tabs.go(direction, view);
  if (address) visit(ask(address, "show"), true);
  else tell("error", `There is nothing to ${direction}.`);
}

// Runs the search "solve" or "shortest". All the games that it finds are one change, and the user may step through them meanwhile.
export function find(action) {
  let [shown, hasReplaced] = [view, false];
  searches.find(action, view, (found) => {
    const hasStepped = view.step !== shown.step && view.step < found.length;
    if (hasReplaced) tabs.noteImprovement(found);
    const isFirst = !hasReplaced && tabs.noteReplacement(found);
    [shown, hasReplaced] = [found, hasReplaced || isFirst];
    show(hasStepped ? ask({ ...found.address, step: String(view.step) }, "show") : found);
    save(isFirst);
  });
}

// Shows the game in the address bar, as far as that can be done.
export function openAddress() {
  const address = link.addressOf(location.hash);
  const reply = ask(address, "show");
  const fallbacks = [tabs.lastAddress(address.game), { game: address.game }, view?.address, {}].filter(Boolean);
  const next = reply.error ? fallbacks.map((other) => ask(other, "show")).find(({ error }) => !error) : reply;
  tabs.noteReplacement(next);
  const isChanged = show(next);
  fillForm(view);
  searches.follow(view, isChanged);
  holdsBadLink = Boolean(reply.error ?? reply.flaw);
  if (reply.error) tell("error", `This is not the board of your link, which has a fault: ${reply.error}.`);
}
