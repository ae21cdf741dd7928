"""Every action, as data: its words, its keys and its place in the menus."""

from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from neatgui.model.ablations import ABLATIONS


class Spec(NamedTuple):
    name: str
    title: str
    keys: str = ""  # separated by spaces
    short: str = ""  # on a button
    toggles: bool = False


class Submenu(NamedTuple):
    """The window fills it."""

    name: str
    title: str


MENUS: dict[str, list[Spec | Submenu | None]] = {
    "&File": [
        Spec("open", "Open a Run, a Network, a Lesson or a Config…", "Ctrl+O"),
        Submenu("recent", "Open Recent"),
        Spec("recover", "Recover an Unsaved Run"),
        None,
        Spec("save", "Save", "Ctrl+S"),
        Spec("save_run", "Save the Run As…", "Ctrl+Shift+S"),
        Spec("save_network", "Save the Network…"),
        Spec("save_config", "Save a Config for neat-python…"),
        None,
        Spec("open_table", "Open a Table as the Task…", "Ctrl+T", "Your table…"),
        Spec("open_script", "Open a Python Task…", "", "Your Python file…"),
        Spec("open_gym", "Open a Gymnasium Environment…", "", "Gymnasium…"),
        Spec("iris", "Example Table: Iris Flowers…", "", "Iris flowers…"),
        Spec("script_example", "Example Python Task: Find the Light", "", "Find the light"),
        Spec("save_script_example", "Save a Copy of the Python Example…"),
        None,
        Spec("quit", "Quit", "Ctrl+Q"),
    ],
    "&Edit": [
        Spec("undo", "Undo an Edit, or Return to the Previous Run", "Ctrl+Z", "Undo"),
        Spec("redo", "Redo", "Ctrl+Shift+Z", "Redo"),
        None,
        Spec("edit", "Edit This Network", "W", "Edit", toggles=True),
        Submenu("examples", "Examples"),
        Submenu("networks", "Networks on the Workbench"),
        Spec("next_sketch", "Next Example", "X"),
        Spec("blank", "Blank Network", "Ctrl+N", "Blank"),
        Spec("add_node", "Add a Hidden Node", "Ins", "Add node"),
        Spec("delete", "Delete What Is Highlighted", "Del Backspace"),
        None,
        Submenu("copy_text", "Copy as Text"),
        Submenu("paste_text", "Paste Text"),
        Submenu("edit_text", "Edit as Text"),
    ],
    "&Run": [
        Spec("play", "Play", "Space"),
        Spec("step", "Step", "Right"),
        Spec("back", "Back", "Left"),
        Spec("next_event", "Next Event", "N Shift+Right", "Next event"),
        Spec("previous_event", "Previous Event", "Shift+N Shift+Left"),
        Spec("first", "First Generation", "Home"),
        Spec("latest", "Latest Generation", "End"),
        None,
        Spec("faster", "Faster", "]"),
        Spec("slower", "Slower", "["),
        None,
        Spec("reset", "Reset", "Ctrl+R"),
        Spec("new_seed", "Reset with a New Seed", "Ctrl+Shift+R"),
        Spec("seed_run", "Seed a New Run with This Network"),
        Spec("settings", "Settings", "Ctrl+,", toggles=True),
        None,
        Spec("run_comparison", "Start or Cancel the Comparison", "Ctrl+Return"),
        Submenu("comparisons", "Ready-Made Comparisons"),
    ],
    "E&xplain": [
        Spec("by_generation", "Step by Generation", "F6", "by generation", toggles=True),
        Spec("by_phase", "Step by Phase", "F7", "by phase", toggles=True),
        Spec("by_genome", "Step by Genome, into Species", "F8", "by genome", toggles=True),
        None,
        Spec("partner", "Hold This Genome, to Compare with Another", "V"),
        Spec("other_rule", "Distance under the Other Rule", "O", "Other rule", toggles=True),
        Spec("worked_example", "Distance: the 1.25 Example", "", "1.25"),
        Spec("paper_example", "Distance: the Paper's Figure 4"),
        None,
        Spec("parent", "Go to the Fitter Parent", "A", "Parent"),
        Spec("child", "Go Back to Its Child", "Shift+A", "Child"),
    ],
    "&What If": [
        *(Spec(name, each.title) for name, each in ABLATIONS.items()),
        Spec("change", "Change a Setting…"),
        None,
        Submenu("branches", "Branches"),
        Spec("next_branch", "Next Branch", "Ctrl+B"),
    ],
    "&Select": [
        Spec("follow", "Follow the Champion", "C", "Follow champion", toggles=True),
        Spec("untrained", "Show It Before Training", "U", "Before training", toggles=True),
        Spec("next_genome", "Next Genome", "."),
        Spec("previous_genome", "Previous Genome", ","),
        None,
        Spec("next_link", "Highlight the Next Link", "Down"),
        Spec("previous_link", "Highlight the Previous Link", "Up"),
        Spec("escape", "Clear the Highlight, or Leave This View", "Esc"),
    ],
    "S&cene": [
        Spec("signals", "Show Signals in the Genome", "G", toggles=True),
        Spec("next_example", "Next Row or Point, or Step of the Replay", "Shift+Down"),
        Spec("previous_example", "Previous Row or Point, or Step of the Replay", "Shift+Up"),
        None,
        Spec("pause_replay", "Pause the Replay", "R", toggles=True),
        Spec("next_episode", "Next Start or Course", "E"),
        Spec("push_left", "Push the Cart Left", "Ctrl+Left"),
        Spec("push_right", "Push the Cart Right", "Ctrl+Right"),
        None,
        Spec("draw_1", "Draw Points of Class 1", "", "Class 1", toggles=True),
        Spec("draw_0", "Draw Points of Class 0", "", "Class 0", toggles=True),
        Spec("erase", "Erase Points", "", "Erase", toggles=True),
        Spec("inspect", "Pin Spots, without Drawing", "", "Inspect", toggles=True),
        Spec("clear_points", "Clear the Points", "", "Clear"),
    ],
    "&View": [
        Spec("overview", "Overview", "1", toggles=True),
        Spec("speciation", "Speciation", "2", toggles=True),
        Spec("breeding", "Breeding", "3", toggles=True),
        Spec("encodings", "Encodings", "4", toggles=True),
        Spec("task", "Task", "5", toggles=True),
        Spec("compare", "Compare", "6", toggles=True),
        Spec("operators", "Operators by Hand", "7", "Operators", toggles=True),
        Spec("conventions", "Competing Conventions", "8", "Competing conventions", toggles=True),
        Spec("scalability", "Scalability", "9", toggles=True),
        Spec("census", "All Species", "K", toggles=True),
        Spec("lineage", "Ancestry", "L", toggles=True),
        None,
        Spec("presenter", "Presenter Mode", "F5 P", toggles=True),
        Spec("dark", "Dark Theme", "D", toggles=True),
        None,
        Spec("fill", "Fill the Window with the Pane under the Pointer", "F"),
        Submenu("show", "Panes"),
        Spec("restore", "Restore the Default Layout", "Ctrl+0"),
        None,
        Spec("triangle", "Matrix as a Triangle", "T", toggles=True),
        Spec("species_best", "Each Species' Best Fitness", "B", "Species", toggles=True),
        Spec("network_size", "Mean Network Size", "S", "Size", toggles=True),
        None,
        Spec("zoom_in", "Zoom In on the Genome", "+ ="),
        Spec("zoom_out", "Zoom Out", "-"),
        Spec("zoom_fit", "Fit the Genome", "0"),
    ],
    "Exp&ort": [
        Spec("export_genome", "Export Genome…", "Ctrl+E"),
        Spec("copy_genome", "Copy Genome Image", "Ctrl+C"),
        Submenu("export", "Export Pane"),
        Submenu("copy", "Copy Pane Image"),
        None,
        Spec("export_sheet", "Export the Genome with Its Four Encodings…"),
        Spec("export_growth", "Export the Champion's Growth…"),
        Spec("export_statistics", "Export Statistics…"),
        Spec("export_homework", "Export Homework on Encodings…"),
        Spec("export_distance_homework", "Export Homework on Distance…"),
        Spec("export_comparison", "Export the Comparison as CSV…"),
    ],
    "&Lessons": [
        Submenu("lessons", "Start a Lesson"),
        Submenu("lesson_copies", "Save a Copy to Edit"),
        None,
        Spec("advance", "Next", "PgDown"),
        Spec("retreat", "Previous", "PgUp", "Back"),
        Spec("leave", "Leave to Explore, or Return", "Ctrl+L"),
        Spec("end_tour", "End the Lesson, or the Walk", "", "End"),
        None,
        Spec("bookmark", "Store a Bookmark", "M"),
        Spec("captioned_bookmark", "Store One with a Caption…", "Shift+M"),
        Spec("walk_bookmarks", "Walk through the Bookmarks"),
        Spec("bookmarks", "Bookmarks…", "Ctrl+M"),
    ],
    "&Help": [
        Spec("explain", "What Am I Looking At?", "F1", toggles=True),
        Spec("manual", "Manual", "Shift+F1"),
        Spec("about", "About neatgui"),
    ],
}


def build_menus(window: QMainWindow) -> tuple[dict[str, QAction], dict[str, QMenu]]:
    actions, submenus = {}, {}
    for title, entries in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                submenus[entry.name] = menu.addMenu(entry.title)
            else:
                actions[entry.name] = _action(entry, window)
                menu.addAction(actions[entry.name])
    return actions, submenus


def _action(spec: Spec, window: QMainWindow) -> QAction:
    action = QAction(spec.title, window, checkable=spec.toggles)
    action.setObjectName(spec.name)
    action.setIconText(spec.short)
    action.setIconVisibleInMenu(False)
    action.setShortcuts([QKeySequence(key) for key in spec.keys.split()])
    action.setAutoRepeat(not spec.toggles and spec.name != "play")
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{spec.title} ({keys})" if keys else spec.title)
    window.addAction(action)  # so that its keys work while the menu bar is hidden
    return action
