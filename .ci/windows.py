"""Run pytest on a Windows build of Python, through Wine. Its arguments go to pytest; `make test-windows` calls it.

Python comes from conda-forge and the libraries that pyproject.toml names from PyPI. They, the kit and the tests' own
files all lie in a folder with spaces and Chinese in its name, which is thrown away afterwards.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import rattler

ROOT = Path(__file__).resolve().parent.parent
VERSION = "3.13"
FOLDER = "我的 课程"
# These need nbformat, and so rpds, whose Windows build does not load in Wine 8.
LEFT_OUT = ["--ignore=tests/notebooks/test_notebooks.py"]


def install_python(home: Path) -> None:
    records = asyncio.run(rattler.solve(["conda-forge"], [f"python={VERSION}"], platforms=["win-64", "noarch"]))
    asyncio.run(rattler.install(records, home, platform=rattler.Subdir("win-64"), show_progress=False))
    # Python does without these two parts of Windows, on which Wine 8 crashes.
    (home / "DLLs" / "_wmi.pyd").unlink()
    (home / "Lib" / "sitecustomize.py").write_text("import _winapi; del _winapi.CopyFile2", encoding="utf-8")


def install_libraries(home: Path) -> None:
    target = ["--python-platform", "windows", "--python-version", VERSION, "--target", home / "Lib" / "site-packages"]
    wanted = ["--all-extras", "--requirements", ROOT / "pyproject.toml", "pip"]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *wanted], check=True)


def settings(prefix: Path) -> dict[str, str]:
    """Wine's environment. It has none of this machine's settings for Python, such as PYTHONPATH."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_"))} | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
        "LC_ALL": "C.UTF-8",  # for Wine to read file names by; Windows' own code page stays the Western one
    }


def wine(prefix: Path, *command: str | Path, cwd: Path | None = None) -> None:
    """Run a Windows program, and stop if it fails.

    Python needs pipes for its streams. Wine's services hold those open, so this waits for the program, not the pipe.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    program = subprocess.Popen(["wine", *command], cwd=cwd, env=settings(prefix), bufsize=0, **pipes)
    program.stdin.close()
    threading.Thread(target=show, args=[program.stdout]).start()
    if program.wait():
        sys.exit(program.returncode)


def show(pipe) -> None:
    while output := pipe.read(4096):
        sys.stdout.buffer.write(output)
        sys.stdout.flush()


def test(prefix: Path, arguments: list[str]) -> None:
    folder = prefix / "drive_c" / FOLDER
    python, kit = folder / "Python" / "python.exe", folder / "twentyone"
    wine(prefix, "winecfg", "-v", "win10")
    install_python(python.parent)
    install_libraries(python.parent)
    shutil.copytree(ROOT, kit, ignore=shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__"))
    offline = ["--no-index", "--no-build-isolation", "--no-warn-script-location"]
    wine(prefix, python, "-m", "pip", "install", "--quiet", *offline, ".", cwd=kit)
    wine(prefix, python, "-m", "pytest", rf"--basetemp=C:\{FOLDER}\temp", *LEFT_OUT, *arguments, cwd=kit)


if __name__ == "__main__":
    if not shutil.which("wine"):
        sys.exit("Wine is needed. On Debian or Ubuntu: sudo apt-get install wine wine64")
    with tempfile.TemporaryDirectory() as prefix:
        try:
            test(Path(prefix), sys.argv[1:])
        finally:
            subprocess.run(["wineserver", "-k"], env=settings(Path(prefix)))
            subprocess.run(["wineserver", "-w"], env=settings(Path(prefix)))
