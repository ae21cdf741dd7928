"""Install what is missing, then open neatgui or run its tests. Needs only Python 3.11.

python3 packaging/start.py [ARGUMENT ...]        neatgui, with its usual arguments
python3 packaging/start.py test [ARGUMENT ...]   the tests, with pytest's arguments
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
QT_LIBRARIES = ROOT / "resources" / "neatgui_resources" / "qt-libraries.txt"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(*command: str | Path) -> None:
    """Run an installer. Its output goes to standard error, which keeps `--json` clean."""
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def missing_debian_packages() -> list[str]:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]
    lines = subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    # Newer releases add "t64" to some names, and still answer to the old ones.
    present = {line.split()[1].removesuffix("t64") for line in lines if line.startswith("inst")}
    rows = [row.split() for row in QT_LIBRARIES.read_text("utf-8").splitlines() if row[0] != "#"]
    missing = [name for _, name, _ in rows if name not in present]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append(f"python3.{sys.version_info.minor}-venv")
    return missing


def install_system_libraries() -> None:
    if not shutil.which("apt-get") or not (missing := missing_debian_packages()):
        return
    say(f"Installing system packages with apt-get: {' '.join(missing)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        sys.exit("That needs an administrator. Ask for those packages, then start again.")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable third-party source fails the update, but not the install.
    subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)
    install(*apt, "install", "-y", "--no-install-recommends", *missing)


def install_project(*, for_tests: bool) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    stamp = ENVIRONMENT / ("installed-for-tests" if for_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say(f"Installing neatgui and its Python packages into {ENVIRONMENT}")
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    target = f"{ROOT}[dev]" if for_tests else ROOT
    install(PYTHON, "-m", "pip", "install", "--quiet", "-c", CONSTRAINTS, "-e", target)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("neatgui needs Python 3.11 or newer.")
    for_tests = arguments[:1] == ["test"]
    install_system_libraries()
    install_project(for_tests=for_tests)
    if for_tests:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "neatgui", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the app itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
