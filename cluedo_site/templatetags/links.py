from django import template

from cluedo_site.server.restart_command import command_for_the_network
from core.links import is_local, shareable_link

register = template.Library()

register.simple_tag(shareable_link)


@register.inclusion_tag("parts/local_link.html")
def local_link_notice(link: str, *, folded: bool = False) -> dict[str, object]:
    """Beside a link that nobody else can open, say so, and what to do."""
    local = is_local(link)
    return {"local": local, "command": local and command_for_the_network(), "folded": folded}
