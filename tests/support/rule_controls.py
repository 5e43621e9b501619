"""The rule controls without a browser: found by their labels, and set by the words that they show."""

import ipywidgets as widgets
from panel_player import walk


def labelled(root, label):
    (control,) = (each for each in walk(root) if getattr(each, "description", None) == label)
    return control


def shown_at(root, label):
    control = labelled(root, label)
    return control.value if isinstance(control, widgets.Text) else control.label.rpartition("\n")[2]


def slider_of(root, label):
    (control,) = (each for each in walk(root) if labelled_first(each, label))
    return control.children[1]


def labelled_first(box, label):
    return "t21-control" in box._dom_classes and getattr(box.children[0], "description", None) == label


def turn(root, label, words):
    """Move a slider, or choose from a switch or a menu."""
    control = labelled(root, label)
    if isinstance(control, widgets.Text):
        slider_of(root, label).label = words
    else:
        control.label = f"{label}\n{words}" if isinstance(control, widgets.RadioButtons) else words


def type_in(root, label, text):
    """Type over what is in a box, a letter at a time."""
    for end in range(len(text)):
        labelled(root, label).value = text[: end + 1]


def press(root, words):
    """Press a button, or one of a row of them that has no label, such as a page's or a rank's."""
    for each in walk(root):
        if isinstance(each, widgets.Button) and each.description == words:
            return each.click()
        if isinstance(each, widgets.ToggleButtons) and not each.description and words in dict(each.options):
            each.label = words
            return None
    raise LookupError(words)
