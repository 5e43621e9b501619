import os
import sys

import matplotlib
import pytest
from hypothesis import HealthCheck, Phase, settings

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


@pytest.fixture(autouse=True)
def english():
    yield
    t21.set_language("en")
