"""Lesson 8, What is the dealer hiding?"""

from collections.abc import Sequence

from twentyone.exercises.marking import (
    ANY_OTHER,
    KEEP_THE_TOTAL,
    NOT_ITS_OWN,
    PERCENT,
    Key,
    exercise,
    formula,
    mark_number,
)
from twentyone.probability import chances
from twentyone.texts import Text

Chances = Sequence[float]
TREES = [([0.5, 0.3, 0.2], [0.1, 0.4, 0.9]), ([0.25, 0.75], [0.8, 0.2]), ([0.1, 0.2, 0.3, 0.4], [0.5, 0.0, 0.25, 1.0])]
THE_CELLS_LISTS = {"cards": NOT_ITS_OWN, "busts": NOT_ITS_OWN}


@exercise("8.1")
def from_the_table(bust_given_many: object) -> str:
    table = chances("face_one", ["dealer_count", "dealer_bust"])
    long, busts = table["dealer_count"] >= 6, table["dealer_bust"]
    many, bust, both = (float(table["chance"][rows].sum()) for rows in (long, busts, long & busts))
    key = {
        Text("Only the row that you know of counts.", "样本空间缩小到了已知的那一行。"): both / many,
        Text(
            "That is the chance of 6 or more cards and a bust. You know the row already, so divide by its total.",
            "这是“6 张及以上并且爆牌”的概率 P(AB)。已经知道是哪一行了，要除以这一行的合计。",
        ): both,
        Text(
            "That is the other way round: 6 or more cards, given a bust. Divide by the row's total, not the column's.",
            "条件和结果弄反了：这是已知爆牌时，有 6 张及以上的概率。要除以行的合计，而不是列的合计。",
        ): both / bust,
        Text("Divide by all the hands in that row, the bust ones too.", "分母是这一行的全部，也包括爆牌的那些。"): both
        / (many - both),
        Text("That is the chance of not being bust.", "这是没爆牌的概率。"): 1 - both / many,
        Text("That is the chance before you count the cards.", "这是还没数张数时爆牌的概率。"): bust,
        Text("That is the chance of 6 or more cards.", "这是有 6 张及以上的概率。"): many,
        Text("The fraction is upside down.", "分子分母颠倒了。"): many / both,
        Text(
            "Look at the row for 6 or more. What share of its hands are bust?",
            "只看“6 张及以上”这一行：其中爆牌的占几分之几？",
        ): ANY_OTHER,
    }
    return mark_number(key, bust_given_many)


@exercise("8.2")
def along_a_path(middle_and_safe: object) -> str:
    middle, bust = 0.463, 0.124  # as the question gives them
    key = {
        Text("Along a path, the chances multiply.", "同一条路径上的概率相乘。"): middle * (1 - bust),
        Text(
            "That path ends in a bust. Given 4 or 5 cards, what is the chance of no bust?",
            "这是爆牌的那条路径。已知有 4～5 张，没爆牌（对立事件）的概率是多少？",
        ): middle * bust,
        Text(
            "That is given 4 or 5 cards. Multiply by the chance of holding 4 or 5.",
            "这是已知有 4～5 张时的条件概率，还要乘以有 4～5 张的概率。",
        ): 1 - bust,
        Text(
            "0.124 is a share of the hands with 4 or 5 cards, not of all. Multiply by `(1 - 0.124)`, in brackets.",
            "0.124 是在 4～5 张的牌里所占的比例，不能直接减。要乘以 `(1 - 0.124)`，别漏了括号。",
        ): middle - bust,
        Text(
            "That is every other path together. Take only 0.124 from 1, and then multiply.",
            "这是其余所有路径之和。先用 1 减去 0.124，再相乘。",
        ): 1 - middle * bust,
        Text(
            "Multiply the chance of 4 or 5 cards by the chance of no bust, given those cards.",
            "用有 4～5 张的概率，乘以在这个条件下没爆牌的概率。",
        ): ANY_OTHER,
    }
    return mark_number(key, middle_and_safe)


def _paths(priors: Chances, likelihoods: Chances) -> list[float]:
    return [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]


@formula("8.3", TREES, given=3, mix_ups=THE_CELLS_LISTS)
def total_chance(priors: Chances, likelihoods: Chances) -> Key:
    paths = _paths(priors, likelihoods)
    return {
        Text("Multiply along each path, and add the paths.", "沿路径相乘，再把这些积相加。"): sum(paths),
        KEEP_THE_TOTAL: paths[-1],
        Text(
            "The cases are not equally likely. Multiply each likelihood by its case's chance, `priors[i]`.",
            "各种情形的可能性并不相同。每个条件概率都要乘以这种情形的概率 `priors[i]`。",
        ): sum(likelihoods),
        Text("Along one path, multiply. Do not add.", "同一条路径上的两个概率要相乘，不是相加。"): 1 + sum(likelihoods),
        Text(
            "Add one path to `total` each time: `priors[i]` times `likelihoods[i]`.",
            "每次给 `total` 加上一条路径的概率：`priors[i]` 乘以 `likelihoods[i]`。",
        ): ANY_OTHER,
    }


