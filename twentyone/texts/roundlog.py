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
    " These are there, but were not read: {paths}. Save a workbook as CSV, and unpack an archive.",
    "那里有这些文件，但没有读入：{paths}。工作簿请另存为 CSV，压缩包请先解压。",
)
PASSED_OVER = Text(
    "These files were not read:\n{lines}\n"
    "If one holds a pupil's rounds, unpack it or save it as CSV, and give read_rounds the whole folder.",
    "以下文件没有读入：\n{lines}\n如果其中有学生的牌局记录，请先解压或另存为 CSV，再把整个文件夹传给 read_rounds。",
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
    "This is a workbook or an archive, not a CSV file. Unpack it, or open it and use Save As or Export to make a CSV.",
    "这是工作簿或压缩包，不是 CSV 文件。请先解压，或打开后用“另存为”“导出”生成 CSV 文件。",
)
NO_HEADER = Text(
    "This is not a round log: no row near the top has the headings {missing}. "
    "Check that it is the right file, and that its headings are unchanged.",
    "这不是牌局记录：文件开头没有哪一行含有表头 {missing}。请检查是否选错了文件，或改动了表头。",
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
BLANK = Text("{name} is empty.", "{name} 是空的。")
NOT_A_NUMBER = Text("{name} is {given}, which is not a number.", "{name} 是 {given}，不是数字。")
NOT_WHOLE = Text("{name} is {given}, and must be a whole number, 0 or more.", "{name} 是 {given}，应为非负整数。")
AMBIGUOUS = Text(
    "{name} is {given}, which could be thousands or a decimal. Write it in digits alone.",
    "{name} 是 {given}，分不清是千位分隔符还是小数点。请只写数字。",
)
NOT_A_FLAG = Text("{name} is {given}, and must be True or False.", "{name} 是 {given}，应为 True 或 False。")
DISAGREES = Text(
    "{name} is {given}, but these cards and hits give {right}.", "{name} 写的是 {given}，但按这些牌重放应为 {right}。"
)
TOO_MANY_HITS = Text(
    "hits is {hits}, but the round is over after {made}.", "hits 写的是 {hits}，但抓 {made} 张后本轮就已结束。"
)
WRONG_LENGTH = Text(
    "deck has {given} cards, but with {hits} hits this round deals {compared}.",
    "deck 里有 {given} 张牌，但抓牌 {hits} 次时本轮发出的牌比这{compared}。",
)
MORE, FEWER = Text("more", "多"), Text("fewer", "少")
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
