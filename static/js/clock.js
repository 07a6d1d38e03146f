// Count a live game's clock down. The site decides when time is up; this only shows it.
"use strict";

{
  const LOW_SECONDS = 15;
  const HOUR = 3600;
  const clock = document.getElementById("clock");
  // This device's own clock may be wrong by minutes.
  const served = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
  const ahead = performance.timeOrigin + served - Date.parse(document.currentScript.dataset.now);

  function tick() {
    const face = clock.querySelector("[data-counts-down]");
    if (!face) return;
    const left = Math.max(Math.ceil((Date.parse(face.dateTime) - Date.now() + ahead) / 1000), 0);
    if (left >= HOUR && face.dataset.countsDown !== "hours") return;
    const minutes = Math.floor(left / 60);
    const parts = left >= HOUR ? [Math.floor(left / HOUR), minutes % 60, left % 60] : [minutes, left % 60];
    const text = parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
    // A new node would have the page's styles worked out again, which drains a phone.
    if (face.firstChild.data !== text) face.firstChild.data = text;
    face.classList.toggle("low", left <= LOW_SECONDS);
  }

  document.addEventListener("live:after", tick);
  setInterval(tick, 250);
  tick();
}
