"""The words of a live class: on the phones, on the board and on the teacher's controls."""

from twentyone.texts import Text

# Opening a room
NOT_INSTALLED = Text(
    "A room needs the kit's `web` extra, which is not installed. Install it with: python -m pip install {libraries}",
    "开课堂需要本工具包的 `web` 选装项，但它还没有安装。请运行：python -m pip install {libraries}",
)
A_FILE = Text("a file's name, such as 'class.sqlite'", "文件名，如 'class.sqlite'")
A_SEED = Text("a whole number, 0 or more", "不小于 0 的整数")
A_HOST = Text("an address of this machine, such as '127.0.0.1' or '0.0.0.0'", "本机的地址，如 '127.0.0.1' 或 '0.0.0.0'")
BAD_HOST = Text(
    "Cannot listen on {given!r}: it is not an address of this machine. "
    "Use 127.0.0.1 for this machine alone, or 0.0.0.0 for the whole class.",
    "无法监听 {given!r}：它不是本机的地址。只在本机使用请写 127.0.0.1，供全班访问请写 0.0.0.0。",
)
NO_PORT = Text(
    "Cannot listen on port {port}, or on those after it. Choose another port, such as 9000.",
    "端口 {port} 和它后面的端口都无法使用。请换一个端口，如 9000。",
)
NOT_A_ROOM = Text(
    "{path} is not a room's file, so it is left alone. Choose another name, such as class.sqlite.",
    "{path} 不是课堂文件，所以没有改动它。请换一个文件名，如 class.sqlite。",
)
NEWER_FILE = Text(
    "{path} is from a newer twentyone (format {version}), so it is left alone. Upgrade twentyone to open it.",
    "{path} 来自更新版本的 twentyone（格式 {version}），所以没有改动它。请升级 twentyone 后再打开。",
)
DAMAGED = Text(
    "{path} is damaged, so it is left alone. Open a copy that is whole, or choose another name.",
    "{path} 已损坏，所以没有改动它。请打开完好的副本，或者换一个文件名。",
)
IN_USE = Text(
    "{path} is in use by another room, so it is left alone. Close that room first, or shut its notebook down.",
    "另一个课堂正在使用 {path}，所以没有改动它。请先关闭那个课堂，或者关停它所在的笔记本。",
)
CANNOT_OPEN = Text("Cannot use {path}. {cause}", "无法使用 {path}。{cause}")
NOT_SAVED = Text(
    "Moves cannot be saved in {path}. {cause} Nothing is lost, and pupils can then tap again.",
    "暂时无法保存到 {path}。{cause}已有的记录都还在，之后再点一次就能接着玩。",
)
FILE_TROUBLES = {
    "held": Text(
        "Another program, such as a database viewer, is holding the file. Close it there.",
        "别的程序（如数据库查看器）正占用这个文件，请在那里把它关掉。",
    ),
    "full": Text("The disk is full. Free some space.", "磁盘已满，请腾出一些空间。"),
    "read-only": Text(
        "The file or its folder is read-only, or gone. Use a folder that you may write to.",
        "文件或文件夹是只读的，或者已经不在了。请使用有写入权限的文件夹。",
    ),
    "disk": Text("The disk does not answer. See that it is connected.", "磁盘没有响应，请检查它是否连接正常。"),
}
SET_ASIDE = Text(
    "Another program replaced the room's file. The room has written its own again, and kept the other as {name}.",
    "别的程序替换了课堂文件。课堂已重新写入自己的记录，替换进来的文件另存为 {name}。",
)
SAVED_IN = Text("Every move is saved in {path}", "每一步都保存在 {path}")
SUMMARY = Text(
    "Pupils join at {url}\nThe teacher's page (keep this link secret): {link}\nEvery move is saved in {path}",
    "学生加入地址：{url}\n教师页面（此链接请保密）：{link}\n每一步都保存在 {path}",
)
NEW_OR_NOT = {
    False: Text("This is a new class.", "这是一个新的班级。"),
    True: Text("This class is carried on. Pupils: {pupils}", "接着上次的班级继续，共 {pupils} 人。"),
}
ADD_THE_LATEST = Text(
    'For the latest class in this folder, stop and add: --file "{path}"',
    '如果想继续这个文件夹里最近的班级，请先停止，再加上：--file "{path}"',
)
SERVING = Text(
    'Press Ctrl+C here to stop. To carry on later with the same class, add: --file "{path}"',
    '在这里按 Ctrl+C 停止。以后想让这个班接着玩，请加上：--file "{path}"',
)
CLOSED = Text("This room is closed. Open it again with open_room.", "课堂已关闭。请用 open_room 重新打开。")
CLOSED_IN = Text("This room is closed. Its rounds are in {path}", "课堂已关闭，记录保存在 {path}")
CLOSED_EMPTY = Text(
    "This room is closed. No one joined, so it left no file.", "课堂已关闭。没有人加入，所以没有留下文件。"
)
REPLACED = Text(
    "The room that was open has been closed. Its rounds are in {path}", "之前的课堂已关闭，它的记录保存在 {path}"
)

