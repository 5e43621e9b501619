"""Whole rounds, clicked in Chromium in a plain JupyterLab, and a lesson that is opened again."""

import re
import shutil

import pytest
from browser import chromium_page, jupyter_lab, lab_command, run_all_cells, set_theme, write_notebook
from keyboard_user import focus_is_in_sight, tab_to
from places import ROOT

import twentyone as t21
from twentyone.texts import panel as say
from twentyone.widgets.parts import DOUBLE_CLICK

pytestmark = pytest.mark.browser

LESSON = ROOT / "notebooks" / "02_how_many_rounds.ipynb"
FOURTEEN = "10 9 A A A A J J J J Q Q Q Q K K"
PANELS = {
    "mouse": 't21.play(deck="9H 7S 10D 8C", coach=True)',
    "keyboard": 't21.play("classic", deck="10 10 2 8 7", player="Mai")',
    "rules": 't21.play("joker", rng=1)',
    "chinese": 't21.play("joker", language="zh", deck="Joker 9 2 8 3 2", log="记录 $1$.csv")',
    "twice": 't21.play("joker", deck="K 5 Q 5 J 6", rng=1, player="Mai")',
    "narrow": f't21.play(deck="{FOURTEEN}", coach=True)',
    "dealer": 't21.play("pontoon", deck="9 K 2 5 3 4", coach=True, dealer=t21.stand_at(16))',
    "themes": 't21.play("classic", deck="10 10 10 8 A", coach=True)',
}
# The contrast of each piece of text with the nearest plain background behind it, as WCAG defines it.
LOWEST_CONTRAST = """panel => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const light = (...colours) => {
        for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = node => node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : ['#fff'];
    const texts = [...panel.querySelectorAll(':not(svg *, style, option, :disabled)')].filter(node =>
        node.checkVisibility() && (node.value || [...node.childNodes].some(n => n.nodeType == 3 && n.data.trim())));
    return texts.map(node => {
        const ratio = light(getComputedStyle(node).color) / light(...behind(node));
        return [Math.max(ratio, 1 / ratio), node.textContent];
    }).sort((a, b) => a[0] - b[0])[0];
}"""


@pytest.fixture(scope="module")
def expect(page):
    from playwright.sync_api import expect

    return expect


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("课堂 one")
    write_notebook(folder / "play.ipynb", "import twentyone as t21", *PANELS.values())
    shutil.copy(LESSON, folder)
    with chromium_page() as page, jupyter_lab(folder) as lab:
        page.goto(lab.url_of("play.ipynb"))
        run_all_cells(page)
        lab_command(page, "application:toggle-left-area")
        yield page


def panel_for(page, name):
    return page.locator(".t21-panel").nth(list(PANELS).index(name))


def button(panel, name):
    return panel.get_by_role("button", name=re.compile(rf"^\W*{name}\W*$"))


def places_of_buttons(panel):
    return panel.evaluate(
        """panel => [...panel.querySelectorAll('.t21-buttons button, .t21-tabs button')].map(button => {
            const [it, all] = [button.getBoundingClientRect(), panel.getBoundingClientRect()];
            return [it.x - all.x, it.y - all.y, it.width, it.height].map(Math.round);
        })"""
    )


def test_a_round_by_mouse_and_no_button_moves(page, expect):
    panel = panel_for(page, "mouse")
    expect(button(panel, "Draw")).to_be_disabled()
    places = places_of_buttons(panel)
    for name, message in [
        ("Shuffle", "The deck is shuffled."),
        ("Start", "Your turn."),
        ("Draw", "You have 10. Draw again?"),
        ("Draw", "You have 18. Draw again?"),
        ("End round", "You win."),
    ]:
        button(panel, name).click()
        expect(panel.get_by_role("status")).to_contain_text(message)
        assert places_of_buttons(panel) == places
        page.wait_for_timeout(1000 * DOUBLE_CLICK)
    expect(panel.get_by_role("group", name="Dealer").get_by_role("img", name="9 of hearts")).to_be_visible()
    expect(panel).to_contain_text("You won, and every choice was best.")
    expect(panel).to_contain_text("1 won")


