import os

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

import twentyone as t21

matplotlib.use("Agg")

# HYPOTHESIS_PROFILE=wide tries many new cases; the default tries the same few every time.
settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.register_profile("wide", settings.get_profile("quick"), derandomize=False, max_examples=600)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def english():
    yield
    t21.set_language("en")
