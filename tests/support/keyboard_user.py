"""Using a widget in a browser with the keyboard alone."""

_RING = """() => {
    const it = document.activeElement, look = getComputedStyle(it);
    return !!it.closest('.t21-panel') && it.checkVisibility({opacityProperty: true})
        && look.outlineStyle != 'none' && parseFloat(look.outlineWidth) >= 2;
}"""


def focus_is_in_sight(page):
    """Whether the focus is in one of the kit's widgets, with a ring round it."""
    return page.evaluate(_RING)


def tab_to(control, back=False):
    """Press Tab, or Shift + Tab, until a control has the focus. It must be in sight at every stop on the way."""
    from playwright.sync_api import expect

    expect(control).to_be_visible()
    expect(control).to_be_enabled()
    for _ in range(60):
        if control.evaluate("it => it == document.activeElement"):
            return
        control.page.keyboard.press("Shift+Tab" if back else "Tab")
        assert focus_is_in_sight(control.page), control.page.evaluate("document.activeElement.outerHTML")[:300]
    raise AssertionError(f"The keyboard does not rit {control}.")
