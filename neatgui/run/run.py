"""A run: its setup, and its history so far."""

from neatgui.kernels.jit import REPEATING
from neatgui.methods.catalogue import make_method
from neatgui.methods.neat.seeding import Seeded
from neatgui.model.errors import InputError, RunEnded
from neatgui.model.generation import Generation
from neatgui.model.history import History
from neatgui.model.protocols import Halt
from neatgui.model.recording import CANNOT_GO_ON
from neatgui.model.setup import Setup
from neatgui.run.loop import advance
from neatgui.run.threads import Crew, core_count
from neatgui.tasks.catalogue import task_of


class Run:
    def __init__(
        self, setup: Setup, history: History | None = None, threads: int | None = None
    ) -> None:
        """Heavy evaluation uses that many threads, by default one a core, to the same result."""
        if setup.recording:
            raise InputError(CANNOT_GO_ON)
        self.setup = setup
        self.history = History() if history is None else history
        self.task = task_of(setup)
        self._latest: Generation | None = None
        self._streak = 0  # of generations made here, each from the one before
        self._crew = Crew(threads or core_count())
        self._method = make_method(setup.method, len(self.task.inputs), len(self.task.outputs))
        if setup.founder:
            self._method = Seeded(self._method, setup.founder)

    def next_generation(self, halt: Halt | None = None) -> Generation:
        """Make room in the history, and make the next generation without adding it."""
        settings, history = self.setup.settings, self.history
        if not history.make_room(settings.history_budget_mb * 10**6):
            raise RunEnded(
                f"The history fills its {settings.history_budget_mb:,} MB, and nothing more can be "
                "thinned. For a longer run, raise history_budget_mb."
            )
        return self.after(history[-1] if history else None, halt)

    def after(self, previous: Generation | None, halt: Halt | None = None) -> Generation:
        """The generation that follows, without regard to the history."""
        self._streak = self._streak + 1 if previous and previous is self._latest else 0
        token = REPEATING.set(self._streak > 1)
        try:
            settings = self.setup.settings
            self._latest = advance(previous, settings, self._method, self.task, halt, self._crew)
        finally:
            REPEATING.reset(token)
        return self._latest

    def evolve(self, generations: int, halt: Halt | None = None) -> None:
        """Add that many generations, or fewer if the settings say to stop when solved."""
        stop = not self.setup.settings.no_fitness_termination
        halt = halt or Halt()
        for _ in range(generations):
            generation = self.next_generation(halt)
            self.history.append(generation)
            if stop and generation.summary.solved:
                return
