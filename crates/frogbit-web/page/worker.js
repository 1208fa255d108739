// Runs searches off the page's thread. The first message is the compiled engine.

import { ask, initSync } from "./frogbit_web.js";

addEventListener("message", ({ data }) => {
  if (typeof data === "string") {
    postMessage(ask(data));
  } else {
    initSync({ module: data });
    // Empty news shows that the worker has started.
    postMessage("{}");
  }
});
