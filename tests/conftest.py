import os
import sys

import matplotlib
import pytest
from hypothesis import HealthCheck, Phase, settings
from phones import settled

import twentyone as t21

matplotlib.use("Agg")

collect_ignore = [] if sys.platform == "win32" else ["test_windows.py"]

# HYPOTHESIS_PROFILE=wide tries many new cases, and makes a failing one small. The default tries the same few each time.
settings.register_profile(
    "wide", database=None, deadline=None, max_examples=600, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "quick", settings.get_profile("wide"), derandomize=True, max_examples=40, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests stay in one process, since they may share a server or a solve, unless they name a group."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(autouse=True)
def english():
    yield
    t21.set_language("en")


@pytest.fixture
def closing_explorers(monkeypatch):
    """Close each explorer that a test opens, or it would go on solving its curve beside all later tests."""
    explore, opened = t21.explore, []

    def opener(*rules, **options):
        opened.append(explore(*rules, **options))
        return opened[-1]

    monkeypatch.setattr(t21, "explore", opener)
    yield
    for explorer in opened:
        explorer.close()


@pytest.fixture
def open_room(tmp_path):
    """`t21.open_room`, by default on a free port and the test's own file. Each room is closed at the end."""
    rooms = []

    def opener(*rules, **options):
        rooms.append(t21.open_room(*rules, **{"file": tmp_path / "class.sqlite", "port": 0} | options))
        return settled(rooms[-1])

    yield opener
    for room in rooms:
        room.close()
