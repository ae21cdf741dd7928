# For PyInstaller. packaging/bundle.py runs it in an environment that holds only what it needs.
import runpy
import shutil
import sys
from importlib.metadata import version
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from pkgutil import walk_packages

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(SPECPATH)
LEFT_OUT = {
    *("antigravity", "ensurepip", "idlelib", "lib2to3", "test", "this", "venv"),
    *("tkinter", "_tkinter", "turtle", "turtledemo", "distutils", "setuptools", "readline"),
    *("msilib", "_msi", "_gdbm", "PyInstaller", "pip", "distributed"),
}
KEPT_LIBRARIES = [
    f"lib{name}*" for name in "xcb- xkbcommon bz2 crypto ffi lzma sqlite3 ssl uuid".split()
]
# A user's Python task may import any of these.
for_tasks = []
for spec in filter(None, map(find_spec, sorted(sys.stdlib_module_names - LEFT_OUT))):
    parts = walk_packages(spec.submodule_search_locations or [], f"{spec.name}.")
    names = [spec.name, *(part.name for part in parts)]
    for_tasks += [name for name in names if not {"test", "__main__"} & set(name.split("."))]

reader = QImageReader(str(files("neatgui_resources") / "icons" / "neatgui.svg"))
reader.setScaledSize(QSize(512, 512))
icon = str(Path(workpath) / "neatgui.png")
assert reader.read().save(icon)

analysis = Analysis(
    [str(HERE / "launch.py")],
    hiddenimports=[*collect_submodules("neatgui"), "neatgui.__main__", "neatgui_resources", *for_tasks],
    datas=[
        *collect_data_files("neatgui_resources"),
        *copy_metadata("neatgui"),
        *copy_metadata("numba"),
    ],
    excludes=sorted(LEFT_OUT),
    module_collection_mode={"neatgui": "pyz+py"},  # the kernel cache is named after the sources
)
if sys.platform == "linux":
    # A copy of what every desktop has, such as GTK or libstdc++, would clash with a newer desktop's.
    analysis.binaries = [entry for entry in analysis.binaries if "libqgtk3" not in entry[0]]
    analysis.exclude_system_libraries(KEPT_LIBRARIES)

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    [("X utf8", None, "OPTION")],  # a desktop may start it with no locale
    exclude_binaries=True,
    name="neatgui",
    icon=None if sys.platform == "linux" else icon,
    hide_console="hide-early" if sys.platform == "win32" else None,  # the commands need one
)
collected = COLLECT(program, analysis.binaries, analysis.datas, name="neatgui")

folder = Path(DISTPATH) / "neatgui"
shutil.copy(icon, folder)
runpy.run_path(str(HERE / "notices.py"))["write_notices"](
    folder / "licences", [Path(source) for _, source, _ in analysis.binaries]
)
if sys.platform == "linux":
    for name in ("neatgui.desktop", "add-to-menu.sh"):
        shutil.copy(HERE / name, folder)
elif sys.platform == "darwin":
    collected.toc += [
        (str(path.relative_to(folder)), str(path), "DATA")
        for path in (folder / "licences").rglob("*")
        if path.is_file()
    ]
    BUNDLE(
        collected,
        name="neatgui.app",
        icon=icon,
        version=version("neatgui"),
        info_plist={"LSBackgroundOnly": False},
    )
