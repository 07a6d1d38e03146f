// Keep the organiser's ticks while people come and go, since each arrival redraws the list.
"use strict";

{
  let ticked = [];

  document.addEventListener("live:before", () => {
    ticked = [...document.querySelectorAll("#away :checked")].map((box) => box.id);
  });

  document.addEventListener("live:after", () => {
    for (const box of document.querySelectorAll("#away input")) box.checked = ticked.includes(box.id);
  });
}
