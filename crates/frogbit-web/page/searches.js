// The searches. One runs unasked after each move, for the hint and to see whether the game is lost.

import { markHint } from "./board.js";
import { $, say, tell } from "./dom.js";
import { cancel, search } from "./engine.js";

// Dragging the slider makes many positions, and only the last needs advice.
const SETTLING = 60;
const number = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

// What the user is waiting for: "hint", "game" or nothing.
let awaited = null;
// The engine's last word on the position that is shown, once it has one.
let advice = null;
let adviceTimer = null;

function setAwaited(what) {
  awaited = what;
  const [starters, focused] = [["hint", "solve", "shortest"].map($), document.activeElement];
  $("cancel").disabled = !what;
  for (const button of starters) button.disabled = what === "game";
  // A disabled button would drop the keyboard's place.
  if (focused.disabled) $(what ? "cancel" : "solve").focus({ preventScroll: true });
}

export function stop() {
  clearTimeout(adviceTimer);
  cancel();
  setAwaited(null);
}

// The user has stepped along the game, or else changed it. Only a change ends a search for a game.
export function follow(view, isChanged) {
  advice = null;
  if (awaited === "game" && !isChanged) return;
  say("notice");
  say("progress", awaited === "game" ? "The search was cancelled, since another game is shown." : "");
  stop();
  if (!view.is_won && !view.flaw && !view.verdict) adviceTimer = setTimeout(() => advise(view), SETTLING);
}

function advise(view) {
  search(view.address, "advise", (news) => {
    if (!news.is_last && !news.error) return awaited && showCost(news);
    advice = news.error ? null : news;
    if (awaited || news.is_lost || news.error) showResult(news);
  });
}

export function hint(view) {
  if (awaited) return;
  say("error");
  if (advice) return showResult(advice);
  stop();
  setAwaited("hint");
  tell("notice", "Looking for a hint.");
  advise(view);
}

// Runs the action "solve" or "shortest", and gives onFound each game that is to be shown.
export function find(action, view, onFound) {
  stop();
  setAwaited("game");
  for (const id of ["error", "progress"]) say(id);
  say("notice", "Searching.");
  search(view.address, action, (news) => {
    if (news.found) {
      advice = null;
      onFound(news.found);
    }
    showCost(news);
    if (news.is_last || news.error) showResult(news);
    else if (news.notice) say("notice", news.notice);
  });
}

function showResult({ notice, hint, error }) {
  setAwaited(null);
  tell("notice", notice);
  if (error) tell("error", `There are no hints or solutions, since ${error}. You can still play.`);
  if (Number.isInteger(hint)) markHint(hint);
}

function showCost({ cost }) {
  if (!(cost?.nodes > 1)) return;
  const { nodes, seconds, bound } = cost;
  const rate = seconds > 0 ? `, ${number.format(nodes / seconds)} a second` : "";
  const least = bound ? ` A win takes at least ${bound} moves.` : "";
  say("progress", `${number.format(nodes)} positions in ${seconds.toFixed(3)} s${rate}.${least}`);
}
