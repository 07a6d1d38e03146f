// Play the big screen's scenes, one after another. games/rendering/television.py is the other half.
//
// A scene's parts that have `data-beat` come in one by one, each with the sound of that name.
"use strict";

{
  // The wait before a scene's first beat, before each of the others, and after its last.
  const OPENS_MS = { opening: 300, suggestion: 1800, accusation: 2500 };
  const BEAT_MS = { passed: 750, asked: 750, showed: 750, told: 100, unanswered: 900, turned: 1100, won: 1200, wrong: 1200, nearly: 1200 };
  const STAYS_MS = { opening: 6000, suggestion: 2200, accusation: 3500 };
  // A question stays up while its answer is being chosen, though not for ever.
  const CHOOSING_MS = 30000;
  // Once the game has moved on, a scene hurries so as to end this much later.
  const LAG_MS = 2000;
  // The least share of its time that a scene can be played in.
  const FASTEST = { opening: 0.5, suggestion: 0.1, accusation: 0.5 };
  // Bots can ask faster than anyone could watch. The list has the questions that are left out.
  const SHORTEST_MS = 900;
  const QUESTIONS_KEPT = 6;
  const SOUNDS = { suggestion: "suggested", accusation: "accused", showed: "unseen" };

  const byId = (id) => document.getElementById(id);
  const stage = byId("stage");
  const beatsOf = (scene) => [...scene.querySelectorAll("[data-beat]")];
  const deadlines = new WeakMap();
  const timeLeft = (scene) => (deadlines.get(scene) ?? Infinity) - performance.now();
  let queue = [];
  let current = null;
  let timer;

  function next() {
    queue = queue.filter((scene) => scene.matches(".accusation") || timeLeft(scene) >= SHORTEST_MS);
    current = queue.shift() ?? null;
    stage.replaceChildren(...(current ? [current] : []));
    if (current && !current.matches(".resumed")) sound.play(SOUNDS[current.dataset.scene]);
    schedule();
  }

  function waitBefore(beat) {
    const kind = current.dataset.scene;
    if (!beat) return current.matches(".asked") && !deadlines.has(current) ? CHOOSING_MS : STAYS_MS[kind];
    if (current.matches(".resumed") && !beat.matches(".passed")) return BEAT_MS.told;
    return beat === beatsOf(current)[0] ? OPENS_MS[kind] : BEAT_MS[beat.dataset.beat];
  }

  function schedule() {
    clearTimeout(timer);
    if (!current) return;
    const toCome = beatsOf(current).filter((each) => !each.matches(".in"));
    const [beat] = toCome;
    const needed = [...toCome, null].reduce((sum, each) => sum + waitBefore(each), 0);
    const share = Math.max(FASTEST[current.dataset.scene], Math.min(1, timeLeft(current) / needed));
    timer = setTimeout(() => {
      if (!beat) return next();
      beat.classList.add("in");
      sound.play(SOUNDS[beat.dataset.beat] ?? beat.dataset.beat);
      schedule();
    }, waitBefore(beat) * share);
  }

  function hurry() {
    const unhurried = [current, ...queue].filter((scene) => scene && !deadlines.has(scene));
    for (const scene of unhurried) deadlines.set(scene, performance.now() + LAG_MS);
    if (unhurried.includes(current)) schedule();
  }

  // The answer to a question whose scene may be waiting, on show, or gone.
  function resume(scene) {
    const open = [current, ...queue].pop();
    if (open?.matches(".asked") && open !== current) {
      scene.classList.remove("resumed");
      queue.splice(-1, 1, scene);
      return;
    }
    const isOnShow = open?.matches(".asked");
    const passes = isOnShow ? open.querySelectorAll(".passed.in") : scene.querySelectorAll(".passed");
    beatsOf(scene).slice(0, passes.length).forEach((beat) => beat.classList.add("in"));
    queue.push(scene);
    if (isOnShow) next();
  }

  function takeScenes() {
    const scenes = [...byId("scenes").children];
    byId("scenes").replaceChildren();
    if (document.hidden || !scenes.length) return;
    for (const scene of scenes) {
      hurry();
      if (scene.matches(".resumed")) resume(scene);
      else queue.push(scene);
    }
    if (!current) next();
  }

  document.addEventListener("live:before", ({ detail }) => detail.stream === "game" && motion.remember());
  document.addEventListener("live:after", ({ detail }) => {
    if (detail.stream !== "game") return;
    motion.play();
    const onTheBoard = motion.cues().map((cue) => cue.type).filter((type) => type === "rolled" || type === "moved").pop();
    if (!current) sound.play(onTheBoard);
    else if (onTheBoard) hurry();
    // The question that was waiting for an answer has been overtaken, as when the game is stopped.
    const isOvertaken = current?.matches(".asked") && !queue.length && !byId("asking").firstChild && !byId("scenes").firstChild;
    if (isOvertaken) next();
    takeScenes();
    [...byId("asked").children].slice(0, -QUESTIONS_KEPT).forEach((old) => old.remove());
  });
  // Somebody who watches on a phone may rather see the board.
  stage.addEventListener("click", next);
  takeScenes();
}
