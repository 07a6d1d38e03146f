// Make the game page forgiving to fingers: double taps, near misses, and the Back button.
"use strict";

{
  const DOUBLE_TAP_MS = 500;
  const SAME_SPOT_PX = 24;
  const NEAR_MISS_PX = 22;
  const byId = (id) => document.getElementById(id);

  let firstTap = null;

  // A busy phone may hand over a second tap only after its shield has gone, so go by its own time.
  function dropSecondTap(event) {
    if (!firstTap || !event.detail || event.timeStamp - firstTap.timeStamp >= DOUBLE_TAP_MS) return;
    if (Math.hypot(event.clientX - firstTap.clientX, event.clientY - firstTap.clientY) > SAME_SPOT_PX) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  for (const type of ["mousedown", "click"]) addEventListener(type, dropSecondTap, true);

  // The next step's buttons arrive so quickly that the second half of a double tap would press one.
  document.addEventListener("click", ({ target, detail, timeStamp, clientX, clientY }) => {
    const hasNextStep = target.closest(":is(#actions, #targets, dialog) button, #actions [name=suspect]");
    if (!detail || !hasNextStep) return;
    firstTap = { timeStamp, clientX, clientY };
    const shield = Object.assign(document.createElement("div"), { className: "shield" });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    shield.addEventListener("mousedown", (event) => event.preventDefault());
    (target.closest("dialog") ?? document.body).append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
  }, true);

  // On a phone a square is smaller than a fingertip.
  document.querySelector(".board").addEventListener("click", ({ target, pointerType, clientX, clientY }) => {
    if (pointerType === "mouse" || target.closest("button")) return;
    const distance = (square) => {
      const { x, y, width, height } = square.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const [nearest] = [...document.querySelectorAll("#targets button:not(.area)")].sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) < NEAR_MISS_PX) nearest.click();
  });

  // Keep the token that is moving in the middle of the enlarged board.
  function followToken() {
    const token = document.querySelector(".token.moving");
    const frame = document.querySelector(".board-window");
    // Asking for a height lays the whole page out, so that comes last.
    if (!token || !byId("enlarge").checked || !frame.offsetHeight) return;
    // Its transform says where it will stop, even while it is still on its way.
    const spot = new DOMPoint(...token.getAttribute("transform").match(/[-\d.]+/g).slice(0, 2));
    const { x, y } = spot.matrixTransform(token.ownerSVGElement.getScreenCTM());
    const box = frame.getBoundingClientRect();
    frame.scrollBy(x - box.x - box.width / 2, y - box.y - box.height / 2);
  }

  // A region that scrolls must be within the keyboard's reach.
  function enlarge() {
    document.querySelector(".board-window").tabIndex = byId("enlarge").checked ? 0 : -1;
    followToken();
  }

  preferences.remember(byId("enlarge"));
  byId("enlarge").addEventListener("change", enlarge);
  byId("tab-board").addEventListener("change", () => requestAnimationFrame(followToken));
  document.addEventListener("live:after", ({ detail }) => detail.stream === "game" && followToken());
  enlarge();

  // The address names the open pane, so that a reload keeps it. Where a pane has taken the
  // board's place, Back returns to the board.
  function openTab(name) {
    // Going back would cancel the loading of the next page, such as a shared device's curtain.
    if (live.isLeaving()) return;
    const address = name === "board" ? location.pathname : `?tab=${name}`;
    const coversBoard = !document.querySelector(".stage").offsetHeight;
    if (name === "board" && history.state?.overBoard) history.back();
    else if (coversBoard && !location.search) history.pushState({ overBoard: true }, "", address);
    else history.replaceState(history.state, "", address);
  }

  document.querySelector(".tabs").addEventListener("change", ({ target }) => target.name === "tab" && openTab(target.id.replace("tab-", "")));
  addEventListener("popstate", () => {
    const tab = byId(`tab-${new URLSearchParams(location.search).get("tab")}`) ?? byId("tab-board");
    tab.checked = true;
  });
  byId("status").addEventListener("click", () => byId("tab-board").click());
  // A move that is made from under the notebook is seen on the board.
  document.addEventListener("live:answered", ({ detail: { sent, ok } }) => {
    if (ok && ["roll", "end_turn"].includes(sent.type) && !document.querySelector(".stage").offsetHeight) byId("tab-board").click();
  });
}
