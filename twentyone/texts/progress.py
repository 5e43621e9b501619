"""What is said of a class's handed-in notebooks, and the words on their chart."""

from twentyone.texts import Text

NO_FOLDER = Text(
    "There is no folder {folder}. Put the notebooks that were handed in into one folder, and give its name.",
    "找不到文件夹 {folder}。请把学生交来的笔记本放进一个文件夹，再给出这个文件夹的名字。",
)
LEFT_OUT = Text("These files are left out:", "以下文件没有统计在内：")
NOT_A_NOTEBOOK = Text(
    "It is not a notebook. Ask for the .ipynb file, or unpack it if it is an archive.",
    "它不是笔记本。请让学生交 .ipynb 文件；如果是压缩包，请先解压。",
)
DAMAGED = Text(
    "It is damaged, or cannot be opened. Ask for it to be saved and handed in again.",
    "文件已损坏或无法打开。请让学生重新保存后再交一次。",
)
NO_EXERCISES = Text("It has none of the lessons' exercises.", "里面没有任何一课的练习。")

TITLE = Text("Where is the class stuck?", "全班卡在哪道题？")
WHO = Text("Who is stuck, and where?", "谁卡在哪道题？")
NOTEBOOKS = Text("notebooks", "笔记本份数")
STATUSES = {
    "right": Text("right", "答对了"),
    "wrong": Text("not yet right", "还不对"),
    "error": Text("stopped with an error", "运行出错"),
    "blank": Text("not tried", "还没有作答"),
    "not run": Text("not run", "没有运行"),
}
