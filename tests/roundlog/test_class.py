"""A whole class, from the panels to the teacher's chart."""

import matplotlib.pyplot as plt
import pytest
from panel_player import Player

import twentyone as t21
from twentyone import charts


@pytest.mark.long
def test_forty_students_hand_in_twenty_rounds_each(tmp_path):
    names = ["=1+1", "<b>", "$x$", "谢伟", "007", *(f"student {number}" for number in range(35))]
    edges = []
    for number, name in enumerate(names):
        # Half of them share a class code. Some keep a log, and the others download their file.
        log = tmp_path / f"{number}.csv" if number % 2 else None
        student = Player("classic", rng=7 if number < 20 else number, player=name, log=log)
        student.play_rounds(20, stand_at=12 + number % 7)
        if log is None or number % 5 == 0:
            student.click("Class")
            (tmp_path / f"{number} download.csv").write_bytes(student.download()[1])
        edges.append(student.history.payoff.mean())
        student.panel.close()

    log = t21.read_rounds(tmp_path / "*.csv")
    table = t21.review(log).set_index("player").loc[names]
    assert len(log) == 800 and (table.rounds == 20).all()
    assert table.edge.tolist() == pytest.approx(edges)
    # Each keeps to a threshold, so the solver knows what they would score with no luck. Luck is ±0.2 for each of them.
    deserved = [t21.solve("classic", t21.stand_at(total)).edge for total in range(12, 19)]
    luck = [edge - deserved[number % 7] for number, edge in enumerate(edges)]
    assert table.luck.tolist() == pytest.approx(luck, abs=0.1)
    assert table.luck.mean() == pytest.approx(sum(luck) / 40, abs=0.01)

    ax = charts.review(table.reset_index())
    ax.figure.savefig(tmp_path / "class.png")
    assert {label.get_text() for column in ax.figure.axes for label in column.get_yticklabels()} >= set(names)
    plt.close(ax.figure)
