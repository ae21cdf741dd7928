"""A `.neatrun` file: a run with its branches, its bookmarks and the workbench's networks."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tokenize import TokenError
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
from pydantic import ValidationError

from neatgui.files import journal
from neatgui.files.archive import VERSION, Reader, Refused, Writer
from neatgui.files.disk import writing
from neatgui.files.gene_checks import require
from neatgui.files.run_checks import check_block, check_markings
from neatgui.files.run_manifest import (
    MAX_BRANCHES,
    BlockEntry,
    LineEntry,
    Manifest,
    settings_from,
)
from neatgui.files.run_setups import SetupReader, SetupWriter, StoredSketch
from neatgui.files.run_tables import (
    NO_KEYS,
    Form,
    blocks_of,
    form_of,
    generations_of,
    tabulate,
)
from neatgui.model.bookmarks import Bookmark
from neatgui.model.errors import InputError
from neatgui.model.experiment import Experiment
from neatgui.model.generation import Generation
from neatgui.model.limits import MAX_GENERATIONS
from neatgui.model.methods import METHODS
from neatgui.model.setup import Setup

Progress = Callable[[float], None]  # is told the share done, and may raise to cancel

# What zipfile, json and numpy raise on bytes that are not what they should be.
_GARBLED = (
    *(BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),
    *(ValueError, TypeError, OverflowError, SyntaxError, TokenError),
)


class SavedRun(NamedTuple):
    experiment: Experiment  # the line that was shown; its `family` has the others
    generation: int
    sketches: Sequence[StoredSketch] = ()
    editing: int | None = None  # the sketch that was on the workbench


class Line(NamedTuple):
    setup: Setup
    generations: list[Generation]
    parent: int | None = None
    start: int = 0


class Snapshot(NamedTuple):
    """A run at one instant, which another thread can write while it goes on."""

    lines: list[Line]
    branch: int = 0
    generation: int = 0
    bookmarks: Sequence[Bookmark] = ()
    sketches: Sequence[StoredSketch] = ()
    editing: int | None = None

    @staticmethod
    def of(run: SavedRun) -> "Snapshot":
        lines = []
        for each in run.experiment.family:
            history, parent = each.history, each.parent.number if each.parent else None
            lines.append(Line(each.setup, history.own_generations(), parent, history.start))
        bookmarks = list(run.experiment.bookmarks)
        return Snapshot(lines, run.experiment.number, run.generation, bookmarks, *run[2:])


def _unwatched(share: float) -> None:
    pass


@cache
def _writer() -> str:
    return f"neatgui {version('neatgui')}"


def write_run(path: Path, run: Snapshot, progress: Progress = _unwatched) -> None:
    with writing(path) as file:
        pack(file, run, progress)


def pack(file: IO[bytes], run: Snapshot, progress: Progress = _unwatched) -> None:
    if len(run.lines) > MAX_BRANCHES:
        raise InputError(f"A run file holds at most {MAX_BRANCHES:,} branches.")
    total, done, lines = sum(len(line.generations) for line in run.lines), 0, []
    with ZipFile(file, "w") as archive:
        writer = Writer(archive)
        setups = SetupWriter(writer)
        for number, line in enumerate(run.lines):
            blocks: list[BlockEntry] = []
            for block in blocks_of(line.generations):
                progress(done / total)
                for name, table in tabulate(block).items():
                    writer.table(f"line{number}/block{len(blocks)}/{name}", table)
                settings = dict(vars(block[0].settings).items() - vars(line.setup.settings).items())
                blocks.append(BlockEntry(settings=settings, **form_of(block[0])._asdict()))
                done += len(block)
            # Markings only grow at the end, so the latest hold those of every generation.
            latest = next((g.counters for g in reversed(line.generations) if g.counters), None)
            writer.table(f"line{number}/innovations", latest.links if latest else NO_KEYS)
            writer.table(f"line{number}/splits", latest.splits if latest else NO_KEYS)
            setup = setups.setup(line.setup, f"line{number}")
            lines.append(
                LineEntry(setup=setup, parent=line.parent, start=line.start, blocks=blocks)
            )
        sketches = [setups.sketch(each, f"sketch{n}") for n, each in enumerate(run.sketches)]
        manifest = Manifest(
            version=VERSION,
            written_by=_writer(),
            lines=lines,
            problems=setups.problems,
            branch=run.branch,
            generation=run.generation,
            bookmarks=list(run.bookmarks),
            sketches=sketches,
            editing=run.editing,
        )
        writer.manifest(manifest.model_dump_json(indent=1))


def read_run(path: Path, progress: Progress = _unwatched) -> SavedRun:
    """Nothing in the file is run, and nothing in it is trusted."""
    with _explained(path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        opening = file.read(512)
        if opening.startswith(b"PK"):
            return _unpack(Reader(file, size), progress)
        if journal.is_journal(opening):
            return _unpack_parts(journal.parts(file, size), progress)
        raise Refused("is not a run file" if size else "is empty")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise InputError(f"{path} {error}.") from None
    except InputError as error:
        raise InputError(f"{path} cannot be opened: {str(error).rstrip('.')}.") from None
    except ValidationError as errors:
        place = ".".join(map(str, (fault := errors.errors()[0])["loc"]))
        reason = f"in its run.json, {place[:80]}: {fault['msg'].lower()}"
        raise InputError(f"{path} cannot be opened: {reason}.") from None
    except _GARBLED:
        raise InputError(f"{path} is damaged or cut short.") from None
    except MemoryError:
        raise InputError(f"{path} is damaged, or too large for this computer's memory.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _unpack(reader: Reader, progress: Progress) -> SavedRun:
    manifest = Manifest.model_validate(reader.manifest())
    total, done = sum(len(line.blocks) for line in manifest.lines), 0
    family: list[Experiment] = []
    setups = SetupReader(reader, manifest.problems)
    for number, line in enumerate(manifest.lines):
        setup = setups.setup(line.setup, f"line{number}")
        if number == 0:
            family = Experiment(setup).family
        else:
            parent = -1 if line.parent is None else line.parent
            require(0 <= parent < number, "a branch has no parent")
            require(line.start <= len(family[parent].history), "a branch starts past its parent")
            family[parent].branch(line.start - 1, setup)
        for _ in _extend(family[number], reader, f"line{number}", line):
            progress((done := done + 1) / total)
    for experiment in family:
        if history := experiment.history:
            require(history[0].whole and history[-1].whole, "it lacks its first or last generation")
    for mark in manifest.bookmarks:
        require(0 <= mark.branch < len(family), "a bookmark is in a branch that it lacks")
        length = max(1, len(family[mark.branch].history))
        indices = mark.generation, mark.picked_in or 0
        require(0 <= min(indices) <= max(indices) < length, "a bookmark is past its branch's end")
        family[mark.branch].history.spare(*mark.needed)
    family[0].bookmarks.extend(manifest.bookmarks)
    require(manifest.branch < len(family), "it shows a branch that it lacks")
    shown = family[manifest.branch]
    sketches = [setups.sketch(each, f"sketch{n}") for n, each in enumerate(manifest.sketches)]
    require((manifest.editing or 0) < max(1, len(sketches)), "it shows a network that it lacks")
    generation = max(0, min(manifest.generation, len(shown.history) - 1))
    return SavedRun(shown, generation, sketches, manifest.editing if sketches else None)


def _unpack_parts(parts: Iterator[tuple[Reader, float]], progress: Progress) -> SavedRun:
    experiment = None
    for reader, share in parts:
        progress(share)
        if experiment is None:
            experiment = _unpack(reader, _unwatched).experiment
        else:
            line = Manifest.model_validate(reader.manifest()).lines[0]
            list(_extend(experiment, reader, "line0", line))
    if not (experiment and experiment.setup.recording and experiment.history):
        raise Refused("is not a run file, or was cut short before its first generation")
    return SavedRun(experiment, len(experiment.history) - 1)


def _extend(experiment: Experiment, reader: Reader, folder: str, line: LineEntry) -> Iterator[None]:
    """Add a line's own generations, with a pause after each block."""
    history, setup = experiment.history, experiment.setup
    require(line.start == len(history), "its generations do not follow on from each other")
    if history:
        _check_fit(form_of(history[-1]), setup)
    links, splits = (
        reader.table(f"{folder}/{n}", NO_KEYS.dtype) for n in ("innovations", "splits")
    )
    require(all(len(np.unique(k)) == len(k) for k in (links, splits)), "an innovation is repeated")
    for number, block in enumerate(line.blocks):
        form, first = block.form, len(history)
        _check_fit(form, setup)
        types = form.types().items()
        tables = {name: reader.table(f"{folder}/block{number}/{name}", t) for name, t in types}
        rows = tables["generations"]
        require(first + len(rows) <= MAX_GENERATIONS, "it has too many generations")
        networks = check_block(tables, form, history[-1] if history else None)
        if not (form.encoding or setup.recording):
            check_markings(rows, networks, links, splits)
        settings = setup.settings
        if block.settings:
            settings = settings_from(line.setup.settings | block.settings)
        for generation in generations_of(tables, form, settings, first, links, splits):
            history.append(generation)
        yield


def _check_fit(form: Form, setup: Setup) -> None:
    require(form[:2] == setup.ends, "its networks do not fit its task")
    fault = "its genomes do not fit its method"
    require(form.encoding == METHODS[setup.method].encoding, fault)
    require(form.encoding or not (form.steady or form.measure), fault)
    require(not (form.steady and form.measure), fault)
    require(form.recurrent or form.encoding != "paths", fault)
