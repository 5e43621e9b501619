"""What `twentyone lab` says."""

from twentyone.texts import Text

COPIED = Text("Notebooks copied to {folder}: {count}.", "已复制 {count} 个笔记本到 {folder}。")
KEPT = Text(
    "Already there, and left as they are: {count}. For a fresh copy of one, rename or delete it and run this again.",
    "另有 {count} 个已经存在，保持原样。想要全新的副本，请先把它改名或删除，再运行一次。",
)
NEWER = Text(
    "The kit has a newer edition of these. Each is beside your copy, which is unchanged:",
    "以下文件有了新版。新版已放在你的副本旁边，你的副本没有任何改动：",
)
OLD_AND_NEW = Text("  yours: {old}    newer: {new}", "  你的副本：{old}    新版：{new}")
RENAMED = Text(
    "The kit has a new name for these. Your copies keep their names and your work. Only a newer edition is added:",
    "以下文件在工具包里改了名字。你的副本名字不变，内容也不变；只有出了新版，才会按新名字另外复制一份：",
)
OLD_AND_NEW_NAME = Text("  yours: {old}    new name: {new}", "  你的副本：{old}    新名字：{new}")
NEW_NAME = Text("{old} (new {date})", "{old} (新版 {date})")
ANSWERS_LEFT_OUT = Text(
    "For teachers: --solutions also copies the solved lessons and *_answers.pdf, which are in {folder}.",
    "教师请注意：加上 --solutions 可同时复制各课的答案和学习单的答案（*_answers.pdf），原件在 {folder}。",
)
ANSWERS_ARE_HERE = Text(
    "For teachers: {path} has a sheet's answers. Take it out before you give this folder to students.",
    "教师请注意：{path} 是学习单的答案。把这个文件夹发给学生之前，请先把它移走。",
)
CANNOT_COPY = Text(
    "The notebooks cannot be copied to {folder} ({cause}). Name a folder that you may write to: twentyone lab FOLDER",
    "无法把笔记本复制到 {folder}（{cause}）。请指定一个有写入权限的文件夹：twentyone lab 文件夹",
)
NO_JUPYTERLAB = Text(
    "JupyterLab is not installed. Add it (the kit's `lab` extra) with: python -m pip install jupyterlab\n"
    "Or copy the notebooks without starting it: twentyone lab --copy-only",
    "没有安装 JupyterLab（即本工具包的 `lab` 选装项）。请运行：python -m pip install jupyterlab\n"
    "也可以只复制笔记本：twentyone lab --copy-only",
)
NO_CHINESE_MENUS = Text(
    "JupyterLab's menus will be in English. For Chinese ones: python -m pip install jupyterlab-language-pack-zh-CN",
    "JupyterLab 的菜单将显示为英文。想要中文菜单，请运行：python -m pip install jupyterlab-language-pack-zh-CN",
)
