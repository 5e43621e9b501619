"""The words on the explorer, and on the rule controls that it shares with the play panel."""

from twentyone.texts import Text

GO_ON = Text("Carry on working", "继续计算")
