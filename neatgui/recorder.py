"""Records a neat-python run, to be opened with `neatgui FILE`.

from neatgui.recorder import Recorder
population.add_reporter(Recorder(population, "experiment.neatrun"))
"""

import atexit
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from neatgui.files import journal
from neatgui.files.disk import check_writable, write_bytes
from neatgui.files.gene_checks import require
from neatgui.files.kinds import check_run_name
from neatgui.files.neat_objects import Translator, setup_of
from neatgui.files.run_checks import check_block
from neatgui.files.run_file import Line, Snapshot, pack, write_run
from neatgui.files.run_tables import form_of, tabulate
from neatgui.model.errors import InputError
from neatgui.model.generation import Generation
from neatgui.model.history import History
from neatgui.model.limits import MAX_GENERATIONS


class Reporter:
    """neat-python's reporter interface. This one does nothing."""

    def _ignore(self, *_: Any) -> None:
        pass

    start_generation = end_generation = post_evaluate = post_reproduction = _ignore
    complete_extinction = found_solution = species_stagnant = info = _ignore


class Recorder(Reporter):
    """Each generation is in the file as soon as it is scored. A failure never stops the script."""

    def __init__(self, population: Any, path: str | os.PathLike[str]) -> None:
        """What cannot be recorded is refused here, before any time is spent."""
        self._path, self._process = Path(path).absolute(), os.getpid()
        check_run_name(self._path)
        check_writable(self._path)
        self._setup = setup_of(population.config, self._path.stem, population.generation)
        self._translator = Translator(
            self._setup, getattr(population.reproduction, "ancestors", {})
        )
        self._history = History()
        self._number = self._recorded = -1  # the script's own numbers of generations
        self._stamp: tuple[int, int] | None = None  # of the file, as it was left
        self._translates = self._appends = True
        if population.generation > 0 and self._path.is_file():
            self._set_aside()
        atexit.register(self.close)

    def __reduce__(self) -> tuple[type[Reporter], tuple[()]]:
        """A checkpoint may pickle the reporters."""
        return Reporter, ()

    def start_generation(self, generation: int) -> None:
        self._number = generation

    def species_stagnant(self, number: int, species: Any) -> None:
        self._translator.stagnant.add(number)

    def post_evaluate(self, config: Any, genomes: Any, species: Any, best: Any) -> None:
        # A run that is started again after solving scores its last generation once more.
        if self._translates and self._number != self._recorded:
            self._recorded, self._translates = self._number, False
            with _reported(f"The recording ends before generation {self._number:,}"):
                self._keep(self._translator.generation(config, genomes, species))
                self._translates = True
            if self._translates and self._appends:
                self._appends = False
                with _reported("The recording will be written again when the script ends"):
                    self._append()
                    self._appends = True

    def close(self) -> None:
        """Pack the file, so that it opens faster. This is done when the script ends."""
        # By then, a later recorder may have taken the file over.
        is_ours = self._stamp == self._stamp_now() or not self._appends
        if self._history and is_ours and os.getpid() == self._process:
            with _reported("The recording could not be packed"):
                write_run(self._path, self._part(self._history.own_generations()))
            self._stamp = -1, -1

    def _keep(self, generation: Generation) -> None:
        history = self._history
        require(len(history) < MAX_GENERATIONS, f"the limit is {MAX_GENERATIONS:,} generations")
        check_block(tabulate([generation]), form_of(generation), history[-1] if history else None)
        history.make_room(generation.settings.history_budget_mb * 10**6)
        history.append(generation)

    def _append(self) -> None:
        """Or start the file, if it is not as it was left."""
        goes_on = self._stamp is not None and self._stamp == self._stamp_now()
        generations = [self._history[-1]] if goes_on else self._history.own_generations()
        part = io.BytesIO()
        pack(part, self._part(generations))
        entry = journal.entry(generations[0].index, part.getvalue())
        if goes_on:
            with self._path.open("ab") as file:
                file.write(entry)
        else:
            write_bytes(self._path, entry)
        self._stamp = self._stamp_now()

    def _part(self, generations: list[Generation]) -> Snapshot:
        line = Line(self._setup, generations, None, generations[0].index)
        return Snapshot([line], generation=generations[-1].index)

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns

    def _set_aside(self) -> None:
        """A script that goes on from a checkpoint must not overwrite its earlier generations."""
        names = (self._path.with_stem(f"{self._path.stem}-{number}") for number in count(1))
        earlier = self._path.rename(next(name for name in names if not name.exists()))
        print(f"neatgui: The earlier recording is now {earlier}.", file=sys.stderr)


@contextmanager
def _reported(consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, InputError | OSError) else repr(error)
        print(f"neatgui: {consequence}: {reason}", file=sys.stderr)
