// A game's notebook: marks and text wait in the outbox until the site has them.
"use strict";

// The grid brings its own script, which has run by then.
addEventListener("DOMContentLoaded", () => {
  const TYPING_MS = 500;

  const byId = (id) => document.getElementById(id);
  const { form: marks, paintUnsent } = grid;
  const text = byId("notes-text");
  const known = byId("notes-was");
  const state = byId("notes-state");

  // Saving

  let typing = null;

  const isOurs = ({ url }) => url === marks.action || url === text.form.action;
  const unsent = () => outbox.waiting().filter(isOurs);
  const waitingText = () => unsent().filter(({ fields }) => "text" in fields).pop();

  // With its own name, a post that did arrive is not done again by the next try, or by another tab.
  function save(form, fields) {
    if (!unsent().length) state.textContent = state.dataset.saving;
    outbox.send(form.action, { ...fields, submission: submissions.newName() });
  }

  document.addEventListener("outbox:stuck", () => {
    if (unsent().length) state.textContent = state.dataset.waiting;
  });

  document.addEventListener("outbox:answered", ({ detail: { post, accepted, body } }) => {
    if (!isOurs(post)) return;
    if (accepted) live.apply(body);
    else live.refused(body);
    if (accepted && "text" in post.fields) known.value = post.fields.text;
    if (accepted) followSavedText();
    if (!("undo" in post.fields)) byId("text-undone").hidden = true;
    else if (typing === null && text.value !== post.fields.undo && byId("text-undone").hidden) offerTextBack(post.fields.undo);
    const textRefused = typing === null && text.value !== known.value;
    if (unsent().length) state.textContent = state.dataset.saving;
    else state.textContent = textRefused ? state.dataset.refused : accepted ? state.dataset.saved : "";
  });

  // Marks

  function write({ cell, pen, before }) {
    save(marks, { cell: cell.value, pen, before });
    live.announce(grid.meaning(pen));
  }

  function undo(button) {
    saveText();
    // A mark that is still on its way can be seen to go at once. Anything else the site must answer.
    const changes = [];
    for (const { fields } of unsent()) {
      if ("undo" in fields) changes.pop();
      else if (!fields.cell || fields.pen !== fields.before) changes.push(fields);
    }
    const { cell = "", before = "" } = changes.pop() ?? {};
    if (!cell && (!navigator.onLine || !live.isOpen() && byId("connection").textContent)) live.refused(JSON.stringify({ message: button.dataset.later }));
    save(marks, { undo: text.value, cell, pen: before });
    paintUnsent();
  }

  function explain(cell) {
    if (!document.querySelector(".likeliest")) return;
    htmx.ajax("POST", marks.action, { target: "#dialog-body", swap: "innerHTML", values: { cell: cell.value, pen: "why" } });
  }

  marks.addEventListener("grid:write", ({ detail }) => write(detail));
  marks.addEventListener("grid:undo", ({ detail }) => undo(detail.button));
  marks.addEventListener("grid:why", ({ detail }) => explain(detail.cell));

  // Free text

  function saveText() {
    if (typing === null) return;
    clearTimeout(typing);
    typing = null;
    sendText();
  }

  // Saying what this text started from lets the site keep lines that another device added.
  function sendText() {
    const last = unsent().pop();
    // While the site is away, only the latest text need wait.
    const replaces = last && "text" in last.fields && outbox.withdraw(last.name);
    save(text.form, { text: text.value, was: replaces ? last.fields.was : waitingText()?.fields.text ?? known.value });
  }

  text.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(saveText, TYPING_MS);
  });
  text.addEventListener("blur", saveText);
  document.addEventListener("visibilitychange", saveText);
  addEventListener("beforeunload", (event) => {
    saveText();
    if (state.textContent === state.dataset.refused) event.preventDefault();
  });

  function followSavedText() {
    const saved = byId("saved-text").firstElementChild.value;
    byId("notes-full").hidden = saved.length <= text.maxLength;
    // Another tab may have sent what was waiting.
    if (saved === text.value) known.value = saved;
    if (text.value !== known.value || waitingText() || saved === text.value) return;
    const { selectionStart, selectionEnd } = text;
    text.value = known.value = saved;
    text.setSelectionRange(selectionStart, selectionEnd);
  }

  // The jottings may be out of sight when Undo changes them, so it says so, and can be taken back.
  function offerTextBack(old) {
    byId("text-undone").hidden = false;
    byId("text-undone").lastElementChild.onclick = () => {
      text.value = old;
      sendText();
    };
  }

  document.addEventListener("live:after", ({ detail: { stream, replaced } }) => {
    if (stream === "notes") paintUnsent();
    // "Why?" is offered only with the solver.
    if (marks.elements.pen.value === "why" && !document.querySelector(".likeliest")) marks.elements.pen.value = "cycle";
    if (replaced.includes(byId("saved-text"))) followSavedText();
    copyVerdicts();
  });

  // A pushed form knows nothing of the notebook, so its marks are copied in here.
  function copyVerdicts() {
    for (const slot of document.querySelectorAll("[data-verdict]")) {
      slot.innerHTML = byId(`verdict-${slot.dataset.verdict}`).innerHTML;
    }
  }

  // Accuse stands out once the marks on show leave one card of each kind. Nothing is worked out
  // here that the player could not read off the grid. `Sheet.leaves_one_answer` does the same for
  // a page without scripts.
  function judgeCase() {
    const markIn = (cell) => cell.querySelector(".filled:is(.has, .lacks)") ?? cell.querySelector(".ink");
    const says = (mark) => (cell) => markIn(cell)?.matches(`.${mark}, .mark-${mark}`);
    const isSettled = (kind) => {
      const open = [...kind.rows].filter((row) => !row.querySelector(".cleared")).map((row) => [...row.querySelectorAll("td")]);
      return open.length === 1 || open.some((cells) => cells.slice(-1).every(says("has")) || cells.slice(0, -1).every(says("lacks")));
    };
    live.root.classList.toggle("may-accuse", [...marks.querySelectorAll("tbody")].every(isSettled));
  }

  document.addEventListener("live:after", judgeCase);
  judgeCase();

  // What was still waiting when the page last closed.
  paintUnsent();
  text.value = waitingText()?.fields.text ?? text.value;

  // The socket opens before the page's last script has loaded, so an update may have come already.
  followSavedText();
  copyVerdicts();

  // A text box would print only the lines in view. Run together and shrunk, any text fits the page.
  addEventListener("beforeprint", () => {
    const printed = text.value.trim().split(/\s*\n\s*/).join(" ¶ ");
    // Bytes stand in for width: scripts that take more of them are mostly wider.
    const points = Math.min(11, 400 / Math.sqrt(new Blob([printed]).size));
    Object.assign(byId("printed-text"), { textContent: printed, style: `font-size: ${points}pt` });
  });
  byId("print").addEventListener("click", () => print());
});
