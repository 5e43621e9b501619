"""What a class calls the games, their rules, the special hands and the kit's strategies."""

import re

from twentyone.texts import Text

PRESETS = {
    "face_one": Text("Face-one game", "花牌算一点"),
    "face_one_java": Text("Face-one game as coded", "花牌算一点（原程序版）"),
    "joker": Text("Joker game", "带王二十一点"),
    "joker_flowchart": Text("Joker game as charted", "带王二十一点（流程图版）"),
    "joker_java": Text("Joker game as coded", "带王二十一点（原程序版）"),
    "classic": Text("Classic blackjack", "经典二十一点"),
    "sutton_barto": Text("Textbook blackjack", "教科书版二十一点"),
    "ten_and_a_half": Text("Ten and a half", "十点半"),
    "sette_e_mezzo": Text("Sette e mezzo", "意大利七点半"),
    "ochko": Text("Ochko", "俄式二十一点"),
    "pontoon": Text("Pontoon", "英式二十一点"),
}
FIELDS = {
    "decks": Text("Packs", "几副牌"),
    "jokers": Text("Jokers in a pack", "每副牌有几张王"),
    "pack": Text("Cards in a pack", "每副牌的组成"),
    "target": Text("Bust above", "目标点数"),
    "ace": Text("An ace counts", "A 的点数"),
    "face": Text("J, Q and K count", "J、Q、K 的点数"),
    "joker_values": Text("A joker's range", "王的点数范围"),
    "joker_scoring": Text("Jokers count", "多张王怎么算"),
    "values": Text("Other card values", "另定的点数"),
    "dealer_values": Text("Dealer's own values", "庄家另算的点数"),
    "opening_cards": Text("Cards dealt at first", "开局发几张"),
    "order": Text("Who draws first", "抓牌顺序"),
    "dealer_shows": Text("Dealer's face-up cards", "庄家明牌张数"),
    "player_hides": Text("Your face-down cards", "玩家暗牌张数"),
    "dealer_stops_at": Text("Dealer stops at", "庄家停牌点数"),
    "dealer_hits_soft": Text("Dealer draws on if soft", "软点数时庄家再抓"),
    "min_stand": Text("You must draw below", "玩家停牌的最低点数"),
    "max_cards": Text("Most cards in a hand", "手牌上限"),
    "bust_ends_turn": Text("Bust ends your turn", "爆牌后不能再抓"),
    "both_bust": Text("If both are bust", "双方都爆牌"),
    "equal_totals": Text("On equal totals", "点数相同"),
    "target_ties_bust": Text("Target only ties a bust", "满点对爆牌算平局"),
    "naturals": Text("Whose natural wins", "谁的天牌直接获胜"),
    "natural_pays": Text("A natural scores", "天牌得分"),
    "charlie": Text("Cards that win outright", "五小龙张数"),
    "specials": Text("Special hands", "特殊牌型"),
}
OF_RANK = {
    "pack": Text("Cards of rank {rank}", "每副牌有几张 {rank}"),
    "values": Text("{rank} counts", "{rank} 的点数"),
    "dealer_values": Text("Dealer's {rank} counts", "庄家的 {rank} 的点数"),
}
OF_SPECIAL = Text("“{name}”, {key}", "“{name}”的{key}")
SPECIAL_KEYS = {
    "name": Text("name", "名称"),
    "cards": Text("number of cards", "张数"),
    "total": Text("total", "点数"),
    "ranks": Text("ranks", "牌面"),
    "holder": Text("who may hold it", "适用方"),
    "pays": Text("your win", "得分"),
    "costs": Text("your loss", "扣分"),
}

_WINNER = {
    "tie": Text("a tie", "平局"),
    "dealer": Text("the dealer wins", "庄家赢"),
    "player": Text("the player wins", "玩家赢"),
}
_SIDE = {"player": Text("only the player", "只有玩家"), "both": Text("either side", "双方都算")}
CHOICES = {
    "joker_scoring": {"each": Text("each by itself", "每张分别算"), "once": Text("together as one", "合起来算一张")},
    "order": {
        "dealer_first": Text("the dealer", "庄家先抓"),
        "player_first": Text("the player", "玩家先抓"),
        "lockstep": Text("both, card for card", "双方同步抓"),
    },
    "both_bust": _WINNER | {"closest": Text("the lower total wins", "点数小的赢")},
    "equal_totals": _WINNER,
    "naturals": {"none": Text("neither side", "都不算")} | _SIDE,
    "holder": _SIDE | {"dealer": Text("only the dealer", "只有庄家")},
}
YES, NO, NONE = Text("yes", "是"), Text("no", "否"), Text("none", "无")
ENDLESS, ANY, AS_USUAL = Text("endless", "无限"), Text("any", "不限"), Text("as usual", "照常")
NO_LIMIT = {
    "max_cards": Text("no limit", "不限"),
    "charlie": Text("no such rule", "无此规则"),
    "player_hides": Text("all", "全部"),
}
FROM_TO, OR = Text("{low} to {high}", "{low} 到 {high}"), Text(" or ", " 或 ")
QUOTED = Text("“{words}”", "“{words}”")
SETTING_IS = Text("{setting}: {value}", "{setting}：{value}")
WITH_CHANGES = Text("{game} ({changes})", "{game}（{changes}）")
BETWEEN_CHANGES = Text("; ", "；")

_JOKER = Text("Joker", "王")
_SPECIALS_IN_CHINESE = {
    "five faces": "人五小",
    "king of heaven": "天王",
    "five small": "五小",
    "ten and a half": "十点半",
    "reale": "皇家七点半",
    "two aces": "双 A",
    "twenty-one": "二十一点",
    "pontoon": "两张二十一点",
    "five-card trick": "五张不爆",
}
_STRATEGIES = {
    "best": Text("best play", "最优策略"),
    "near_best": Text("near-best play", "近似最优策略"),
    "equilibrium": Text("equilibrium play", "均衡策略"),
    "copy_dealer": Text("copy the dealer", "模仿庄家"),
}
_STAND_AT = Text("stand at {total}", "{total} 点停牌")


def rank(name: str) -> str:
    return _JOKER() if name == "Joker" else name


def special(name: str, language: str | None = None) -> str:
    """The presets' special hands have Chinese names. Any other keeps the name that it was given."""
    return Text("{name}", _SPECIALS_IN_CHINESE.get(name, "{name}"))(language, name=name)


def strategy(name: str) -> str:
    """One of the kit's strategies in words, from the name that a table gives it. A user's own keeps its name."""
    if match := re.fullmatch(r"stand_at\(([\d.]+)\)", name):
        return _STAND_AT(total=match[1].replace(".5", "½"))
    return _STRATEGIES[name]() if name in _STRATEGIES else name
