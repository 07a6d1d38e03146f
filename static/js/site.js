// What every page does. It loads before the first paint, so that the theme never flashes.
"use strict";

// Browsers that block storage throw on any use of it; a preference is not worth an error.
const preferences = {
  get(name) {
    try { return localStorage.getItem(name); } catch { return null; }
  },
  set(name, value) {
    try { localStorage.setItem(name, value); } catch { /* It lasts for this page only. */ }
  },
  // Keep a checkbox as it was left on this device.
  remember(box) {
    box.checked = this.get(box.id) === "true";
    box.addEventListener("change", () => this.set(box.id, box.checked));
  },
};

{
  const root = document.documentElement;
  root.classList.add("scripted");
  if (preferences.get("theme")) root.dataset.theme = preferences.get("theme");

  const switchTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    preferences.set("theme", root.dataset.theme);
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
  });
}
