// Send the player's actions: on the socket while it is open, which is quicker, or else as requests.
//
// An action that has left the page may count, however late. So it is never called failed for want
// of an answer: the page says that it is waiting, and sends it again until the site accepts or
// refuses it. It carries the version of the game that it was meant for, so it cannot count twice.
"use strict";

{
  const SLOW_MS = 1500;
  const SILENT_MS = 3000;
  const PUSH_MS = 1000;
  const LONGEST_BACKOFF_MS = 8000;
  // Too many requests, a proxy that has no server, and a site that is busy or has no database.
  const TRY_LATER = [429, 502, 503, 504];
  const { action } = document.currentScript.dataset;
  // The one action that awaits its answer.
  let pending = null;
  let lastId = 0;

  const isOvertaken = (job) => Number(job.sent.version) < Number(live.versions.game);

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("action") !== action) return;
    event.preventDefault();
    event.stopPropagation();
    if (pending && !isOvertaken(pending)) return void (pending.isSlow && sayWaiting(pending));
    if (pending) finish(pending);
    const { csrfmiddlewaretoken, ...sent } = Object.fromEntries(new FormData(form));
    if (event.submitter?.name) sent[event.submitter.name] = event.submitter.value;
    pending = { form, sent, tries: 0, trouble: "slow" };
    pending.slowTimer = setTimeout(sayWaiting, SLOW_MS, pending);
    send(pending);
  }, true);

  function sayWaiting(job) {
    job.isSlow = true;
    live.showTrouble("action", job.trouble === "lost" ? "unsent" : "slow");
    live.emit("waiting");
  }

  function finish(job) {
    clearTimeout(job.slowTimer);
    clearTimeout(job.timer);
    pending = null;
    live.showTrouble("action", "");
  }

  function later(job, work, wait) {
    clearTimeout(job.timer);
    job.timer = setTimeout(work, wait, job);
  }

  function send(job) {
    // A shared device's socket does not know who holds it.
    if (!live.isOpen() || "passing" in live.versions) return post(job);
    Object.assign(job, { id: `${++lastId}`, tries: 1 });
    live.send(new URLSearchParams({ id: job.id, ...job.sent }).toString());
    later(job, goRound, SILENT_MS);
  }

  function goRound(job) {
    job.dropIfSilent = live.doubt();
    post(job);
  }

  // To a try that comes "again", the site answers 204 if an earlier one counted.
  async function post(job) {
    clearTimeout(job.timer);
    Object.assign(job, { id: null, tries: job.tries + 1, isPosting: true });
    try {
      const response = await live.request(action, { method: "POST", body: new URLSearchParams({ ...job.sent, ...(job.tries > 1 && { again: 1 }) }) });
      const body = await response.text();
      job.dropIfSilent?.();
      if (response.ok) live.apply(body);
      settle(job, response.status, body);
    } catch (error) {
      if (error.status) settle(job, error.status, error.body);
      else retry(job, live.troubleOf(error));
    }
    job.isPosting = false;
  }

  function retry(job, trouble) {
    if (job !== pending) return;
    Object.assign(job, { id: null, trouble });
    sayWaiting(job);
    later(job, post, live.backoff(1000, job.tries - 1, LONGEST_BACKOFF_MS));
  }

  function settle(job, status, body) {
    if (job !== pending) return;
    if (TRY_LATER.includes(status)) return retry(job, "slow");
    finish(job);
    // A resignation has no version by which the site could know it again.
    const ok = status < 300 || (status === 409 && job.tries > 1 && job.sent.type === "resign");
    if (!ok) live.refused(body);
    live.emit("answered", { form: job.form, sent: job.sent, ok });
    if (status !== 200) live.catchUp();
  }

  document.addEventListener("live:answer", ({ detail: answer }) => {
    if (!pending || answer.id !== pending.id) return;
    settle(pending, answer.status, JSON.stringify(answer));
    // Its push comes first, unless that was lost.
    setTimeout(() => Number(live.versions.game) < answer.version && live.catchUp(), PUSH_MS);
  });
  document.addEventListener("live:heard", () => pending?.id && later(pending, goRound, SILENT_MS));
  document.addEventListener("live:closed", () => pending?.id && post(pending));
  addEventListener("online", () => pending && !pending.isPosting && post(pending));
}
