import re
import tomllib

from tests.support.servers import ROOT


def test_uv_run_installs_the_pinned_versions():
    block = (ROOT / "manage.py").read_text().split("# ///")[1].removeprefix(" script")
    metadata = tomllib.loads(re.sub(r"(?m)^#", "", block))
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [line for line in lines if not line.strip().startswith("#")]
    assert metadata["dependencies"] == pins, "Run `make pins`."
