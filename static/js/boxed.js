// The notebook for the boxed game. Entries go through the outbox, and the page is then fetched afresh.
"use strict";

addEventListener("DOMContentLoaded", () => {
  const DOUBLE_TAP_MS = 500;
  const TOAST_MS = 8000;
  const RETRY_MS = 3000;
  const DRAFT = "boxed-draft";

  const byId = (id) => document.getElementById(id);
  const { form, arrange } = entryForm;
  const fields = form.elements;
  const address = form.action;
  const dialog = byId("dialog");
  const unsent = () => outbox.waiting().filter(({ url }) => url.startsWith(address));
  const pairsOf = (sent) => [...new FormData(sent)].filter(([name]) => name !== "csrfmiddlewaretoken");

  preferences.remember(byId("hide-cards"));

  let toastTimer = null;
  function toast(text) {
    byId("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => { byId("toast").textContent = ""; }, TOAST_MS);
  }

  function messageIn(body) {
    try { return JSON.parse(body).message; } catch { return byId("toast").dataset.failed; }
  }

  // The draft: what has been tapped and not yet saved

  function draft() {
    const kept = JSON.parse(preferences.get(DRAFT) || "null");
    return kept?.address === address ? kept.pairs : null;
  }

  function fill(pairs) {
    const sent = new URLSearchParams(pairs);
    for (const input of form.querySelectorAll("[type=radio], [type=checkbox]")) input.checked = sent.getAll(input.name).includes(input.value);
    for (const select of form.querySelectorAll("select")) select.value = sent.get(select.name) ?? "";
    arrange();
  }

  function clear(asker) {
    const passes = [...form.querySelectorAll(".replies [value='']")].map(({ name }) => [name, ""]);
    fill([["type", "suggestion"], ["relation", "has"], ["player", asker], ...passes]);
    form.querySelector("[name=id]").value = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  }

  const keepDraft = (pairs) => preferences.set(DRAFT, pairs ? JSON.stringify({ address, pairs }) : "");
  form.addEventListener("change", () => keepDraft(pairsOf(form)));

  // As the site will say, once it has the entries that are waiting.
  function nextAsker() {
    const seats = [...fields.player.options].map(({ value }) => value);
    const out = byId("state").dataset.out.split(" ");
    let { asker } = byId("state").dataset;
    for (const sent of unsent().filter(({ url }) => url === address).map((post) => new URLSearchParams(post.fields))) {
      if (sent.get("type") === "fact") continue;
      if (sent.get("type") === "accusation") out.push(sent.get("player"));
      const at = seats.indexOf(sent.get("player")) + 1;
      asker = [...seats.slice(at), ...seats.slice(0, at)].find((seat) => !out.includes(seat)) ?? asker;
    }
    Object.assign(byId("state").dataset, { asker, out: out.join(" ") });
    return asker;
  }

  // Saving

  function listUnsent() {
    const list = byId("unsent");
    list.replaceChildren(...unsent().filter(({ label }) => label).map(({ label }) =>
      Object.assign(document.createElement("li"), { className: "line", textContent: `${list.dataset.label} ${label}` })));
  }

  function summary() {
    const parts = [...form.querySelectorAll("select, input:checked:enabled")].filter((part) => part.offsetParent && part.value);
    return parts.map((part) => (part.selectedOptions?.[0] ?? part.parentElement).textContent.trim()).join(" · ");
  }

  // The form is emptied and moves as an entry is saved, so a second tap would land on something else.
  let savedAt = -Infinity;
  byId("main").addEventListener("click", (event) => {
    if (event.timeStamp - savedAt < DOUBLE_TAP_MS && event.detail && event.target.closest("#turn, #entries")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("submit", (event) => {
    const { target, submitter } = event;
    if (event.defaultPrevented || !target.matches("#entry, [data-queued]")) return;
    event.preventDefault();
    const pairs = [...pairsOf(target), ...submitter?.name ? [[submitter.name, submitter.value]] : []];
    outbox.send(target.action, pairs, target === form ? summary() : submitter.textContent);
    savedAt = performance.now();
    listUnsent();
    if (target !== form) return;
    keepDraft(null);
    clear(nextAsker());
    byId("standing").focus({ preventScroll: true });
    byId("turn").scrollIntoView();
  });

  document.addEventListener("outbox:stuck", () => { byId("connection").textContent = byId("connection").dataset.lost; });
  document.addEventListener("outbox:answered", ({ detail: { post, accepted, body } }) => {
    byId("connection").textContent = "";
    if (!post.url.startsWith(address)) return;
    if (!accepted) toast(messageIn(body));
    if (!accepted && post.url === address && !draft()) {
      fill(post.fields);
      keepDraft(post.fields);
    }
    refresh();
  });

  // Showing what the site has

  let latest = 0;
  let retry = null;

  async function refresh() {
    const mine = ++latest;
    clearTimeout(retry);
    if (unsent().length) return listUnsent();
    try {
      const response = await fetch(address);
      const text = await response.text();
      if (mine !== latest || unsent().length) return;
      if (response.status === 404) return location.reload();
      if (!response.ok) throw new Error("later");
      show(new DOMParser().parseFromString(text, "text/html"));
    } catch {
      retry = setTimeout(refresh, RETRY_MS);
    }
  }

  // Each page masks the CSRF token afresh, which is no change to show.
  const essence = (element) => element.innerHTML.replace(/<input[^>]*csrfmiddlewaretoken[^>]*>| open=""/g, "");

  function show(page) {
    if (page.getElementById("state")?.dataset.shape !== byId("state").dataset.shape) return location.reload();
    const notice = () => byId("standing").querySelector(".notice")?.textContent;
    const before = notice();
    for (const old of document.querySelectorAll("[data-region], #marks [id^=note-], #marks [id^=verdict-]")) {
      const fresh = page.getElementById(old.id);
      if (essence(fresh) === essence(old)) continue;
      for (const { id } of old.querySelectorAll("details[open]")) page.getElementById(id)?.setAttribute("open", "");
      if (old.contains(document.activeElement)) old.focus({ preventScroll: true });
      old.replaceChildren(...fresh.childNodes);
    }
    grid.form.dispatchEvent(new Event("grid:redrawn"));
    listUnsent();
    if (!draft()) fields.player.value = byId("state").dataset.asker;
    arrange();
    // The browser would keep the form where it is, and push the news out of sight above it.
    if (notice() && notice() !== before) byId("turn").scrollIntoView();
    retryIfBusy();
  }

  function retryIfBusy() {
    const seconds = byId("state").dataset.retry;
    if (seconds) retry = setTimeout(refresh, seconds * 1000);
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());

  // "Why?" opens over the grid, and not as a page.
  const whyAddress = grid.form.dataset.why;
  grid.form.dataset.why = "";
  let whyAgain = null;
  async function explain(cell) {
    clearTimeout(whyAgain);
    try {
      const response = await fetch(`${whyAddress}?${new URLSearchParams({ cell: cell.value })}`, { headers: { "HX-Request": "true" } });
      const body = await response.text();
      if (!response.ok) return toast(messageIn(body));
      byId("dialog-body").innerHTML = body;
      if (!dialog.open) dialog.showModal();
      byId("dialog-title").focus();
      if (response.status === 202) whyAgain = setTimeout(() => dialog.open && explain(cell), response.headers.get("Refresh") * 1000);
    } catch {
      toast(byId("connection").dataset.unreached);
    }
  }
  grid.form.addEventListener("grid:why", ({ detail: { cell } }) => whyAddress && explain(cell));
  dialog.addEventListener("click", (event) => {
    if (!event.target.closest("[data-close]")) return;
    event.preventDefault();
    dialog.close();
  });

  listUnsent();
  if (draft()) fill(draft());
  else if (byId("entry-problem").hidden) clear(nextAsker());
  retryIfBusy();
});
