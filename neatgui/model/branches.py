"""What a branch changed, in words."""

from typing import Any

from neatgui.model.ablations import ABLATIONS
from neatgui.model.experiment import Experiment
from neatgui.model.fields import as_text
from neatgui.model.history import Chronicle
from neatgui.model.methods import FIXED_FOR_A_RUN
from neatgui.model.settings import Settings
from neatgui.model.wording import listed

_MOST_NAMED = 2


def changes_between(old: Settings, new: Settings) -> dict[str, Any]:
    return {key: value for key, value in vars(new).items() if value != old[key]}


def needs_restart(old: Settings, new: Settings) -> bool:
    """Whether something changes that must hold from generation 0 on."""
    return not FIXED_FOR_A_RUN.isdisjoint(changes_between(old, new))


def change_of(branch: Experiment) -> str:
    """Against its parent."""
    if (parent := branch.parent) is None:
        return "original"
    old, new = parent.setup.settings, branch.setup.settings
    if not (changes := changes_between(old, new)):
        return "nothing changed"
    for ablation in ABLATIONS.values():
        if changes.keys() <= ablation.changes.keys() and old.changed(ablation.changes) == new:
            return ablation.title.lower()
    if len(changes) > _MOST_NAMED:
        return f"{len(changes)} settings changed"
    return listed([f"{key} {as_text(value)[:20]}" for key, value in changes.items()])


def others_of(experiment: Experiment) -> tuple[tuple[str, Chronicle], ...]:
    """The run's other branches, by what they changed."""
    others = (each for each in experiment.family if each is not experiment and each.history)
    return tuple((change_of(each), each.history.chronicle()) for each in others)


def title_of(experiment: Experiment) -> str:
    if experiment.parent is None:
        return "The original"
    start = experiment.history.start
    when = f"after generation {start - 1:,}" if start else "from the start"
    return f"Branch {experiment.number}: {change_of(experiment)}, {when}"
