"""The ASGI application."""

from channels.routing import ProtocolTypeRouter, URLRouter

from cluedo_site.server.request_validation import RequestValidationMiddleware
from games.consumers import routes
from moderation import consumers as moderation
from tournaments import consumers as tournaments

from .server.handler import ThreadedASGIHandler
from .server.hosts import SameOriginSockets

application = ProtocolTypeRouter(
    {
        "http": RequestValidationMiddleware(ThreadedASGIHandler()),
        "websocket": SameOriginSockets(
            URLRouter([*moderation.routes, *tournaments.routes, *routes])
        ),
    }
)
