// Read each step of a children's game aloud. It says only what the server has put in a `data-aloud`
// or `data-then-aloud` attribute, which is never a secret, and only with a voice that is on this
// device: any other would send the players' names to whoever runs it.
"use strict";

{
  const box = document.getElementById("read-aloud");
  const speech = window.speechSynthesis;
  const language = document.documentElement.lang.toLowerCase();
  // Bots move faster than a voice reads, so older news is dropped.
  const MOST_WAITING = 2;
  let waiting = [];
  let saying = null;
  let hasSpoken = false;

  function localVoice() {
    const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
    const voices = speech.getVoices().filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language.split("-")[0]);
    return voices.find((voice) => tagOf(voice) === language) ?? voices.find((voice) => voice.default) ?? voices[0];
  }

  function sayNext() {
    const voice = localVoice();
    saying = null;
    if (!voice || !waiting.length) return;
    const utterance = Object.assign(new SpeechSynthesisUtterance(waiting.shift()), { voice, lang: voice.lang, rate: 0.9 });
    saying = utterance;
    for (const type of ["end", "error"]) utterance.addEventListener(type, () => saying === utterance && sayNext());
    utterance.addEventListener("start", () => { hasSpoken = true; });
    speech.speak(utterance);
  }

  function say(words) {
    if (!box.checked || !words || document.hidden) return;
    waiting = [...waiting, words].slice(-MOST_WAITING);
    if (!saying) sayNext();
  }

  function hush() {
    waiting = [];
    saying = null;
    speech.cancel();
  }

  function sayInstead(words) {
    hush();
    say(words);
  }

  const step = () => document.querySelector("#status [data-aloud]")?.dataset.aloud;

  function offer() {
    box.parentElement.hidden = !localVoice();
    if (!hasSpoken && !saying) say(step());
  }

  if (speech) {
    preferences.remember(box);
    // Some browsers list their voices late.
    speech.onvoiceschanged = offer;
    offer();
    box.addEventListener("change", () => sayInstead(step()));
    // Safari stays silent until a page has spoken in answer to a tap.
    addEventListener("click", ({ target }) => hasSpoken || target === box || sayInstead(step()), true);
    // For a child who was not listening.
    document.getElementById("status").addEventListener("click", () => sayInstead(step()));
    addEventListener("submit", hush, true);
    addEventListener("pagehide", hush);
    document.addEventListener("live:after", ({ detail }) => {
      const words = step();
      if (detail.stream === "game") staging.whenOpened(() => say(words));
    });
    document.addEventListener("change", ({ target }) => {
      if (target.form?.dataset.thenAloud) sayInstead(target.form.dataset.thenAloud);
    });
    document.addEventListener("toggle", ({ target }) => target.open && target.dataset.aloud && sayInstead(target.dataset.aloud), true);
    document.getElementById("dialog")?.addEventListener("htmx:afterSwap", () => sayInstead(document.getElementById("dialog-title").dataset.aloud));
  }
}
