// The board, as a grid of buttons of which one is in the tab order, and the pad of moves under it.

import { $, element, fill } from "./dom.js";

const [board, frame, pad] = [$("board"), $("frame"), $("pad")];
const FROG = '<svg aria-hidden="true"><use href="#frog"/></svg>';
let cols = 1;

const indexOf = (button) => [...button.parentElement.children].indexOf(button);
const chosenCell = () => board.querySelector('[tabindex="0"]');

export function draw(view) {
  cols = view.cols;
  const rows = view.squares.length / cols;
  const hadFocus = board.contains(document.activeElement);
  frame.style.cssText = `--cols: ${cols}; --rows: ${rows}`;
  fill($("cols"), cols, (col) => element("span", col));
  fill($("rows"), rows, (row) => element("span", row));
  const cells = fill(board, rows * cols, () => element("button"));
  const chosen = view.focus ?? Math.max(0, cells.indexOf(document.activeElement));
  cells.forEach((cell, index) => drawCell(cell, index, view.squares[index]));
  choose(cells[chosen], hadFocus);
  $("line").setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
  const points = view.path.map((cell) => `${cell % cols},${Math.floor(cell / cols)}`);
  $("line").firstElementChild.setAttribute("points", points.join(" "));
  fill(pad, view.pad.length, () => element("button")).forEach((button, index) => drawMove(button, view.pad[index]));
}

function drawCell(cell, index, { kind, mark, letter, is_legal: isLegal }) {
  cell.className = isLegal ? `${kind} legal` : kind;
  cell.innerHTML = kind.includes("frog") ? FROG : "";
  if (mark) cell.append(element("span", mark));
  if (letter) cell.dataset.letter = letter;
  else delete cell.dataset.letter;
  const words = [kind, /\d/.test(mark) && mark, isLegal && `legal move ${letter ?? ""}`].filter(Boolean);
  cell.ariaLabel = `${Math.floor(index / cols)},${index % cols}: ${words.join(", ")}`;
  cell.tabIndex = -1;
}

function drawMove(button, { letter, step: [down, right], cell }) {
  const arrow = element("span", Math.hypot(down, right) < 2 ? "→" : "⇒");
  arrow.style.rotate = `${Math.atan2(down, right)}rad`;
  button.replaceChildren(letter ?? "", arrow);
  button.className = "";
  button.title = `${letter ?? "Move"}: ${Math.abs(down)} ${down < 0 ? "up" : "down"}, ${Math.abs(right)} ${right < 0 ? "left" : "right"}`;
  button.ariaLabel = button.title;
  // A move that is not legal can still be pressed, to learn why.
  button.ariaDisabled = cell === null;
  button.dataset.cell = cell;
}

function choose(cell, takesFocus) {
  chosenCell()?.setAttribute("tabindex", -1);
  cell.tabIndex = 0;
  if (takesFocus) cell.focus({ preventScroll: true });
  reveal(cell);
}

// Scrolls the frame, and never the page, until a cell and those round it are in the part that is on the screen.
function reveal(cell) {
  const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const distance = (start, end, first, last) => {
    const room = Math.max(0, Math.min(3 * inner.width, (last - first - inner.width) / 2));
    return Math.min(0, start - room - first) + Math.max(0, end + room - last);
  };
  const [top, bottom] = [Math.max(outer.top, 0), Math.min(outer.bottom, innerHeight)];
  const [first, last] = bottom - top > 3 * inner.height ? [top, bottom] : [outer.top, outer.bottom];
  frame.scrollBy(distance(inner.left, inner.right, outer.left, outer.right), distance(inner.top, inner.bottom, first, last));
}

export function markHint(index) {
  const cell = board.children[index];
  cell.classList.add("hint");
  pad.querySelector(`[data-cell="${index}"]`)?.classList.add("hint");
  reveal(cell);
}

export function toggleZoom() {
  $("zoom").ariaPressed = frame.classList.toggle("zoomed");
  reveal(chosenCell());
}

// Moves the keyboard's choice by so many rows and columns, as far as the board goes.
export function moveChoice(down, right) {
  const from = indexOf(chosenCell());
  const col = (from % cols) + right;
  const next = col >= 0 && col < cols && board.children[from + down * cols + right];
  choose(next || chosenCell(), true);
}

export function listen(onCell, onMove) {
  for (const [parent, onClick] of [[board, onCell], [pad, onMove]]) {
    parent.addEventListener("click", ({ target }) => target !== parent && onClick(indexOf(target.closest("button"))));
  }
}
