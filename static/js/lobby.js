// Point out what the host has just changed, say it to screen readers, and share the invitation.
"use strict";
{
  const lines = () => [...document.querySelectorAll("#line > *, .table-rules li")];
  let before = new Set();

  document.addEventListener("live:before", () => {
    before = new Set(lines().map((line) => line.textContent));
  });

  document.addEventListener("live:after", () => {
    for (const line of lines().filter((each) => !before.has(each.textContent))) {
      line.classList.add("changed");
      live.announce(line.textContent);
    }
  });

  // The update that seats a sharer may have replaced their form before it could be cleared.
  document.addEventListener("live:answered", ({ detail: { sent, ok } }) => {
    const name = document.getElementById("sharing");
    if (ok && name && name.value === sent.sharing) name.value = "";
  });

  // On a phone, the share sheet takes the place of copying. Plain HTTP has none.
  document.documentElement.classList.toggle("shares", "share" in navigator && matchMedia("(pointer: coarse)").matches);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#share-invitation")) return;
    // Closing the sheet rejects.
    navigator.share({ url: document.getElementById("invitation-link").value }).catch(() => {});
  });
}
