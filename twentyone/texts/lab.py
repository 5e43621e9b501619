"""What `twentyone lab` says."""

from twentyone.texts import Text

COPIED = Text("Notebooks copied to {folder}: {count}.", "已复制 {count} 个笔记本到 {folder}。")
KEPT = Text(
    "Already there, and left as they are: {count}. For a fresh copy of one, rename or delete it and run this again.",
    "另有 {count} 个已经存在，保持原样。想要全新的副本，请先把它改名或删除，再运行一次。",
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
