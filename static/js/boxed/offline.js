// Keep the boxed game's notebook open with no connection.
//
// The page puts a copy of itself where the service worker looks when the site cannot be reached.
// Plain HTTP allows no service worker, so nothing here leads off the page until the site answers.
"use strict";

const offline = (() => {
  const PROBE_MS = 8000;
  const LEAVING_MS = 30000;

  const banner = document.getElementById("connection");
  const address = entryForm.form.action;
  let lost = false;
  let kept = false;

  navigator.serviceWorker?.register(banner.dataset.worker).catch(() => {});
  const survivesReload = () => kept && Boolean(navigator.serviceWorker?.controller);

  function say(isLost) {
    lost = isLost;
    const { lost: carryOn, stay } = banner.dataset;
    const words = lost ? [carryOn, ...survivesReload() ? [] : [stay]].join(" ") : "";
    if (banner.textContent !== words) banner.textContent = words;
  }

  // The copy

  // One thing after another, so that an older copy never replaces a newer.
  let storing = Promise.resolve();
  const withCache = (work) => (storing = storing.then(async () => work(await caches.open(site.keptPages))).catch(() => {}));

  const keep = (response, page) => withCache(async (cache) => {
    const named = [...page.querySelectorAll("script[src], link[rel=stylesheet], img[src]")].map((file) => file.getAttribute("src") ?? file.getAttribute("href"));
    const loaded = performance.getEntriesByType("resource").filter(({ initiatorType }) => ["script", "css"].includes(initiatorType));
    const files = new Set([...named, ...loaded.map(({ name }) => name)].map((file) => new URL(file, address).href));
    const had = (await cache.keys()).map(({ url }) => url);
    const latest = new URL(banner.dataset.latest, address).href;
    await cache.addAll([...files].filter((file) => !had.includes(file)));
    await cache.put(address, response);
    await cache.put(latest, Response.redirect(address));
    for (const url of had) if (!files.has(url) && ![address, latest].includes(url)) await cache.delete(url);
    kept = true;
  });

  const forget = () => withCache(() => caches.delete(site.keptPages));

  withCache(async (cache) => {
    kept = Boolean(await cache.match(address, { ignoreVary: true }));
    say(lost);
  });

  // Staying on the page

  async function reachable() {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), PROBE_MS);
    try {
      return (await fetch(banner.dataset.worker, { method: "HEAD", cache: "no-store", signal: giveUp.signal })).status < 500;
    } catch {
      return false;
    }
  }

  let unreached = null;
  let probing = false;
  let cleared = null;
  // Nothing tells a page that it is staying after all, as it does for a download.
  let leftAt = -Infinity;
  const isLeaving = () => performance.now() - leftAt < LEAVING_MS;

  async function leave(event, control, go) {
    event.preventDefault();
    if (probing) return;
    probing = true;
    say(!(await reachable()));
    if (!lost && control.id === "delete") await forget();
    probing = false;
    if (lost) return unreached(control);
    leftAt = performance.now();
    go();
  }

  // On the window, so that whatever handles a press itself has done so first.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    leave(event, link, () => location.assign(link.href));
  });
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || cleared === form) return;
    leave(event, form, () => {
      cleared = form;
      if (submitter) submitter.click();
      else form.submit();
      cleared = null;
    });
  });
  // The choice of language sends its form with no submit event.
  addEventListener("change", (event) => {
    const { target } = event;
    if (!target.matches("[data-submits-itself] select")) return;
    event.stopPropagation();
    leave(event, target, () => target.form.submit());
  }, true);
  addEventListener("offline", () => say(true));
  addEventListener("beforeunload", (event) => {
    if (lost && !survivesReload()) event.preventDefault();
  });

  return { say, keep, forget, isLeaving, whenUnreached: (handler) => { unreached = handler; } };
})();
