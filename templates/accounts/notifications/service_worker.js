{% load static %}// Show pushes, and a page for when there is no connection.
// It stores only the files below, and never a page that passes through it. A page that works
// offline stores its own copy, in the cache that `site.keptPages` names. No game's page does.
"use strict";

const KEPT = [{% for path in kept %}"{{ path|escapejs }}", {% endfor %}];
const [OFFLINE] = KEPT;
const CACHE = KEPT.join(" ");

addEventListener("install", (event) => {
  const requests = KEPT.map((path) => new Request(path, { credentials: "omit" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  event.waitUntil((async () => {
    for (const name of await caches.keys()) if (name !== CACHE && !name.startsWith("pages-")) await caches.delete(name);
    await clients.claim();
  })());
});

const copyOf = (request) => caches.match(request, { ignoreVary: true, ignoreSearch: request.mode === "navigate" });

// A proxy answers 502 or the like for a site that is down.
async function fetchOrCopy(request) {
  const response = await fetch(request).catch(() => Response.error());
  return ((response.type === "error" || response.status > 501) && await copyOf(request)) || response;
}

async function navigate(request) {
  const response = await fetchOrCopy(request);
  return response.type === "error" ? caches.match(OFFLINE, { ignoreVary: true }) : response;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (KEPT.includes(pathname + search)) event.respondWith(copyOf(request).then((kept) => kept ?? fetch(request)));
  else if (["script", "style", "image", "font"].includes(request.destination)) event.respondWith(fetchOrCopy(request));
});

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const pictures = { icon: "{% static 'art/app-192.png' %}", badge: "{% static 'art/app-badge.png' %}" };
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: Boolean(tag), data: path, ...pictures }));
});

addEventListener("notificationclick", (event) => {
  const url = new URL(event.notification.data, location).href;
  event.notification.close();
  event.waitUntil(clients.matchAll({ type: "window" }).then((open) => open.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url)));
});
