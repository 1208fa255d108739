// The game that is shown, and the ways in which it changes. No change loses a game: Undo returns to it,
// and so does the browser's Back button.

import { $, say } from "./dom.js";
import { ask } from "./engine.js";
import * as link from "./link.js";
import { fillForm, render, showVerdict } from "./render.js";
import * as searches from "./searches.js";
import { go, noteImprovement, notePlay, noteReplacement } from "./undo.js";

export let view = null;
// The last view of each tab.
const views = new Map();
// Whether the address bar holds a link that could not be shown whole. Such a link is never overwritten.
let holdsBadLink = false;

const isSameGame = (one, other) => link.linkTo({ ...one.address, step: "" }) === link.linkTo({ ...other.address, step: "" });

// Draws the next view, and says whether it is another game.
function show(next) {
  const isChanged = !view || !isSameGame(view, next);
  const isOtherTab = view?.address.game !== next.address.game;
  view = next;
  views.set(view.address.game, view);
  render(view);
  say("error", view.flaw);
  if (isChanged) showVerdict();
  if (isOtherTab) $("tools").querySelector("[value=tap]").checked = true;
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

// Lets Undo return to the game that the next view takes the place of, and says whether there is one.
function remember(next) {
  const before = views.get(next.address.game);
  const isReplaced = before && !isSameGame(before, next);
  if (isReplaced) noteReplacement(before, next);
  return isReplaced;
}

// Returns the engine's reply, which may be an error.
export function replace(action, address = view.address) {
  const reply = ask(address, action);
  if (!reply.error) {
    remember(reply);
    visit(reply, true);
  }
  return reply;
}

export function play(action) {
  const reply = ask(view.address, action);
  if (reply.error) return say("error", `Not allowed: ${reply.error}.`);
  if (reply.drops_moves) remember(reply);
  else if (!isSameGame(view, reply)) notePlay(reply);
  visit(reply, reply.drops_moves);
}

export function stepTo(step) {
  if (step >= 0 && step <= view.length) visit(ask({ ...view.address, step: String(step) }, "show"), false);
}

// The direction is "undo" or "redo".
export function turn(direction) {
  const address = go(direction, view);
  if (address) visit(ask(address, "show"), true);
  else say("error", `There is nothing to ${direction}.`);
}

// Runs the search "solve" or "shortest". All the games that it finds are one change, and the user may step through them meanwhile.
export function find(action) {
  let [shown, hasReplaced] = [view, false];
  searches.find(action, view, (found) => {
    const hasStepped = view.step !== shown.step && view.step < found.length;
    if (hasReplaced) noteImprovement(found);
    const isFirst = !hasReplaced && remember(found);
    [shown, hasReplaced] = [found, hasReplaced || isFirst];
    show(hasStepped ? ask({ ...found.address, step: String(view.step) }, "show") : found);
    save(isFirst);
  });
}

// Shows the game in the address bar, as far as that can be done.
export function openAddress() {
  const address = link.addressOf(location.hash);
  const reply = ask(address, "show");
  const fallbacks = () => [views.get(address.game) ?? ask({ game: address.game }, "show"), view, ask({}, "show")];
  const next = reply.error ? fallbacks().find((other) => other && !other.error) : reply;
  remember(next);
  const isChanged = show(next);
  fillForm(view);
  searches.follow(view, isChanged);
  holdsBadLink = Boolean(reply.error ?? reply.flaw);
  if (reply.error) say("error", `This is not the board of your link, which has a fault: ${reply.error}.`);
}
