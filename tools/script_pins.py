"""Copy requirements.txt into manage.py's inline metadata, which is what `uv run` installs."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def with_pins(script: str, requirements: str) -> str:
    pins = "".join(f'#   "{pin}",\n' for pin in re.findall(r"^\w.*", requirements, re.M))
    return re.sub(r"(?ms)(?<=^# dependencies = \[\n).*?(?=^# \]$)", pins, script)


if __name__ == "__main__":
    manage = ROOT / "manage.py"
    manage.write_text(with_pins(manage.read_text(), (ROOT / "requirements.txt").read_text()))
