"""The controls under a scene: those of its replay, or the brushes for drawing points."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QSlider, QWidget

from neatgui.figures.theme import Style
from neatgui.ui.look import icon
from neatgui.ui.session import Session
from neatgui.ui.widgets import as_card, button, named, side_by_side

BRUSHES = ("draw_1", "draw_0", "erase", "inspect")
_DRAWING = (*BRUSHES, "clear_points")
_NEXT: dict[object, str] = {"flappy": "Next course", "gym": "Next episode"}


class SceneBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction], style: Style) -> None:
        super().__init__()
        as_card(self)
        self._session, self._actions, self._style = session, actions, style
        self.buttons = {n: button(actions[n]) for n in ("pause_replay", "next_episode", *_DRAWING)}
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Replay position")
        self.slider.actionTriggered.connect(
            lambda _: session.replay.seek(self.slider.sliderPosition())
        )
        for each in self.buttons.values():
            each.setProperty("small", True)
        layout = side_by_side(self, *self.buttons.values(), margins=(5, 0, 8, 3))
        layout.insertWidget(1, self.slider, 1)
        brushes = QActionGroup(self)
        for name in BRUSHES:
            brushes.addAction(actions[name])
        actions["draw_1"].setChecked(True)
        self._shown: object = None
        session.changed.connect(self._refresh)
        session.replay.moved.connect(self._refresh)

    def restyle(self, style: Style) -> None:
        self._style = style
        for each in self.buttons.values():
            each.setIconSize(QSize(style.em + 2, style.em + 2))
            each.setFixedHeight(style.em + 7)
        self._refresh()

    def _refresh(self) -> None:
        replay, actions, draws = self._session.replay, self._actions, self._session.can_draw
        if take := replay.take:
            self.slider.setMaximum(take.steps)
            self.slider.setPageStep(take.rate)
            self.slider.setValue(replay.step)
        several, scene = bool(take and take.scored_episodes > 1), take and take.actor.spec.scene
        state = draws, scene, several, replay.paused, self._style
        if state == self._shown:
            return
        self._shown = state
        usable = dict.fromkeys(_DRAWING, draws)
        usable |= dict.fromkeys(("push_left", "push_right"), bool(take) and scene == "poles")
        usable |= {"pause_replay": bool(take), "next_episode": several}
        for name, enabled in usable.items():
            actions[name].setEnabled(enabled)
            if name in self.buttons:
                self.buttons[name].setVisible(enabled)
        actions["pause_replay"].setChecked(replay.paused)
        actions["pause_replay"].setIcon(
            icon("play" if replay.paused else "pause", self._style.theme.ink)
        )
        actions["next_episode"].setIconText(_NEXT.get(scene, "Next start"))
        self.slider.setVisible(bool(take))
        self.setVisible(draws or (bool(take) and not self._style.presenting))
