// What rivals say: the switch that silences them, and a remark's going once it has been read.
"use strict";

preferences.remember(document.getElementById("rivals-talk"));

// Or it would play again each time that its tab is opened.
document.addEventListener("animationend", ({ target, animationName }) => {
  if (animationName === "remark-stays") target.classList.add("read");
});
