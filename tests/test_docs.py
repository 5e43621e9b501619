"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import twentyone as t21
from twentyone.engine import CHECKS

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [
        ROOT / "README.md",
        ROOT / "CHANGELOG.md",
        ROOT / "notebooks" / "README.md",
        *sorted(ROOT.glob("docs/*.md")),
    ]
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])


@pytest.mark.long
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python") and "teaching" not in page])
def test_the_examples_run(page, tmp_path, monkeypatch, closing_explorers):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {"t21": t21})
    plt.close("all")


def test_the_example_of_a_rules_file_loads(tmp_path):
    (tmp_path / "house.toml").write_text(blocks("docs/files.md", "toml")[0], encoding="utf-8")
    expected = t21.preset("joker", dealer_stops_at=17, ace=(1, 11), dealer_values={"K": 1}, decks=None)
    assert t21.load_rules(tmp_path / "house.toml") == expected
    (tmp_path / "house.toml").write_text(blocks("docs/files.md", "toml")[1], encoding="utf-8")
    assert [special["name"] for special in t21.load_rules(tmp_path / "house.toml").specials] == ["五小", "Two Aces"]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_public_name_and_field_is_in_the_manual():
    used = {*re.findall(r"\bt21\.(\w+)", "\n".join(blocks("docs/api.md", "python")))}
    called = {*re.findall(r"`(\w+)\(", PAGES["docs/api.md"])}
    assert set(t21.__all__) - used - called == set()
    drawn = {*re.findall(r"`(?:charts\.)?(\w+)\(", PAGES["docs/charts.md"])}
    assert set(t21.charts.__all__) - drawn == set()
    assert all(f"| `{name}` |" in PAGES["docs/rules.md"] for name in [*CHECKS, *t21.PRESETS])


def test_the_architecture_page_names_every_folder():
    parts = [*ROOT.glob("twentyone/[a-z]*"), *ROOT.glob("twentyone/engine/[a-z]*")]
    there = {f"{part.name}/" if part.is_dir() else part.name for part in parts} - {"py.typed", "version.py"}
    tables = PAGES["docs/architecture.md"].split("\n## ")[1]
    assert set(re.findall(r"`(.*?)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", tables)))) == there


@pytest.mark.long
def test_the_readmes_findings():
    def edge(name, strategy=t21.best, **changes):
        return f"{t21.solve(t21.preset(name, **changes), strategy).edge:+.1%}".replace("-", "−")

    later = t21.Rules(dealer_stops_at=18)
    closest = later.replace(both_bust="closest")
    shares = t21.attribute("classic", {"dealer_stops_at": 15, "jokers": 2, "face": 1})
    value = t21.equilibrium("face_one").edge
    figures = [
        f"gives away {100 * (t21.solve('face_one').edge - value):.1f} points",
        f"is worth {value:+.1%}",
        *(edge(name) for name in ("face_one", "joker", "classic", "joker_java")),
        edge("face_one", t21.stand_at(13)),
        f"stops at 18 leaves {edge('face_one', dealer_stops_at=18)}",
        "from {:.0%} of rounds to {:.0%}, and leaves ".format(*(t21.solve(each).tie for each in (later, closest)))
        + edge("face_one", dealer_stops_at=18, both_bust="closest"),
        "{:.1f}, {:.1f} and {:.1f} points".format(*100 * shares.alone),
        f"{100 * shares.share.sum():.0f} points",
    ]
    assert [each for each in figures if each not in " ".join(PAGES["README.md"].split())] == []
