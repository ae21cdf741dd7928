"""Collecting garbage on the window's thread only, without walking the history each time."""

import gc
from weakref import WeakSet

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QObject, QTimer

from neatgui.model.experiment import Experiment
from neatgui.ui.playback import Playback

_WORTH_A_SWEEP = 20 * 10**6  # bytes of history


def _freeze_survivors(phase: str, details: dict[str, int]) -> None:
    """Or each full collection would take longer, and stall a long run."""
    if phase == "stop" and details["generation"] == 2:
        gc.freeze()


def take_over_collection() -> object:
    """On the worker, a collection could destroy Qt objects on the wrong thread. Keep the result."""
    gc.freeze()
    gc.callbacks.append(_freeze_survivors)
    return GarbageCollector(interval=0.25)


class Sweeper(QObject):
    """A run's branches refer to each other, so once frozen it would never be freed."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self._seen: WeakSet[Experiment] = WeakSet([playback.experiment])
        # Later, when the panes have let go of it too.
        self._timer = QTimer(self, singleShot=True, interval=2_000)
        self._timer.timeout.connect(self.sweep)
        playback.changed.connect(self._notice)

    def _notice(self) -> None:
        if self._playback.experiment not in self._seen:
            self._seen.add(self._playback.experiment)
            self._timer.start()

    def sweep(self) -> None:
        playback = self._playback
        held = [playback.experiment, *(run for run, _ in playback.shelf)]
        kept = {each for run in held for each in run.family}
        if sum(each.history.nbytes for each in self._seen if each not in kept) > _WORTH_A_SWEEP:
            gc.unfreeze()
            gc.collect()
