// The controls. The engine decides everything, and its words are only ever set as text.

import { draw, listen, markHint } from "./board.js";
import { ask, cancel, search } from "./engine.js";

const $ = (id) => document.getElementById(id);
const say = (id, text = "") => ($(id).textContent = text);
const number = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const fields = [...$("setup").querySelectorAll("input")];

let view;
// The engine's last word on this position, once it has one, and whether a hint is awaited.
let advice = null;
let wantsHint = false;

function render(next) {
  const before = view?.address;
  view = next;
  const { address } = view;
  const link = new URLSearchParams(Object.entries(address).filter(([, value]) => value));
  // Browsers ration these calls, and dragging the slider makes many.
  clearTimeout(render.timer);
  const save = () => history.replaceState(null, "", `#${String(link).replaceAll("%2C", ",")}`);
  if (document.activeElement === $("step")) render.timer = setTimeout(save, 200);
  else save();

  for (const part of document.querySelectorAll("[data-game]")) {
    part.hidden = !part.dataset.game.includes(address.game);
  }
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === address.game ? "page" : null;
  }
  for (const field of fields) {
    field.disabled = field.parentElement.hidden;
    if (address[field.name] === before?.[field.name] && address.game === before.game) continue;
    if (field.type === "checkbox") field.checked = Boolean(address[field.name]);
    else field.value = address[field.name];
  }
  draw(view);
  say("status", view.status);
  $("moves").value = address.moves;
  $("step").max = view.length;
  $("step").value = view.step;
}

function setSearching(isSearching) {
  if (!isSearching && document.activeElement === $("cancel")) $("solve").focus();
  $("cancel").disabled = !isSearching;
}

// Shows what an action makes of an address, or else why it is refused. Says whether it was shown.
function act(action, address = view.address, prefix = "Refused") {
  const reply = ask(address, action);
  say("error", reply.error && `${prefix}: ${reply.error}`);
  if (reply.error) return false;
  render(reply);
  say("notice");
  say("progress");
  advise();
  return true;
}

function advise() {
  cancel();
  setSearching(false);
  advice = null;
  wantsHint = false;
  if (view.is_won) return;
  search(view.address, "advise", (reply) => {
    if (reply.progress) {
      if (wantsHint) showCost(reply.progress);
      return;
    }
    advice = reply;
    setSearching(false);
    if (reply.lost || wantsHint) showAdvice();
  });
}

function showAdvice() {
  const { hint, lost, stopped, error } = advice;
  if (hint) say("notice", `Hint: ${markHint(hint[0])}.`);
  else say("notice", lost ? `Lost: ${lost}.` : `No verdict: ${stopped ?? error}.`);
}

function hint() {
  if (view.is_won) return;
  if (advice) return showAdvice();
  advise();
  wantsHint = true;
  setSearching(true);
  say("notice", "Looking for a hint.");
}

function showCost({ nodes, seconds }, more = "") {
  const rate = seconds > 0 ? `, ${number.format(nodes / seconds)} a second` : "";
  say("progress", `${number.format(nodes)} nodes in ${seconds.toFixed(3)} s${rate}.${more}`);
}

function find(action) {
  // A game that is already won is searched again from its start.
  const address = view.is_won ? { ...view.address, step: "0" } : view.address;
  const played = view.is_won ? 0 : view.step;
  advice = null;
  say("error");
  say("notice", "Searching.");
  setSearching(true);
  search(address, action, (reply) => {
    const { progress, better, found, proven, lost, stopped, error } = reply;
    if (progress) {
      showCost(progress, progress.bound ? ` At least ${played + progress.bound} moves.` : "");
    } else if (better) {
      render(better);
      say("notice", `Best so far: ${better.length} moves.`);
    } else {
      setSearching(false);
      if (!error) showCost(reply);
      if (found) render(found);
      const after = played > 0 ? ` after your first ${played}` : "";
      if (proven) say("notice", `Proven shortest${after}: ${found.length} moves.`);
      else if (found) say("notice", action === "solve" ? "Solved." : "Stopped before a proof.");
      else say("notice", lost ? `Lost: ${lost}.` : `Stopped: ${stopped ?? error}.`);
    }
  });
}

function stepTo(step) {
  if (step >= 0 && step <= view.length) act("show", { ...view.address, step: String(step) });
}

function download() {
  const { svg, error } = ask(view.address, "picture");
  say("error", error && `Refused: ${error}`);
  if (error) return;
  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  link.download = `${view.address.game}.svg`;
  link.click();
}

function openLink() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (act("show", address, "Bad link")) return;
  const cause = $("error").textContent;
  if (!act("show", { game: address.game ?? "" })) act("show", {});
  say("error", cause);
}

const clicks = {
  undo: () => act("undo"),
  hint,
  solve: () => find("solve"),
  shortest: () => find("shortest"),
  cancel() {
    cancel();
    setSearching(false);
    say("notice", "Cancelled.");
  },
  restart: () => act("show", { ...view.address, moves: "", step: "" }),
  back: () => stepTo(view.step - 1),
  forward: () => stepTo(view.step + 1),
  check() {
    if (act("show", { ...view.address, moves: $("moves").value, step: "" }, "Not a legal game")) {
      say("notice", view.is_won ? "The game is valid." : "The moves are legal, but do not win yet.");
    }
  },
  picture: download,
};
for (const [id, click] of Object.entries(clicks)) $(id).addEventListener("click", click);
$("step").addEventListener("input", ({ target }) => stepTo(Number(target.value)));
$("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  const { game, size, holes } = view.address;
  const chosen = Object.fromEntries(new FormData(event.target));
  act("show", { game, holes: chosen.size === size ? holes : "", ...chosen });
});
listen(
  (cell) => act($("holes").checked && view.address.game === "leaper" ? { hole: cell } : { tap: cell }),
  (key) => {
    if (/^[a-h]$/i.test(key) && view.address.game === "paint") act({ key });
    else if (/^(u|backspace)$/i.test(key)) act("undo");
    else if (key === "?") hint();
    else return false;
    return true;
  },
);
addEventListener("hashchange", openLink);
openLink();
