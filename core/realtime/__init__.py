"""Publish messages to open sockets from synchronous code. Delivery is at most once."""

import pickle
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import connection, transaction

from . import relay
from .local_layer import deliver

# From a group's name to its message.
Messages = Mapping[str, dict[str, Any]]


def publish(messages: Messages) -> None:
    """It waits for no socket. A page that misses a message catches up at its next heartbeat."""
    packed = {group: pickle.dumps(message) for group, message in messages.items()}
    deliver(packed)
    if settings.REDIS_URL:
        relay.send(packed)


def publish_on_commit(messages: Messages) -> None:
    if connection.in_atomic_block:
        transaction.on_commit(lambda: publish(messages), robust=True)
    else:
        # `on_commit` would open a database connection, only to find no transaction.
        publish(messages)
