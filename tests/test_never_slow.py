"""What guards the cards stays in `make test`, however full that gets."""

import pytest

from .conftest import pytest_collection_modifyitems


def test_a_guard_that_is_marked_slow_stops_the_run(request):
    request.node.add_marker("never_slow")
    pytest_collection_modifyitems([request.node])
    request.node.add_marker("slow")
    with pytest.raises(pytest.UsageError, match="must stay in `make test`"):
        pytest_collection_modifyitems([request.node])
