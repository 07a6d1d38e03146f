// The notebook's grid: its pens and keys. A mark appears at once, and the page's own script saves it.
// The form tells that script with the events grid:write, grid:undo and grid:why.
"use strict";

const grid = (() => {
  const NEXT_MARK = { "": "lacks", lacks: "has", has: "maybe" };

  const marks = document.getElementById("marks");
  const simple = document.getElementById("simple-notebook");
  const rows = [...marks.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("button")]);
  let shown = rows;

  const emit = (name, detail) => marks.dispatchEvent(new CustomEvent(`grid:${name}`, { detail }));
  const meaning = (pen) => marks.querySelector(`[name=pen][value="${pen}"]`).getAttribute("aria-label");
  const markOf = (cell) => cell.querySelector(".ink")?.className.split("mark-")[1] ?? "";

  function paint({ cell, pen }) {
    if (!cell || markOf(cell) === (pen === "erase" ? "" : pen)) return;
    cell.querySelector(".ink")?.remove();
    if (pen === "erase") return;
    const textContent = marks.querySelector(`[name=pen][value="${pen}"] + span`).textContent;
    cell.append(Object.assign(document.createElement("i"), { className: `ink mark-${pen}`, textContent }));
  }

  function paintUnsent() {
    for (const { url, fields } of outbox.waiting()) {
      if (url === marks.action) paint({ cell: marks.querySelector(`[name=cell][value="${fields.cell}"]`), pen: fields.pen });
    }
  }

  function write(cell, pen) {
    if (pen === "why") return emit("why", { cell });
    const change = { cell, pen, before: markOf(cell) || "erase" };
    paint(change);
    emit("write", change);
  }

  marks.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    const pen = marks.elements.pen.value;
    if (button.name === "undo") emit("undo", { button });
    else write(button, pen === "cycle" ? NEXT_MARK[markOf(button)] ?? "erase" : pen);
  });

  // The grid is one stop for the Tab key. Arrows move within it, and keys write marks.
  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const KEYS = { x: "lacks", v: "has", w: "why", "?": "maybe", Delete: "erase", Backspace: "erase", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5" };
  const rove = (to) => rows.flat().forEach((cell) => { cell.tabIndex = cell === to ? 0 : -1; });

  marks.addEventListener("focusin", ({ target }) => target.name === "cell" && rove(target));
  marks.addEventListener("keydown", (event) => {
    const { target, key } = event;
    // Enter on a pen would otherwise press the form's first button, which is Undo.
    if (target.matches("input") && key === "Enter") event.preventDefault();
    if (target.name !== "cell" || event.ctrlKey || event.metaKey || event.altKey) return;
    const row = shown.findIndex((cells) => cells.includes(target));
    const pen = KEYS[key] ?? KEYS[key.toLowerCase()];
    if (ARROWS[key]) shown[row + ARROWS[key][0]]?.[shown[row].indexOf(target) + ARROWS[key][1]]?.focus();
    else if (pen) write(target, pen);
    else return;
    event.preventDefault();
  });

  // The simple form has only the envelope's column, and the first pen.
  function chooseForm() {
    shown = simple.checked ? rows.map((cells) => cells.slice(-1)) : rows;
    if (simple.checked) marks.elements.pen.value = "cycle";
    rove(shown[0][0]);
  }

  preferences.remember(simple);
  simple.addEventListener("change", chooseForm);
  chooseForm();

  return { form: marks, meaning, paint, paintUnsent };
})();
