// The page's address, which holds the game, and the browser's history of it.

// Safari throws at the 101st change of the history in 10 s. Dragging the slider makes that many, so after a
// burst the address follows only now and then.
const WINDOW = 10_000;
const BURST = 40;
const PAUSE = 400;

// The times of the recent changes, and those that are still to be made.
let written = [];
let waiting = [];
let timer = null;

export function linkTo(address) {
  const fields = new URLSearchParams(Object.entries(address).filter(([, value]) => value));
  return `#${String(fields).replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

// Some sites add a query of their own to the end of a link.
export function addressOf(link) {
  return Object.fromEntries(new URLSearchParams(link.slice(1).split("?")[0]));
}

// With isNewEntry, the browser's Back button returns to the address before.
export function save(address, isNewEntry) {
  const link = linkTo(address);
  if (isNewEntry || waiting.length === 0) waiting.push({ link, isNewEntry });
  else waiting.at(-1).link = link;
  written = written.filter((time) => time > performance.now() - WINDOW);
  if (isNewEntry || written.length < BURST) write();
  else timer ??= setTimeout(write, PAUSE);
}

function write() {
  clearTimeout(timer);
  timer = null;
  try {
    for (; waiting.length > 0; waiting.shift()) {
      written.push(performance.now());
      history[waiting[0].isNewEntry ? "pushState" : "replaceState"](null, "", waiting[0].link);
    }
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
    timer = setTimeout(write, PAUSE);
  }
}

// Calls onOpen when the user types an address, or goes back or forward.
export function listen(onOpen) {
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    [timer, waiting] = [null, []];
    onOpen();
  });
}