# The phones
TITLE = Text("Twenty-one", "二十一点")
YOUR_NAME = Text("Your name", "你的姓名")
BACK_AGAIN = Text("Back again? Tap your own name.", "之前玩过？请点自己的姓名。")
BACK_UNLISTED = Text("Back again? The name that you had", "之前玩过？请输入原来的姓名")
COME_BACK_IN = Text("Carry on", "接着玩")
NO_SUCH_NAME = Text(
    "No one here is called “{name}”. Check it, or join as new.",
    "这里没有叫“{name}”的同学。请核对姓名，或者作为新同学加入。",
)
NEW_HERE = Text("New here? Your name", "第一次来？请输入姓名")
JOIN, LEAVE = Text("Join", "加入课堂"), Text("Leave, and keep my rounds", "退出（记录会保留）")
WHAT_IS_KEPT = Text(
    "Your name, guesses and rounds are kept on your teacher's computer, and may show on the board.",
    "你的姓名、猜测和每轮记录保存在老师的电脑上，可能会显示在大屏幕上。",
)
NO_NAME = Text("Please type a name.", "请输入姓名。")
LONG_NAME = Text("A name can have at most {limit} characters.", "姓名最多 {limit} 个字。")
NAME_IN_USE = Text(
    "“{name}” is in use. If that is someone else, add a number to yours. If it is you, ask your teacher to free it.",
    "“{name}”已经有人用了。如果是同名的同学，请在姓名后加个数字；如果就是你，请让老师释放这个姓名。",
)
NAME_IS_FREE = Text(
    "“{name}” has been here before. If that is you, tap the name. If it is someone else, add a number to yours.",
    "“{name}”之前来过。如果就是你，请点下面的姓名；如果是同名的同学，请在姓名后加个数字。",
)
WAIT_TO_COME_BACK = Text(
    "The room has a new address. Wait for your teacher to let everyone back in, and try again.",
    "课堂换了地址。请等老师点“让大家回来”，然后再试一次。",
)
PHONE_IS_ANOTHERS = Text(
    "This phone is playing as “{name}”. If that is not you, press Leave at the foot of this page.",
    "这部手机正以“{name}”的身份在玩。如果不是你，请点页面最下方的“退出”。",
)
DOOR_IS_CLOSED = Text("The door is closed to new names. Ask your teacher.", "课堂已停止加入新同学，请告诉老师。")
OLD_PAGE = Text(
    "That page was from another class, or from before you left. Please join.",
    "刚才的页面属于别的班级，或者你已经退出了。请重新加入。",
)
FULL = Text("The room is full: it takes {limit} pupils.", "课堂已满，最多容纳 {limit} 人。")
NEEDS_COOKIES = Text(
    "This page needs cookies to know your phone. Allow them, and try again.",
    "这个页面需要在浏览器里记住你的手机。请允许网站保存数据，然后再试一次。",
)
TAP_NOT_SAVED = Text(
    "That could not be saved, so it did not count. Tell your teacher, and try again.",
    "这一步没能保存，所以不算数。请告诉老师，然后再试一次。",
)
REFUSALS = {
    403: Text(
        "This page is the teacher's, and each class has its own secret link. "
        "In the notebook, press “Open in its own window” under this class's board.",
        "这是教师页面，每个班级有自己的专用链接。请在笔记本里，点这个班的大屏幕下方的“在新窗口中打开”。",
    ),
    404: Text("There is no such page.", "没有这个页面。"),
    413: Text("That is too much to send: the limit is {limit:,} bytes.", "发送的内容太多了，上限是 {limit:,} 字节。"),
    500: Text("Something went wrong. Your rounds are kept.", "出错了。你的记录都还在。"),
}
TO_THE_TABLE = Text("Go to the table", "回到牌桌")
QUESTION = Text("Will the class win more than half of its rounds?", "全班赢的轮数会超过一半吗？")
ANSWERS = {True: Text("Yes", "会"), False: Text("No", "不会")}
GUESS_FIRST = Text("Read the rules below, and guess before you play.", "先看看下面的规则，猜一猜再开始。")
GUESS_IS_IN = Text("You can change your guess until you start.", "开始之前，还可以改主意。")
ROUND_OF = Text("{round} of {limit}", "{round} / {limit} 轮")
WAIT = Text("Paused. Look at the board.", "已暂停，请看大屏幕。")
ALL_PLAYED = Text("All rounds played. Look at the board.", "全部玩完了，请看大屏幕。")
ROOM_IS_GONE = Text(
    "The room does not answer. If the lesson is over, close this page. If not, wait: it will come back by itself.",
    "连不上课堂。如果已经下课，可以关闭这个页面；否则请稍等，它会自动恢复。",
)
LOOK_AGAIN, NOT_YET = Text("Tap here to go on", "点这里继续"), Text("not revealed yet", "尚未揭晓")
FINISH_THIS_HAND = Text(
    "A new game has begun. First finish this hand, under its old rules.",
    "新的一局已经开始。请先按原来的规则打完这手牌。",
)
TO_THE_NEW_GAME = Text("Go on to the new game", "进入新的一局")
DOWNLOAD_MINE = Text("Download my rounds", "下载我的记录")

