"""What `serve` and `worker` make sure of first."""

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.sharing.link import link_to


def must_reach_redis() -> None:
    """A running site carries on without Redis, so a wrong address would otherwise go unnoticed."""
    if not settings.REDIS_URL:
        return
    try:
        link_to(settings.REDIS_URL).client.ping()
    except (RedisError, ValueError, TypeError) as error:
        problem = _("Redis cannot be used; check REDIS_URL. %(error)s")
        raise CommandError(problem % {"error": error}) from None
