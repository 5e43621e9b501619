"""What is said about round logs and their files."""

from twentyone.texts import Text

NO_NAME = Text("(no name)", "（未署名）")
EVERYONE = Text("everyone", "全班")

TOO_MANY_TO_RECORD = Text(
    "record keeps a row for every round, and at most {limit:,}. For the rates of a longer run, use simulate.",
    "record 每轮记一行，最多 {limit:,} 轮。要统计更多轮的结果，请用 simulate。",
)
NOT_A_LOG = Text(
    "{given} is not a round log. Give the table from record, read_rounds or panel.history.",
    "{given} 不是牌局记录。请传入 record、read_rounds 或 panel.history 给出的表格。",
)
TABLE_WITHOUT = Text("A table without {missing}", "缺少 {missing} 列的表格")
TOO_LARGE_TO_REVIEW = Text(
    "{rules} is too large to solve exactly, so best, mistakes and luck are blank for those who played it.",
    "{rules} 规模太大，无法精确求解，因此玩过这套规则的玩家没有 best、mistakes 和 luck。",
)
ASSUMES_A_FAIR_SHUFFLE = Text(
    "Some of these rounds were shuffled by {shuffles}. best and mistakes assume a fair shuffle, "
    "so whatever that shuffle adds to the edge, or takes from it, is counted as luck.",
    "其中有些牌局是用 {shuffles} 洗的牌。best 和 mistakes 都按公平洗牌计算，因此这种洗法对得分的影响都算进了 luck。",
)
DEALER_CHOSE = Text(
    "Some rounds were against a dealer who chooses ({dealers}), and a log does not hold that strategy. "
    "So best, mistakes and luck are blank for those who played them. solve(rules, dealer=...) gives best play's edge.",
    "有些牌局的庄家是自己做决定的（{dealers}），而记录里没有保存庄家的策略，"
    "因此玩过这些牌局的玩家没有 best、mistakes 和 luck。最优策略的优势可以用 solve(rules, dealer=...) 求出。",
)
NO_EDGE_WITHOUT_DEALER = Text(
    "In this game the dealer must play on after the player is bust, and in {count:,} of {rounds:,} rounds did not. "
    "The other rounds alone would flatter the player, so edge and luck are blank for those who played these.",
    "这个游戏里玩家爆牌后庄家必须继续抓牌，但 {rounds:,} 轮中有 {count:,} 轮庄家没有抓完。"
    "只算其余各轮会高估玩家，因此玩过这些牌局的玩家没有 edge 和 luck。",
)
NO_EDGE = Text(
    "{count:,} of {rounds:,} rounds have no payoff, and not by chance, so edge and luck are blank for those who played "
    "them. They need both sides' cards, or a column named payoff.",
    "{rounds:,} 轮中有 {count:,} 轮没有得分，而且不是随机缺失的，因此玩过这些牌局的玩家没有 edge 和 luck。"
    "需要记下双方的牌，或增加一列 payoff。",
)
NO_MISTAKES = Text(
    "{count:,} of {rounds:,} rounds lack cards that the player saw, so mistakes and luck are blank for those who "
    "played them. They need player_cards and dealer_cards, in the order drawn.",
    "{rounds:,} 轮中有 {count:,} 轮没有记全玩家看到的牌，因此玩过这些牌局的玩家没有 mistakes 和 luck。"
    "需要按抓牌的顺序记下 player_cards 和 dealer_cards。",
)

