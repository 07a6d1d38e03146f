import pytest
from django.conf import settings
from django.templatetags.static import static

from cluedo_site.server.bundles import BUNDLES


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_has_all_the_code_of_its_parts_in_order_and_is_kept_for_good(client, name):
    kind, address = name.partition("/")[0], static(name)
    response = client.get(address)
    assert "?v=" in address
    assert "max-age=31536000" in response["Cache-Control"]
    assert response["Content-Type"].startswith({"css": "text/css", "js": "text/javascript"}[kind])
    parts = (settings.BASE_DIR / f"static/{kind}/{part}.{kind}" for part in BUNDLES[name].split())
    assert response.text == "\n".join(part.read_text("utf-8") for part in parts)
