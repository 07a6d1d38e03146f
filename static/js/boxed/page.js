// The notebook for the boxed game. Entries go through the outbox, and the page is then fetched afresh.
"use strict";

addEventListener("DOMContentLoaded", () => {
  const DOUBLE_TAP_MS = 500;
  const TOAST_MS = 8000;
  const RETRY_MS = 3000;
  const DRAFT = `draft:${document.documentElement.dataset.user}`;

  const byId = (id) => document.getElementById(id);
  const { form, arrange } = entryForm;
  const fields = form.elements;
  const address = form.action;
  const dialog = byId("dialog");
  const { unsent } = waitingEntries;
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
    return kept?.address === address ? kept : null;
  }

  function fill(pairs) {
    const sent = new URLSearchParams(pairs);
    for (const input of form.querySelectorAll("[type=radio], [type=checkbox]")) input.checked = sent.getAll(input.name).includes(input.value);
    for (const select of form.querySelectorAll("select")) select.value = sent.get(select.name) ?? "";
    arrange();
  }

  // The fields of the entry that the form is changing, as they were.
  let changing = null;

  function begin(pairs, changed = null) {
    changing = changed;
    byId("changing").hidden = !changed;
    fill(pairs);
    const newId = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    form.querySelector("[name=id]").value = new URLSearchParams(changed ?? "").get("id") ?? newId;
  }

  function clear() {
    const passes = [...form.querySelectorAll(".replies [value=passed]")].map(({ name }) => [name, "passed"]);
    begin([["type", "suggestion"], ["relation", "has"], ["player", waitingEntries.nextAsker()], ...passes]);
    keepDraft(null);
  }

  const keepDraft = (pairs) => preferences.set(DRAFT, pairs ? JSON.stringify({ address, pairs, changing }) : "");
  form.addEventListener("change", () => keepDraft(pairsOf(form)));

  // An entry has a page of its own for changing it. With no connection, this form does the job.
  function changeHere(line) {
    if (!line?.dataset.fields) return false;
    const pairs = [...new URLSearchParams(line.dataset.fields)];
    begin(pairs, pairs);
    keepDraft(pairs);
    byId("turn").scrollIntoView();
    byId("changing").lastElementChild.focus();
    return true;
  }

  byId("unsent").addEventListener("click", ({ target }) => target.matches("[data-change]") && changeHere(target.closest("li")));
  byId("changing").lastElementChild.addEventListener("click", clear);
  offline.whenUnreached((control) => {
    if (!(control.matches("[data-change]") && changeHere(control.closest("li")))) toast(byId("connection").dataset.unreached);
  });

  // Saving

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
    savedAt = performance.now();
    if (target !== form) {
      outbox.send(target.action, pairs);
      waitingEntries.list();
      if (!draft()) clear();
      return;
    }
    const [was, now] = [changing ?? "", pairs].map((each) => new URLSearchParams(each));
    // The card that was seen is a button here, and Save alone must not forget it.
    if (was.get("seen") && !now.has("seen") && was.get("shower") === now.get("shower")) pairs.push(["seen", was.get("seen")]);
    const shown = submitter?.name === "seen" ? ` · ${submitter.textContent.trim()}` : "";
    outbox.send(changing ? waitingEntries.addressOf(was.get("id")) : address, pairs, summary() + shown);
    waitingEntries.list();
    clear();
    byId("standing").focus({ preventScroll: true });
    byId("turn").scrollIntoView();
  });

  document.addEventListener("outbox:stuck", () => offline.say(true));
  document.addEventListener("outbox:answered", ({ detail: { post, accepted, body } }) => {
    offline.say(false);
    if (!post.url.startsWith(address)) return;
    if (!accepted) toast(messageIn(body));
    if (!accepted && post.url === address && !draft()) {
      begin(post.fields);
      keepDraft(post.fields);
    }
    refresh();
  });

  // Showing what the site has

  let latest = 0;
  let retry = null;

  // A reload would cancel a link or a form that is on its way. Signing out or deleting causes a 404.
  function reload() {
    if (offline.isLeaving()) retry = setTimeout(refresh, RETRY_MS);
    else location.reload();
  }

  async function refresh() {
    const mine = ++latest;
    clearTimeout(retry);
    if (unsent().length) return waitingEntries.list();
    try {
      const response = await fetch(address);
      const text = await response.clone().text();
      if (mine !== latest || unsent().length) return;
      offline.say(response.status >= 500);
      if (response.status === 404) return offline.forget().then(reload);
      if (!response.ok) throw new Error("later");
      const page = new DOMParser().parseFromString(text, "text/html");
      offline.keep(response, page);
      show(page);
    } catch (error) {
      if (error instanceof TypeError) offline.say(true);
      retry = setTimeout(refresh, RETRY_MS);
    }
  }

  // Each page masks the CSRF token afresh, which is no change to show.
  const essence = (element) => element.innerHTML.replace(/<input[^>]*csrfmiddlewaretoken[^>]*>| open=""/g, "");

  function show(page) {
    waitingEntries.caughtUp();
    if (page.getElementById("state")?.dataset.shape !== byId("state").dataset.shape) return reload();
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
    waitingEntries.list();
    if (!draft()) fields.player.value = waitingEntries.nextAsker();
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
  addEventListener("online", refresh);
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

  waitingEntries.list();
  if (draft()) begin(draft().pairs, draft().changing);
  else if (byId("entry-problem").hidden) clear();
  // This may be the browser's copy of the page. If it is not, that copy is now out of date.
  refresh();
});
