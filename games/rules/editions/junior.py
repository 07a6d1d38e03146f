from dataclasses import replace

from .cottage import COTTAGE
from .definition import load_board

JUNIOR = replace(
    COTTAGE,
    id="junior",
    version=1,
    suspects=("fox", "duck", "frog", "rabbit"),
    weapons=("basket", "bucket", "wheelbarrow", "hat"),
    board=load_board("junior"),
    defaults=replace(COTTAGE.defaults, tries=2),
)
