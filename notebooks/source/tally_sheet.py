"""The tally sheet of "Is this pack rigged?". The teacher's copy has the answers, and how to prepare the packs."""

from collections.abc import Iterator

from twentyone.widgets.packs.tallies import CARDS, FAIR, HANDS, shares

POOLED = 3  # columns that stand alone in the test by hand; the rest make one more
CRITICAL = 7.81  # of chi-square with 3 degrees of freedom, at 0.05


def page(pen) -> Iterator[str]:
    tr, gap, line, expected = pen.tr, pen.gap, pen.line, HANDS * shares(FAIR)
    number = tr("Pack no. ", "牌的编号 ") + gap() + tr(" Names ", " 姓名 ") + gap() * 2
    name = tr("For the teacher", "教师用") if pen.answers else number
    yield f"<h1>{tr('Is this pack rigged?', '这副牌做过手脚吗？')}<span>{name}</span></h1><p>"
    if pen.answers:
        yield tr(
            "<b>Before the lesson.</b> Take out the jokers, and number the packs. Alter about one in three: take out "
            "all 12 J, Q and K, and put in the 8s, 9s and 10s of <b>one spare pack</b> with the same back. So 22 pairs "
            "need 22 packs and 7 spares. Shuffle well, and note the altered packs here: ",
            "<b>课前准备。</b>去掉大小王，给每副牌编号。约三分之一的牌要做手脚：拿走全部 12 张 J、Q、K，换入"
            "<b>一副备用牌</b>里所有的 8、9、10，牌背要相同。22 个小组共需 22 副牌和 7 副备用牌。洗匀，记下编号：",
        )
        yield gap() * 3 + "</p><p>"
    yield tr(
        "<b>One hand:</b> shuffle, and turn up cards until they make <b>15 or more</b>. A, J, Q and K count 1. So 7, "
        "K, 4, 9 is a hand of <b>4 cards</b>. Put them back. Do not look through the pack.",
        "<b>发一手牌：</b>洗牌，一张一张地翻，<b>达到 15 点</b>就停。A、J、Q、K 都算 1 点。如 7、K、4、9，这一手是"
        "<b> 4 张</b>。记好后把牌放回去。不许翻看整副牌。",
    )

    none = gap(tr("none: all four are fair", "四副都是正常的"))
    yield "</p><ol><li>" + tr(
        f"<b>Guess.</b> Of the four packs on the screen, the rigged one is {none}.",
        f"<b>猜一猜。</b>屏幕上的四副牌，做过手脚的是 {none}。",
    )

    yield "<li>" + tr(
        f"<b>Deal {HANDS} hands,</b> and make a mark for each. Then count the marks, and write 0 where there are none.",
        f"<b>发 {HANDS} 手，</b>画“正”字记录，再数出频数，没有的写 0。",
    )
    rows = {
        tr("Cards", "张数"): [*CARDS[:-1], f"{CARDS[-1]}+"],
        tr("Marks", "画记"): [f'<div style="height: {8 if pen.answers else 45}mm"></div>'] * len(CARDS),
        tr("Count", "频数"): [""] * len(CARDS),
        tr("Expected", "期望频数"): [f"{each:.2f}" for each in expected],
    }
    cells = ("".join(f"<th>{cell}</th>" for cell in [name, *row]) for name, row in rows.items())
    yield f'<table class="tally">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'

    yield "<li>" + tr(
        f"<b>Read out your counts.</b> We think that our pack is {gap()} (fair or rigged), because {gap() * 7}.",
        f"<b>报出频数。</b>我们认为这副牌 {gap()}（正常／做过手脚），因为 {gap() * 3}。",
    )

    two = f"{expected[0]:.2f}"
    term = f"({gap(tr('say 10', '例如 10'))} − {two})² ÷ {two} = {gap(f'{(10 - float(two)) ** 2 / float(two):.1f}')}"
    yield "<li>" + tr(f"<b>The first term of χ²,</b> for 2 cards: {term}", f"<b>χ² 的第一项</b>（2 张）：{term}")

    yield "<li>" + tr(
        f"<b>The test.</b> Our χ² is {gap()} and our p-value is {gap()}. What does a p-value of 0.03 mean?",
        f"<b>检验。</b>我们的 χ² = {gap()}，p 值 = {gap()}。p 值为 0.03 是什么意思？",
    )
    yield line(
        tr(
            "If the pack is fair, 3 tallies in 100 are this far from the expected counts, or further.",
            "如果牌是正常的，偏离这么大或更大的结果，100 次里约有 3 次。",
        )
    )

    yield "<li>" + tr(
        f"<b>The truth.</b> Our pack was {gap()}. A school tests 100 fair packs: it accuses about {gap(5)}.<br>"
        "How could we have fewer misses, with no more false alarms?",
        f"<b>揭晓。</b>我们这副牌其实 {gap()}。如果检验 100 副正常的牌，大约会冤枉 {gap(5)} 副。<br>"
        "怎样才能减少漏报，又不增加误报？",
    )
    yield line(tr("Deal more hands.", "多发几手，也就是增大样本量。"))

    yield "<li>" + tr("Would a tally of final totals catch more packs? Why?", "改记最后的点数，能查出更多吗？为什么？")
    yield line(
        tr(
            "No. Bigger cards change how soon the dealer gets to 15, and hardly change the total.",
            "不能。牌大了，庄家到 15 点所需的张数明显变少，最后的点数却变化不大。",
        )
    )

    rest, first = f"{expected[POOLED:].sum():.2f}", CARDS[POOLED]
    yield "<li>" + tr(
        f"<b>At home: a sharper test.</b> Join the columns for {first} cards and more into one, which expects {rest}. "
        f"Add up the four terms: χ² = {gap()}. Above {CRITICAL}, accuse the pack. Why does this catch more packs?",
        f"<b>课后：更灵敏的检验。</b>把 {first} 张及以上并成一栏，期望频数是 {rest}。四项相加，χ² = {gap()}。"
        f"超过临界值 {CRITICAL} 就判为有问题。为什么这样能查出更多？",
    )
    yield line(
        tr(
            "A rare long hand cannot give a fair pack a huge χ², so the line is lower. It catches over 99 in 100.",
            "正常的牌不会再因为偶然的一手长牌得到很大的 χ²，临界值就低了。100 副里能查出 99 副以上。",
        )
    )
    yield "</ol>"
