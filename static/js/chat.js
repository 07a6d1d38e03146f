// Empty the box once a message is sent, and point out new ones.
"use strict";

{
  const unread = document.getElementById("unread");
  const tab = document.getElementById("tab-chat");

  document.addEventListener("live:answered", ({ detail: { form, sent, ok } }) => {
    const box = document.getElementById("chat-text");
    // Whatever was typed while the message was on its way stays.
    if (ok && form.id === "say" && box?.value.startsWith(sent.text)) box.value = box.value.slice(sent.text.length);
  });

  document.addEventListener("live:after", ({ detail: { stream, added } }) => {
    if (stream !== "chat") return;
    for (const message of added) live.announce(message.textContent);
    if (unread && !tab.checked) unread.hidden = false;
  });

  tab?.addEventListener("change", () => { unread.hidden = true; });
}
