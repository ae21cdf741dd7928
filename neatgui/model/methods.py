"""The methods on offer, as far as they can be known without compiling anything."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from neatgui.model.chromosome import Frame
from neatgui.model.limits import MAX_GENES
from neatgui.model.settings import (
    ATTRIBUTE_PARTS,
    DECLARED,
    NETWORK,
    RUN,
    SPECIATION,
    TASK,
    Settings,
)
from neatgui.model.tasks import Names, TaskSpec

if TYPE_CHECKING:
    from neatgui.model.setup import Setup


class Weights(Enum):
    """Where a network's weights come from."""

    INHERITED = auto()  # with the chromosome, and mutated with it
    BACKPROPAGATED = auto()
    INNER_SEARCH = auto()  # a genetic algorithm for each genome


def _group(name: str) -> set[str]:
    return {key for key, declared in DECLARED.items() if declared.group == name}


def _values(*parts: str) -> set[str]:
    return {f"{name}_{part}" for name in ("weight", "bias") for part in parts}


# These shape generation 0, the chromosome or the task, so a change means starting again.
FIXED_FOR_A_RUN = (_group(NETWORK) - {"enabled_default"}) | _group(TASK) | {"weight_unit"}

_NUDGES = _values("mutate_rate", "mutate_power", "replace_rate") | {"perturbation_type"}
_DIRECT = (_group(RUN) - {"reset_on_extinction"}) | _group(SPECIATION)
_DIRECT |= {"crossover_prob", "link_penalty", "max_hidden", "species_fitness_func"}
_GENERATIONAL = _DIRECT | {"selection", "tournament_size", "elitism", "one_decimal"}
_GENERATIONAL |= _values(*ATTRIBUTE_PARTS) - _NUDGES
_GRID = {"feed_forward", "initial_density", "flip_prob"}
_NEURONS = {"node_add_prob", "node_delete_prob", "node_penalty"}
_NODE_GENES = {"feed_forward", "num_hidden", "initial_density", "conn_add_prob", "conn_delete_prob"}
_NODE_GENES |= {"activation_default", "activation_options", "activation_mutate_rate"}
_PATHS = {"initial_paths", "max_paths", "max_path_length", "path_add_prob", "path_delete_prob"}
_RANKED_BITS = {"rank_bias", "weight_unit"}
_BY_WEIGHTS = {
    Weights.INHERITED: _NUDGES,
    Weights.BACKPROPAGATED: {"training_epochs", "learning_rate", "learning_momentum"},
    Weights.INNER_SEARCH: _NUDGES | {"inner_pop_size", "inner_generations"},
}
_NOT_NEAT = {
    *("link_penalty", "node_penalty", "max_hidden", "flip_prob"),
    *("selection", "tournament_size", "weight_search", "learning_rate_mutate_rate"),
    *(_PATHS | _RANKED_BITS | set().union(*_BY_WEIGHTS.values()) - _NUDGES),
}


class MethodSpec(NamedTuple):
    title: str
    encoding: str | None  # the view that shows its chromosome
    main: Names  # the settings to show first
    settings: set[str]  # those that apply however the weights are found
    untrainable: str = ""  # why backpropagation is never an option

    def frame(self, settings: Settings, inputs: int, outputs: int) -> Frame:
        loops = self.encoding == "paths" or not settings.feed_forward
        scale = settings.weight_unit if self.encoding == "bitstring" else 1.0
        return Frame(inputs, outputs, settings.max_hidden, loops, scale)

    def weights(self, settings: Settings, has_targets: bool, loops: bool) -> Weights:
        trainable = has_targets and not loops and not self.untrainable
        if trainable and settings.weight_search != "evolve":
            return Weights.BACKPROPAGATED
        return Weights.INNER_SEARCH if self.encoding == "matrix" else Weights.INHERITED

    def applies(self, key: str, setup: "Setup") -> bool:
        """Whether the setting means anything to this method, given the task and the others."""
        task, settings = setup.spec, setup.settings
        if DECLARED[key].group == TASK:
            return key in task.settings
        if key == "tournament_size" and settings.selection != "tournament":
            return False
        if key == "initial_density" and not self.encoding:
            return settings.random_hidden > 0
        if key in self.settings or self.encoding == "bitstring":
            return key in self.settings
        weights = self.weights(settings, task.has_targets, not settings.feed_forward)
        if key == "learning_rate_mutate_rate":
            return self.encoding == "nodes" and weights == Weights.BACKPROPAGATED
        return key in _BY_WEIGHTS[weights]


