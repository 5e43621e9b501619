"""Print the sheets of the lessons with no code, and their answers, in both languages. It needs Chromium.

python notebooks/source/worksheet.py [worksheet | tally_sheet]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tally_sheet

import twentyone as t21

NOTEBOOKS = Path(__file__).resolve().parents[1]
FOLDERS = {"en": NOTEBOOKS, "zh": NOTEBOOKS / "zh"}
STYLE = """
@page { margin: 13mm 16mm }
body { font: 10.5pt/1.6 "Noto Sans CJK SC", sans-serif; margin: 0 }
h1 { font-size: 16pt; margin: 0; display: flex; justify-content: space-between; align-items: baseline }
h1 span { font-size: 10.5pt; font-weight: normal }
p { margin: 1.6mm 0 }
li { margin-top: 4mm; break-inside: avoid }
ol { padding-left: 6mm; margin: 0 }
li::marker { font-weight: bold }
u { display: inline-block; min-width: 17mm; border-bottom: 0.5pt solid; text-decoration: none; text-align: center }
u.long { display: block; min-height: 8mm; text-align: left }
u, td { color: #0050a0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed; margin-top: 1mm }
th, td { border: 0.5pt solid #555; padding: 0.7mm 2mm; text-align: center; font-weight: normal }
.tally th:first-child { width: 17mm }
"""


def percent(share: float, sign: str = "") -> str:
    return f"{share:{sign}.1%}".replace("-", "−")


@dataclass(frozen=True)
class Pen:
    """Writes one copy of a sheet: in one language, and with the answers or with room for them."""

    language: str
    answers: bool

    def tr(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def gap(self, answer: object = "") -> str:
        return f"<u>{answer if self.answers else ''}&nbsp;</u>"

    def line(self, answer: str) -> str:
        return f'<u class="long">{answer if self.answers else ""}</u>'


def page(pen: Pen) -> Iterator[str]:
    tr, gap, line, answers = pen.tr, pen.gap, pen.line, pen.answers

    def table(heads: list[str], rows: dict[str, list[str]]) -> str:
        cells = {name: "".join(f"<td>{cell * answers}</td>" for cell in row) for name, row in rows.items()}
        body = "".join(f"<tr><th>{name}</th>{row}</tr>" for name, row in cells.items())
        return f"<table><tr><th></th>{''.join(f'<th>{head}</th>' for head in heads)}</tr>{body}</table>"

    rules, odds = t21.preset("face_one"), t21.solve("face_one")
    name = tr("Answers", "参考答案") if answers else tr("Name ", "姓名 ") + gap() * 2
    yield f"<h1>{tr('Who wins in the long run?', '玩得久了，谁会赢？')}<span>{name}</span></h1><p>"
    yield tr(
        "Get close to 21; above it you are bust. A, J, Q and K count 1. The dealer stops at 15 or more. A win scores "
        "+1, a tie 0 and a loss −1. The <b>edge</b> is the player's mean score in a round.",
        "点数越接近 21 越好，超过就爆牌。A、J、Q、K 都算 1 点，庄家达到 15 点就停。赢得 1 分，平得 0 分，输扣 1 分。"
        "<b>玩家优势</b>就是玩家平均每轮的得分。",
    )

    yield "</p><ol><li>"
    wins = gap(round(100 * odds.win))
    yield tr(
        f"<b>Guess.</b> A good player wins about {wins} of 100 rounds.",
        f"<b>猜一猜。</b>高手玩 100 轮，大约能赢 {wins} 轮。",
    )

    yield "<li>" + tr("<b>Play 15 rounds,</b> and fill in the shares.", "<b>玩 15 轮，</b>填出各占百分之几。")
    exact = [*map(percent, (odds.win, odds.tie, odds.loss)), percent(odds.edge, "+")]
    yield table(
        tr("win,tie,loss,edge = win − loss", "胜,平,负,优势 = 胜 − 负").split(","),
        {tr("Me", "我"): [""] * 4, tr("The class", "全班"): [""] * 4, tr("Best play", "最优策略"): exact},
    )

    unseen = [rank for rank in [*"A23456789JQK", "10"] for _ in range(4 - (rank in ("10", "6")))]
    busts = sum(rules.total(["10", "6", rank]) > rules.target for rank in unseen)
    count, chance = gap(busts), gap(f"{busts / len(unseen):.0%}")
    yield "<li>" + tr(
        f"<b>Draw or stand?</b> You hold a 10 and a 6. Of the {len(unseen)} other cards, {count} would bust you: a "
        f"chance of {chance}. A friend makes the better move, and loses. Was it a mistake? Why?",
        f"<b>抓还是停？</b>你手里是 10 和 6。其余 {len(unseen)} 张牌中有 {count} 张会让你爆牌，概率是 {chance}。"
        "一位同学做了更好的选择，却输了。这算失误吗？为什么？",
    )
    yield line(
        tr(
            "No. The better move scores more on average, and not every time.",
            "不算。更好的选择是平均得分更高，不是每次都赢。",
        )
    )

    yield "<li>" + tr(
        f"<b>With our own cards,</b> my edge was {gap()} and the class's {gap()}. Which is likely to be closer to the "
        "exact edge, and why?",
        f"<b>各玩各的牌时，</b>我的优势是 {gap()}，全班的是 {gap()}。哪个更可能接近精确值？为什么？",
    )
    yield line(
        tr("The class's. Over many deals, good and bad luck even out.", "全班的。牌数多了，好运气和坏运气会互相抵消。")
    )

    yield "<li>" + tr("<b>What if?</b> Change one rule at a time.", "<b>如果改一改规则？</b>每次只改一条。")
    changes = {
        tr("Dealer stops at 17", "庄家到 17 点才停"): {"dealer_stops_at": 17},
        tr("2 jokers", "加入 2 张王"): {"jokers": 2},
        tr("J, Q, K count 10", "J、Q、K 算 10 点"): {"face": 10},
    }
    edges = {name: t21.solve(rules.replace(**change)).edge for name, change in changes.items()}
    sides = {True: tr("the player", "玩家"), False: tr("the dealer", "庄家")}
    yield table(
        tr("My guess: who gains?,Who gains,The new edge", "我猜对谁有利,实际对谁有利,新的玩家优势").split(","),
        {name: ["", sides[edge > odds.edge], percent(edge, "+")] for name, edge in edges.items()},
    )

    fair = t21.solve(rules.replace(dealer_stops_at=18))
    change, edge = gap(tr("say, the dealer stops at 18", "例如：庄家到 18 点才停")), gap(percent(fair.edge, "+"))
    yield "<li>" + tr(
        f"<b>Our fairer game:</b> {change}{gap() * 3 * (not answers)}. Its edge is {edge}.<br>"
        "In a fair game, must the player win half of the rounds?",
        f"<b>更公平的游戏：</b>{change}{gap() * 3 * (not answers)}，玩家优势是 {edge}。<br>"
        "公平的游戏里，玩家一定要赢一半的轮次吗？",
    )
    win, loss = percent(fair.win), percent(fair.loss)
    yield line(
        tr(
            f"No, only as often as they lose: here {win} and {loss}.",
            f"不一定，只要输赢一样多：这里赢 {win}，输 {loss}。",
        )
    )

    rounds, classic = [10, 1_000, 10_000], t21.solve("classic").edge
    total = gap(f"{1_000 * classic:.0f}".replace("-", "−"))
    yield "<li>" + tr(
        f"<b>A long evening.</b> Blackjack's edge is {percent(classic)}, so 1,000 rounds score about {total} points in "
        "all. What is the chance of being ahead?",
        f"<b>玩上一整晚。</b>经典二十一点的玩家优势是 {percent(classic)}，玩 1,000 轮平均共得 {total} 分。"
        "总分领先的概率是多少？",
    )
    ahead = list(map(percent, t21.ahead("classic", rounds=rounds).ahead))
    yield table(
        [tr(f"{count:,} rounds", f"{count:,} 轮") for count in rounds],
        {tr("My guess", "我的猜测"): [""] * 3, tr("Exact", "精确值"): ahead},
    )
    yield "<p>" + tr("Why does a casino need no luck?", "赌场为什么不靠运气？") + "</p>"
    yield line(
        tr(
            "It plays so many rounds that its edge outgrows the swings of luck.",
            "它玩的轮数极多，优势的累积远远超过运气的起伏。",
        )
    )
    yield "</ol>"


SHEETS = {"worksheet": page, "tally_sheet": tally_sheet.page}
PENS = [Pen(language, answers) for language in FOLDERS for answers in (False, True)]


def path_of(sheet: str, pen: Pen) -> Path:
    return FOLDERS[pen.language] / f"{sheet}{'_answers' * pen.answers}.pdf"


def html(sheet: str, pen: Pen) -> str:
    title = "<title>twentyone</title>"
    return f'<!doctype html><html lang="{pen.language}">{title}<style>{STYLE}</style>{"".join(SHEETS[sheet](pen))}'


if __name__ == "__main__":
    sys.path.insert(0, str(NOTEBOOKS.parent / "tests" / "support"))
    from browser import chromium_page

    with chromium_page() as tab:
        for sheet in sys.argv[1:] or SHEETS:
            for pen in PENS:
                tab.set_content(html(sheet, pen))
                tab.pdf(path=path_of(sheet, pen), format="A4")
