"""Build the desktop bundle, which runs with no Python installed. Needs only Python 3.11.

python3 packaging/bundle.py [FOLDER]    makes FOLDER/neatgui; FOLDER is dist unless given
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DESKTOP = ROOT / "packaging" / "desktop"


def build(folder: Path) -> None:
    """From a new environment, so that the bundle holds the pinned packages and no others."""
    with tempfile.TemporaryDirectory(prefix="neatgui-bundle-") as name:
        work = Path(name)
        venv.create(work / "venv", with_pip=True, symlinks=os.name != "nt")
        python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        constraints = ROOT / "packaging" / "constraints.txt"
        places = "--distpath", folder, "--workpath", work / "build"
        for command in (
            ("pip", "install", "--quiet", "-c", constraints, f"{ROOT}[bundle]"),
            (
                "PyInstaller",
                "--noconfirm",
                "--log-level",
                "WARN",
                *places,
                DESKTOP / "neatgui.spec",
            ),
        ):
            print(f"Running {command[0]}…", file=sys.stderr, flush=True)
            if subprocess.call([python, "-E", "-m", *command], cwd=work):
                sys.exit(f"This step failed: {' '.join(map(str, command))}")
    print(folder / "neatgui")


if __name__ == "__main__":
    if len(sys.argv) > 2 or sys.argv[-1].startswith("-"):
        sys.exit(__doc__)
    build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
