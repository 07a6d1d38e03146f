// The game page: say what has changed, and look after the dialog and hints.
"use strict";

{
  const byId = (id) => document.getElementById(id);
  const status = byId("status");
  const dialog = byId("dialog");
  const resting = { title: document.title, icon: byId("icon").href };
  const isMyMove = () => Boolean(status.querySelector(".mine"));
  const focusActions = () => byId("actions").focus({ preventScroll: true });
  let wasMyMove = isMyMove();

  function showMoveOnTab() {
    document.title = isMyMove() ? `● ${status.dataset.title} · ${resting.title}` : resting.title;
    byId("icon").href = isMyMove() ? status.dataset.icon : resting.icon;
  }

  function callToMove() {
    sound.play("mine");
    if (byId("buzz").checked) navigator.vibrate?.([60, 60, 60]);
  }

  // The words of a line, less any card that is being kept from someone nearby.
  function spoken(line) {
    const copy = line.cloneNode(true);
    if (byId("hide-cards")?.checked) copy.querySelectorAll(".secret").forEach((card) => card.replaceWith("…"));
    return copy.textContent;
  }

  document.addEventListener("live:after", ({ detail: { stream, added, replaced } }) => {
    if (stream === "affairs" || stream === "clock") {
      for (const region of replaced) region.querySelectorAll(".affair p").forEach((line) => live.announce(line.textContent));
    }
    if (stream !== "game") return;
    const types = motion.cues().map((cue) => cue.type);
    const unsaid = byId("rivals-talk")?.checked ? ".turn_began" : ".turn_began, .remark";
    const lines = [...added.filter((line) => line.matches("p") && !line.matches(unsaid)).map(spoken), status.querySelector("p").textContent];
    staging.whenOpened(() => live.announce(lines.join(" ")));
    if (isMyMove() && !wasMyMove && !document.querySelector(".forced")) staging.whenOpened(callToMove);
    if (isMyMove() !== wasMyMove || document.activeElement === byId("actions")) byId("actions").parentElement.scrollTop = 0;
    wasMyMove = isMyMove();
    showMoveOnTab();
    // The turn has moved on, perhaps on another device.
    const opener = dialog.querySelector("#do-resign") ? "open-resign" : "open-accuse";
    if (!byId(opener) && !dialog.querySelector("[data-lasts]")) dialog.close();
    if (types.includes("ended")) {
      // Someone who is typing keeps their pane; anyone else is shown the envelope.
      if (!document.activeElement.matches("textarea, #chat-text")) byId("tab-board").click();
      byId("ending").parentElement.scrollTop = 0;
    }
  });

  // The dialog

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== byId("dialog-body")) return;
    if (!dialog.open) dialog.showModal();
    byId("dialog-title").focus();
  });

  dialog.addEventListener("click", (event) => {
    const link = event.target.closest("[data-close], [data-event]");
    if (!link) return;
    event.preventDefault();
    dialog.close();
    if (!link.matches("[data-event]")) return;
    byId("tab-log").click();
    Object.assign(byId(link.hash.slice(1)), { tabIndex: -1 }).focus();
  });

  dialog.addEventListener("close", () => {
    if (dialog.contains(document.activeElement) || document.activeElement === document.body) focusActions();
    byId("dialog-body").replaceChildren();
  });

  function retireHint(step) {
    const hint = document.querySelector(`.hint[data-for="${step}"]`);
    hint?.remove();
    if (hint) live.post(hint.action, { step }).catch(() => {});
  }

  // What the page says of these would be hidden behind it.
  for (const news of ["live:refused", "live:waiting"]) document.addEventListener(news, () => dialog.close());

  document.addEventListener("live:answered", ({ detail: { form, sent, ok } }) => {
    if (dialog.contains(form)) dialog.close();
    if (ok && sent.type) {
      // A step that has been taken once needs no more explaining.
      retireHint(sent.type === "end_turn" ? "finish" : sent.type);
      if (sent.type === "suggest") retireHint("wait");
    }
    if (ok && form.matches(".hint")) {
      for (const hint of sent.step === "all" ? document.querySelectorAll(".hint") : [form]) hint.remove();
      focusActions();
    }
  });

  byId("wrong").addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    // Hidden and not removed, so that its form is still sent.
    target.closest(".wrong-accusation").hidden = true;
    focusActions();
  });

  preferences.remember(byId("buzz"));
  byId("buzz").parentElement.hidden = !navigator.vibrate;
  showMoveOnTab();
}
