// Fetch whatever the socket may have missed, by sending the version of each stream: on connecting,
// on a heartbeat, on becoming visible, and every two seconds while there is no socket. It asks less
// often while the site is slow, or does not answer. A game first asks its socket, which is cheaper.
"use strict";

{
  const HEARTBEAT_MS = 20000;
  const POLL_MS = 2000;
  const LONGEST_BACKOFF_MS = 16000;
  const SILENT_MS = 10000;
  const { apply, connect, emit, isOpen, leave, request, root, send, showTrouble, versions } = live;

  let asking = false;
  let askAgain = false;
  // Whether the page knows that it lacks something.
  let isBehind = false;
  // What the site's last answer to a heartbeat called the state of things.
  let mark = "";
  let failures = 0;
  let nextAsk;
  // While a heartbeat is unanswered, what to do once a request has been.
  let dropIfSilent = null;

  function later(work, wait) {
    clearTimeout(nextAsk);
    nextAsk = setTimeout(work, wait);
  }

  async function fetchUpdates() {
    const url = new URL(root.dataset.updates, location);
    for (const [stream, version] of Object.entries(versions)) url.searchParams.set(stream, version);
    const hereBefore = versions.here;
    const response = await request(url);
    if ([403, 404].includes(response.status)) leave(location.href);
    const text = await response.text();
    const pushedHere = versions.here;
    if (response.status === 429) throw Object.assign(new Error(`HTTP ${response.status}`), { status: 503 });
    if (response.ok) apply(text);
    // Digests have no order. If a push and this answer crossed and disagree, either may be the older.
    askAgain ||= pushedHere !== hereBefore && pushedHere !== versions.here;
  }

  function catchUp() {
    isBehind = askAgain = true;
    ask();
  }

  // One request at a time, so that answers cannot overtake each other.
  async function ask() {
    if (asking || live.isLeaving()) return;
    asking = true;
    askAgain = false;
    clearTimeout(nextAsk);
    const began = performance.now();
    try {
      await fetchUpdates();
    } catch (error) {
      if (isOpen() && !isBehind) return rest();
      showTrouble("updates", live.troubleOf(error));
      later(ask, live.backoff(2 * POLL_MS, failures++, LONGEST_BACKOFF_MS));
      return;
    } finally {
      asking = false;
    }
    if (failures && live.isClosed()) connect();
    dropIfSilent?.();
    dropIfSilent = null;
    isBehind = askAgain;
    rest(performance.now() - began);
    if (askAgain) ask();
  }

  function rest(took = 0) {
    failures = 0;
    showTrouble("updates", "");
    if (isOpen()) later(beat, HEARTBEAT_MS);
    else later(ask, POLL_MS + 2 * took);
  }

  function beat(more = {}) {
    if (!("game" in versions) || !isOpen()) return catchUp();
    const fields = { id: "beat", beat: 1, game: versions.game, clock: versions.clock, here: versions.here, notes: versions.notes, ...more };
    emit("beating", fields);
    send(new URLSearchParams(fields).toString());
    const doubt = live.doubt();
    later(() => {
      dropIfSilent = doubt;
      catchUp();
    }, SILENT_MS);
  }

  function wake() {
    if (document.hidden) return;
    if (live.isClosed()) connect();
    catchUp();
  }

  document.addEventListener("live:answer", ({ detail: answer }) => {
    if (answer.id !== "beat") return;
    mark = answer.mark ?? mark;
    // A site that is too busy for a heartbeat is not helped by a request.
    if (answer.news || ![200, 503].includes(answer.status)) catchUp();
    else if (isBehind) ask();
    else rest();
  });
  document.addEventListener("live:connected", ({ detail }) => {
    if (detail.again && !mark) emit("inbox");
    beat({ mark: mark || "none" });
  });
  document.addEventListener("live:disconnected", () => {
    if (live.isLeaving()) return;
    showTrouble("updates", "lost");
    later(ask, POLL_MS);
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", catchUp);
  // A page brought back by the Back button is as old as when it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && wake());

  live.catchUp = catchUp;
  later(ask, POLL_MS);
  connect();
}
