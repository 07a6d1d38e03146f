// While a television shows the board, a phone shows the notebook, and the board only for its move.
"use strict";

{
  // Nothing changes under a finger that is at work.
  const QUIET_MS = 1500;
  const byId = (id) => document.getElementById(id);
  const [board, notebook] = [byId("tab-board"), byId("tab-notebook")];
  // A wider screen has room for both.
  const onePane = matchMedia("(max-width: 559.98px), (max-aspect-ratio: 1199/1000)");
  // It turns to a pane once for each change, so whoever then chooses another keeps it.
  let turnedTo = board;
  let touchedAt = -QUIET_MS;
  let timer;

  function wanted() {
    const isNeeded = document.querySelector(".status.mine, #come-back, #recap > *");
    return document.querySelector("[data-television]") && onePane.matches && !isNeeded ? notebook : board;
  }

  function follow() {
    clearTimeout(timer);
    const pane = wanted();
    if (pane === turnedTo) return;
    // A card that was shown at the end of a turn is still on the board.
    const isReading = pane === notebook && document.querySelector("#spotlight [data-beat='seen'], #spotlight [data-scene='deal']");
    const isBusy = performance.now() - touchedAt < QUIET_MS || document.activeElement.matches("textarea, #chat-text");
    if (isReading || isBusy) {
      timer = setTimeout(follow, QUIET_MS / 3);
      return;
    }
    if (turnedTo.checked) pane.click();
    turnedTo = pane;
  }

  addEventListener("pointerdown", () => { touchedAt = performance.now(); }, true);
  document.addEventListener("live:after", follow);
  addEventListener("DOMContentLoaded", follow);
}
