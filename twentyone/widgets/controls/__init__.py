"""Every rule of the game as a slider or a switch, for the explorer and for the panel's Rules page.

`dials` says what each control offers, and `draft` where it stands and what a change to it does. Neither knows of
widgets: `editor` shows them.
"""
