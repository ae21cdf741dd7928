"""What each action does."""

import random
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from neatgui.explain.pairing import Pairing, paper_example, worked_example
from neatgui.explain.phases import Stride
from neatgui.figures.catalogue import STUDIES
from neatgui.figures.sheets.order import SHEETS
from neatgui.ui import what_if
from neatgui.ui.about import show_about
from neatgui.ui.arrangements import LAYOUTS
from neatgui.ui.panes.graph_view import GraphView
from neatgui.ui.panes.scene_view import ERASER, SceneView
from neatgui.ui.session import Session
from neatgui.ui.studies.operators import OperatorStudy
from neatgui.workbench import edits, typed
from neatgui.workbench.examples import Example, examples
from neatgui.workbench.sketch import Sketch

if TYPE_CHECKING:
    from neatgui.ui.window import Window

Commands = dict[str, Callable[[], object]]


def commands(window: "Window") -> Commands:
    return (
        _file(window)
        | _edit(window)
        | _run(window)
        | _explain(window)
        | window.teacher.commands()
        | _select(window)
        | _scene(window)
        | _view(window)
        | window.comparer.commands()
    )


def open_example(window: "Window", example: Example) -> None:
    study = window.panes["operators"].source
    assert isinstance(study, OperatorStudy)
    window.session.bench.open(example.sketch)
    if example.crossing:
        study.set_up(example.crossing)
        window.action["operators"].trigger()
    elif window.workspace.layout_name not in STUDIES:
        window.action["encodings"].trigger()


def _file(window: "Window") -> Commands:
    genome = window.panes["genome"].source
    return {
        **window.filing.commands,
        "export_genome": partial(window.exporter.export, genome),
        **{
            f"export_{view.replace('-', '_')}": partial(window.exporter.export_view, view)
            for view in SHEETS
        },
        "copy_genome": partial(window.exporter.copy, genome),
        **window.own_tasks.commands,
    }


def _edit(window: "Window") -> Commands:
    session, bench, playback = window.session, window.session.bench, window.playback
    turns = count()
    return {
        "undo": lambda: bench.move(-1) if bench.sketch else playback.undo_restart(),
        "redo": lambda: bench.move(1) if bench.sketch else playback.redo_restart(),
        "edit": lambda: bench.close() if bench.sketch else session.edit(),
        "next_sketch": lambda: open_example(
            window, list(examples().values())[next(turns) % len(examples())]
        ),
        "blank": partial(_open_blank, session),
        "add_node": partial(bench.attempt, edits.add_node),
        "delete": partial(_delete, session),
    }


def _open_blank(session: Session) -> None:
    setup, task = session.setup, session.setup.spec
    session.bench.open(
        Sketch.blank(task.inputs(setup.settings), task.outputs, "New network", session.scoring)
    )


def _delete(session: Session) -> None:
    if (mark := session.mark).is_path:
        session.bench.attempt(lambda sketch: typed.with_path(sketch, mark.nodes, ""))
    elif mark:
        session.bench.attempt(lambda sketch: edits.delete(sketch, mark.nodes))


def _run(window: "Window") -> Commands:
    playback, speed = window.playback, window.toolbar.speed
    return {
        "play": playback.toggle,
        "next_event": playback.next_event,
        "previous_event": playback.previous_event,
        "first": partial(playback.go_to, 0),
        "latest": lambda: playback.go_to(playback.last),
        "faster": lambda: speed.setValue(speed.value() + 1),
        "slower": lambda: speed.setValue(speed.value() - 1),
        "reset": lambda: playback.restart(playback.original),
        "new_seed": lambda: playback.restart(
            playback.original.changed({"seed": random.randrange(10_000)})
        ),
        "settings": window.show_chrome,
    }


def _explain(window: "Window") -> Commands:
    session, action = window.session, window.action

    def show(pane: str, layout: str) -> None:
        if not window.panes[pane].isVisible():
            action[layout].trigger()

    def step_by(stride: Stride) -> None:
        session.playback.set_stride(stride)
        if stride != Stride.GENERATION:
            show(
                *("placement", "speciation")
                if stride == Stride.GENOME
                else ("population", "overview")
            )

    def open_settings() -> None:
        action["settings"].setChecked(True)
        window.show_chrome()

    def work_out(example: Callable[[], Pairing]) -> None:
        show("distance", "speciation")
        session.inquirer.ask(pairing=example(), other_rule=False)

    return {
        **{f"by_{stride.value}": partial(step_by, stride) for stride in Stride},
        "partner": session.hold_partner,
        "other_rule": lambda: session.inquirer.ask(other_rule=action["other_rule"].isChecked()),
        "worked_example": partial(work_out, worked_example),
        "paper_example": partial(work_out, paper_example),
        "parent": partial(session.walk_line, -1),
        "child": partial(session.walk_line, 1),
        **what_if.commands(session),
        "change": open_settings,
        "next_branch": partial(what_if.next_branch, session),
    }


def _select(window: "Window") -> Commands:
    session, action = window.session, window.action
    return {
        "follow": lambda: session.follow_champion(action["follow"].isChecked()),
        "untrained": lambda: session.show_untrained(action["untrained"].isChecked()),
        "next_genome": partial(session.walk_genomes, 1),
        "previous_genome": partial(session.walk_genomes, -1),
        "next_link": partial(session.walk_links, 1),
        "previous_link": partial(session.walk_links, -1),
        "escape": window.escape,
    }


def _scene(window: "Window") -> Commands:
    session, replay, scene = window.session, window.session.replay, window.panes["task"].view
    assert isinstance(scene, SceneView)
    brushes = {"draw_1": 1, "draw_0": 0, "erase": ERASER, "inspect": None}
    return {
        "signals": window.light_graph,
        "next_example": partial(session.walk_scene, 1),
        "previous_example": partial(session.walk_scene, -1),
        "pause_replay": lambda: replay.set_paused(not replay.paused),
        "next_episode": replay.next_episode,
        "push_left": partial(replay.push, -1),
        "push_right": partial(replay.push, 1),
        **{name: partial(setattr, scene, "brush", brush) for name, brush in brushes.items()},
        "clear_points": partial(scene.set_points, []),
    }


def _view(window: "Window") -> Commands:
    graph = window.panes["genome"].view
    assert isinstance(graph, GraphView)

    def set_option(name: str) -> None:
        window.session.set_option(name, window.action[name].isChecked())

    def explain() -> None:
        for pane in window.panes.values():
            pane.help_action.setChecked(window.action["explain"].isChecked())

    return {
        **{name: partial(window.arrange, name) for name in LAYOUTS},
        **{
            name: partial(set_option, name) for name in ("triangle", "species_best", "network_size")
        },
        "presenter": window.present,
        "dark": window.set_theme,
        "fill": window.fill,
        "restore": window.workspace.restore_default,
        "zoom_in": partial(graph.zoom_by, 1.3),
        "zoom_out": partial(graph.zoom_by, 1 / 1.3),
        "zoom_fit": partial(graph.zoom_by, 0),
        "explain": explain,
        "manual": window.open_manual,
        "about": partial(show_about, window),
    }
