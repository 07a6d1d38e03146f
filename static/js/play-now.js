// In Play now, a house that suits one level of bot chooses it, until another house is chosen.
"use strict";

{
  const form = document.getElementById("play-now")?.form;
  let usual = null;

  form?.addEventListener("change", ({ target }) => {
    const { level } = form.elements;
    if (target.name === "level") usual = null;
    if (target.name !== "edition") return;
    const suited = target.parentElement.dataset.level;
    const before = level.value;
    level.value = suited ?? usual ?? before;
    usual = suited ? before : null;
  });
}
