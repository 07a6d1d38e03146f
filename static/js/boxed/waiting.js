// The boxed game's entries that this page has sent, and does not show as saved yet.
//
// One that waits may have arrived already, with only its answer lost. So it is never taken out of
// the outbox: removing or changing it is one more post, which follows it.
"use strict";

const waitingEntries = (() => {
  const DELIVERED = `delivered:${document.documentElement.dataset.user}`;
  const TURNS = ["suggestion", "accusation", "skip"];

  const byId = (id) => document.getElementById(id);
  const { form } = entryForm;
  const address = form.action;
  const addressOf = (id) => `${address}entries/${id}/`;
  const isMine = ({ url }) => url.startsWith(address);
  const unsent = () => outbox.waiting().filter(isMine);

  // The connection can drop between a post's answer and the page that shows it.
  let delivered = JSON.parse(preferences.get(DELIVERED) || "[]").filter(isMine);
  function keepDelivered(posts) {
    delivered = posts;
    preferences.set(DELIVERED, JSON.stringify(posts));
  }
  document.addEventListener("outbox:answered", ({ detail: { post, accepted } }) => {
    if (accepted && isMine(post)) keepDelivered([...delivered, post]);
  });

  // Every entry in order, as it will be once the site has all that is waiting.
  function entries() {
    const all = new Map();
    for (const line of [...byId("entries").querySelectorAll("[data-entry]")].reverse()) {
      const label = (line.querySelector("del") ?? line.querySelector("p")).textContent;
      all.set(line.dataset.entry, { ...line.dataset, label, removed: line.matches(".removed"), saved: true });
    }
    for (const { url, fields, label } of [...delivered, ...unsent()]) {
      const sent = new URLSearchParams(fields);
      const id = sent.get("id") ?? [...all.keys()].find((each) => url === addressOf(each));
      const old = all.get(id);
      if (sent.has("removed") && old) {
        all.set(id, { ...old, removed: sent.get("removed") === "yes", waits: true });
      } else if (sent.has("id") && !(old && url === address)) {
        all.set(id, { ...old, type: sent.get("type"), player: sent.get("player"), fields: `${sent}`, label, removed: false, waits: true });
      }
    }
    return all;
  }

  // As games/boxed/table.py has it.
  function nextAsker() {
    const seats = [...form.elements.player.options].map(({ value }) => value);
    const turns = [...entries().values()].filter(({ type, player, removed }) => TURNS.includes(type) && player && !removed);
    const out = turns.filter(({ type }) => type === "accusation").map(({ player }) => player);
    const at = seats.indexOf(turns.pop()?.player) + 1;
    const inTurn = [...seats.slice(at), ...seats.slice(0, at)];
    return inTurn.find((seat) => !out.includes(seat)) ?? inTurn[0];
  }

  function lineFor([id, { label, fields, removed }]) {
    const line = byId("unsent-line").content.firstElementChild.cloneNode(true);
    line.dataset.fields = fields;
    line.classList.toggle("removed", removed);
    line.querySelector("p").textContent = `${byId("unsent").dataset.label} ${label}`;
    line.querySelector("form").action = addressOf(id);
    for (const button of line.querySelectorAll("button")) button.hidden = (button.value === "no") !== removed;
    return line;
  }

  function list() {
    const waiting = new Map([...entries()].filter(([, { waits }]) => waits));
    if (byId("unsent").contains(document.activeElement)) byId("standing").focus({ preventScroll: true });
    byId("unsent").replaceChildren(...[...waiting].map(lineFor));
    for (const line of document.querySelectorAll("[data-entry]")) line.hidden = waiting.has(line.dataset.entry);
    // Its Remove would be taken for the latest entry's.
    if (byId("last-entry")) byId("last-entry").hidden = waiting.size > 0;
    if (byId("hands")) byId("hands").hidden = [...delivered, ...unsent()].some(({ url }) => url === byId("hands").action);
    byId("main").classList.toggle("outdated", [...waiting.values()].some(({ saved }) => saved));
  }

  return { unsent, addressOf, nextAsker, list, caughtUp: () => keepDelivered([]) };
})();
