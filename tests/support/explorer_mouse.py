"""Using the explorer in a browser with the mouse alone, for its test and its picture."""


def press(explorer, words):
    explorer.get_by_role("button", name=words, exact=True).locator("visible=true").first.click()


def drag(control, *stops, linger=0):
    """Drag a control's slider through some places, each from 0 to 1 along its track, and let go at the last."""
    handle, mouse = control.get_by_role("slider"), control.page.mouse
    handle.hover()
    track = control.locator(".noUi-base").bounding_box()
    mouse.down()
    for stop in stops:
        mouse.move(track["x"] + stop * track["width"], track["y"] + track["height"] / 2, steps=8)
        control.page.wait_for_timeout(linger)
    mouse.up()


def drag_to(control, *indexes, linger=0):
    """Drag it through some of its positions, counted from 0, and stay `linger` milliseconds at each."""
    last = float(control.get_by_role("slider").get_attribute("aria-valuemax"))
    drag(control, *(index / last for index in indexes), linger=linger)
