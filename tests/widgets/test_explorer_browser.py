"""The explorer in JupyterLab."""

import re

import pytest
from browser import chromium_page, jupyter_lab, run_all_cells, write_notebook
from explorer_mouse import drag, drag_to, press
from keyboard_user import focus_is_in_sight, tab_to

import twentyone as t21
from twentyone.helpers.display import percent
from twentyone.texts import explorer as say
from twentyone.texts import speaking
from twentyone.widgets.controls.draft import IN_PASSING, Draft
from twentyone.widgets.parts import DOUBLE_CLICK

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CELLS = [
    "import sys, twentyone as t21\nrules = t21.Rules(target=12, dealer_stops_at=8)\nt21.explore(rules)",
    "sys.modules['google.colab'] = sys  # so that it works without a thread\nt21.explore(rules)",
]


IN_CONFLICT = "t21.explore(t21.Rules(min_stand=17, dealer_stops_at=10), fields=['min_stand', 'target'])"
CLICKED_TWICE = "t21.explore(t21.Rules(target=12, dealer_stops_at=8))"
LANGUAGES = [f"t21.explore('pontoon', language='{language}')" for language in ("en", "zh")]
BY_KEYBOARD = "t21.explore(t21.Rules(target=12, dealer_stops_at=8), guess=True)"
WITH_JOKERS = "t21.explore(t21.preset('sutton_barto', jokers=2), fields=['both_bust', 'charlie'])"
NOTEBOOK = [*CELLS[:1], IN_CONFLICT, CLICKED_TWICE, *LANGUAGES, BY_KEYBOARD, WITH_JOKERS, *CELLS[1:]]
CUT_OFF = """root => [...root.querySelectorAll(':not(svg *)')]
    .filter(it => it.checkVisibility() && getComputedStyle(it).overflowX != 'visible')
    .filter(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2)
    .map(it => it.innerText || it.value)"""
