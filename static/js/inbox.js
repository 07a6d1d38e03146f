// Keep the count of unread notices current, and install the service worker.
"use strict";

{
  const HEARTBEAT_MS = 60000;
  const bell = document.getElementById("bell");
  let asked = 0;
  let failures = 0;
  // A reload would cancel a link that has just been followed.
  let leaving = false;
  if (document.querySelector(".follows-notices")) addEventListener("beforeunload", () => { leaving = true; });

  async function count() {
    const mine = ++asked;
    try {
      const response = await fetch(bell.dataset.count, { headers: { "HX-Request": "true" } });
      const { unread, banner } = await response.json();
      if (mine !== asked) return;
      // A page that a notice may have outdated loads again, unless something is being typed in it.
      const typing = [...document.querySelectorAll("input, textarea")].some((box) => box.value !== box.defaultValue);
      const outdated = unread > Number(bell.lastElementChild.textContent) && document.querySelector(".follows-notices");
      if (outdated && !typing && !leaving) return location.reload();
      for (const badge of document.querySelectorAll("[data-unread]")) badge.textContent = unread || "";
      showSanction(banner);
      await navigator.setAppBadge?.(unread);
    } catch {
      // The next word from the socket, or the heartbeat, tries again.
    }
  }

  function showSanction(banner) {
    const shown = document.getElementById("sanction-banner");
    if (!banner) shown?.remove();
    else if (!shown) bell.closest("header").insertAdjacentHTML("afterend", banner);
  }

  function listen() {
    const url = new URL("/ws/notices/", location);
    url.protocol = url.protocol.replace("http", "ws");
    Object.assign(new WebSocket(url), {
      onopen: () => { failures = 0; count(); },
      onmessage: count,
      onclose: () => setTimeout(listen, Math.min(1000 * 2 ** failures++, HEARTBEAT_MS) * (0.5 + Math.random())),
    });
  }

  // A live page has a socket already, and passes the word on.
  if (!document.querySelector("[data-socket]")) listen();
  document.addEventListener("live:inbox", count);
  document.addEventListener("visibilitychange", () => document.hidden || count());
  // A game's own heartbeat looks at the count too.
  if (!document.querySelector('[data-socket^="/ws/games/"]')) setInterval(count, HEARTBEAT_MS);

  navigator.serviceWorker?.register(bell.dataset.worker).catch(() => {});
}
