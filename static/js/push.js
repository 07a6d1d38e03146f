// Ask this browser for a push subscription, and hand it to the site.
"use strict";

document.getElementById("turn-on-push")?.addEventListener("click", async ({ target: button }) => {
  const { key, url, unsupported, denied, failed } = button.dataset;
  const say = (text) => Object.assign(document.getElementById("push-problem"), { textContent: text, hidden: false });

  if (!navigator.serviceWorker || !window.PushManager) return say(unsupported);
  button.disabled = true;
  try {
    if ((await Notification.requestPermission()) !== "granted") return say(denied);
    const { pushManager } = await navigator.serviceWorker.ready;
    // An old subscription may be dead, or tied to another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = subscription.toJSON();
    const response = await site.post(url, { endpoint, ...keys });
    if (response.ok) location.reload();
    else say((await response.json()).message);
  } catch {
    say(failed);
  } finally {
    button.disabled = false;
  }
});