OVERLAPS = """root => [...root.querySelectorAll('.t21-plot > span')].map(label => {
    const text = document.createRange();
    text.selectNodeContents(label);
    return text.getBoundingClientRect();
}).filter((box, place, all) => place && box.left < all[place - 1].right + 2).length"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("a lesson")


@pytest.fixture(scope="module")
def explorers(folder):
    write_notebook(folder / "what if.ipynb", *NOTEBOOK)
    with chromium_page(1280, 720, screen={"width": 1280, "height": 720}) as page, jupyter_lab(folder) as lab:
        page.goto(lab.url_of("what if.ipynb"))
        run_all_cells(page)
        yield {cell: page.locator(".t21-explorer").nth(place) for place, cell in enumerate(NOTEBOOK)}


@pytest.fixture(scope="module")
def expect(explorers):
    from playwright.sync_api import expect

    return expect


@pytest.mark.parametrize("cell", CELLS, ids=["in a thread", "in turns"])
def test_after_a_drag_the_last_answer_is_for_the_last_position(explorers, expect, cell):
    explorer, edge = explorers[cell], percent(t21.solve(t21.Rules(target=12, dealer_stops_at=12)).edge, signed=True)
    drag(explorer.locator(".t21-for-dealer_stops_at"), 0, 1)
    expect(explorer.locator(".t21-now .t21-edge b")).to_have_text(edge)
    expect(explorer.locator("circle.t21-solved")).to_have_count(12)
    expect(explorer.locator("code")).to_contain_text("dealer_stops_at=12")
    expect(explorer.locator(".t21-now .t21-which")).to_contain_text("Dealer stops at: 12")
    assert explorer.bounding_box()["height"] < 600
    press(explorer, "Past answers")
    expect(explorer.locator(".t21-past button").first).to_contain_text(edge)


def test_two_rules_dragged_into_conflict_are_never_left_where_a_slider_passed(explorers, expect, folder):
    explorer = explorers[IN_CONFLICT]
    target, least = explorer.locator(".t21-for-target"), explorer.locator(".t21-for-min_stand")
    drag_to(target, 18 - 5, 15 - 5, linger=1000)  # the slider begins at 5
    expect(target.get_by_role("alert")).to_contain_text("Not changed (still 21).")
    expect(explorer.locator(".t21-now")).to_contain_text("the same as the baseline")
    drag_to(least, 16, 10, linger=1000)
    expect(explorer.locator("code")).to_contain_text("target=15")
    expect(least.get_by_role("alert")).to_contain_text("now made too. Bust above: 15.")
    press(explorer, "Save")
    expect(explorer.locator(".t21-alert")).to_contain_text("rules-1.toml")
    assert t21.load_rules(folder / "rules-1.toml") == t21.Rules(min_stand=10, target=15, dealer_stops_at=10)
    press(explorer, "Past answers")
    expect(explorer.locator(".t21-past button")).to_have_count(2)


def test_a_double_click_does_one_thing(explorers, expect):
    explorer = explorers[CLICKED_TWICE]

    def twice(name, between=lambda: explorer.page.wait_for_timeout(150)):
        button = explorer.get_by_role("button", name=name, exact=True)
        button.click()
        between()
        explorer.page.mouse.down(click_count=2)
        explorer.page.mouse.up(click_count=2)

    for jokers in (1, 2, 3, 4, 5):
        explorer.page.wait_for_timeout(1000 * IN_PASSING)
        drag_to(explorer.locator(".t21-for-jokers"), jokers)
    press(explorer, "Past answers")
    explorer.get_by_label("Guess first").check()
    # A past answer comes under the pointer. Its clock is stopped, so that a busy machine makes no difference.
    stopped = explorer.page.add_style_tag(content=".t21-past button { animation-play-state: paused !important }")
    twice("Show the answer", between=lambda: expect(explorer.locator(".t21-past button")).to_have_count(6))
    stopped.evaluate("style => style.remove()")
    explorer.get_by_label("Guess first").uncheck()
    twice("Play these rules")
    press(explorer, "Start")
    twice("Draw")
    press(explorer, "End round")
    expect(explorer.get_by_role("button", name="Play this deal again")).to_be_enabled()
    expect(explorer.get_by_role("group", name="You").get_by_role("img")).to_have_count(1)
    expect(explorer.locator(".t21-bottom code")).to_contain_text("jokers=5")


@pytest.mark.parametrize(("language", "cell"), list(zip(["en", "zh"], LANGUAGES, strict=True)))
def test_nothing_is_cut_off_on_a_720p_projector(explorers, expect, language, cell):
    explorer = explorers[cell]
    room = explorer.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for control, index in [("dealer_stops_at", 15), ("jokers", 1), ("face", 10)]:
        drag_to(explorer.locator(f".t21-for-{control}"), index)
    expect(explorer.locator("code")).to_contain_text("face=9")
    for page in say.PAGES.values():
        before = explorer.locator(".t21-dials").inner_text()
        press(explorer, page(language))
        if page is not say.PAGES["first"]:
            expect(explorer.locator(".t21-dials")).not_to_have_text(before, use_inner_text=True)
        expect(explorer.locator(".t21-faded")).to_have_count(0)
        assert explorer.evaluate(CUT_OFF) == [] and explorer.bounding_box()["height"] < room
    height = explorer.bounding_box()["height"]
    press(explorer, say.BUTTONS["save"](language))
    expect(explorer.locator(".t21-alert")).to_contain_text("load_rules")
    assert explorer.bounding_box()["height"] <= height + 2


def test_the_jokers_column_and_the_curves_labels_can_be_read(explorers, expect):
    explorer = explorers[WITH_JOKERS]
    labels = explorer.locator(".t21-plot > span")
    expect(labels.last).to_have_text("the lower total wins")
    assert explorer.evaluate(OVERLAPS) == 0
    drag_to(explorer.locator(".t21-for-charlie"), 0)
    expect(labels.last).to_have_text("no such rule")
    assert explorer.evaluate(OVERLAPS) == 0
    press(explorer, "Back to the baseline")
    press(explorer, "Best play")
    expect(explorer.locator(".t21-plays")).to_contain_text("Joker")
    assert explorer.evaluate(CUT_OFF) == []


@pytest.mark.parametrize(("language", "cell"), list(zip(["en", "zh"], LANGUAGES, strict=True)))
def test_every_rule_has_a_control_that_tells_its_name_and_its_value(explorers, expect, language, cell):
    explorer, rules = explorers[cell], t21.preset("pontoon")
    explorer.get_by_role("combobox", name=say.GAME(language)).select_option(index=list(t21.PRESETS).index("pontoon"))
    draft = Draft(rules)
    for draft.page, words in say.PAGES.items():
        press(explorer, words(language))
        for dial in (dial for setting in draft.settings for dial in draft.dials(setting)):
            with speaking(language):
                label = say.OF_SPECIAL[dial.kind]() if draft.page == "specials" else dial.label(rules)
                value = "A" if dial.kind == "ranks" else dial.in_words(dial.value(rules))
            if dial.kind == "ranks":
                expect(explorer.get_by_role("checkbox", name=f"{label} {value}", exact=True)).not_to_be_checked()
            elif dial.choices:
                expect(explorer.get_by_role("radio", name=f"{label} {value}", exact=True)).to_be_checked()
            else:
                expect(explorer.get_by_role("textbox", name=label, exact=True)).to_have_value(value)
        unnamed = re.findall(r"(?m)^ *- (button|checkbox|combobox|radio|textbox)\b(?! \")", explorer.aria_snapshot())
        assert unnamed == []


def test_no_button_drops_the_keyboards_focus(explorers, expect):
    explorer = explorers[BY_KEYBOARD]
    keys = explorer.page.keyboard

    def use(name, back=False, role="button", then=None):
        """Go to a control and press it. The focus stays there, or goes to the button that is named."""
        control = explorer.get_by_role(role, name=name).first
        tab_to(control, back)
        explorer.page.wait_for_timeout(1000 * DOUBLE_CLICK)
        before = explorer.inner_text()
        keys.press("Space")
        expect(explorer).not_to_have_text(before, use_inner_text=True)
        expect(explorer.get_by_role("button", name=then) if then else control).to_be_focused()
        assert focus_is_in_sight(explorer.page), name

    explorer.get_by_role("combobox", name="Game").focus()
    use("Specials")
    use("Add")
    use("Remove")
    use("Main", back=True)
    tab_to(explorer.get_by_role("textbox", name="Dealer stops at"))
    keys.type("10")
    expect(explorer.locator("code")).to_contain_text("dealer_stops_at=10")
    use("Show the answer")
    use("Make this the baseline")
    use("Play these rules", then="Back to the explorer")
    use("Back to the explorer", then="Play these rules")
    use("Past answers", back=True)
    use(re.compile("Dealer stops at: 8"), then="Show the answer")
    use("Back to the baseline")
