// Save the grid's marks, on a page that is not a game's.
"use strict";

// The grid brings its own script, which has run by then.
addEventListener("DOMContentLoaded", () => {
  const { form, paint, paintUnsent } = grid;
  const history = [];

  form.addEventListener("grid:write", ({ detail: { cell, pen, before } }) => {
    if (pen !== before) history.push({ cell, pen: before });
    outbox.send(form.action, { cell: cell.value, pen });
  });

  form.addEventListener("grid:undo", () => {
    const last = history.pop();
    if (!last) return;
    paint(last);
    outbox.send(form.action, { cell: last.cell.value, pen: last.pen });
  });

  form.addEventListener("grid:why", ({ detail: { cell } }) => {
    if (form.dataset.why) location.assign(`${form.dataset.why}?${new URLSearchParams({ cell: cell.value })}`);
  });

  // A page that redraws the cells says so.
  form.addEventListener("grid:redrawn", paintUnsent);
  paintUnsent();
});
