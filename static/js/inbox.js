// Keep the count of unread notices current, and install the service worker.
"use strict";

{
  const RECONNECT_MS = 15000;
  const HEARTBEAT_MS = 60000;
  const bell = document.getElementById("bell");
  let asked = 0;

  async function count() {
    const mine = ++asked;
    try {
      const response = await fetch(bell.dataset.count, { headers: { "HX-Request": "true" } });
      const { unread } = await response.json();
      if (mine !== asked) return;
      for (const badge of document.querySelectorAll("[data-unread]")) badge.textContent = unread || "";
      await navigator.setAppBadge?.(unread);
    } catch {
      // The next word from the socket, or the heartbeat, tries again.
    }
  }

  function listen() {
    const url = new URL("/ws/notices/", location);
    url.protocol = url.protocol.replace("http", "ws");
    Object.assign(new WebSocket(url), {
      onopen: count,
      onmessage: count,
      onclose: () => setTimeout(listen, RECONNECT_MS * (0.5 + Math.random())),
    });
  }

  // A live page has a socket already, and passes the word on.
  if (!document.querySelector("[data-socket]")) listen();
  document.addEventListener("live:inbox", count);
  document.addEventListener("visibilitychange", () => document.hidden || count());
  setInterval(count, HEARTBEAT_MS);

  navigator.serviceWorker?.register(bell.dataset.worker).catch(() => {});
}