# Charts
NOT_KNOWN = Text(
    "{count:,} of {rounds:,} rounds have no {column}, and not by chance, so the other rounds would mislead. {cure}",
    "{rounds:,} 轮中有 {count:,} 轮没有 {column}，而且不是随机缺失的，只看其余各轮会得出错误的结论。{cure}",
)
NEEDS_CARDS = Text("The chart needs both sides' cards.", "画这张图需要记下双方的牌。")
NEEDS_THE_DEALER = Text(
    "For this, the dealer must play on after the player is bust. "
    "chances(log, ..., given='player_bust') answers for the rounds with no such bust.",
    "要画这张图，玩家爆牌后庄家必须继续抓牌。"
    "玩家没有爆牌的那些轮，可以用 chances(log, ..., given='player_bust') 来看。",
)
DEALER_UNLESS_BUST = Text("dealer, if the player is not bust", "庄家（玩家未爆牌时）")
DEALER_LEFT_OFF = Text("After a bust, the dealer did not always play on", "玩家爆牌后，庄家并不总是继续抓牌")
NOT_DRAWN = Text("{who} is left out: {count:,} rounds lack the total", "未画出{who}：有 {count:,} 轮缺少其点数")
DEALERS_ARE = Text("Dealer: {names}", "庄家：{names}")
FIXED_DEALER = Text("fixed", "固定规则")
OTHER_DEALER = Text(
    "exact is against the fixed dealer, unlike this log ({names}). Give solve the same dealer=, or exact a number.",
    "exact 是对固定规则的庄家算的，与记录里的庄家（{names}）不同。"
    "请给 solve 传入同一个 dealer=，或者直接给 exact 一个数。",
)
NO_PARTS = Text(
    "Splitting a score needs the cards, a fixed dealer and a solved game",
    "拆分得分需要记下手牌、庄家按固定规则行事，且游戏能精确求解",
)
SCORES = Text("Each player's mean score", "每位玩家的平均得分")
NO_SCORE = Text("?: the payoff of some rounds is not known", "?：有些轮的得分无法确定")
NO_SCORES = Text(
    "No player's edge is known, since each has rounds with no payoff. The chart needs both sides' finished hands.",
    "每位玩家都有得分无法确定的牌局，因此算不出任何人的平均得分。画这张图需要记下双方抓完之后的手牌。",
)

