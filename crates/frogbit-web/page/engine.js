// The engine: quick questions on this thread, and searches in a worker.

import init, { ask as askNow } from "./frogbit_web.js";

// Compiling from bytes asks nothing of the host's content types.
const response = await fetch(new URL("frogbit_web_bg.wasm", import.meta.url));
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

let worker = null;
let isBusy = false;

export function ask(address, action) {
  return JSON.parse(askNow(JSON.stringify({ address, action })));
}

// A search never yields to its worker's messages, so only ending the worker stops it.
export function cancel() {
  if (isBusy) {
    worker.terminate();
    worker.onmessage = null;
    worker = null;
    isBusy = false;
  }
}

// Calls onReply with each progress report and better game, and last with the result.
export function search(address, action, onReply) {
  cancel();
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(module);
  }
  isBusy = true;
  worker.onmessage = ({ data }) => {
    const reply = JSON.parse(data);
    isBusy = Boolean(reply.progress || reply.better);
    onReply(reply);
  };
  worker.onerror = ({ message }) => {
    cancel();
    onReply({ error: `the search failed: ${message ?? "its worker did not load"}` });
  };
  worker.postMessage(JSON.stringify({ address, action }));
}