def test_a_round_is_played_and_a_rule_is_changed_by_keyboard_alone(page, expect):
    panel, keys = panel_for(page, "keyboard"), page.keyboard
    button(panel, "Shuffle").focus()
    for name, message, back in [
        ("Shuffle", "The deck is shuffled.", False),
        ("Start", "You have 12.", False),
        ("Draw", "You have 19.", False),
        ("End round", "You win.", False),
        ("Play this deal again", "You have 12.", False),
        ("End round", "You lose.", True),
    ]:
        tab_to(button(panel, name), back)
        keys.press("Enter")
        expect(panel.get_by_role("status")).to_contain_text(message)
        if name != "Draw":
            keys.press("Enter")  # the second of two quick presses
        expect(button(panel, name)).to_be_focused()
        assert focus_is_in_sight(page), name
    tab_to(panel.get_by_role("radio", name="before"))
    keys.press("Space")
    expect(panel).to_contain_text("You lost, after a mistake.")
    expect(panel).to_contain_text("Round 1 again")

    tab_to(button(panel, "Rules"))
    keys.press("Space")
    tab_to(panel.get_by_role("combobox", name="Game"))
    tab_to(panel.get_by_role("textbox", name="Dealer stops at"))
    keys.type("18")
    expect(panel.locator("code")).to_have_text("rules = t21.preset('classic', dealer_stops_at=18)")
    tab_to(button(panel, "Winning"), back=True)
    keys.press("Space")
    tab_to(panel.get_by_role("radio", name="On equal totals the dealer wins"))
    keys.press("Space")
    tab_to(panel.get_by_role("checkbox", name="Show the exact edge"))
    keys.press("Space")
    edge = t21.solve(t21.preset("classic", dealer_stops_at=18, equal_totals="dealer")).edge
    expect(panel).to_contain_text(f"{abs(edge):.2%}")

    tab_to(button(panel, "Class"), back=True)
    keys.press("Space")
    tab_to(panel.get_by_role("textbox", name="Your name"))
    keys.type("Mia")
    tab_to(button(panel, "Correct my name"))
    keys.press("Enter")
    expect(button(panel, "Class")).to_be_focused()
    assert focus_is_in_sight(page)


def test_a_round_against_a_dealer_who_chooses(page, expect):
    panel = panel_for(page, "dealer")
    for name in "Start", "Draw":
        button(panel, name).click()
    hand = panel.get_by_role("group", name="You")
    expect(hand.get_by_role("img")).to_have_count(3)
    expect(hand.get_by_text("hidden")).to_have_count(2)
    mark, card = hand.get_by_text("hidden").first.bounding_box(), hand.get_by_role("img").first.bounding_box()
    assert mark["y"] + mark["height"] == pytest.approx(card["y"] + card["height"], abs=1)
    expect(panel).to_contain_text("dealer: stand at 16")


def test_editing_the_rules(page, expect):
    panel = panel_for(page, "rules")
    button(panel, "Rules").click()
    panel.get_by_label("Show the exact edge").check()
    slider = panel.locator(".t21-for-dealer_stops_at")
    for _ in range(2):
        slider.get_by_role("slider").press("ArrowRight")
    expect(panel.locator("code")).to_have_text("rules = t21.preset('joker', dealer_stops_at=17)")
    expect(panel).to_contain_text(f"{abs(t21.solve(t21.preset('joker', dealer_stops_at=17)).edge):.2%}")
    panel.get_by_label("Game", exact=True).select_option(index=list(t21.PRESETS).index("face_one"))
    expect(slider.get_by_role("textbox")).to_have_value("15")
    button(panel, "Start").click()
    expect(panel.get_by_label("Game", exact=True)).to_be_disabled()


