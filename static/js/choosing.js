// Help with a turn's forms: say the whole suggestion on its button, send a forced answer, and keep an
// accusation's choices.
"use strict";

{
  // Long enough to see what was asked.
  const FORCED_ANSWER_MS = 500;
  const actions = document.getElementById("actions");
  let answering;

  function wordSuggestion() {
    const button = document.getElementById("do-suggest");
    if (!button) return;
    button.dataset.plain ??= button.textContent;
    const words = Object.fromEntries([...button.form.querySelectorAll(":checked")].map((box) => [box.name, box.dataset.words]));
    const sentence = button.dataset.sentence.replace(/{(suspect|weapon)}/g, (_, kind) => words[kind] ?? "…");
    button.textContent = words.suspect || words.weapon ? sentence : button.dataset.plain;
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
  actions.addEventListener("reset", () => setTimeout(wordSuggestion));
  document.addEventListener("live:after", () => {
    wordSuggestion();
    answerIfForced();
    renewAccusation();
  });
  document.addEventListener("visibilitychange", answerIfForced);
  wordSuggestion();
  answerIfForced();
}
