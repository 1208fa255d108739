// The engine's words, which may quote the user, are only ever set as text.

export const $ = (id) => document.getElementById(id);

export function say(id, text) {
  $(id).textContent = text ?? "";
}

// Says something under the board, and brings that into view if the user is looking at the board.
export function tell(id, text) {
  say(id, text);
  const { top, bottom } = $("frame").getBoundingClientRect();
  if (text && bottom > 0 && top < innerHeight) $(id).scrollIntoView({ block: "nearest" });
}

export function element(tag, text = "") {
  return Object.assign(document.createElement(tag), { textContent: text });
}

// Gives a parent so many children, and keeps those that it has if their number is right.
export function fill(parent, count, make) {
  if (parent.children.length !== count) {
    parent.replaceChildren(...Array.from({ length: count }, (_, index) => make(index)));
  }
  return [...parent.children];
}