def test_a_round_in_chinese_is_handed_in(page, expect, tmp_path):
    panel = panel_for(page, "chinese")
    for name in ["开始游戏", "本轮结束", "班级"]:
        button(panel, name).click()
    expect(panel.get_by_role("status")).to_contain_text("你的 18 点")
    expect(panel).to_contain_text("记录 $1$.csv")
    panel.get_by_label("姓名").press_sequentially("第一组")
    link = panel.get_by_role("link", name="下载我的记录")
    expect(link).to_have_attribute("download", "twentyone-第一组.csv")
    with page.expect_download() as download:
        link.click()
    download.value.save_as(tmp_path / "handed in.csv")
    log = t21.read_rounds(tmp_path / "handed in.csv")
    assert log[["player", "player_total", "outcome"]].to_numpy().tolist() == [["第一组", 18, "loss"]]


def test_a_double_click_plays_one_round_and_a_name_is_corrected(page, expect):
    panel = panel_for(page, "twice")
    button(panel, "Start").dblclick()
    button(panel, "Class").click()
    panel.get_by_label("Your name").fill("Mia")
    button(panel, "Correct my name").click()
    expect(panel.get_by_role("link", name="Download rounds (1)")).to_have_attribute("download", "twentyone-Mia.csv")
    expect(panel).to_contain_text("Round 1")


def test_fourteen_cards_fit_a_phone(page, expect):
    panel = panel_for(page, "narrow")
    page.set_viewport_size({"width": 360, "height": 800})
    try:
        button(panel, "Start").click()
        places = places_of_buttons(panel)
        cards = panel.get_by_role("group", name="You").get_by_role("img")
        for count in range(1, 15):
            button(panel, "Draw").click()
            expect(cards).to_have_count(count)
            page.wait_for_timeout(1000 * DOUBLE_CLICK)
        button(panel, "End round").click()
        expect(panel.get_by_role("status")).to_contain_text("You lose.")
        assert places_of_buttons(panel) == places
        felt, boxes = panel.locator(".t21-felt").bounding_box(), [card.bounding_box() for card in cards.all()]
        assert felt["x"] <= boxes[0]["x"] and boxes[-1]["x"] + boxes[-1]["width"] <= felt["x"] + felt["width"] <= 360
        assert boxes[1]["x"] - boxes[0]["x"] >= 0.27 * boxes[0]["width"]  # every corner can be read
        assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    finally:
        page.set_viewport_size({"width": 1280, "height": 1000})


def test_all_text_is_readable_in_both_themes(page, expect):
    panel = panel_for(page, "themes")
    for name in ["Start", "Draw", "End round", "Rules"]:
        button(panel, name).click()
    expect(panel.locator("code")).to_be_visible()
    for theme in ["Dark", "Light"]:
        set_theme(page, theme)
        contrast, text = panel.evaluate(LOWEST_CONTRAST)
        assert contrast >= 4.5, (theme, text)


def test_a_lesson_that_was_run_saved_and_stopped_reopens_with_every_chart_and_a_cure_that_works(page, expect):
    """It comes last, since it closes the notebook of panels."""

    def put_away_and_open_the_lesson():
        for command in ["docmanager:save", "kernelmenu:shutdown", "application:close"]:
            lab_command(page, command)
        expect(page.locator(".jp-Notebook")).to_have_count(0)
        lab_command(page, "docmanager:open", path=LESSON.name)

    line, dead = page.locator(".t21-stopped"), page.get_by_text("Error displaying widget")
    charts = page.locator(".jp-RenderedImage img:not(.widget-output *)")
    put_away_and_open_the_lesson()
    run_all_cells(page)
    expect(page.locator(".t21-felt")).to_be_visible()
    expect(line).to_be_hidden()
    drawn = charts.count()

    put_away_and_open_the_lesson()
    expect(dead).to_have_count(2)  # the table and the sliders
    expect(line).to_be_visible()
    expect(line).to_have_text(say.NOT_RUNNING())
    assert "Error displaying" not in page.locator(".jp-Notebook").inner_text()
    in_their_place = dead.evaluate_all("all => all.map(each => getComputedStyle(each, '::before').content)")
    assert in_their_place == ["none", f'"{say.NOT_RUNNING()}"']
    assert charts.count() == drawn >= 2

    line.click()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    page.keyboard.press("Shift+Enter")
    button(page, "Start").click()
    expect(page.get_by_text("Your turn.")).to_be_visible()
    expect(line).to_be_hidden()