# The board
VIEWS = {
    "all": Text("Everything", "总览"),
    "join": Text("Code to join", "加入二维码"),
    "rates": Text("Wins and losses", "胜、平、负"),
    "edge": Text("The class's edge", "全班的优势"),
    "argue": Text("Draw or stand?", "抓还是停？"),
    "splits": Text("Where we split", "意见分歧的牌"),
    "luck": Text("Luck or skill?", "运气还是技术？"),
    "games": Text("Every game", "各局对比"),
}
GAME_CALLED = Text("Game {number}: {name}", "第 {number} 局：{name}")
SO_FAR = Text("Pupils: {pupils} · Rounds: {rounds:,}", "{pupils} 人 · 共 {rounds:,} 轮")
DEALS = {"same": Text("Same deals for all", "全班同样的牌"), "own": Text("Each their own deals", "各人的牌不同")}
FINISHED = Text("{count} finished all {limit}", "{count} 人已玩完 {limit} 轮")
PAUSED, CLOSED_MARK = Text("Paused", "已暂停"), Text("Closed", "已关闭")
DOOR_MARK = Text("Door closed", "已停止加入")
NEW_OR_NOT_MARK = {False: Text("New class", "新的班级"), True: Text("Carried on", "接着上次")}
REHEARSAL = Text("{count} simulated", "{count} 名模拟学生")
SIMULATED = Text("{name} (simulated)", "{name}（模拟）")
KINDS_OF_PUPIL = {
    "careful": Text("Careful", "细心"),
    "timid": Text("Timid", "胆小"),
    "steady": Text("Steady", "稳健"),
    "bold": Text("Bold", "大胆"),
}
NUMBERED = Text("Pupil {number}", "{number} 号")
JOIN_AT, ONLY_HERE = Text("Join at", "加入地址"), Text("On this computer only", "仅限本机")
SCAN = Text("Scan the code, and type your name.", "扫码，输入姓名，加入课堂。")
COME_BACK = Text("Scan the code, and tap your name. Still to come: {count}", "请扫码，点自己的姓名。还差 {count} 人。")
HIDDEN_UNTIL = Text(
    "The results show when the teacher presses “Reveal the results”.", "老师点“揭晓结果”后，才会显示结果。"
)
ON_LOOPBACK = Text(
    "Phones cannot join yet: the room is open to this computer only.\n"
    'In a notebook, press “Let phones in”, or give open_room host="0.0.0.0".\nIn a terminal, add --host 0.0.0.0.',
    "手机还不能加入：课堂目前只对本机开放。\n"
    '在笔记本里，请点“允许手机加入”，或给 open_room 加上 host="0.0.0.0"。\n在终端里，请加上 --host 0.0.0.0。',
)
NO_NETWORK = Text(
    "Phones cannot join yet: this computer is on no network. Connect it to the same Wi-Fi as the phones.",
    "手机还不能加入：这台电脑没有联网。请把它和手机连到同一个无线网络。",
)
NEW_ADDRESS = Text(
    "This computer has a new address, so {count} of the phones are not known here. Press “Let everyone back in”. "
    "Pupils then scan the code, and tap their names.",
    "这台电脑换了地址，有 {count} 部手机认不出来了。请点“让大家回来”，再请学生重新扫码，点自己的姓名。",
)
NEW_PORT = Text(
    "The room's address has changed. Pupils should scan the code again, and will find their rounds.",
    "课堂的地址变了。请学生重新扫码，之前的记录都还在。",
)
NOBODY_CAME = Text("No one here yet? The usual causes:", "还没有人加入？常见的原因：")
CAUSES = (
    Text("The phones are on mobile data, a VPN or another Wi-Fi.", "手机用的是流量或代理，或者连了别的无线网络。"),
    Text(
        "This computer's firewall blocks Python. Allow it on this network.",
        "电脑的防火墙拦住了本程序，请允许它访问当前网络。",
    ),
    Text(
        "The school's Wi-Fi keeps devices apart. Use a hotspot or a router of your own.",
        "学校的无线网络不允许设备互相访问。请改用热点或自带的路由器。",
    ),
    Text("A typed address must be whole: {url}", "手动输入时，地址要写完整：{url}"),
)
OTHER_ADDRESSES = Text(
    "The phones may be on another of this computer's networks. Try {others}, with the same port.",
    "手机可能连在这台电脑的另一个网络上。可以试试 {others}，端口不变。",
)
NO_ROUNDS_YET = Text("No round has been finished yet.", "还没有人玩完一轮。")
THE_CLASS = Text("The class", "全班")
OUTCOMES = {"win": Text("Win", "胜"), "tie": Text("Tie", "平"), "loss": Text("Loss", "负")}
HAVE_GUESSED = Text(
    "Guessed: {count} of {pupils} · Rounds played: {rounds:,}", "{pupils} 人中已有 {count} 人猜过 · 已玩 {rounds:,} 轮"
)
GUESSED = Text("We guessed:", "大家猜：")
ANSWER_SO_FAR = Text("So far: {answer}", "目前来看：{answer}")
ROUND = Text("round", "轮次")
BAND = Text("95% band: {low} to {high}.", "95% 区间：{low} 至 {high}。")
SHARED = Text("It rests on {deals:,} different deals.", "全班共用 {deals:,} 手牌。")
WORTH_MEANS = Text("exact worth of each move", "每种选择的精确期望得分")
ANY_ROUND = Text("In any round", "各轮合计")
HOLDING, SOFT = Text("{total}", "{total} 点"), Text("Soft {total}", "软 {total} 点")
CHOSE = {  # with their own deals, one pupil may have faced a choice many times
    "same": {True: Text("{count} drew", "{count} 人抓牌"), False: Text("{count} stood", "{count} 人停牌")},
    "own": {True: Text("Drew {count}×", "抓牌 {count} 次"), False: Text("Stood {count}×", "停牌 {count} 次")},
}
JUDGING = Text("Going through the class's choices…", "正在分析全班的选择……")
SCORED = Text("scored {points}", "实得 {points}")
NO_SPLIT_YET = Text(
    "None yet. A deal shows here once most of the class has played it, or the room is paused.",
    "暂时没有。多数同学玩过这手牌，或者课堂暂停后，才会显示在这里。",
)
MISTAKES, LUCK = Text("Mistakes", "失误"), Text("Luck", "运气")
SCORE, WITHOUT_LUCK = Text("score", "得分"), Text("with even luck", "运气不好不坏时")
FEWER_MISTAKES = Text("fewer mistakes →", "失误更少 →")
LEADERS = {"points": Text("Top score", "得分最高"), "mistakes": Text("Chose best", "失误最少")}
COACHED = Text("{name} (coached)", "{name}（有教练）")
AND_MORE = Text("and {count} more", "另有 {count} 人并列")
GAME_COLUMNS = (
    Text("Rounds", "轮数"),
    Text("Won", "胜率"),
    Text("Edge, 95% band", "优势及 95% 区间"),
    Text("Best play", "最优策略"),
)

