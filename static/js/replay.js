// Step through a replay with the arrow keys, and animate each step.
"use strict";

{
  const STEPS = { ArrowLeft: "previous", ArrowRight: "next" };
  let logWasOpen = false;

  document.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    document.getElementById(`step-${STEPS[event.key]}`).click();
  });

  document.addEventListener("htmx:beforeSwap", () => {
    motion.remember();
    logWasOpen = document.getElementById("replay-log").open;
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "moment") return;
    document.getElementById("replay-log").open = logWasOpen;
    motion.play();
  });
}
