// Requests by fetch and by htmx's forms, and the redirects that they lead to.
"use strict";

{
  const TIMEOUT_MS = 10000;
  const { apply, emit, refused } = live;
  const byId = (id) => document.getElementById(id);

  // The address that an update has sent the page to, and how long a form's redirect is left to load.
  let leaving = null;
  let redirectedUntil = 0;

  async function request(url, options = {}) {
    const headers = { "HX-Request": "true", "X-CSRFToken": site.csrfToken() };
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    const response = await fetch(url, { headers, signal: timeout.signal, ...options });
    if (response.status >= 500) throw Object.assign(new Error(`HTTP ${response.status}`), { status: response.status, body: await response.text() });
    if (response.headers.has("HX-Refresh")) leave(location.href);
    if (response.headers.has("HX-Redirect")) leave(response.headers.get("HX-Redirect"));
    return response;
  }

  // Why a request threw. A site that is slow to answer it keeps its socket open meanwhile.
  function troubleOf(error) {
    const isSlow = error.status === 503 || (error.name === "AbortError" && live.isOpen());
    return isSlow ? "slow" : "lost";
  }

  function leave(url) {
    if (leaving || performance.now() < redirectedUntil) return;
    leaving = url;
    if (new URL(url, location).pathname === location.pathname) location.reload();
    else location.replace(url);
  }

  // Send fields and apply the answer. It throws if the site was not reached.
  async function post(url, fields) {
    const response = await request(url, { method: "POST", body: new URLSearchParams(fields), keepalive: true });
    const body = await response.text();
    if (response.ok) apply(body);
    else refused(body);
    return response.ok;
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    // The player may have chosen to stay.
    leaving = null;
    detail.formData.delete("csrfmiddlewaretoken");
    detail.headers["X-CSRFToken"] = site.csrfToken();
  });

  // A form's answer and an update can both send the page away, and setting off again aborts the
  // first load. Where they disagree, the form wins, since the player asked for it.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const url = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!url) return;
    if (url === leaving) event.preventDefault();
    redirectedUntil = performance.now() + TIMEOUT_MS;
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.isError && detail.target !== byId("toast")) return;
    detail.shouldSwap = false;
    if (detail.isError) refused(detail.xhr.responseText);
    else apply(detail.xhr.responseText);
    if (!detail.isError && detail.requestConfig.elt.matches("[data-clears]")) detail.requestConfig.elt.reset();
    emit("answered", { form: detail.requestConfig.elt, sent: detail.requestConfig.parameters, ok: !detail.isError });
    if (detail.xhr.status !== 200) live.catchUp();
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => {
      refused("");
      live.catchUp();
    });
  }

  addEventListener("pageshow", () => {
    leaving = null;
    redirectedUntil = 0;
  });

  Object.assign(live, { isLeaving: () => Boolean(leaving), leave, post, request, troubleOf });
}
