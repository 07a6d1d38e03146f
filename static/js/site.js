// What every page does. It loads before the first paint, so that the theme never flashes.
"use strict";

// Browsers that block storage throw on any use of it; a preference is not worth an error.
const preferences = {
  get(name) {
    try { return localStorage.getItem(name); } catch { return null; }
  },
  // False if it lasts for this page only.
  set(name, value) {
    try { localStorage.setItem(name, value); } catch { return false; }
    return true;
  },
  forget(matches) {
    try { Object.keys(localStorage).filter(matches).forEach((name) => localStorage.removeItem(name)); } catch { /* Nothing was kept. */ }
  },
  // Keep a checkbox as it was left on this device.
  remember(box) {
    box.checked = (this.get(box.id) ?? `${box.checked}`) === "true";
    box.addEventListener("change", () => this.set(box.id, box.checked));
  },
};

const site = {
  // The cache in which a page that works offline keeps this user's copy of itself.
  keptPages: `pages-${document.documentElement.dataset.user}`,
  // The cookie is current even after signing in again in another tab; a page's field is not.
  csrfToken: () => document.cookie.match(/(?:^|; )cluedo_csrf=([^;]*)/)?.[1] ?? "",
  post(url, fields) {
    const headers = { "HX-Request": "true", "X-CSRFToken": site.csrfToken() };
    return fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true });
  },
};

{
  const root = document.documentElement;
  root.classList.add("scripted");
  // Someone who is signed in has their theme on their account.
  const signedIn = "device" in root.dataset;
  if (!signedIn && preferences.get("theme")) root.dataset.theme = preferences.get("theme");

  // Hide must cover the cards from the first paint, long before its switch has been parsed.
  root.classList.toggle("covering", preferences.get("hide-cards") === "true");
  addEventListener("DOMContentLoaded", () => {
    const hide = document.getElementById("hide-cards");
    if (hide) preferences.remember(hide);
    root.classList.remove("covering");
  });

  // What was kept for someone who has signed out must not wait here for the next person.
  // A page with a notebook is no guide to who is signed in: it may be an old copy, kept for offline.
  addEventListener("DOMContentLoaded", () => {
    const { user } = root.dataset;
    if (user === undefined || document.getElementById("marks")) return;
    preferences.forget((name) => /^(outbox|draft|delivered):/.test(name) && !name.endsWith(`:${user}`));
  });

  // Copies of pages go at once. An old copy that runs this is in the only such cache there is.
  if ("user" in root.dataset) {
    const isOthers = (name) => name.startsWith("pages-") && name !== site.keptPages;
    window.caches?.keys().then((names) => names.filter(isOthers).forEach((name) => caches.delete(name))).catch(() => {});
  }

  const tellSite = (fields) => site.post(root.dataset.device, fields).catch(() => {});
  if (signedIn && !root.dataset.zone) tellSite({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

  const switchTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    preferences.set("theme", root.dataset.theme);
    if (signedIn) tellSite({ theme: root.dataset.theme });
  };

  // Copy the named input, or this page's address.
  const copy = async (button) => {
    const text = document.getElementById(button.dataset.copy)?.value ?? location.href;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Pages on plain HTTP, as on a home network, have no clipboard API.
      const spare = Object.assign(document.createElement("textarea"), { value: text });
      button.after(spare);
      spare.select();
      document.execCommand("copy");
      spare.remove();
      button.focus();
    }
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.done;
    setTimeout(() => { button.textContent = button.dataset.label; }, 2000);
  };

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-theme-switch]")) switchTheme();
    if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
    if (!target.closest(".my-menu")) document.querySelector(".my-menu")?.removeAttribute("open");
  });

  document.addEventListener("keydown", ({ key }) => {
    const menu = document.querySelector(".my-menu[open]");
    if (key !== "Escape" || !menu) return;
    menu.open = false;
    menu.firstElementChild.focus();
  });

  // A filter applies as soon as it is chosen, and keeps the focus across the load.
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-submits-itself] select")) return;
    preferences.set("refocus", target.id);
    target.form.submit();
  });
  addEventListener("DOMContentLoaded", () => {
    document.getElementById(preferences.get("refocus"))?.focus({ preventScroll: true });
    preferences.set("refocus", "");

    const banner = document.getElementById("announcement");
    const words = banner?.firstElementChild.textContent;
    if (banner && preferences.get("announcement") === words) banner.remove();
    banner?.querySelector("button").addEventListener("click", () => {
      preferences.set("announcement", words);
      banner.remove();
    });
  });
}
