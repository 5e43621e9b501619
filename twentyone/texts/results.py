"""The words on displayed results."""

from twentyone.texts import Text

MEASURES = {
    "win": Text("win", "胜"),
    "tie": Text("tie", "平"),
    "loss": Text("loss", "负"),
    "edge": Text("edge", "玩家优势"),
    "player_bust": Text("player bust", "玩家爆牌"),
    "dealer_bust": Text("dealer bust", "庄家爆牌"),
}
EDGE_MEANS = Text("The edge is the player's mean score in a round.", "玩家优势就是玩家平均每轮的得分。")

RUN = Text(
    "{rules}, {strategy}: {rounds:,} simulated rounds, seed {seed}",
    "{rules}，{strategy}：模拟 {rounds:,} 轮，种子 {seed}",
)
SHUFFLED_BY = Text(", shuffled by {shuffle}", "，洗牌法 {shuffle}")
ODDS = Text("{rules}, {strategy}: exact odds", "{rules}，{strategy}：精确值")
AGAINST = Text("{player} against a dealer's {dealer}", "{player}，庄家用{dealer}")
EQUILIBRIUM = Text("{rules}, with a dealer who chooses: the equilibrium", "{rules}，庄家自己做决定：均衡")
VALUE_BETWEEN = Text(
    "When both sides play as well as they can, the player's edge is between {low} and {high}.",
    "双方都发挥到最好时，玩家优势在 {low} 与 {high} 之间。",
)
ESTIMATE = Text("estimate", "估计值")
INTERVAL = Text("95% interval", "95% 置信区间")
EXACT = Text("exact", "精确值")
FROM_TO = Text("{low} to {high}", "{low} 至 {high}")

ADVICE = Text(
    "You have {total}. The next card busts you {chance} of the time.",
    "你现在 {total} 点，下一张牌爆牌的概率是 {chance}。",
)
HIT = Text("hit", "抓牌")
STAND = Text("stand", "停牌")
HIT_IS_BETTER = Text(
    "Hitting is better, by {gain} percentage points of edge.", "抓牌更好，玩家优势高 {gain} 个百分点。"
)
STAND_IS_BETTER = Text(
    "Standing is better, by {gain} percentage points of edge.", "停牌更好，玩家优势高 {gain} 个百分点。"
)
NO_DIFFERENCE = Text("Both are worth the same, so best play stands.", "两种选择一样好，最优策略选择停牌。")
NO_CHOICE = Text("The rules make you hit here.", "按规则，此时必须抓牌。")

OUTCOMES = {"win": Text("You win.", "你赢了。"), "tie": Text("A tie.", "平局。"), "loss": Text("You lose.", "你输了。")}
VERDICT = Text("{outcome} {reason}", "{outcome}{reason}")
PLAYER = Text("you", "你")
DEALER = Text("dealer", "庄家")
CARDS = Text("cards", "手牌")
TOTAL = Text("total", "点数")
YOUR_MOVE = Text("Your move: hit() or stand().", "轮到你了：hit() 抓牌，stand() 停牌。")

ROUNDS = Text(" rounds", " 轮")
OBSERVATIONS = Text(" observations", " 种可见信息")
VIEWS = Text(" views", " 个局面")
GAMES = Text(" games", " 种规则")
TRIES = Text(" steps", " 步")
