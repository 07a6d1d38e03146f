// The form for an entry of the boxed game: it asks only what is needed, and gives the advice that fits.
"use strict";

const entryForm = (() => {
  const form = document.getElementById("entry");
  const fields = form.elements;
  const { me } = form.dataset;
  const isNew = "new" in form.dataset;
  const problem = document.getElementById("entry-problem");
  const tip = document.getElementById("tip");
  const seen = document.getElementById("seen");
  const askTip = document.getElementById("ask-tip");

  const checked = (name) => form.querySelector(`[name=${name}]:checked`);
  const named = () => ["card0", "card1", "card2"].map((name) => checked(name)?.value);
  const isSuggestion = () => fields.type.value === "suggestion";
  const wouldSee = (shower) => Boolean(shower) && shower !== "nobody" && [shower, fields.player.value].includes(me);

  for (const slot of form.querySelectorAll("[data-named]")) slot.dataset.blank = slot.textContent;

  function advise() {
    const asker = fields.player.value;
    const cards = named();
    const question = asker === me && document.querySelector(`#questions [data-room="${cards[2]}"]`);
    const held = [...document.querySelectorAll(`#showing [data-asker="${asker}"] li`)];
    const toShow = cards.every(Boolean) && held.find((item) => cards.includes(item.dataset.card));
    const words = question || (toShow && toShow.lastElementChild);
    if (askTip) askTip.hidden = !(asker === me && isSuggestion() && document.getElementById("questions"));
    tip.hidden = !words;
    tip.replaceChildren(Object.assign(document.createElement("span"), { textContent: words ? words.textContent : "" }));
    if (!question || question.dataset.cards === cards.join(" ")) return;
    const use = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: form.dataset.use });
    use.addEventListener("click", () => {
      question.dataset.cards.split(" ").forEach((card, kind) => { fields[`card${kind}`].value = card; });
      form.dispatchEvent(new Event("change"));
    });
    tip.append(use);
  }

  function arrange() {
    for (const part of form.querySelectorAll("[data-seat]")) {
      part.hidden = part.dataset.seat === fields.player.value;
      for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
      for (const option of part.querySelectorAll("[data-seen]")) option.hidden = !wouldSee(part.dataset.seat) && !option.control.checked;
    }
    for (const slot of form.querySelectorAll("[data-named]")) {
      slot.textContent = checked(slot.dataset.named)?.parentElement.textContent ?? slot.dataset.blank;
    }
    if (seen && isNew) seen.hidden = !wouldSee(form.querySelector("[name=shower]:checked:enabled")?.value);
    advise();
  }

  function missing() {
    if (fields.type.value === "skip") return "";
    if (fields.type.value === "fact") return fields.holder.value && checked("cards") ? "" : problem.dataset.fact;
    if (!named().every(Boolean)) return problem.dataset.cards;
    return isSuggestion() && seen && !form.querySelector("[name=shower]:checked:enabled") ? problem.dataset.shower : "";
  }

  form.addEventListener("change", ({ target }) => {
    // The card that one player showed says nothing of what another did.
    if (target.name === "shower" && !isNew) form.querySelector("[name=seen][value='']").checked = true;
    arrange();
    if (target.name === "card2" && !tip.hidden) tip.scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("submit", (event) => {
    problem.textContent = missing();
    problem.hidden = !problem.textContent;
    if (problem.hidden) return;
    event.preventDefault();
    problem.focus();
  });

  // A tap on who showed ends a new entry, unless there is a card to name. An arrow key is no tap.
  let tapped = false;
  form.addEventListener("pointerdown", () => { tapped = true; });
  form.addEventListener("keydown", () => { tapped = false; });
  form.addEventListener("click", ({ target }) => {
    if (target.name !== "shower" || !tapped || !isNew || missing()) return;
    arrange();
    if (seen.hidden) document.getElementById("save-entry").click();
    else seen.scrollIntoView({ block: "nearest" });
  });

  arrange();
  return { form, arrange };
})();
