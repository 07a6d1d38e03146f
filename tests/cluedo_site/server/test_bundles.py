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
    code, in_comment = [], False
    for part in BUNDLES[name].split():
        for line in (settings.BASE_DIR / f"static/{kind}/{part}.{kind}").read_text().splitlines():
            in_comment = in_comment or line.lstrip().startswith("/*")
            if line and not in_comment and not line.lstrip().startswith("//"):
                code.append(line)
            in_comment = in_comment and "*/" not in line
    assert [line for line in response.text.splitlines() if line] == code
