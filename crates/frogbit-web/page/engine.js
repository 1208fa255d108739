// The engine: quick questions on this thread, and searches in a worker.

import init, { ask as askNow } from "./frogbit_web.js";

// A worker that has not answered its first message after this long is given up.
const PATIENCE = 20_000;

const response = await fetch(new URL("frogbit_web_bg.wasm", import.meta.url));
if (!response.ok) throw new Error(`the host answered ${response.status}`);
// Compiling from bytes asks nothing of the host's content types.
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

let worker = null;
let startTimer = null;
// Who is told of the search that is running, if one is.
let listener = null;

export function ask(address, action) {
  try {
    return JSON.parse(askNow(JSON.stringify({ address, action })));
  } catch ({ message }) {
    return { error: `the engine failed (${message}), so reload the page` };
  }
}

// A search never yields to its worker's messages, so only ending the worker stops it.
export function cancel() {
  if (listener) endWorker();
}

function endWorker() {
  clearTimeout(startTimer);
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = listener = null;
}

function fail(cause) {
  const onNews = listener;
  endWorker();
  onNews?.({ error: `the search failed: ${cause}` });
}

function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  startTimer = setTimeout(() => fail("its worker did not start"), PATIENCE);
  worker.onerror = ({ message }) => fail(message ?? "its worker did not load");
  worker.onmessage = ({ data }) => {
    clearTimeout(startTimer);
    const [news, onNews] = [JSON.parse(data), listener];
    if (news.is_last || news.error) listener = null;
    onNews(news);
  };
  worker.postMessage(module);
}

// Calls onNews with each report of progress and each better game, and last with the result or an error.
export function search(address, action, onNews) {
  cancel();
  listener = onNews;
  try {
    if (!worker) startWorker();
    worker.postMessage(JSON.stringify({ address, action }));
  } catch ({ message }) {
    fail(message);
  }
}
