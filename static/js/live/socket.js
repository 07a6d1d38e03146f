// The page's WebSocket. It reconnects by itself, with backoff.
"use strict";

{
  const FIRST_BACKOFF_MS = 500;
  const LONGEST_BACKOFF_MS = 10000;
  const INBOX = "<!--inbox-->";
  const { apply, emit, root, versions } = live;

  let socket;
  let heard = 0;
  let failures = 0;
  let nextConnect;
  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function connect() {
    clearTimeout(nextConnect);
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    const url = new URL(`${root.dataset.socket}?language=${document.documentElement.lang}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    emit("closed");
    let opened = false;
    socket.onopen = () => {
      opened = true;
      heard += 1;
      emit("connected", { again: failures > 0 });
      failures = 0;
    };
    socket.onmessage = ({ data }) => {
      heard += 1;
      emit("heard");
      if (data === INBOX) return emit("inbox");
      if (data.startsWith("{")) return emit("answer", JSON.parse(data));
      // A list left open behind a game would be fetched at every move. It asks when it is seen.
      if (document.hidden && ("home" in versions || "lobbies" in versions)) return;
      apply(data);
    };
    socket.onclose = () => {
      emit("closed");
      if (opened) emit("disconnected");
      nextConnect = setTimeout(connect, live.backoff(FIRST_BACKOFF_MS, failures++, LONGEST_BACKOFF_MS));
    };
  }

  // A socket can die without saying so, but a busy site is silent too. So one that has fallen
  // silent is given up only by the returned function, for once a request has been answered.
  function doubt() {
    const before = heard;
    return () => heard === before && isOpen() && connect();
  }

  Object.assign(live, {
    connect,
    doubt,
    isOpen,
    isClosed: () => socket.readyState === WebSocket.CLOSED,
    send: (text) => socket.send(text),
  });
}
