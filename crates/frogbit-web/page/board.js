// The board as a grid of buttons, of which one at a time is in the tab order.

const board = document.getElementById("board");
const line = document.getElementById("line");
let cols = 1;

const indexOf = (button) => [...board.children].indexOf(button);

export function draw(view) {
  const { squares, path } = view;
  cols = view.cols;
  const rows = squares.length / cols;
  if (board.children.length !== squares.length) {
    board.replaceChildren(...squares.map(() => document.createElement("button")));
  }
  const focused = indexOf(document.activeElement);
  const first = focused >= 0 ? focused : (path.at(-1) ?? 0);
  squares.forEach(({ kind, mark, is_legal: isLegal }, index) => {
    const button = board.children[index];
    const place = `${Math.floor(index / cols)},${index % cols}`;
    button.className = isLegal ? `${kind} legal` : kind;
    button.textContent = mark;
    button.ariaLabel = `${place}: ${kind}${isLegal ? ", a legal move" : ""}`;
    button.tabIndex = index === first ? 0 : -1;
  });
  board.parentElement.style.cssText = `--cols: ${cols}; --rows: ${rows}`;
  line.setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
  const points = path.map((cell) => `${cell % cols},${Math.floor(cell / cols)}`);
  line.firstElementChild.setAttribute("points", points.join(" "));
}

// Marks a cell as the hint, and returns its row and column.
export function markHint(index) {
  board.children[index].classList.add("hint");
  return `${Math.floor(index / cols)},${index % cols}`;
}

// onKey says whether it used the key.
export function listen(onTap, onKey) {
  board.addEventListener("click", ({ target }) => {
    if (target !== board) onTap(indexOf(target));
  });
  board.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols }[event.key];
    const next = step && board.children[indexOf(event.target) + step];
    if (next) {
      event.target.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    }
    if (step || onKey(event.key)) event.preventDefault();
  });
}
