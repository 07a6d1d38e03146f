import pytest


def slow_except(cases, *quick):
    """For `parametrize`: `make test` runs these few cases, and CI runs them all."""
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


def tiered(cases, *, quick=(), in_ci=()):
    """For `parametrize`: `make test` runs the first, CI both, and `make test-release` the rest."""
    marks = dict.fromkeys(quick, ()) | dict.fromkeys(in_ci, pytest.mark.slow)
    return [pytest.param(case, marks=marks.get(case, pytest.mark.release)) for case in cases]
