// The daily case: clues that write themselves in, a hint's cells, and forms that wait for the marks.
"use strict";

// The grid brings its own script, which has run by then.
addEventListener("DOMContentLoaded", () => {
  const DOUBLE_TAP_MS = 350;
  const byId = (id) => document.getElementById(id);
  const { form } = grid;
  const cellAt = (place) => form.querySelector(`[name=cell][value="${place}"]`);

  // One clue is in hand, with its three rows picked out. A phone shows only that one.

  const clues = [...document.querySelectorAll(".clues li")];
  const dots = document.querySelectorAll(".progress i");
  const cluesUrl = clues[0].querySelector("form").action;
  const isIn = (...states) => (clue) => states.includes(clue.dataset.state);
  let current;

  function take(clue) {
    current = clue;
    preferences.set("clue", `${form.action} ${clue.id}`);
    clues.forEach((each, index) => {
      for (const element of [each, dots[index]]) element.classList.toggle("current", each === clue);
      dots[index].dataset.state = each.dataset.state;
    });
    for (const row of form.querySelectorAll(".named")) row.classList.remove("named");
    for (const card of clue.dataset.cards.split(" ")) byId(`row-${card}`).closest("tr").classList.add("named");
  }

  // The others, starting from the one beside the current clue.
  function around(by) {
    const at = clues.indexOf(current);
    const others = [...clues.slice(at + 1), ...clues.slice(0, at)];
    return by > 0 ? others : others.reverse();
  }

  function turnTo(clue) {
    take(clue);
    byId("clue-in-view").textContent = clue.querySelector("p").textContent;
  }

  for (const button of document.querySelectorAll("[data-turn]")) {
    button.addEventListener("click", () => turnTo(around(Number(button.dataset.turn))[0]));
  }

  let lastUse = { at: -Infinity };
  for (const clue of clues) {
    clue.addEventListener("click", ({ target }) => target.closest("button") || take(clue));
    clue.addEventListener("submit", (event) => {
      event.preventDefault();
      // The button changes under the finger, so a double tap would put a fresh clue aside.
      const { value: state, dataset: { when } } = event.submitter;
      if (when !== "new" && event.timeStamp - lastUse.at < DOUBLE_TAP_MS && lastUse.when === "new") return;
      lastUse = { at: event.timeStamp, when };
      clue.dataset.state = state;
      outbox.send(cluesUrl, { clue: event.target.elements.clue.value, state });
      take(clue);
      const onward = { new: isIn("new"), written: isIn("new", "written") }[when];
      const showsOne = !clues.every((each) => each.offsetParent);
      if (showsOne && onward) turnTo(around(1).find(onward) ?? clue);
      current.querySelector(`[data-when="${current.dataset.state}"]`).focus({ preventScroll: true });
      if (!clues.some(isIn("new"))) byId("unwritten")?.remove();
    });
  }

  for (const { url, fields } of outbox.waiting()) {
    if (url === cluesUrl) byId(`clue-${fields.clue}`).dataset.state = fields.state;
  }
  const [keptFor, kept] = (preferences.get("clue") ?? "").split(" ");
  take((keptFor === form.action && byId(kept)) || clues.find(isIn("new")) || clues[0]);

  // A hint that has just come brings its clue to hand, and so does its link.
  const hinted = location.hash === "#hint" && document.querySelector(".given-hint b a[href^='#clue-']");
  if (hinted) take(byId(hinted.hash.slice(1)));
  byId("hint").addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#clue-']");
    if (!link) return;
    event.preventDefault();
    turnTo(byId(link.hash.slice(1)));
    current.scrollIntoView({ block: "nearest" });
  });

  // Only what is filled in is copied from the site's grid, since a mark may be on its way.
  function fillIn(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const filled = (cell) => [...cell.querySelectorAll(".filled")];
    const text = (cell) => filled(cell).map((mark) => mark.textContent).join();
    for (const cell of form.querySelectorAll("[name=cell]")) {
      const wanted = fresh.getElementById(cell.id);
      if (text(cell) === text(wanted)) continue;
      for (const mark of filled(cell)) mark.remove();
      for (const mark of filled(wanted)) mark.classList.add("fresh");
      cell.prepend(...filled(wanted));
    }
    for (const verdict of form.querySelectorAll(".said")) verdict.replaceChildren(...fresh.getElementById(verdict.id).childNodes);
  }

  // A hint is about the marks as they were, so the next may be asked for once they change.

  const hint = document.querySelector(".given-hint");
  for (const place of hint?.dataset.places.split(" ") ?? []) cellAt(place)?.classList.add("hinted");
  form.addEventListener("grid:write", () => { byId("ask-hint").hidden = false; });

  // A tick in the envelope's column is offered as the accusation

  function offerTicked() {
    for (const kind of document.querySelectorAll("#accuse fieldset:not([data-chosen])")) {
      const choices = [...kind.querySelectorAll("input")];
      const ticked = choices.filter(({ value }) => cellAt(`${value}:envelope`).querySelector(".mark-has"));
      for (const choice of choices) choice.checked = ticked.length === 1 && choice === ticked[0];
    }
  }

  byId("accuse").addEventListener("change", ({ target }) => { target.closest("fieldset").dataset.chosen = ""; });
  for (const name of ["grid:write", "grid:undo"]) form.addEventListener(name, offerTicked);
  offerTicked();
  byId("accusing").firstElementChild.addEventListener("click", () => {
    requestAnimationFrame(() => byId("accusing").scrollIntoView({ block: "nearest" }));
  });

  // A hint must be judged by every mark, and a visitor's first mark brings their session

  const status = byId("connection");
  const isOurs = ({ url }) => url === form.action || url === cluesUrl;
  const isSaving = () => outbox.waiting().some(isOurs);
  let held = null;

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-after-marks]") || !isSaving()) return;
    event.preventDefault();
    held = event.submitter;
  });
  document.addEventListener("outbox:stuck", () => { status.textContent = status.dataset.stuck; });
  document.addEventListener("outbox:answered", ({ detail: { post, accepted, body } }) => {
    status.textContent = accepted || !isOurs(post) ? "" : status.dataset.refused;
    if (accepted && post.url === cluesUrl) fillIn(body);
    if (isSaving()) return;
    held?.click();
    held = null;
  });
});
