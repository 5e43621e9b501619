"""The Rules page: the explorer's controls, the exact edge, and the line of Python that makes the rules."""

from collections.abc import Callable

from markupsafe import Markup

from twentyone.engine import game_in_words
from twentyone.helpers.display import percent
from twentyone.helpers.markup import join, tag
from twentyone.table.coach import why_unsolved
from twentyone.table.solving import BestEdge
from twentyone.table.state import Table
from twentyone.texts import panel as say
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.controls.editor import Editor, python_for
from twentyone.widgets.parts import Act, box, page


class RulesPage:
    def __init__(self, table: Table, best: Callable[[], BestEdge], act: Act) -> None:
        self._table, self._best = table, best
        self._first_rules = table.rules
        self._first_edge: BestEdge = None
        self.editor, self._summary = Editor(table.rules, act, self._adopt), page("summary")
        self.widget = box("drawer", self.editor.widget, self._summary)

    def draw(self) -> None:
        table = self._table
        self.editor.draw(table.rules, locked=table.playing)
        note = say.BETWEEN_ROUNDS() if table.playing else say.OWN_SCORE()
        self._summary.value = join(self._edge(), tag("code", python_for(table.rules)), tag("p.quiet", note))

    def _adopt(self, draft: Draft) -> None:
        if self._table.rules == self._first_rules:
            self._first_edge = self._best()
        self._table.change_rules(draft.rules)

    def _edge(self) -> Markup:
        edge, first = self._best(), ""
        if not isinstance(edge, float):
            return why_unsolved(edge)
        if isinstance(self._first_edge, float) and self._table.rules != self._first_rules:
            first = say.EDGE_WAS(game=game_in_words(self._first_rules), edge=percent(self._first_edge, signed=True))
        return tag("p", say.EXACT_EDGE(), tag("b", percent(edge, signed=True)), first)
