// The engine's words, which may quote the user, are only ever set as text.

export const $ = (id) => document.getElementById(id);

export function say(id, text) {
  $(id).textContent = text ?? "";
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
