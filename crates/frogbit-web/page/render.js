// Makes the page show a view, as the engine gave it.

import { draw } from "./board.js";
import { $, say } from "./dom.js";
import { linkTo } from "./link.js";
import { lastAddress } from "./tabs.js";

export function render(view) {
  const { address } = view;
  document.body.dataset.shown = address.game;
  for (const part of document.querySelectorAll("[data-game]")) {
    part.hidden = !part.dataset.game.includes(address.game);
  }
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === address.game ? "page" : null;
    tab.href = linkTo(lastAddress(tab.dataset.tab) ?? { game: tab.dataset.tab });
  }
  $("play").classList.toggle("won", view.is_won);
  draw(view);
  say("status", view.status);
  $("moves").value = address.moves;
  $("step").max = view.length;
  $("step").value = view.step;
}

// Makes the form agree with the board. After a refusal, what was typed stays, so that it can be mended.
export function fillForm({ address }, refusal) {
  say("refusal", refusal);
  for (const field of $("setup").querySelectorAll("input")) {
    field.disabled = field.parentElement.hidden;
    if (field.type === "checkbox") field.checked = Boolean(address[field.name]);
    else if (!refusal) field.value = address[field.name];
  }
}

export function showVerdict(text, isValid = false) {
  say("verdict", text);
  $("verdict").classList.toggle("valid", isValid);
  if (text) $("verdict").scrollIntoView({ block: "nearest" });
}