# Files
NOT_PATHS = Text(
    "{given} does not name any file. Give a path, a pattern such as 'class/*.csv', or a list of them.",
    "{given} 不是文件名。请给出路径、'class/*.csv' 这样的通配符，或它们的列表。",
)
NO_MATCH = Text(
    "No file matches {pattern}. The current folder is {folder}; check the name from there.",
    "没有文件与 {pattern} 匹配。当前文件夹是 {folder}，请据此检查路径。",
)
ONLY_THESE = Text(
    " These are there, but were not read: {paths}. Save a workbook as CSV or .xlsx, unpack an archive, and give "
    "rules= for a sheet that names none.",
    "那里有这些文件，但没有读入：{paths}。工作簿请另存为 CSV 或 .xlsx，压缩包请先解压；表里没写规则的，请给出 rules=。",
)
PASSED_OVER = Text(
    "These files were not read:\n{lines}\n"
    "If one holds a pupil's rounds, unpack it or save it as CSV or .xlsx, and give read_rounds the whole folder. "
    "Workbooks need openpyxl.",
    "以下文件没有读入：\n{lines}\n"
    "如果其中有学生的牌局记录，请先解压或另存为 CSV 或 .xlsx，再把整个文件夹传给 read_rounds。"
    "读取工作簿需要 openpyxl。",
)
MORE_LINES = Text("… and {count:,} more.", "……另有 {count:,} 项。")
NO_ROUNDS_IN = Text(
    "These files have headings but no rounds:\n{lines}\nIf a pupil is missing, ask for their file again.",
    "以下文件只有表头，没有牌局：\n{lines}\n如果少了哪位学生，请让其重新提交。",
)
CUT_OFF = Text(
    "These rows stop short, and are left out:\n{lines}\n"
    "The rounds before them are whole. If such a row is whole too, press Enter at its end and save the file.",
    "以下各行没有写完，已略去：\n{lines}\n之前的牌局不受影响。如果该行其实是完整的，请在行尾按回车后保存。",
)
LAST_ROW = Text("The last row of {path}: {row}", "{path} 的最后一行：{row}")
ENCODING_IN_DOUBT = Text(
    "{path} does not say its encoding, so a new name could spoil it. Open it in a spreadsheet, and save as CSV UTF-8.",
    "{path} 没有标明编码，写入新的名字可能造成乱码。请用电子表格打开它，另存为“CSV UTF-8”。",
)
NOTHING_TO_SAVE = Text(
    "The table has no rounds, so {path} was left as it is. To empty the file, delete it first.",
    "表格里没有任何牌局，因此没有改动 {path}。如果确实要清空，请先删除这个文件。",
)
FILE_TOO_LARGE = Text(
    "A file of rounds may have at most {megabytes} MB and {rows:,} rows. Split it into several files.",
    "一个牌局记录文件最多 {megabytes} MB、{rows:,} 行。请把它拆成几个文件。",
)
A_WORKBOOK = Text(
    "This is a workbook or an archive that cannot be read. Unpack it, or save it as .xlsx or CSV with no password.",
    "无法读入这个工作簿或压缩包。请先解压，或另存为不带密码的 .xlsx 或 CSV 文件。",
)
STRANGE_WORKBOOK = Text(
    "This workbook cannot be read. Open it in a spreadsheet, and save each worksheet of rounds as CSV UTF-8.",
    "无法读入这个工作簿。请用电子表格打开它，把记有牌局的每张工作表另存为“CSV UTF-8”。",
)
NEEDS_OPENPYXL = Text(
    "Reading a workbook needs openpyxl. Run  pip install openpyxl  or save the sheet as CSV.",
    "读取工作簿需要 openpyxl。请运行  pip install openpyxl ，或把表格另存为 CSV。",
)
WORKSHEET = Text("{path}, worksheet {name!r}", "{path} 的工作表“{name}”")
OTHER_WORKSHEETS = Text(
    "These worksheets have no headings of rounds, and were not read:\n{lines}",
    "以下工作表没有牌局记录的表头，没有读入：\n{lines}",
)
HIDDEN_WORKSHEETS = Text(
    "These worksheets are hidden, and were not read:\n{lines}", "以下工作表处于隐藏状态，没有读入：\n{lines}"
)
NO_HEADER = Text(
    "This is not a round log: no row near the top has the headings player_cards and dealer_cards, "
    "or player_total and dealer_total, or outcome. Check that it is the right file, and give it such headings.",
    "这不是牌局记录：文件开头没有哪一行含有表头“玩家的牌”和“庄家的牌”、“玩家点数”和“庄家点数”，或“结果”。"
    "请检查是否选错了文件，或补上这样的表头。",
)
CARDS_OR_TOTALS = Text(
    "The headings 'player' and 'dealer' could stand over cards, totals or names. In one row, write 'player cards' and "
    "'dealer cards', or 'player total' and 'dealer total'. Over names, write 'name' and 'dealt by'.",
    "表头“玩家”和“庄家”下面可能是牌、点数，也可能是名字。请在同一行里写成“玩家的牌”和“庄家的牌”，"
    "或“玩家点数”和“庄家点数”；如果是名字，请写成“姓名”和“发牌人”。",
)
A_TALLY = Text(
    "This table counts outcomes, and a log needs a row for each round. Give such counts to goodness_of_fit, "
    "as in {{'win': 12, 'tie': 3, 'loss': 15}}. If each row is a round, rename the column of counts.",
    "这张表记的是各种结果的次数，而牌局记录需要每轮一行。这样的次数请交给 goodness_of_fit，"
    "如 {{'win': 12, 'tie': 3, 'loss': 15}}。如果每行确实是一轮，请给“次数”那一列换个名字。",
)
HEADINGS = {
    "player_cards": Text("player cards", "玩家的牌"),
    "dealer_cards": Text("dealer cards", "庄家的牌"),
    "player_total": Text("player total", "玩家点数"),
    "dealer_total": Text("dealer total", "庄家点数"),
    "outcome": Text("player result", "玩家胜负"),
}
NOT_READ = Text(
    "The column {heading} would not be read, yet row {row} has {given} in it. If it is about the play, head it {use}. "
    "If not, head it 'notes'. Counts of rounds are for goodness_of_fit: a log needs a row for each round.",
    "{heading} 这一列不会被读入，但第 {row} 行在这一列写着 {given}。如果它记的是牌局，请把表头改为 {use}；"
    "否则请改为“备注”。如果它记的是次数，请交给 goodness_of_fit：牌局记录需要每轮一行。",
)
ABOVE_THE_HEADINGS = Text(
    "Row {row} looks like a round, but stands above the headings. Move the headings to the top, or delete that row.",
    "第 {row} 行像是一轮记录，却在表头的上面。请把表头移到最上面，或删除这一行。",
)
NO_HEADING = Text(
    "Row {row} has {given} in column {column}, below no heading. Give each round a row, and put each hand in one "
    "cell, as in K 9 7. If that column is not about the play, head it 'notes'.",
    "第 {row} 行第 {column} 列写着 {given}，但这一列没有表头。请每轮写一行，每手牌写在一个单元格里，如 K 9 7。"
    "如果这一列与牌局无关，请加上表头“备注”。",
)
WHICH_RULES = Text(
    "It has no column of rules. Say which game was played, as in read_rounds(..., rules='face_one').",
    "表里没有 rules 列。请说明玩的是哪种游戏，如 read_rounds(..., rules='face_one')。",
)
COLUMN_TWICE = Text(
    "There are two columns named {name}. Delete or rename one.", "有两列都叫 {name}。请删除或改名其中一列。"
)
BROKEN_CSV = Text(
    "Row {row} and those below it cannot be read. Look there for a quotation mark that is not closed.",
    "第 {row} 行及以后的内容无法读入。请检查那里是否有未配对的引号。",
)
CANNOT_OPEN = Text(
    "The file cannot be opened ({cause}). Close it in any other program, and check that you may read it.",
    "无法打开文件（{cause}）。请关闭正在使用它的程序，并检查是否有读取权限。",
)
LEFT_ALONE = Text(
    "{path} exists and is not a round log, so it was left alone. Choose another name, or delete it first.",
    "{path} 已存在，而且不是牌局记录，因此没有改动它。请换一个文件名，或先删除它。",
)
CANNOT_CARRY_ON = Text(
    "This log has faults, so nothing is added to it. Mend or delete these rows, or choose another file.",
    "这个记录文件有错误，因此不会向它添加内容。请修正或删除下面这些行，或换一个文件。",
)

