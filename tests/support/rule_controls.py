"""The rule controls without a browser: found by their labels, and set by the words that they show."""

import ipywidgets as widgets
from panel_player import walk


def labelled(root, label):
    (control,) = (each for each in walk(root) if getattr(each, "description", None) == label)
    return control


def shown_at(root, label):
    return labelled(root, label).label


def turn(root, label, words):
    labelled(root, label).label = words


def press(root, words):
    """Press a button, or one of a row of them that has no label, such as a page's or a rank's."""
    for each in walk(root):
        if isinstance(each, widgets.Button) and each.description == words:
            return each.click()
        if isinstance(each, widgets.ToggleButtons) and not each.description and words in dict(each.options):
            each.label = words
            return None
    raise LookupError(words)
