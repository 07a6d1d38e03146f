// Help with a turn's forms: ask for the weapon in the suspect's name, send a forced answer, and keep an
// accusation's choices.
"use strict";

{
  // Long enough to see what was asked.
  const FORCED_ANSWER_MS = 500;
  const actions = document.getElementById("actions");
  let answering;

  function wordSuggestion() {
    const legend = document.getElementById("with-what");
    const suspect = legend?.closest("form").querySelector(":checked");
    if (suspect) legend.textContent = legend.dataset.sentence.replace("{suspect}", () => suspect.dataset.words);
  }

  // Only against bots alone. Among people, a quick answer would say that only one card fitted.
  function answerIfForced() {
    clearTimeout(answering);
    const button = actions.querySelector(".forced button");
    if (!button || document.hidden || document.querySelector("[data-paused]")) return;
    answering = setTimeout(() => button.isConnected && button.click(), FORCED_ANSWER_MS);
  }

  // Until the accusation is made or cancelled, its dialog opens with the cards that were chosen.
  const dialog = document.getElementById("dialog");
  let accusing = [];

  function keepAccusation() {
    const chosen = [...dialog.querySelectorAll("[id^=accuse-]:checked")].map((box) => box.id);
    if (chosen.length) accusing = chosen;
    else for (const box of dialog.querySelectorAll("[id^=accuse-]")) box.checked = accusing.includes(box.id);
  }

  // Someone who resigns moves the game on, but the accusation that is being confirmed still stands.
  function renewAccusation() {
    const form = document.getElementById("do-accuse")?.form;
    if (form && document.getElementById("open-accuse")) form.elements.version.value = Math.max(form.elements.version.value, live.versions.game);
  }

  dialog.addEventListener("change", keepAccusation);
  dialog.addEventListener("htmx:afterSwap", () => {
    keepAccusation();
    renewAccusation();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) accusing = [];
  });
  document.addEventListener("live:answered", ({ detail: { sent, ok } }) => {
    if (ok && sent.type === "accuse") accusing = [];
  });

  actions.addEventListener("change", wordSuggestion);
  // Its button goes out of sight, and would take the focus with it.
  actions.addEventListener("reset", () => actions.focus({ preventScroll: true }));
  // Enter on a suspect goes on to the next question, but not to a weapon, which a second Enter would send.
  actions.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.name !== "suspect") return;
    event.preventDefault();
    event.target.click();
    event.target.form.querySelector(".weapons").focus();
  });
  document.addEventListener("live:after", () => {
    wordSuggestion();
    answerIfForced();
    renewAccusation();
  });
  document.addEventListener("visibilitychange", answerIfForced);
  wordSuggestion();
  answerIfForced();
}
