"""The user's own table as a task. Evolution sees only its training rows."""

from dataclasses import replace

import numpy as np

from neatgui.model.generation import Scores
from neatgui.model.network import Array, Network, Networks, network_at
from neatgui.model.own import Table
from neatgui.model.protocols import Halt, Regimen, Share, Task, unshared
from neatgui.model.settings import Settings
from neatgui.model.traces import RowTrace
from neatgui.tasks.rows import Rows, RowTask

_CHUNK = 4096  # rows traced at a time, since a trace holds every node's value for each
_TRACED = 200


class TableTask(Task):
    """Fitness is 100 × (1 − the root mean squared error of the outputs), whatever the rows."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self._goal = table, settings.solved_score
        self.inputs, self.outputs = table.spec.inputs(settings), table.spec.outputs
        training = table.cells[:, ~table.held_out]
        inputs, targets = table.encoded(training), table.target.encoded(training[-1])
        rows = Rows(inputs, np.ascontiguousarray(targets), 0.0, settings.settle_steps)
        self._rows, self._actual = RowTask(self.inputs, self.outputs, rows), training[-1]

    def evaluate(self, networks: Networks, halt: Halt, share: Share = unshared) -> Scores:
        return self._rescaled(self._rows.evaluate(networks, halt, share))

    def train(
        self, networks: Networks, regimen: Regimen, halt: Halt, share: Share = unshared
    ) -> tuple[Scores, Array]:
        scores, curves = self._rows.train(networks, regimen, halt, share)
        return self._rescaled(scores), curves

    def conclude(
        self, networks: Networks, scores: Scores, halt: Halt, share: Share = unshared
    ) -> Scores:
        """Only the fittest is tested."""
        solved = np.zeros(networks.size, bool)
        if np.isfinite(scores.fitness).any():
            best = int(np.nanargmax(scores.fitness))
            predicted = self._predict(network_at(networks, best), self._rows.rows.inputs, halt)
            solved[best] = self.table.score(predicted, self._actual) >= self._goal
        return scores._replace(solved=solved)

    def predict(self, network: Network, halt: Halt) -> Array:
        """The target's cell for every row, the held-out ones too. NaN where it overflows."""
        cells = self.table.cells
        chunks = (cells[:, first : first + _CHUNK] for first in range(0, cells.shape[1], _CHUNK))
        return np.concatenate([self._predict(network, self.table.encoded(c), halt) for c in chunks])

    def trace(self, network: Network, inputs: Array | None = None) -> RowTrace:
        """Without `inputs`, on the first of the training rows."""
        rows = self._rows.rows
        first = {n: getattr(rows, n)[:, :_TRACED].copy() for n in ("inputs", "targets")}
        task = (
            self._rows if inputs is not None else replace(self._rows, rows=rows._replace(**first))
        )
        return task.trace(network, inputs)

    def _predict(self, network: Network, inputs: Array, halt: Halt) -> Array:
        outputs = []
        for first in range(0, inputs.shape[1], _CHUNK):
            halt.check()
            values = self._rows.trace(network, inputs[:, first : first + _CHUNK]).signals.values
            outputs.append(values[network.inputs : network.inputs + network.outputs].copy())
        return self.table.target.decoded(np.hstack(outputs))

    def _rescaled(self, scores: Scores) -> Scores:
        count = self._rows.rows.targets.size
        error = np.sqrt(np.maximum(count - scores.fitness, 0) / count)
        return scores._replace(fitness=100 * (1 - error))
