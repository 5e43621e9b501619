"""The versions that the kit asks for. `make test-lowest` runs the quick tests on the lowest of them."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from packaging.specifiers import SpecifierSet
from threadpoolctl import threadpool_info

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_all_that_a_user_installs_has_a_lowest_version():
    extras = [each for extra, names in PROJECT["optional-dependencies"].items() if extra != "dev" for each in names]
    assert [each for each in PROJECT["dependencies"] + extras if ">=" not in each and "twentyone" not in each] == []


def test_conda_installs_what_pip_does_and_nothing_older():
    def lowest(text):
        return {name: tuple(map(int, at.split("."))) for name, at in re.findall(r"([\w-]+)>=([\d.]+)", text)}

    conda = lowest((ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", ""))
    assert [name for name, at in lowest(str(PROJECT["dependencies"])).items() if conda.get(name, ()) < at] == []


@pytest.mark.parametrize("file", ["pyproject.toml", "environment.yml"])
def test_no_kernel_is_installed_in_which_a_thread_cannot_update_a_widget(file):
    [allowed] = re.findall(r"ipykernel([>=!,.\d]+)", (ROOT / file).read_text(encoding="utf-8"))
    assert list(SpecifierSet(allowed).filter(["6.30.1", "7.0.0", "7.0.1", "7.1.0"])) == ["6.30.1", "7.1.0"]


@pytest.mark.skipif("accelerate" in str(np.show_config("dicts")).lower(), reason="Apple's BLAS has no such setting")
def test_threadpoolctl_finds_numpys_blas():
    """Before 3.5 it found none in NumPy 2, and limited nothing."""
    assert "blas" in [library["user_api"] for library in threadpool_info()]
