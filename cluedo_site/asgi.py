import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cluedo_site.settings")
# WhiteNoise streams files synchronously. They are small, so Django may read them whole.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous")
_pages = get_asgi_application()

# These import models, which needs the set-up that the line above does.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.consumers import routes  # noqa: E402

from .hosts import SameOriginSockets  # noqa: E402
from .moderation import consumers as moderation  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": _pages,
        "websocket": SameOriginSockets(
            AuthMiddlewareStack(URLRouter([*moderation.routes, *routes]))
        ),
    }
)
