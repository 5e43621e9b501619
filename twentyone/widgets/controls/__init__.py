"""Every rule of the game as a slider or a switch, for the explorer and for the panel's Rules page.

`dials` says what each control offers, `pages` where it stands, and `draft` what a change to it does. None of those
knows of widgets: `control` shows one dial, and `editor` shows them all.
"""
