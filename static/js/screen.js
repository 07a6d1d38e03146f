// The big screen: nobody touches it, so it keeps itself awake.
"use strict";
{
  // Browsers offer this only over HTTPS, and drop it whenever the page is hidden.
  // Safari grants it only on a tap, so a refusal brings up a button that asks for one.
  const ask = document.getElementById("stay-awake");
  let lock = null;

  async function stayAwake() {
    if (document.hidden || !navigator.wakeLock || lock?.released === false) return;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    ask.hidden = Boolean(lock);
  }

  for (const type of ["visibilitychange", "click", "keyup"]) document.addEventListener(type, stayAwake);
  stayAwake();
}
