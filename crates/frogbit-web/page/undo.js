// Undo and Redo. They step along the game, which keeps its later moves. At the step where one game took
// the place of another, they change between the two. Each tab has its own.

const tabs = new Map();

function stacksOf({ address: { game } }) {
  if (!tabs.has(game)) tabs.set(game, { undo: [], redo: [] });
  return tabs.get(game);
}

// The user has played on, so what was undone can no longer be redone.
export function notePlay(view) {
  stacksOf(view).redo = [];
}

export function noteReplacement(before, after) {
  notePlay(after);
  stacksOf(after).undo.push({ before, step: after.step });
}

// A search has improved on the game that it had put in the user's place.
export function noteImprovement(view) {
  stacksOf(view).undo.at(-1).step = view.step;
}

// The address that "undo" or "redo" leads to from a view, or null if there is none.
export function go(direction, view) {
  const stacks = stacksOf(view);
  const [opposite, end, by] = direction === "undo" ? ["redo", 0, -1] : ["undo", view.length, 1];
  const top = stacks[direction].at(-1);
  if (top && [top.step, end].includes(view.step)) {
    stacks[direction].pop();
    stacks[opposite].push({ before: view, step: top.before.step });
    return top.before.address;
  }
  return view.step === end ? null : { ...view.address, step: String(view.step + by) };
}
