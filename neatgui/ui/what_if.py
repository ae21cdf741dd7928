"""The What If menu: one-click branches of the run, and the way between them."""

from functools import partial

from PySide6.QtWidgets import QMenu

from neatgui.model.ablations import ABLATIONS, Ablation
from neatgui.model.branches import title_of
from neatgui.model.errors import InputError
from neatgui.ui.session import Session


def try_without(session: Session, ablation: Ablation) -> None:
    playback = session.playback
    try:
        if session.setup.method != "neat":
            raise InputError(f"“{ablation.title}” changes NEAT. Choose it as the method first.")
        playback.branch(session.setup.changed(ablation.changes))
    except InputError as error:
        session.refused.emit(str(error))


def commands(session: Session) -> dict[str, partial[None]]:
    return {name: partial(try_without, session, each) for name, each in ABLATIONS.items()}


def next_branch(session: Session) -> None:
    experiment = session.playback.experiment
    session.playback.switch(experiment.family[(experiment.number + 1) % len(experiment.family)])


def list_branches(session: Session, menu: QMenu) -> None:
    menu.clear()
    for each in (current := session.playback.experiment).family:
        action = menu.addAction(title_of(each), partial(session.playback.switch, each))
        action.setCheckable(True)
        action.setChecked(each is current)
