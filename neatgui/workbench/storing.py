"""A sketch as a network file, or within a run file."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from neatgui.files.network_json import read_network, write_network
from neatgui.files.run_setups import StoredSketch
from neatgui.model.errors import InputError
from neatgui.model.generation import Genome
from neatgui.model.network import Network, settle_steps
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
        if setup.ends != named.network[:2]:
            setup = None
    return replace(Sketch.of(named, path.stem, setup), table=metadata.get("table"))


def write_sketch(path: Path, sketch: Sketch) -> None:
    write_network(path, sketch.named, sketch_metadata(sketch), whole=True)


def sketch_metadata(sketch: Sketch) -> dict[str, Any]:
    metadata = network_metadata(sketch.named.network, sketch.setup)
    return metadata | ({"task": "table", "table": sketch.table} if sketch.table else {})


def network_metadata(
    network: Network, setup: Setup | None, genome: Genome | None = None
) -> dict[str, Any]:
    """Where it comes from, and how to score it again."""
    metadata: dict[str, Any] = {}
    if genome:
        fitness = genome.fitness if math.isfinite(genome.fitness) else None
        metadata = {
            "genome_id": genome.id,
            "generation": genome.generation.index,
            "fitness": fitness,
        }
    metadata |= setup.task_metadata if setup else {}
    if network.recurrent and (setup is None or setup.spec.has_targets):
        metadata["settle_steps"] = settle_steps(
            network, setup.settings.settle_steps if setup else 0
        )
    return metadata


def stored(sketch: Sketch) -> StoredSketch:
    return StoredSketch(*(getattr(sketch, name) for name in StoredSketch._fields))


def restored(sketch: StoredSketch) -> Sketch:
    return Sketch(**sketch._asdict())
