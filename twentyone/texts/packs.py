"""The words of the lesson with real cards, "Is this pack rigged?"."""

from twentyone.texts import Text

# The form
HOW_TO_TYPE = Text(
    "Beside each pack's number, type its counts for 2 cards, 3 cards and so on, such as 4 9 8 8 0 1. Tab saves them.",
    "在每副牌的编号旁，依次输入 2 张、3 张……的频数，用空格隔开，如 4 9 8 8 0 1。按 Tab 键保存。",
)
HANDS = Text("{count} hands", "共 {count} 手")
NOT_TESTED = Text("not tested", "暂不检验")
IT_HAD = Text(" Before, it was {tally}.", "原来填的是 {tally}。")
IS_TOTAL = {True: Text("It is the total", "是合计"), False: Text("It is a count", "是频数")}
SAVED = Text("Packs saved: {count}, in {path}", "已保存 {count} 副牌的数据：{path}")
NONE_YET = Text(
    "Until you type a tally, the next steps use simulated pairs.", "还没有输入数据时，后面的步骤会用模拟的小组代替。"
)
WHOSE_TALLIES = Text(
    "The tallies here may be an earlier class's. Above, press “Start a new class”, or “Carry on with this class”.",
    "现有的数据可能是上一个班的。请在上方点“开始新的班级”，或者“继续这个班级”。",
)
SIZE = Text("Packs: {packs} · Hands: {hands:,}", "{packs} 副牌 · 共 {hands:,} 手")
DOWNLOAD = Text("Download the tallies", "下载全班数据")
WHICH_ALTERED = Text("The altered packs", "做过手脚的牌")
HOW_TO_REVEAL = Text(
    "Type their numbers, such as 3 8 12, or 0 for none, and press Enter.",
    "输入它们的编号，如 3 8 12，再按回车键。一副也没有就输入 0。",
)

# Slips
NOT_A_COUNT = Text(
    "{given} is not a whole number. Type only numbers, with spaces between them.",
    "{given} 不是整数。请只输入数字，用空格隔开。",
)
ENDS_IN_TOTAL = Text(
    "The last number, {total}, is the sum of the others. Is it their total, or one more count?",
    "最后一个数 {total} 正好是前面各数的和。它是合计，还是一个频数？",
)
HOW_MANY_COUNTS = Text(
    "Type 2 to {most} counts, with spaces between them. Start with the hands of 2 cards.",
    "请输入 2 到 {most} 个频数，用空格隔开，从 2 张的开始。",
)
HOW_MANY_HANDS = Text(
    "These counts make {hands} hands, and a pack needs {fewest} to {most}. Is a count or a space missing?",
    "这些频数加起来是 {hands} 手，应在 {fewest} 到 {most} 手之间。是不是漏了一个数或一个空格？",
)
NO_SUCH_PACK = Text(
    "There is no pack {number}: they run from 1 to {most}. Put spaces between the numbers.",
    "没有 {number} 号牌，编号是 1 到 {most}。编号之间请用空格隔开。",
)
DAMAGED = Text(
    "The tallies in {path} cannot be read. Press Start a new class in step 3: it keeps that file under another name.",
    "无法读取 {path} 里的数据。请在第 3 步点“开始新的班级”，这个文件会改名保留。",
)

# The board
PACK = Text("Pack {number}", "{number} 号牌")
SIMULATED_PACK = Text("Simulated {number}", "模拟 {number} 号")
UNSETTLED = Text("Not tested until corrected in step 3: No. {numbers}", "在第 3 步改正之前，暂不检验：{numbers} 号牌")
NO_TALLY = Text(
    "Altered, but with no tally, and so left out: No. {numbers}", "做过手脚但没有数据，所以没有计入：{numbers} 号牌"
)
ALL_SIMULATED = Text("These pairs are simulated. ", "这些小组是模拟的。")
HOW_TO_READ = Text(
    "The bars count the hands of 2, 3, … 10 cards. The lines are what a fair pack gives on average.",
    "柱子依次是 2 张、3 张……10 张的频数，横线是正常的牌的期望频数。",
)
VERDICTS = {True: Text("accused", "判为有问题"), False: Text("not accused", "证据不足")}
TRUTHS = {False: Text("fair pack", "正常的牌"), True: Text("altered pack", "做过手脚的牌")}
CASES = {  # by whether the pack is altered, and whether it is accused
    (False, False): Text("Rightly left alone", "没有冤枉"),
    (False, True): Text("False alarm (Type I error)", "误报（第一类错误）"),
    (True, False): Text("Miss (Type II error)", "漏报（第二类错误）"),
    (True, True): Text("Caught", "查出来了"),
}
SO_MANY = Text("{case}: {count}", "{case}：{count} 副")
THESE_PACKS = Text("No. {numbers}", "编号：{numbers}")

# The charts
A_FAIR_PACK = Text("With a fair pack, how many cards does the dealer take?", "用正常的牌，庄家会抓几张？")
LUCK = Text("{packs:,} simulated fair packs, {hands} hands each", "模拟 {packs:,} 副正常的牌，每副发 {hands} 手")
CHI_SQUARE = Text("χ² (the last bar is {highest} or more)", "χ²（最后一根柱子是 {highest} 及以上）")
PACKS = Text("packs", "副数")
USUAL = Text("about 19 packs in 20", "20 副里约有 19 副")
UNUSUAL = Text("about 1 in 20: χ² is {line} or more", "20 副里约有 1 副：χ² 达到 {line}")
PERCENT = Text("chance (%)", "概率（%）")
COUNTING = {
    "dealer_count": Text("The dealer's number of cards", "庄家的牌数"),
    "dealer_total": Text("The dealer's final total", "庄家最后的点数"),
}
