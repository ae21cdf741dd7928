"""Try a built bundle as a new user would, on Linux: python3 packaging/smoke.py [BUNDLE]

It works on a read-only copy, with no Python in reach and an awkward home folder. As root, it
runs that as `nobody`. The window needs Xvfb and xdotool. BUNDLE is dist/neatgui unless given.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TASK = """\
import fractions, statistics, xml.etree.ElementTree
import numpy
INPUTS, OUTPUTS, SOLVED_AT = ["x"], ["y"], -0.01
def fitness(network): return -numpy.abs(network.activate([1])[0] - 0.3)
"""


class User:
    def __init__(self, bundle: Path, place: Path) -> None:
        self.bundle, self.home = place / "Программы и 工具" / "neatgui", place / "Ζωή 山田"
        shutil.copytree(bundle, self.bundle, symlinks=True)
        subprocess.run(["chmod", "-R", "a+rX,a-w", self.bundle], check=True)
        place.chmod(0o755)
        (self.home / "my lectures").mkdir(parents=True)
        self.folder = self.home
        self._identity: dict[str, Any] = {}
        if os.geteuid() == 0:  # for whom nothing is read-only
            nobody = pwd.getpwnam("nobody")
            self._identity = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            subprocess.run(["chown", "-R", "nobody", self.home], check=True)

    def start(self, *args: str, program: str = "neatgui", **extra: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.bundle / program, *args],
            cwd=self.folder,
            env={"HOME": str(self.home), "PATH": "/no/such/folder", **extra},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **self._identity,
        )

    def run(self, *args: str, **extra: str) -> str:
        process = self.start(*args, **extra)
        output, errors = process.communicate(timeout=900)
        check(
            " ".join(args) or str(extra),
            process.returncode == 0 and "Traceback" not in errors,
            errors,
        )
        return output

    def compiled(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.home.glob(".cache/**/*.nb?")}

    def processes(self) -> list[Path]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (process / "cmdline").read_bytes().startswith(bytes(self.bundle)):
                    found.append(process)
        return found


def check(what: str, holds: object, details: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED  {what}\n{details}")
    print(f"ok  {what}", flush=True)


def try_commands(user: User) -> None:
    user.run("--version")
    alone = json.loads(user.run("run", "--seed", "2", "--champion", "лучший.json", "--json"))
    compared = json.loads(user.run("compare", "--runs", "2", "--figure", "runs.png", "--json"))
    check(
        "compare equals run", compared["arms"][0]["runs"][1]["evaluations"] == alone["evaluations"]
    )
    for suffix in ("png", "svg", "pdf"):
        user.run("export", "лучший.json", "--out", f"genome.{suffix}")
    user.run("export", "--view", "genome", "--out", "growth.gif")
    user.run("run", "--generations", "2", "--save", "保存.neatrun")
    user.run("run", "--resume", "保存.neatrun")
    user.run("decode", "a -> b", "--from", "paths")
    user.run("run", "--task", "iris", "--generations", "3")
    (user.home / "задача.py").write_text(TASK)
    user.run("compare", "--task", "задача.py", "--runs", "2", "--budget", "600")


def try_moving(user: User) -> None:
    before, moved = user.compiled(), user.bundle.parent.with_name("elsewhere")
    user.bundle.parent.rename(moved)
    user.bundle, user.folder = moved / "neatgui", user.home / "my lectures"
    for source in user.bundle.glob("_internal/neatgui/**/*.py"):
        os.utime(source)  # as a copy would
    user.run("run")
    user.run("compare", "--runs", "2")
    check("nothing is compiled again after a move", before and user.compiled() == before)
    user.run(program="add-to-menu.sh", PATH=os.defpath)
    entry = (user.home / ".local/share/applications/neatgui.desktop").read_text("utf-8")
    check("the menu entry names the bundle", f'Exec="{user.bundle}/neatgui"' in entry, entry)


@contextmanager
def display() -> Iterator[str]:
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def try_window(user: User, screen: str) -> None:
    def xdotool(*args: str) -> None:
        subprocess.run(
            ["xdotool", *args],
            env=os.environ | {"DISPLAY": screen},
            timeout=120,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def await_window(title: str) -> None:
        xdotool("search", "--sync", "--onlyvisible", "--name", title)
        time.sleep(3)

    window = user.start("--play", DISPLAY=screen)
    try:
        await_window("neatgui")
        xdotool("key", "ctrl+Return")
        time.sleep(5)
        check("the window starts a comparison", len(user.processes()) > 1)
        xdotool("key", "shift+F1")
        await_window("neatgui manual")
        check("the manual opens", window.poll() is None)
    finally:
        window.kill()
        errors = window.communicate(timeout=60)[1]
    time.sleep(1)
    check("the window reports no error", "Traceback" not in errors, errors)
    check("no process outlives the window", not user.processes())


def main(bundle: Path) -> None:
    notices = (bundle / "licences" / "README.txt").read_text("utf-8")
    check("licence notices", all(name in notices for name in ("numba", "PySide6", "Python")))
    with tempfile.TemporaryDirectory(prefix="neatgui-smoke-") as place:
        user = User(bundle, Path(place))
        try_commands(user)
        try_moving(user)
        with display() as screen:
            try_window(user, screen)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist" / "neatgui")
