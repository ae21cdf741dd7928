"""A sketch as a network file."""

from pathlib import Path

from neatgui.files.network_json import read_network, write_network
from neatgui.model.errors import InputError
from neatgui.model.network import settle_steps
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.workbench.sketch import Sketch


def read_sketch(path: Path) -> Sketch:
    """It gets the task that the file names, if its inputs and outputs fit that."""
    named, metadata = read_network(path)
    setup, task = None, metadata.get("task")
    if isinstance(task, str) and task in TASKS:
        given = {key: metadata[key] for key in ("seed", *TASKS[task].settings) if key in metadata}
        try:
            setup = Setup.of(task).changed(given)
        except InputError as error:
            raise InputError(f"{path}: in its metadata, {error}") from None
        if (len(TASKS[task].inputs(setup.settings)), len(TASKS[task].outputs)) != named.network[:2]:
            setup = None
    return Sketch.of(named, path.stem, setup)


def write_sketch(path: Path, sketch: Sketch) -> None:
    named, setup = sketch.named, sketch.setup
    metadata = setup.task_metadata if setup else {}
    if named.network.recurrent and not (setup and setup.spec.is_replayed):
        given = setup.settings.settle_steps if setup else 0
        metadata["settle_steps"] = settle_steps(named.network, given)
    write_network(path, named, metadata, whole=True)
