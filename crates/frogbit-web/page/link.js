// The page's address, which holds the game, and the browser's history of it.

// Safari throws at the 101st change of the history in 10 s, and its older versions in 30 s. So after a
// burst, changes wait their turn.
const WINDOW = 30_000;
const BURST = 30;
const PAUSE = 600;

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
  if (timer === null) {
    if (written.length < BURST) writeNext();
    else timer = setTimeout(writeNext, PAUSE);
  }
}

function writeNext() {
  const [{ link, isNewEntry }] = waiting;
  written.push(performance.now());
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
    waiting.shift();
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
  }
  timer = waiting.length > 0 ? setTimeout(writeNext, PAUSE) : null;
}

// Calls onOpen when the user types an address, or goes back or forward.
export function listen(onOpen) {
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    [timer, waiting] = [null, []];
    onOpen();
  });
}