POSTERIOR_ERRORS = {
    "'function'": Text(
        "`total_chance` is a function. Give it the two lists: `total_chance(priors, likelihoods)`.",
        "`total_chance` 是函数，要把两个列表传给它：`total_chance(priors, likelihoods)`。",
    ),
    "^IndexError": Text(
        "The check tries other lists too. Use `priors[i]` and `likelihoods[i]`, not `cards`, `busts` or a fixed place.",
        "检查时还会换用别的列表。请用 `priors[i]` 和 `likelihoods[i]`，不要用 `cards`、`busts` 或固定的下标。",
    ),
}


@formula(
    "8.4",
    [(*tree, case) for tree, case in zip(TREES, [1, 0, 3], strict=True)],
    mix_ups=THE_CELLS_LISTS,
    errors=POSTERIOR_ERRORS,
)
def posterior(priors: Chances, likelihoods: Chances, i: int) -> Key:
    paths = _paths(priors, likelihoods)
    return {
        Text("One path, as a share of all that fit the news.", "一条路径的概率，除以通向 B 的总概率。"): paths[i]
        / sum(paths),
        Text(
            "That is the chance of one path. Divide by all the paths that end in B.",
            "这只是一条路径的概率，还要除以所有通向 B 的路径之和。",
        ): paths[i],
        Text(
            "The prior is missing. A case that is rare to begin with must count for less.",
            "漏了先验概率。本来就少见的情形，分量应该轻一些。",
        ): likelihoods[i] / sum(paths),
        Text(
            "That is the chance of B given the case. The question is the other way round.",
            "这是已知这种情形时 B 的概率，题目问的正好相反。",
        ): likelihoods[i],
        Text(
            "Divide by the total chance of B, in which each likelihood is weighed by its prior.",
            "分母是 B 的全概率，其中每个条件概率都要乘以先验概率。",
        ): paths[i] / sum(likelihoods),
        Text("The fraction is upside down.", "分子分母颠倒了。"): sum(paths) / paths[i],
        PERCENT: 100 * paths[i] / sum(paths),
        Text(
            "On top goes the path of case `i`, and below it `total_chance(priors, likelihoods)`.",
            "分子是第 `i` 种情形那条路径的概率，分母是 `total_chance(priors, likelihoods)`。",
        ): ANY_OTHER,
    }


@exercise("8.5")
def a_cheat(rigged_given_two: object) -> str:
    prior, if_rigged, if_honest = 1 / 20, 0.35, 0.12  # as the question gives them
    rigged, honest = prior * if_rigged, (1 - prior) * if_honest
    key = {
        Text(
            "Likelier than before, and still unlikely: honest dealers are so many more.",
            "比原来可疑了，但可能性仍然不大，因为老实的庄家多得多。",
        ): rigged / (rigged + honest),
        Text(
            "That is the chance of two cards, given a rigged pack. The question is the other way round.",
            "这是已知牌做过手脚时，两张就停的概率。题目问的正好相反。",
        ): if_rigged,
        Text(
            "That would be right if half of all dealers cheated. The prior is 1 in 20.",
            "如果一半的庄家都作弊，这才是对的。先验概率只有 1/20。",
        ): if_rigged / (if_rigged + if_honest),
        Text(
            "That is one path. Divide by both paths that end in two cards.",
            "这只是一条路径，还要除以通向“两张就停”的两条路径之和。",
        ): rigged,
        Text(
            "That is the chance that the pack is honest. The first case is number 0.",
            "这是牌没有问题的概率。第一种情形的编号是 0。",
        ): honest / (rigged + honest),
        Text(
            "Below the line go both paths: the honest one, and the rigged one too.",
            "分母是两条路径之和，做过手脚的那一条也要算上。",
        ): rigged / honest,
        Text("The honest path has a prior too: 19 dealers in 20.", "正常的那条路径也要乘以先验概率 19/20。"): rigged
        / (rigged + if_honest),
        Text(
            "The two priors are 0.05 and 0.95, and their likelihoods 0.35 and 0.12. Put brackets round a sum.",
            "两个先验概率是 0.05 和 0.95，对应的条件概率是 0.35 和 0.12。分母是和式，要加括号。",
        ): ANY_OTHER,
    }
    return mark_number(key, rigged_given_two)
