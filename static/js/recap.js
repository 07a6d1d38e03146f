// "Since you last looked": tell the site how far the player has seen, and ask it what they missed.
"use strict";

{
  const REPORT_MS = 20000;
  const STALE_AFTER_MOVES = 10;
  const recap = document.getElementById("recap");
  let looked = live.versions.game;
  let shownAt = looked;
  const isUnread = () => shownAt === Infinity || recap.querySelector("details[open]") !== null;
  // It stays behind while a recap is unread, so that a reload shows that again.
  let seen = isUnread() ? 0 : looked;
  let reported = seen;

  function advanceSeen() {
    if (!isUnread()) seen = looked;
    return seen;
  }

  function report() {
    if (reported === advanceSeen()) return;
    reported = seen;
    live.post(recap.dataset.seenUrl, { version: seen }).catch(() => { reported = null; });
  }

  async function show() {
    const since = advanceSeen();
    shownAt = Infinity;
    try {
      const response = await live.request(`${recap.dataset.url}?since=${since}`);
      const html = await response.text();
      if (response.ok && html) recap.innerHTML = html;
    } catch {
      // The log has it all anyway.
    }
    looked = shownAt = live.versions.game;
  }

  document.addEventListener("live:after", () => {
    if (document.hidden) return;
    if (motion.cues().some((cue) => cue.type === "ended")) recap.replaceChildren();
    if (live.versions.game - looked > STALE_AFTER_MOVES) shownAt = live.versions.game;
    looked = live.versions.game;
    if (looked - shownAt > STALE_AFTER_MOVES) recap.replaceChildren();
  });
  document.addEventListener("live:answered", ({ detail: { sent, ok } }) => {
    if (ok && sent.type) recap.replaceChildren();
  });
  recap.addEventListener("toggle", ({ target }) => {
    if (target.open) return;
    report();
    // Closing it takes away the element that had the focus.
    document.getElementById("actions").focus({ preventScroll: true });
  }, true);

  document.addEventListener("visibilitychange", () => (document.hidden ? report() : show()));
  addEventListener("pagehide", report);
  document.addEventListener("live:beating", ({ detail }) => { detail.seen = advanceSeen(); });
  setInterval(() => live.isOpen() || report(), REPORT_MS);
}
