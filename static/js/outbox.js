// Posts that must not be lost. They wait in this browser, through reloads, and go out in order.
// A post may arrive twice, so its view must make that harmless.
//
// Each user has an outbox of their own, which site.js deletes once they have signed out.
"use strict";

const outbox = (() => {
  const RETRY_MS = 2000;
  const TIMEOUT_MS = 15000;
  const SMALL_BYTES = 30000;
  const VISITORS_KEY = "outbox";
  const { user } = document.documentElement.dataset;
  const KEY = user ? `outbox:${user}` : VISITORS_KEY;

  // Where the browser cannot store them, they wait as long as the page does.
  let inPage = null;
  let sending = false;
  let retry = null;

  const stored = (key) => JSON.parse(preferences.get(key) ?? "[]");
  const waiting = () => inPage ?? stored(KEY);
  const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

  function keep(posts) {
    inPage = preferences.set(KEY, JSON.stringify(posts)) ? null : posts;
  }

  async function deliver({ url, fields }) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), TIMEOUT_MS);
    const headers = { "HX-Request": "true", "X-CSRFToken": site.csrfToken() };
    const encoded = new URLSearchParams(fields);
    // Only a small request may outlive its page. Percent-encoding would triple long text in most scripts.
    const keepalive = `${encoded}`.length < SMALL_BYTES;
    const multipart = new FormData();
    for (const [name, value] of encoded) multipart.append(name, value);
    const response = await fetch(url, { method: "POST", headers, body: keepalive ? encoded : multipart, keepalive, signal: giveUp.signal });
    if (response.status >= 500 || response.status === 429) throw new Error("later");
    return { accepted: response.ok, body: await response.text() };
  }

  async function flush() {
    if (sending) return;
    clearTimeout(retry);
    sending = true;
    try {
      for (let post; (post = waiting()[0]);) {
        const answer = await deliver(post);
        keep(waiting().filter(({ name }) => name !== post.name));
        emit("answered", { post, ...answer });
      }
    } catch {
      emit("stuck");
      retry = setTimeout(flush, RETRY_MS);
    }
    sending = false;
  }

  // `label` is for a page that lists what is waiting.
  function send(url, fields, label = "") {
    keep([...waiting(), { name: crypto.getRandomValues(new Uint32Array(2)).join("-"), url, fields, label }]);
    flush();
  }

  // The first in the queue cannot be withdrawn, since it may have arrived.
  function withdraw(name) {
    const posts = waiting();
    if (posts.findIndex((post) => post.name === name) < 1) return false;
    keep(posts.filter((post) => post.name !== name));
    return true;
  }

  // A visitor's things follow them into an account.
  if (user && stored(VISITORS_KEY).length) {
    keep([...stored(VISITORS_KEY), ...waiting()]);
    preferences.forget((name) => name === VISITORS_KEY);
  }

  addEventListener("online", flush);
  addEventListener("pageshow", flush);
  addEventListener("beforeunload", (event) => {
    if (inPage?.length) event.preventDefault();
  });

  return { send, waiting, withdraw };
})();
