// The page on which a guest waits for their seat polls. If it is refused, it is loaded again to say why.
"use strict";

document.addEventListener("htmx:responseError", ({ detail }) => {
  if ([403, 404, 409].includes(detail.xhr.status)) location.reload();
});
