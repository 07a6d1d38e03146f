// Show the hand sizes that follow from the cards that are tapped.
"use strict";

{
  const form = document.getElementById("my-cards");
  const ticked = (name) => form.querySelectorAll(`[name=${name}]:checked`).length;

  function propose() {
    const sizes = [...form.querySelectorAll("[name^=size_]")];
    const mine = ticked("hand") ? form.elements[`size_${form.elements.me.value}`] : null;
    const blank = sizes.filter((size) => size !== mine && size.value === "");
    const typed = sizes.filter((size) => size !== mine).reduce((sum, size) => sum + Number(size.value), 0);
    const left = Math.max(0, form.dataset.dealt - ticked("hand") - ticked("face_up") - ticked("rooms") - typed);
    if (mine) mine.placeholder = ticked("hand");
    const each = Math.floor(left / blank.length);
    for (const size of blank) size.placeholder = left % blank.length ? `${each}–${each + 1}` : each;
  }

  form.addEventListener("input", propose);
  propose();
}