# fmt: off
METHODS = {
    "neat": MethodSpec("NEAT", None,
        ("pop_size", "compatibility_threshold", "node_add_prob", "conn_add_prob", "max_stagnation",
         "feed_forward"),
        DECLARED.keys() - _NOT_NEAT,
        "NEAT evolves the weights together with the links"),
    "genitor": MethodSpec("GENITOR", "bitstring",
        ("pop_size", "max_hidden", "rank_bias", "crossover_prob", "flip_prob", "feed_forward"),
        _DIRECT | _GRID | _RANKED_BITS,
        "GENITOR's weights are bits of its chromosome"),
    "matrix": MethodSpec("Matrix", "matrix",
        ("pop_size", "max_hidden", "weight_search", "link_penalty", "crossover_prob",
         "feed_forward"),
        _GENERATIONAL | _GRID | {"weight_search"}),
    "node": MethodSpec("Node list", "nodes",
        ("pop_size", "selection", "weight_search", "node_add_prob", "node_penalty", "feed_forward"),
        _GENERATIONAL | _NEURONS | _NODE_GENES | {"weight_search"}),
    "path": MethodSpec("Paths", "paths",
        ("pop_size", "selection", "max_hidden", "path_add_prob", "node_add_prob", "crossover_prob"),
        _GENERATIONAL | _NEURONS | _PATHS,
        "paths may make loops, so their weights are evolved"),
}
# fmt: on


def main_settings(method: str) -> Names:
    return METHODS[method].main


def conflict(task: TaskSpec, method: str, settings: Settings) -> str | None:
    """Why this combination cannot work, or None if it can. It opens with the key to change."""
    spec = METHODS[method]
    if settings.weight_search == "backprop" and (reason := _untrainable(task, spec, settings)):
        return f"weight_search cannot be backprop: {reason}."
    if spec.encoding == "nodes" and settings.num_hidden > settings.max_hidden:
        return (
            f"num_hidden ({settings.num_hidden:,}) must not be above "
            f"max_hidden ({settings.max_hidden:,})."
        )
    if spec.encoding and (genes := _starting_genes(task, spec, settings)) > MAX_GENES:
        return (
            f"pop_size {settings.pop_size:,} with these sizes needs room for {genes:,} genes; the "
            f"limit is {MAX_GENES:,} a generation. Lower pop_size, or allow smaller networks."
        )
    return None


def _untrainable(task: TaskSpec, spec: MethodSpec, settings: Settings) -> str:
    if spec.untrainable:
        return spec.untrainable
    if not task.has_targets:
        return f"it needs known targets, and {task.title} has none"
    return "" if settings.feed_forward else "it cannot train through a loop, so needs feed_forward"


def _starting_genes(task: TaskSpec, spec: MethodSpec, settings: Settings) -> int:
    """The most that generation 0 can hold, with the trials of an inner search."""
    if spec.encoding == "paths":
        return settings.pop_size * min(settings.initial_paths, settings.max_paths) * 4
    inputs, has_targets = len(task.inputs(settings)), task.has_targets
    hidden = settings.num_hidden if spec.encoding == "nodes" else settings.max_hidden
    nodes, loops = hidden + len(task.outputs), not settings.feed_forward
    genes = nodes * (1 + inputs) + (nodes * nodes if loops else nodes * (nodes - 1) // 2)
    inner = spec.weights(settings, has_targets, loops) == Weights.INNER_SEARCH
    return settings.pop_size * genes * (settings.inner_pop_size if inner else 1)
