// A finished daily case: the share sheet, and the time to the next case.
"use strict";

{
  const byId = (id) => document.getElementById(id);

  // Where there is no share sheet, the button copies.
  if (navigator.share) {
    const button = byId("share");
    delete button.dataset.copy;
    button.textContent = button.dataset.share;
    button.addEventListener("click", () => navigator.share({ text: byId("share-line").value }).catch(() => {}));
  }

  const countdown = byId("countdown");
  if (countdown) {
    const due = Date.now() + countdown.dataset.seconds * 1000;
    const pad = (number) => `${Math.floor(number)}`.padStart(2, "0");
    const ticking = setInterval(() => {
      const left = Math.round((due - Date.now()) / 1000);
      countdown.firstChild.data = `${Math.floor(left / 3600)}:${pad(left / 60 % 60)}:${pad(left % 60)}`;
      if (left >= 0) return;
      clearInterval(ticking);
      countdown.parentElement.hidden = true;
      byId("new-case").hidden = false;
    }, 1000);
  }
}
