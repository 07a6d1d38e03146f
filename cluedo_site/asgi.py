import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cluedo_site.settings")
django.setup(set_prefix=False)

# These import models, which needs the set-up that the line above does.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.consumers import routes  # noqa: E402

from .hosts import SameOriginSockets  # noqa: E402
from .moderation import consumers as moderation  # noqa: E402
from .pages import Pages  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": Pages(),
        "websocket": SameOriginSockets(URLRouter([*moderation.routes, *routes])),
    }
)
