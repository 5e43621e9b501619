"""What Shift + Tab shows: every public name has a short signature, says what each argument is, and has an example."""

import doctest
import inspect
import re

import matplotlib.pyplot as plt
import pytest

import twentyone as t21
from twentyone import charts, exercises, gym

PUBLIC = {
    f"{module.__name__}.{name}".removeprefix("twentyone."): getattr(module, name)
    for module in (t21, charts, exercises, gym)
    for name in module.__all__
    if callable(getattr(module, name))
}
HAS_NO_ARGUMENTS = t21.Outcome, t21.View  # users do not make these


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch, closing_explorers):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        inspect.getdoc(PUBLIC[name]), {"t21": t21, "charts": charts}, name, "", 0
    )
    report = []
    doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test, out=report.append)
    plt.close("all")
    assert test.examples and not report, "".join(report)


@pytest.mark.parametrize("name", [name for name in PUBLIC if PUBLIC[name] not in HAS_NO_ARGUMENTS])
def test_the_signature_is_short_and_each_argument_is_explained(name):
    signature, text = inspect.signature(PUBLIC[name]), inspect.getdoc(PUBLIC[name])
    assert len(str(signature)) <= 400 and not re.search(r"0x|twentyone\.|typing\.|collections\.", str(signature))
    section = re.search(r"(?s)\nParameters\n-+\n(.*?)(\n\n\w+\n--|$)", text)[1]
    explained = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^[^\s:][^:\n]*", section))))
    assert explained == set(vars(t21.Rules()) if name == "Rules" else signature.parameters)
    assert signature.return_annotation in (None, "None", "Self") or "\nReturns\n---" in text


def test_tab_offers_only_what_is_public():
    assert set(dir(t21)) == {*t21.__all__, "charts"}
    assert {name for name in dir(charts) if not name.startswith("_")} == set(charts.__all__)
    view = t21.Game("classic", deck="10 K 6").view
    for thing, maker in (view, t21.View), (t21.solve("classic"), t21.solve), (t21.advise(view), t21.advise):
        offered = {name for name in dir(thing) if not name.startswith("_")} - {"strategy", "dealer_name", "view"}
        assert offered <= set(re.findall(r"\w+", inspect.getdoc(maker)))
