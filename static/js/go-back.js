// When a game on fixed terms ends, go back to the page that set it up, once its player has looked.
"use strict";

{
  const IDLE_MS = 25000;
  let timer;

  function wait() {
    const link = document.getElementById("go-back");
    clearTimeout(timer);
    timer = link && setTimeout(() => live.leave(link.href), IDLE_MS);
  }

  document.addEventListener("live:after", () => timer || wait());
  for (const type of ["pointerdown", "keydown", "input", "wheel"]) document.addEventListener(type, wait, { passive: true });
}
