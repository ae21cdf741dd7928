"""Starting a run from the network that is shown."""

from functools import partial

from neatgui.model.errors import InputError
from neatgui.model.founder import Founder
from neatgui.model.setup import Setup
from neatgui.model.tasks import TASKS
from neatgui.model.wording import ends_of
from neatgui.ui.footer import Footer
from neatgui.ui.session import Session
from neatgui.ui.storage.banner import Banner


class Seeding:
    def __init__(self, session: Session, banner: Banner, footer: Footer) -> None:
        self._session, self._banner, self._footer = session, banner, footer

    def offer(self) -> None:
        """On opening a recording."""
        recording = self._session.setup.recording
        assert recording
        text = "This was recorded from neat-python, so it has no scene and cannot be continued."
        if first := recording.first_generation:
            text += f" Generation 0 here is the script's generation {first:,}."
        answers = {"Seed a run with this genome": self.begin, "Close": None}
        self._banner.post("recording", text, answers)

    def begin(self) -> None:
        if selection := self._session.selection:
            founder = Founder.of(selection.named.network, selection.title)
            self._choose_task(founder, selection.sketch.setup if selection.sketch else None)

    def _choose_task(self, founder: Founder, own: Setup | None = None) -> None:
        """The network's own task, or the one in use, or else any that it fits."""
        setup, ends = self._session.setup, (founder.inputs, founder.outputs)
        if own and (own.own or own.task) != (setup.own or setup.task):
            self._start(founder, own)
        elif setup.ends == ends and not setup.recording:
            self._start(founder, setup)
        elif own:
            self._start(founder, own)
        else:
            self._ask(founder, setup)

    def _ask(self, founder: Founder, setup: Setup) -> None:
        ends = founder.inputs, founder.outputs
        answers = {
            spec.title: partial(self._switch, founder, name)
            for name, spec in TASKS.items()
            if (len(spec.inputs(setup.settings)), len(spec.outputs)) == ends
        }
        advice = "Choose one, or open your own." if answers else "Open your own."
        text = f"{founder.title} needs a task with {ends_of(*ends)}. {advice}"
        answers["Use the task that is open"] = partial(self._choose_task, founder)
        self._banner.post("seeding", text, {**answers, "Cancel": None})

    def _switch(self, founder: Founder, task: str) -> None:
        self._start(founder, self._session.setup, task)

    def _start(self, founder: Founder, setup: Setup, task: str | None = None) -> None:
        try:
            seeded = setup.switched(task or setup.task, "neat").seeded(founder)
        except InputError as error:
            self._footer.complain(str(error))
        else:
            self._banner.withdraw("seeding")
            self._session.playback.restart(seeded)