# The teacher's controls
CONTROLS, SHOW = Text("Controls ↓", "操作 ↓"), Text("Show", "显示")
SWITCHES = {  # a button to turn each setting on, and another to turn it off
    "revealed": {"yes": Text("Reveal the results", "揭晓结果"), "no": Text("Hide the results", "隐藏结果")},
    "paused": {"yes": Text("Pause", "暂停"), "no": Text("Resume", "继续")},
    "hide_names": {"yes": Text("Hide names", "隐藏姓名"), "no": Text("Show names", "显示姓名")},
    "door_closed": {"yes": Text("Close the door", "停止加入"), "no": Text("Open the door", "恢复加入")},
}
ROUNDS_EACH, NO_LIMIT, SET = Text("Rounds each", "每人轮数"), Text("no limit", "不限"), Text("Set", "确定")
BAD_ROUNDS = Text(
    "Type a whole number of rounds from 1 to {limit:,}, or nothing for no limit.",
    "轮数请填 1 到 {limit:,} 之间的整数；不填表示不限。",
)
DOWNLOAD_ALL = Text("Download the round log", "下载全班记录")
WITH_SIMULATED = Text("with the simulated pupils", "包括模拟学生")
DRAWERS = {"game": Text("New game", "新的一局"), "pupils": Text("Pupils", "学生管理")}
RULES, START_GAME = Text("Rules", "规则"), Text("Start this game", "开始这一局")
OR_TYPE_RULES = Text("Or paste the text of a rules file:", "也可以粘贴规则文件的内容：")
WHICH_PUPIL, NEW_NAME = Text("Choose a pupil", "选择学生"), Text("New name", "新的姓名")
ON_ROSTER = Text("{number}. {name}", "{number} 号 {name}")
FREE_ON_ROSTER = Text("{number}. {name} (free)", "{number} 号 {name}（已释放）")
MANAGE = {"rename": Text("Rename", "改名"), "free": Text("Free the name", "释放姓名"), "remove": Text("Remove", "移除")}
DONE = {
    "rename": Text("Pupil {number} is renamed.", "{number} 号已改名。"),
    "free": Text("Pupil {number} can now join again under the same name.", "{number} 号现在可以用原来的姓名重新加入。"),
    "remove": Text("Pupil {number} is removed.", "{number} 号已移除。"),
}
SURE = Text("Yes, delete their rounds", "确认删除其记录")
ARE_YOU_SURE = Text(
    "Removing a pupil deletes their rounds for good. Tick the box to confirm it.",
    "移除学生会永久删除其记录。请先勾选确认。",
)
CHOOSE_A_PUPIL = Text("Choose a pupil first.", "请先选择一名学生。")
NAME_IS_ANOTHERS = Text("Another pupil is called “{name}”.", "已经有学生叫“{name}”了。")
ABOUT_FREEING = Text(
    "Free a name for a pupil who has changed phone or browser. They scan the code, tap it, and keep their rounds.",
    "学生换了手机或浏览器时，请释放其姓名。重新扫码，点自己的姓名，记录都还在。",
)
LET_BACK_IN = Text("Let everyone back in", "让大家回来")
REHEARSE = {
    "yes": Text("Rehearse with simulated pupils", "用模拟学生彩排"),
    "no": Text("Remove the simulated pupils", "移除模拟学生"),
}
LET_PHONES_IN = Text("Let phones in", "允许手机加入")
CARRY_ON_WITH = Text("Carry on with {name}", "继续 {name}")
OWN_WINDOW = Text("Open in its own window", "在新窗口中打开")
LOST = Text(
    "The room does not answer. If the lesson is over, close this window. If not, open the room again.",
    "连不上课堂。如果已经下课，请关闭这个窗口；否则请重新打开课堂。",
)

