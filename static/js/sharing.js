// A device that is passed round. The site decides whose cards it is sent; games/views/curtain.py says
// how. This covers a page that it has had already, as soon as that page's player is done with it.
"use strict";

{
  const COOKIE = "cluedo_holder";
  const HELD_SECONDS = 600;
  const RENEW_MS = 60000;
  const { game, lift, seat } = document.currentScript.dataset;
  const root = document.documentElement;

  const isHeld = () => document.cookie.split("; ").includes(`${COOKIE}=${lift}`);
  const cover = (covered) => root.classList.toggle("handed-on", covered);

  function hold(seconds) {
    const secure = location.protocol === "https:" ? "; secure" : "";
    document.cookie = `${COOKIE}=${lift}; path=${game}; max-age=${seconds}; samesite=lax${secure}`;
  }

  // Another tab may have lowered the curtain, or the Back button may have brought this page back.
  function check() {
    cover(document.hidden || !isHeld());
    if (document.hidden) return;
    if (isHeld()) hold(HELD_SECONDS);
    else live.leave(location.href);
  }

  if (lift) {
    document.addEventListener("visibilitychange", check);
    addEventListener("pageshow", check);
    addEventListener("pagehide", () => cover(true));
    setInterval(check, RENEW_MS);
    // Without waiting for the site, so that it works with no connection.
    document.addEventListener("submit", ({ target }) => {
      if (target.id !== "lowering") return;
      hold(0);
      cover(true);
    });
    document.addEventListener("live:answered", () => live.isLeaving() && cover(true));
  }

  // A page reports how far its player has read as it closes, when the device may be another's.
  for (const { dataset } of document.querySelectorAll("[data-seen-url]")) dataset.seenUrl += `?holder=${seat}`;
}
