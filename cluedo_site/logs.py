import logging
import re

_KEY_IN_ADDRESS = re.compile(
    r"(/join/|/unsubscribe/|/accounts/(?:owner|welcome|confirm-email|password/reset/key)/)[^\s/]+"
)


class DiscreetFormatter(logging.Formatter):
    """Blank out the codes and keys in the address of a failed request."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _KEY_IN_ADDRESS.sub(r"\1***", super().format(record))