# The lessons with no code, and their classes
CLASSES, CLASS_NAME = Text("Classes", "班级"), Text("Name it, such as 7B", "起个名字，如七（2）班")
AND_SIMULATED = Text("{size} (and {count:,} simulated)", "{size}（另有模拟 {count:,} 轮）")
HELD = Text("another program holds its file", "文件正被别的程序占用")
START_A_CLASS, CARRY_ON = Text("Start a new class", "开始新的班级"), Text("Carry on with this class", "继续这个班级")
LOOK, STOP_LOOKING = Text("Look and download", "查看和下载"), Text("Stop looking", "收起")
WHICH_CLASS = Text(
    "This class has begun already. Above, press “Start a new class”, or “Carry on with this class”.",
    "这个班级已经上过课了。请在上方点“开始新的班级”，或者“继续这个班级”。",
)
RUN_THIS_STEP = Text(
    "When you come to this step, click its grey line and press Shift + Enter.",
    "上到这一步时，请点一下它的灰色横条，再按 Shift + Enter。",
)
READ_ON = Text("Made up your mind? Click to read on.", "想好了吗？点这里看解释。")
SOME_TEXT, A_CHART, GAME = Text("text", "文字"), Text("This step's chart", "这一步的图"), Text("Game", "哪一局")
CLASS_IS_ON = Text(
    "This class is on: its board has its results and its download.", "这个班正在上课，结果和下载都在它的大屏幕那里。"
)
PRESS_TO_LET_IN = Text(
    "Phones cannot join yet. Press “Let phones in”, under the board in the notebook.",
    "手机还不能加入。请在笔记本里，点大屏幕下方的“允许手机加入”。",
)
PLAY_THIS_STEP = Text("Send this step's game to the phones", "把这个环节的游戏发到手机上")
LET_THEM_STAND_IN = Text("Let simulated pupils play", "让模拟学生来玩")
END_THE_LESSON = Text("End the lesson, and close the room", "下课，关闭课堂")
NO_RULE_CHANGED = Text(
    "No rule was changed, so here the dealer stops at 18.", "规则没有改动，所以这里让庄家到 18 点才停。"
)
OURS_IS_TOO_LARGE = Text("Our game is too large to work out exactly.", "我们的游戏规模太大，无法精确计算。")


def rank(name: str) -> str:
    """A rank, as short as the corner of a card."""
    return Text("★", "王")() if name == "Joker" else name
