"""The refusals that any site has: a stable code, an HTTP status and words for a person."""

from django.utils.translation import gettext_lazy as _

from .errors import UserFacingError

GENERIC_REFUSALS = {
    "malformed": (400, _("That request could not be read.")),
    "unauthorized": (401, _("Send a valid API token as “Authorization: Bearer TOKEN”.")),
    "forbidden": (403, _("You may not do that.")),
    "form_expired": (
        403,
        _("That form had expired, so nothing changed. Reload the page and try again."),
    ),
    "not_found": (404, _("There is nothing here, or it is private.")),
    "method_not_allowed": (405, _("That address does not take this kind of request.")),
    "too_large": (413, _("That request is too large.")),
    "server_error": (500, _("Something went wrong on our side.")),
    "busy": (503, _("The site is too busy just now. Try again in a moment.")),
}
_BUSY_RETRY_SECONDS = 5


class RequestError(UserFacingError):
    """One of the refusals above, by its code."""

    def __init__(self, code: str) -> None:
        status, message = GENERIC_REFUSALS[code]
        super().__init__(code, str(message), status)
        if code == "busy":
            self.retry_after = _BUSY_RETRY_SECONDS
