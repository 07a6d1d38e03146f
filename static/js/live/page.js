// The scripts in this folder keep a page up to date; docs/architecture.md says how. Each adds its
// functions to `live`. This one has what they share, and the messages that they show.
"use strict";

const live = {
  root: document.getElementById("main"),
  // From each stream's name to the version that the page has.
  versions: JSON.parse(document.getElementById("main").dataset.versions),
  emit: (name, detail) => document.dispatchEvent(new CustomEvent(`live:${name}`, { detail })),
  // Exponential, with jitter, which spreads out a whole site's browsers after a restart.
  backoff: (first, failures, longest) => Math.min(first * 2 ** failures, longest) * (0.5 + Math.random() / 2),
};

{
  const TOAST_MS = 6000;
  const ANNOUNCEMENT_MS = 20000;
  const byId = (id) => document.getElementById(id);

  let toastTimer;
  function toast(message) {
    byId("toast").textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => { byId("toast").textContent = ""; }, TOAST_MS);
  }

  function refused(body) {
    try {
      toast(JSON.parse(body).message);
    } catch {
      toast(byId("toast").dataset.unanswered);
    }
    live.emit("refused");
  }

  // What holds up the page's "action" or its "updates": the name of one of the banner's texts.
  const troubles = {};
  function showTrouble(what, trouble) {
    troubles[what] = trouble;
    const banner = byId("connection");
    const text = banner.dataset[troubles.action || troubles.updates] ?? "";
    if (banner.textContent !== text) banner.textContent = text;
  }

  // Say something to screen readers.
  function announce(text) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    byId("announcer").append(line);
    setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
  }

  Object.assign(live, { announce, refused, showTrouble });
}
