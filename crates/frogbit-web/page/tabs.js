// What each tab remembers: its game, and the games that Undo and Redo return to. All that outlives a reload.
//
// Undo and Redo step along the game, which keeps its later moves. At the step where one game took the place
// of another, they change between the two.

import { linkTo } from "./link.js";

// So many games of each stack are stored for a reload.
const STORED = 100;

// For each game: its `last` place, which is an address and a step, and stacks of the places `before` a change.
const tabs = stored();

// A browser may refuse storage. The page then works without it.
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem("frogbit")) ?? {};
  } catch {
    return {};
  }
}

addEventListener("pagehide", () => {
  for (const tab of Object.values(tabs)) [tab.undo, tab.redo] = [tab.undo.slice(-STORED), tab.redo.slice(-STORED)];
  try {
    sessionStorage.setItem("frogbit", JSON.stringify(tabs));
  } catch {
    // The address still holds the game that is shown.
  }
});

const tabOf = ({ address: { game } }) => (tabs[game] ??= { last: null, undo: [], redo: [] });
const placeOf = ({ address, step }) => ({ address, step });

export const isSameGame = (one, other) => linkTo({ ...one.address, step: "" }) === linkTo({ ...other.address, step: "" });

export const lastAddress = (game) => tabs[game]?.last?.address;

export function noteShown(view) {
  tabOf(view).last = placeOf(view);
}

// The user has played on, so what was undone can no longer be redone.
export function notePlay(view) {
  tabOf(view).redo = [];
}

// Lets Undo return to the game that a view is about to take the place of, and says whether there is one.
export function noteReplacement(view) {
  const { last, undo } = tabOf(view);
  if (!last || isSameGame(last, view)) return false;
  notePlay(view);
  undo.push({ before: last, step: view.step });
  return true;
}

// A search has improved on the game that it had put in the user's place.
export function noteImprovement(view) {
  tabOf(view).undo.at(-1).step = view.step;
}

// The address that "undo" or "redo" leads to from a view, or null if there is none.
export function go(direction, view) {
  const tab = tabOf(view);
  const [opposite, end, by] = direction === "undo" ? ["redo", 0, -1] : ["undo", view.length, 1];
  const top = tab[direction].at(-1);
  if (top && [top.step, end].includes(view.step)) {
    tab[direction].pop();
    tab[opposite].push({ before: placeOf(view), step: top.before.step });
    return top.before.address;
  }
  return view.step === end ? null : { ...view.address, step: String(view.step + by) };
}
