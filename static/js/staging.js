// Play out the big moments as scenes. The page under a scene is up to date already, so a tap can
// skip it and nothing ever waits for it. games/rendering/scenes.py is the other half.
//
// A scene's parts that have `data-beat` come in one by one, each with the sound of that name.
"use strict";

const staging = (() => {
  // The wait before each beat, and how long a scene stays after its last.
  const BEAT_MS = { dealt: 180, passed: 400, asked: 400, showed: 400, unanswered: 700, seen: 250, unseen: 100, turned: 1100, won: 1000, wrong: 1000, nearly: 1000 };
  const STAYS_MS = { deal: 7000, question: 1500, card: 2000, envelope: 2500 };
  const OPENING_SOUNDS = { question: "suggested", envelope: "accused" };
  // The second half of a double tap must not skip the scene that the first half began.
  const DOUBLE_TAP_MS = 450;
  const GAMES_REMEMBERED = 30;

  const byId = (id) => document.getElementById(id);
  const [spotlight, backdrop] = [byId("spotlight"), byId("backdrop")];
  let queue = [];
  let afterwards = [];
  let current = null;
  let timer;
  let begunAt = 0;

  const kindOf = (scene) => scene?.dataset.scene;
  const beatsOf = (scene) => [...scene.querySelectorAll("[data-beat]")];
  const hasCardForMe = (scene) => Boolean(scene.querySelector('[data-beat="seen"]'));
  // News of somebody else's question is soon out of date.
  const givesWay = (scene) => kindOf(scene) === "question" && !hasCardForMe(scene);

  function next() {
    clearTimeout(timer);
    current?.remove();
    current = queue.shift() ?? null;
    live.root.classList.toggle("staging-question", kindOf(current) === "question");
    if (kindOf(current) !== "envelope") afterwards.splice(0).forEach((work) => work());
    if (!current) return;
    (kindOf(current) === "envelope" ? backdrop : spotlight).append(current);
    begunAt = performance.now();
    if (!current.matches(".resumed")) sound.play(OPENING_SOUNDS[kindOf(current)]);
    if (kindOf(current) === "envelope") live.announce(current.querySelector("h2").textContent);
    nextBeat();
  }

  function nextBeat() {
    const beat = beatsOf(current).find((each) => !each.matches(".in"));
    const stays = STAYS_MS[hasCardForMe(current) ? "card" : kindOf(current)];
    timer = setTimeout(() => {
      if (!beat) return next();
      beat.classList.add("in");
      sound.play(beat.dataset.beat);
      nextBeat();
    }, beat ? BEAT_MS[beat.dataset.beat] : stays);
  }

  function add(scene) {
    const all = kindOf(scene) === "envelope";
    queue = [...queue.filter((waiting) => kindOf(waiting) === "envelope" || !(all || givesWay(waiting))), scene];
    if (!current || givesWay(current) || (all && kindOf(current) !== "envelope")) next();
  }

  function copied(original, kind) {
    const scene = original.cloneNode(true);
    scene.classList.add("scene");
    scene.dataset.scene = kind;
    return scene;
  }

  // The answer to a question whose scene may be waiting, on show, or long gone.
  function answer(scene) {
    const isSame = (other) => other?.dataset.asked === scene.dataset.asked;
    if (queue.some(isSame)) return add(scene);
    // Someone who has just chosen the card has no need to watch it again.
    if (scene.matches(".by-me") && !isSame(current)) return;
    const passes = '[data-beat="passed"]';
    const shown = (isSame(current) ? current.querySelectorAll(`${passes}.in`) : scene.querySelectorAll(passes)).length;
    beatsOf(scene).slice(0, shown).forEach((beat) => beat.classList.add("in"));
    scene.classList.add("resumed");
    add(scene);
  }

  function stageUpdate() {
    const cues = byId("cues").firstElementChild;
    if (document.hidden || !cues?.matches("[data-staged]")) return;
    const types = motion.cues().map((cue) => cue.type);
    const [question, news] = ["question", "news"].map((id) => byId(id).firstElementChild);
    sound.play(types.filter((type) => type === "rolled" || type === "moved").pop());
    if (question && types.includes("suggested")) add(copied(question, "question"));
    else if (question && types.includes("showed")) answer(copied(question, "question"));
    if (news && hasCardForMe(news) && ["peeked", "glimpsed", "drew"].some((type) => types.includes(type))) add(copied(news, "card"));
    if (cues.content.firstElementChild) add(cues.content.firstElementChild.cloneNode(true));
  }

  function stageDeal() {
    const deal = document.querySelector("[data-deal]");
    const dealt = (preferences.get("dealt") ?? "").split(" ");
    if (!deal || document.hidden || dealt.includes(spotlight.dataset.game)) return;
    preferences.set("dealt", [...dealt.slice(-GAMES_REMEMBERED), spotlight.dataset.game].join(" "));
    add(deal.content.firstElementChild.cloneNode(true));
  }

  function skip({ isTrusted, type, target }) {
    if (!current || !isTrusted) return;
    if (type === "click" && backdrop.contains(target) && performance.now() - begunAt < DOUBLE_TAP_MS) return;
    if (target.closest?.(".sound") || (type === "keydown" && target.matches("textarea, #chat-text"))) return;
    queue = [];
    next();
  }

  document.addEventListener("live:before", ({ detail }) => detail.stream === "game" && motion.remember());
  document.addEventListener("live:after", ({ detail }) => {
    if (detail.stream !== "game") return;
    motion.play();
    stageUpdate();
  });
  for (const type of ["click", "keydown"]) addEventListener(type, skip, true);
  // Once the other scripts have covered any cards that are to be hidden.
  addEventListener("DOMContentLoaded", stageDeal);

  return {
    // Whatever would give an accusation's result away waits until the envelope has been opened.
    whenOpened: (work) => (kindOf(current) === "envelope" ? afterwards.push(work) : work()),
  };
})();