# Rows
PLACE = Text("{path}, row {row}", "{path} 第 {row} 行")
ROW_OF_LOG = Text("Row {row} of the log", "牌局记录的第 {row} 行")
FAULTS = Text(
    "Some of the rounds cannot be read:\n{lines}\n"
    "Mend these, or go on with the rest: read_rounds(..., on_error='skip').",
    "有些牌局无法读入：\n{lines}\n请修正这些问题；也可以跳过它们，读入其余部分：read_rounds(..., on_error='skip')。",
)
SKIPPED = Text("These were left out:\n{lines}", "以下内容已跳过：\n{lines}")
MORE_IN_FILE = Text("{path}: … and {count:,} more rows.", "{path}：……另有 {count:,} 行有问题。")
BLANK = Text("{name} is empty. Fill it in, or delete the row.", "{name} 是空的。请补上，或删除这一行。")
NOT_A_NUMBER = Text(
    "{name} is {given}, which is not a number. Write it in digits.", "{name} 是 {given}，不是数字。请用数字填写。"
)
NOT_WHOLE = Text("{name} is {given}, and must be a whole number, 0 or more.", "{name} 是 {given}，应为非负整数。")
AMBIGUOUS = Text(
    "{name} is {given}, which could be thousands or a decimal. Write it in digits alone.",
    "{name} 是 {given}，分不清是千位分隔符还是小数点。请只写数字。",
)
NOT_A_FLAG = Text("{name} is {given}, and must be True or False.", "{name} 是 {given}，应为 True 或 False。")
NOT_AN_OUTCOME = Text(
    "outcome is {given}. Write win, tie or loss, for the player.",
    "outcome 写的是 {given}。请按玩家的结果写胜、平或负。",
)
NO_LONGER_CARDS = Text(
    "{name} is {given}: the spreadsheet has taken the cards for a date or a number. "
    "Format the column as Text, and type them again with spaces between them, as in 10 5.",
    "{name} 是 {given}：电子表格把牌当成了日期或数字。"
    "请把这一列的格式设为“文本”，再重新输入，牌与牌之间用空格隔开，如 10 5。",
)
ONE_CARD_OR_TWO = Text(
    "{name} is {given}, where a dash could join a suit to a rank, or part two cards. Put spaces between cards: 2 9.",
    "{name} 是 {given}，分不清短横线连的是花色和点数，还是两张牌。牌与牌之间请用空格隔开，如 2 9。",
)
ONE_CARD_TO_A_COLUMN = Text(
    "A column for one card has several. Give each its own.", "一格里写了几张牌。请每格只写一张。"
)
IF_A_NAME = Text(" If it is a pupil's name, write Name: {name}", "如果这是学生的名字，请写成“姓名：{name}”。")
MAY_BE_A_COUNT = Text(
    "This looks like a count of rounds, and not like one round. If so, delete the row; if not, its number.",
    "这一行像是统计的次数，而不是一轮牌局。如果是统计，请删除这一行；否则请删去其中的数字。",
)
DITTO = Text(
    "This row only repeats, or is merged with, the one above. Write its round out, or delete the row.",
    "这一行只写了“同上”，或与上一行合并了单元格。请写出这一轮的内容，或删除这一行。",
)
UNSAVED_FORMULA = Text(
    "{name} is a formula with no saved value. Open the workbook in a spreadsheet, and save it again.",
    "{name} 是公式，但没有保存计算结果。请用电子表格打开这个工作簿，再保存一次。",
)
OTHER_DEALERS_HAND = Text(
    "Row {other} has the same number, and another hand for the dealer. Correct the hand, or the number.",
    "第 {other} 行的编号与这一行相同，庄家的牌却不同。请改正庄家的牌，或改正编号。",
)
DISAGREES = Text(
    "{name} is {given}, but the hands and the rules give {right}. Correct whichever was written down wrongly.",
    "{name} 写的是 {given}，但按手牌和规则应为 {right}。请改正记错的那一项。",
)
OR = Text(" or ", " 或 ")
TOO_MANY_HITS = Text(
    "hits is {hits}, but deck has only {given} cards.", "hits 写的是 {hits}，但 deck 里只有 {given} 张牌。"
)
OF_DECK = Text("deck has {given} cards, and hits is {hits}. ", "deck 里有 {given} 张牌，hits 是 {hits}。")
NOT_A_DEAL = Text("These rules deal no such round. Check both.", "按这套规则发不出这样的一轮。请核对这两项。")
WHO = Text("The player", "玩家"), Text("The dealer", "庄家")
DREW_TOO_MANY = Text(
    "{who} drew {card} on {total}, where these rules end the turn. Check the order of the cards, or write fewer.",
    "{who}在 {total} 点时又抓了 {card}，但按这套规则此时已不能再抓。请核对牌的先后顺序，或删去多出的牌。",
)
STOPPED_TOO_SOON = Text(
    "{who} stopped too soon, on {total}: {rule}. If more cards were drawn, put them in; if not, delete the row.",
    "{who}在 {total} 点就停牌了，停得太早：{rule}。如果漏记了牌，请补上；否则请删除这一行。",
)
DRAWS_BELOW = Text("these rules call for a card below {total}", "按这套规则，不到 {total} 点必须抓牌")
DRAWS_ON_SOFT = Text("these rules call for a card on a soft {total}", "按这套规则，软 {total} 点必须抓牌")
TOO_FEW_CARDS = Text(
    "{who} has too few cards: each side starts with {count}. Write down the whole hand.",
    "{who}的牌太少：开局时双方各有 {count} 张。请把整手牌都写上。",
)
NOT_WRITTEN = Text(
    "{who}'s hand is empty, or not whole. Fill it in, or delete the row.",
    "{who}的手牌是空的，或没有写全。请补上，或删除这一行。",
)
NO_SUCH_TOTAL = Text(
    "{name} is {given}, and under these rules no such hand can end on that. Count it again.",
    "{name} 写的是 {given}，但按这套规则，这手牌不可能以这个点数结束。请重新数一遍。",
)
OUT_OF_STEP = Text(
    "In this game the dealer draws whenever the player does, so both must have as many cards. Check the two hands.",
    "这个游戏里玩家每抓一张，庄家也抓一张，所以双方的牌应该一样多。请核对两手牌。",
)
MUST_PLAY_ON = Text(
    "In this game the dealer must play on after the player is bust, since the outcome depends on both hands. "
    "In these rounds the dealer did not, so their outcome and payoff are missing:\n{lines}",
    "这个游戏的胜负取决于双方的牌，所以玩家爆牌后庄家必须继续抓牌。"
    "以下各轮庄家没有抓完，因此 outcome 和 payoff 留空：\n{lines}",
)
UNSETTLED = Text(
    "What is written does not settle the payoff of these rounds, nor perhaps the outcome, so those are missing:"
    "\n{lines}\nWrite down both sides' cards, or add a column named payoff.",
    "以下各轮所记的内容不足以确定得分（有的也不足以确定胜负），因此留空：\n{lines}\n"
    "请记下双方的牌，或增加一列 payoff。",
)
CONFLICT = Text(
    "round {round} of session {session} was played differently in {other}. Keep only one of the two.",
    "session {session} 的第 {round} 轮与 {other} 的记录不一致。请只保留其中一条。",
)
TWO_NAMES = Text(
    "The same rounds were handed in under two names. They count once, for the first:\n{lines}\n"
    "If two pupils did play them, change the session column in one's rows.",
    "同样的牌局以两个名字交了上来，只计一次，算在前一个名字下：\n{lines}\n"
    "如果确实是两位学生各自玩的，请修改其中一人各行的 session 列。",
)
ALSO_IN = Text("{path}: also in {other}", "{path}：{other} 里也有")
COPIES = Text(
    "These files have rounds that another has too, and they count once:\n{lines}\n"
    "Keep a pooled copy outside the class's folder.",
    "以下文件里的牌局与别的文件重复，只计一次：\n{lines}\n请把汇总文件放在班级文件夹之外。",
)
UNNAMED_COPIES = Text(
    "These files have rounds that another has too. They have no name, so they count each time:\n{lines}\n"
    "If one is a copy, and not a classmate's with the same seed, take it out of the folder.",
    "以下文件里的牌局与别的文件相同。它们没有署名，因此每份都计入：\n{lines}\n"
    "如果是副本，而不是同学用同一个种子得到的，请把它移出文件夹。",
)
ALIKE_NAMES = Text(
    "These names are nearly the same, and count as different players. For one pupil, mend the player column:\n{lines}",
    "以下名字几乎相同，但按不同的玩家计算。如果是同一位学生，请修改 player 列：\n{lines}",
)
TO_JOIN = Text(
    "{first!r}, {second!r}: log['player'] = log['player'].replace({second!r}, {first!r})",
    "{first!r}、{second!r}：log['player'] = log['player'].replace({second!r}, {first!r})",
)
SHARED_NAMES = Text(
    "Each of these names counts as one player, and may be two:\n{lines}\n"
    "If two pupils share the name, change it in the player column of one's rows.",
    "以下每个名字都按一位玩家计算，但可能是两个人：\n{lines}\n"
    "如果是两位同名的学生，请在其中一人各行的 player 列里改名。",
)
IN_SEVERAL_FILES = Text("{name!r} has different rounds in {paths}", "{name!r} 在 {paths} 里的牌局各不相同")
SAME_DEALS_TWICE = Text("{name!r} has played the same deals twice", "{name!r} 把同样的牌局玩了两遍")
LOST_LETTERS = Text(
    "{name!r} lost its letters when it was saved: type them again, and save as CSV UTF-8",
    "{name!r} 在保存时丢了字：请重新输入，并另存为“CSV UTF-8”",
)
ROUNDED_SEEDS = Text(
    "A spreadsheet has rounded the seed in these files, so it is left blank. Their rounds are whole.\n{lines}",
    "以下文件中的种子被电子表格舍入过，已留空。牌局本身不受影响。\n{lines}",
)
