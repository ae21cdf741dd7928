"""The licence notices of all that a bundle holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from importlib.resources import files
from pathlib import Path

from packaging.requirements import Requirement

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|\.spdx$", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")  # Debian's notices refer to the texts here
_PREFACE = """\
neatgui's desktop bundle holds the software below, each with its notices in a folder of its name.

Qt and PySide6 are used unchanged under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0.html). They are separate files in this bundle, which you
may replace. Their source is at https://download.qt.io/, and the notices of what Qt itself includes
are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def write_notices(folder: Path, binaries: Iterable[Path]) -> None:
    index = []

    def keep(name: str, title: str, notices: dict[str, Path]) -> None:
        index.append(title)
        for place, source in notices.items():
            (folder / name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name / place)

    pythons = (
        Path(place, "LICENSE.txt") for place in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    keep(
        "Python",
        f"Python {sys.version.split()[0]}: PSF-2.0",
        {"LICENSE.txt": next(filter(Path.exists, pythons))},
    )
    font = Path(str(files("neatgui_resources") / "fonts" / "LICENSE.txt"))
    keep("Roboto", "Roboto: Apache-2.0", {font.name: font})
    packages = {each.name: each for each in (*_needed_by("neatgui"), distribution("pyinstaller"))}
    for name, package in packages.items():
        licence = package.metadata.json.get("license_expression", "see its folder")
        keep(name, f"{name} {package.version}: {licence}", _notices_of(package))
    for name in _debian_packages(binaries):
        keep(
            name,
            f"{name}: see its folder",
            {"copyright": Path("/usr/share/doc", name, "copyright")},
        )
    if _COMMON.is_dir():
        shutil.copytree(_COMMON, folder / _COMMON.name)
    lines = [_PREFACE, *sorted(index, key=str.lower), ""]
    (folder / "README.txt").write_text("\n".join(lines), "utf-8")


def _needed_by(name: str) -> Iterator[Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield distribution(requirement.name)
            yield from _needed_by(requirement.name)


def _notices_of(package: Distribution) -> dict[str, Path]:
    return {
        "/".join(file.parts[1:]): Path(file.locate())
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info")
        and (file.name == "METADATA" or _NOTICE.search(str(file)))
    }


def _debian_packages(binaries: Iterable[Path]) -> set[str]:
    """Those that the system's libraries came from."""
    if not shutil.which("dpkg-query"):
        return set()
    names = [f"*/{path.name}" for path in binaries if path.parts[1] in ("lib", "usr")]
    found = subprocess.run(
        ["dpkg-query", "--search", *names], capture_output=True, text=True, check=False
    )
    return set(re.findall(r"^([\w.+-]+):", found.stdout, re.MULTILINE))
