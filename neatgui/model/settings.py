"""Every setting, declared once. Forms, `--set`, validation and the reference page read this.

Names are neat-python's where it has the setting, and the defaults are its XOR example's.
"""

import difflib
import math
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from neatgui.model.errors import InputError
from neatgui.model.fields import (
    CHANCE,
    SWITCH,
    Choice,
    Choices,
    Declaration,
    Number,
    Point,
    Points,
    Scheme,
    Whole,
    setting,
)
from neatgui.model.functions import Activation, Aggregation
from neatgui.model.limits import (
    MAX_DRAWN_POINTS,
    MAX_GENES,
    MAX_GENOMES,
    MAX_HIDDEN,
    MAX_PARITY_BITS,
    MAX_PATHS,
    MAX_SEED,
)

RUN = "Run"
SPECIATION = "Speciation"
SELECTION = "Selection"
NETWORK = "Starting networks"
STRUCTURE = "Structural mutation"
TRAINING = "Training"
WEIGHTS = "Weights"
BIASES = "Biases"
RESPONSES = "Responses"
FUNCTIONS = "Node functions"
TASK = "Task"

SPECIES_FITNESS = ("max", "min", "mean", "median", "median2")
SCHEMES = (
    "unconnected",
    "fs_neat_nohidden",
    "fs_neat",
    "fs_neat_hidden",
    "full_nodirect",
    "full",
    "full_direct",
    "partial_nodirect",
    "partial",
    "partial_direct",
)
ACTIVATIONS = tuple(Activation.__members__)
AGGREGATIONS = tuple(Aggregation.__members__)

# Finite draws keep every gene finite, even where its bounds are not.
_VALUE = Number(-(10**9), 10**9)
_AMOUNT = Number(0, 10**9)
_COUNT = Whole(0, 10**9)

_BRIEF = reprlib.Repr()  # a refusal must not quote a thousand points
_BRIEF.maxstring, _BRIEF.maxlong = 200, 500

# Two crescents, each reaching into the other.
_POINTS = Points(MAX_DRAWN_POINTS)
_CRESCENTS = _POINTS.read(
    "-0.8 -0.2 1; -0.75 0.1 1; -0.65 0.35 1; -0.45 0.55 1; -0.25 0.6 1; -0.05 0.55 1; 0.15 0.35 1;"
    "0.25 0.1 1; 0.3 -0.15 1; 0.8 0.2 0; 0.75 -0.1 0; 0.65 -0.35 0; 0.45 -0.55 0; 0.25 -0.6 0;"
    "0.05 -0.55 0; -0.15 -0.35 0; -0.25 -0.1 0; -0.3 0.15 0"
)

# Weights, biases and responses each have these eight settings.
_ATTRIBUTE = {
    "init_mean": (_VALUE, "Initial mean", "The mean of newly drawn values."),
    "init_stdev": (_AMOUNT, "Initial spread", "The standard deviation of newly drawn values."),
    "init_type": (
        Choice(("gaussian", "uniform")),
        "Initial distribution",
        "A uniform draw lies within two standard deviations of the mean.",
    ),
    "min_value": (Number(-math.inf, 10**9), "Lowest value", "Lower values are raised to this."),
    "max_value": (Number(-(10**9), math.inf), "Highest value", "Higher values are cut to this."),
    "mutate_rate": (CHANCE, "Chance to perturb", "The chance that a child's value is nudged."),
    "mutate_power": (_AMOUNT, "Perturbation size", "The standard deviation of a nudge."),
    "replace_rate": (CHANCE, "Chance to replace", "The chance that a child's value is redrawn."),
}
ATTRIBUTE_PARTS = tuple(_ATTRIBUTE)
ATTRIBUTES = ("weight", "bias", "response")


def _attribute(default: float | str, group: str, part: str) -> Any:
    kind, title, meaning = _ATTRIBUTE[part]
    return setting(default, kind, group, title, meaning)


# fmt: off
@dataclass(frozen=True)
class Settings:
    seed: int = setting(1, Whole(0, MAX_SEED), RUN, "Seed",
        "The same seed and settings always give the same run.")
    pop_size: int = setting(150, Whole(1, MAX_GENOMES), RUN, "Population size",
        "The number of genomes in every generation.")
    no_fitness_termination: bool = setting(False, SWITCH, RUN, "Go on when solved",
        "Do not stop at the first generation that solves the task.")
    reset_on_extinction: bool = setting(False, SWITCH, RUN, "Reseed on extinction",
        "When every species has ended, start a random population instead of stopping.")
    history_budget_mb: int = setting(512, Whole(1, 1_000_000), RUN, "History budget (MB)",
        "Past this much memory, older generations are thinned.")

    speciation: bool = setting(True, SWITCH, SPECIATION, "Speciation",
        "Sort genomes into species. Without this, all are one species, however far apart.")
    speciation_rule: str = setting("nearest", Choice(("nearest", "paper")), SPECIATION, "Rule",
        "How distance, species and fitness sharing work: as in neat-python (nearest), or as in "
        "Stanley and Miikkulainen's 2002 paper.")
    compatibility_threshold: float = setting(3.0, Number(0, math.inf), SPECIATION,
        "Species threshold",
        "A genome can join a species only if it is closer than this to the representative. "
        "Lower it for more species.")
    compatibility_disjoint_coefficient: float = setting(1.0, _AMOUNT, SPECIATION,
        "Disjoint coefficient", "The distance added by a gene that only one genome has.")
    compatibility_excess_coefficient: float = setting(1.0, _AMOUNT, SPECIATION,
        "Excess coefficient",
        "Paper rule: the distance added by a gene newer than all of the other genome's.")
    compatibility_weight_coefficient: float = setting(0.5, _AMOUNT, SPECIATION,
        "Weight coefficient", "How much the differences between shared genes count.")
    compatibility_normalised: bool = setting(False, SWITCH, SPECIATION, "Divide by genome size",
        "Paper rule: divide the disjoint and excess counts by the larger genome's link count.")
    target_species: int = setting(0, Whole(0, MAX_GENOMES), SPECIATION, "Target species count",
        "Move the threshold each generation to approach this many species. 0 leaves it fixed.")
    threshold_step: float = setting(0.05, Number(0, 0.9), SPECIATION, "Threshold step",
        "With a target count, the fraction by which the threshold moves in one generation.")

    species_fitness_func: str = setting("max", Choice(SPECIES_FITNESS), SELECTION,
        "Species fitness", "The statistic of its members by which a species improves or stagnates.")
    max_stagnation: int = setting(20, _COUNT, SELECTION, "Stagnation limit",
        "A species ends after this many generations without improving.")
    species_elitism: int = setting(2, _COUNT, SELECTION, "Species spared",
        "This many of the fittest species never end by stagnating.")
    population_stagnation: int = setting(0, _COUNT, SELECTION, "Population's limit",
        "Whenever this many generations pass without a new best fitness, only the two fittest "
        "species breed. 0 means never.")
    elitism: int = setting(2, _COUNT, SELECTION, "Elites",
        "This many of the fittest genomes live on; under NEAT, this many of each species.")
    elitism_min_size: int = setting(1, Whole(1, MAX_GENOMES), SELECTION, "Members for elites",
        "A species with fewer members than this keeps no elites.")
    survival_threshold: float = setting(0.2, CHANCE, SELECTION, "Share that breeds",
        "The fittest fraction of a species that may be parents; at least two genomes.")
    min_species_size: int = setting(2, _COUNT, SELECTION, "Smallest species",
        "The fewest offspring that a surviving species gets.")
    crossover_prob: float = setting(1.0, CHANCE, SELECTION, "Chance of crossover",
        "The chance that a second parent is drawn for a child.")
    interspecies_prob: float = setting(0.0, CHANCE, SELECTION, "Chance to cross species",
        "The chance that the second parent is drawn from another species.")
    averaging_prob: float = setting(0.0, CHANCE, SELECTION, "Chance to average",
        "The chance that a crossover averages the weights and biases of matching genes, instead "
        "of picking each from one parent.")
    disable_inherited_prob: float = setting(0.75, CHANCE, SELECTION, "Chance to stay disabled",
        "The chance that a shared link, disabled in either parent, is disabled in the child.")
    selection: str = setting("tournament", Choice(("tournament", "proportional")), SELECTION,
        "Parent selection",
        "Matrix, node and path: a parent is the fittest of a few drawn at random, or is drawn in "
        "proportion to its fitness above the lowest.")
    tournament_size: int = setting(3, Whole(1, 1000), SELECTION, "Tournament size",
        "The number of genomes drawn for each tournament.")
    rank_bias: float = setting(1.8, Number(1, 2), SELECTION, "Rank bias",
        "GENITOR: how many times as often the fittest genome is a parent as the median one.")
    link_penalty: float = setting(0.0, _AMOUNT, SELECTION, "Penalty a link",
        "Direct methods: what each link takes off a genome's score to give its fitness.")
    node_penalty: float = setting(0.0, _AMOUNT, SELECTION, "Penalty a hidden node",
        "Node and path: what each hidden node takes off a genome's score.")

    feed_forward: bool = setting(True, SWITCH, NETWORK, "Feed-forward only",
        "Forbid loops. Without this, networks are recurrent.")
    num_hidden: int = setting(0, Whole(0, MAX_GENES), NETWORK, "Hidden nodes",
        "The number of hidden nodes in each genome of generation 0.")
    initial_connection: str = setting("full", Scheme(SCHEMES), NETWORK, "Initial links",
        "Which links generation 0 has: none, those of one random input (fs_neat), all (full), or "
        "a fraction of them (partial). With hidden nodes, only the direct schemes and "
        "fs_neat link inputs straight to outputs.")
    initial_loops: bool = setting(True, SWITCH, NETWORK, "Initial loops",
        "In a recurrent network, the full and partial schemes also link each node to itself.")
    random_hidden: int = setting(0, Whole(0, MAX_HIDDEN), NETWORK, "Random hidden nodes",
        "Above 0, each genome of generation 0 has a topology of its own, whatever the scheme: "
        "from 1 to this many hidden nodes, and each possible link by the initial density.")
    bias_links: bool = setting(False, SWITCH, NETWORK, "Bias as an input",
        "As in the 2002 paper, a node has a bias only once it is linked to a constant input. "
        "That link is a gene like the others, and shows as the node's bias.")
    enabled_default: str = setting("true", Choice(("true", "false", "random")), NETWORK,
        "New links enabled", "Whether a new link starts enabled.")
    max_hidden: int = setting(4, Whole(0, MAX_HIDDEN), NETWORK, "Most hidden nodes",
        "Direct methods: the hidden nodes that a bitstring or a matrix has places for, and the "
        "most that a node list or paths can come to.")
    initial_density: float = setting(0.5, CHANCE, NETWORK, "Initial density",
        "GENITOR, matrix, node and NEAT's random topologies: the chance that generation 0 has "
        "each possible link.")
    initial_paths: int = setting(3, Whole(1, MAX_PATHS), NETWORK, "Initial paths",
        "The number of random paths drawn for each genome of generation 0.")

    node_add_prob: float = setting(0.2, CHANCE, STRUCTURE, "Chance to add a node",
        "The chance that a child gains a node between the ends of one of its links.")
    conn_add_prob: float = setting(0.5, CHANCE, STRUCTURE, "Chance to add a link",
        "The chance that two of a child's nodes are drawn, and linked if they can be.")
    node_delete_prob: float = setting(0.2, CHANCE, STRUCTURE, "Chance to delete a node",
        "The chance that a child loses a hidden node with its links, or that a path skips a node.")
    conn_delete_prob: float = setting(0.5, CHANCE, STRUCTURE, "Chance to delete a link",
        "The chance that a child loses a link.")
    structural_tries: int = setting(1, Whole(1, 100), STRUCTURE, "Tries",
        "How many draws a mutation gets to find two nodes that can be linked, or an enabled "
        "link to split.")
    single_structural_mutation: bool = setting(False, SWITCH, STRUCTURE, "One at a time",
        "Allow a child at most one of the four structural mutations.")
    structural_mutation_surer: str = setting("default", Choice(("default", "true", "false")),
        STRUCTURE, "Surer mutations",
        "Adding a node to a genome without links adds a link, and adding a link that exists "
        "enables it. The default follows single_structural_mutation.")
    enabled_mutate_rate: float = setting(0.01, CHANCE, STRUCTURE, "Chance to toggle",
        "The chance that a coin toss decides whether a child's link is enabled.")
    enabled_rate_to_true_add: float = setting(0.0, Number(-1, 1), STRUCTURE, "Extra if disabled",
        "Added to the chance to toggle, for a disabled link.")
    enabled_rate_to_false_add: float = setting(0.0, Number(-1, 1), STRUCTURE, "Extra if enabled",
        "Added to the chance to toggle, for an enabled link.")
    flip_prob: float = setting(0.02, CHANCE, STRUCTURE, "Chance to flip a bit",
        "GENITOR and matrix: the chance that each of a child's bits is flipped.")
    path_add_prob: float = setting(0.2, CHANCE, STRUCTURE, "Chance to insert a path",
        "The chance that a child gains a random path.")
    path_delete_prob: float = setting(0.1, CHANCE, STRUCTURE, "Chance to delete a stretch",
        "The chance that a child loses several neurons in a row from a path, or a whole path.")
    max_paths: int = setting(12, Whole(1, MAX_PATHS), STRUCTURE, "Most paths",
        "Paths past this number are dropped from the end of a child's chromosome.")
    max_path_length: int = setting(6, Whole(2, MAX_HIDDEN), STRUCTURE, "Longest path",
        "The most nodes that a path can grow to, counting both ends.")

    weight_search: str = setting("auto", Choice(("auto", "backprop", "evolve")), TRAINING,
        "Weight search",
        "Matrix and node: train weights by backpropagation, which needs known targets and no "
        "loops, or evolve them. With auto, they are trained wherever they can be.")
    training_epochs: int = setting(100, Whole(0, 10**6), TRAINING, "Epochs",
        "The steps of backpropagation that each genome gets in each generation. Each is a pass "
        "over all the rows, and counts as an evaluation.")
    learning_rate: float = setting(0.5, Number(0, 1000), TRAINING, "Learning rate",
        "The size of a step, as a multiple of the gradient of the mean squared error.")
    learning_momentum: float = setting(0.8, CHANCE, TRAINING, "Momentum",
        "The share of each step that is added to the next.")
    learning_rate_mutate_rate: float = setting(0.0, CHANCE, TRAINING, "Chance of a new rate",
        "Node: the chance that a child's neuron changes its learning rate. Above 0, each gene "
        "holds a rate of its own.")
    inner_pop_size: int = setting(10, Whole(2, 10_000), TRAINING, "Inner population",
        "Matrix with evolved weights: the sets of weights tried for each genome at a time.")
    inner_generations: int = setting(10, Whole(1, 10_000), TRAINING, "Inner generations",
        "The generations of that search, for each genome. Every trial counts as an evaluation.")

    weight_init_mean: float = _attribute(0.0, WEIGHTS, "init_mean")
    weight_init_stdev: float = _attribute(1.0, WEIGHTS, "init_stdev")
    weight_init_type: str = _attribute("gaussian", WEIGHTS, "init_type")
    weight_min_value: float = _attribute(-30.0, WEIGHTS, "min_value")
    weight_max_value: float = _attribute(30.0, WEIGHTS, "max_value")
    weight_mutate_rate: float = _attribute(0.8, WEIGHTS, "mutate_rate")
    weight_mutate_power: float = _attribute(0.5, WEIGHTS, "mutate_power")
    weight_replace_rate: float = _attribute(0.1, WEIGHTS, "replace_rate")
    value_mutation_prob: float = setting(1.0, CHANCE, WEIGHTS, "Share of children mutated",
        "The chance that a child's weights and biases are open to mutation at all.")
    perturbation_type: str = setting("gaussian", Choice(("gaussian", "uniform")), WEIGHTS,
        "Perturbation shape", "A uniform nudge is at most the perturbation size, either way.")
    one_decimal: bool = setting(False, SWITCH, WEIGHTS, "One decimal",
        "Round every weight and bias that is drawn, nudged or averaged, so that sums by hand "
        "agree with the run.")
    weight_unit: float = setting(0.0625, Number(1e-6, 10**6), WEIGHTS, "Bitstring unit",
        "GENITOR: the weight that 1 stands for in a gene, which holds -127 to 127.")

    bias_init_mean: float = _attribute(0.0, BIASES, "init_mean")
    bias_init_stdev: float = _attribute(1.0, BIASES, "init_stdev")
    bias_init_type: str = _attribute("gaussian", BIASES, "init_type")
    bias_min_value: float = _attribute(-30.0, BIASES, "min_value")
    bias_max_value: float = _attribute(30.0, BIASES, "max_value")
    bias_mutate_rate: float = _attribute(0.7, BIASES, "mutate_rate")
    bias_mutate_power: float = _attribute(0.5, BIASES, "mutate_power")
    bias_replace_rate: float = _attribute(0.1, BIASES, "replace_rate")

    response_init_mean: float = _attribute(1.0, RESPONSES, "init_mean")
    response_init_stdev: float = _attribute(0.0, RESPONSES, "init_stdev")
    response_init_type: str = _attribute("gaussian", RESPONSES, "init_type")
    response_min_value: float = _attribute(-30.0, RESPONSES, "min_value")
    response_max_value: float = _attribute(30.0, RESPONSES, "max_value")
    response_mutate_rate: float = _attribute(0.0, RESPONSES, "mutate_rate")
    response_mutate_power: float = _attribute(0.0, RESPONSES, "mutate_power")
    response_replace_rate: float = _attribute(0.0, RESPONSES, "replace_rate")

    activation_default: str = setting("sigmoid", Choice((*ACTIVATIONS, "random")), FUNCTIONS,
        "Activation", "A new node's activation function, or a random one of the options.")
    activation_options: tuple[str, ...] = setting((), Choices(ACTIVATIONS), FUNCTIONS,
        "Activation options", "The activations to draw from. Empty means only the default.")
    activation_mutate_rate: float = setting(0.0, CHANCE, FUNCTIONS, "Chance of a new activation",
        "The chance that a child's node draws its activation again.")
    aggregation_default: str = setting("sum", Choice((*AGGREGATIONS, "random")), FUNCTIONS,
        "Aggregation", "How a new node combines its inputs, or a random one of the options.")
    aggregation_options: tuple[str, ...] = setting((), Choices(AGGREGATIONS), FUNCTIONS,
        "Aggregation options", "The aggregations to draw from. Empty means only the default.")
    aggregation_mutate_rate: float = setting(0.0, CHANCE, FUNCTIONS, "Chance of a new aggregation",
        "The chance that a child's node draws its aggregation again.")

    max_error: float = setting(0.25, _AMOUNT, TASK, "Error allowed",
        "A truth table is solved when every output is closer than this to its target.")
    solved_score: float = setting(0.98, CHANCE, TASK, "Score that solves",
        "A table of your own is solved at this accuracy, or for regression this R², on its "
        "training rows.")
    table_fitness: str = setting("squares", Choice(("squares", "paper")), TASK, "Fitness",
        "A truth table's fitness: its rows less the sum of squared errors, or as in the 2002 "
        "paper, the square of its rows less the sum of absolute errors.")
    settle_steps: int = setting(0, Whole(0, 1000), TASK, "Settling steps",
        "How many steps a recurrent network sees each row for. 0 means its hidden nodes + 1, "
        "at most 20.")
    parity_bits: int = setting(3, Whole(2, MAX_PARITY_BITS), TASK, "Parity bits",
        "The number of inputs. The target is 1 when an odd number of them are 1.")
    drawn_points: tuple[Point, ...] = setting(_CRESCENTS, _POINTS, TASK, "Points",
        "The points to tell apart, each as x, y and its class. It takes both classes to solve.")
    # fmt: on

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with some settings replaced by plain values, or by text as in a config file."""
        settings = replace(self, **{key: read(key, value) for key, value in changes.items()})
        for name in ATTRIBUTES:
            low, high = settings[f"{name}_min_value"], settings[f"{name}_max_value"]
            if low > high:
                raise InputError(
                    f"{name}_min_value ({low:g}) must not be above {name}_max_value ({high:g})."
                )
        for name in ("activation", "aggregation"):
            if settings[f"{name}_default"] == "random" and not settings[f"{name}_options"]:
                raise InputError(f"{name}_default is random, so {name}_options must list some.")
        return settings

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)


DECLARED: dict[str, Declaration] = {f.name: f.metadata[Declaration] for f in fields(Settings)}


def read(key: str, value: Any) -> Any:
    if key not in DECLARED:
        near = difflib.get_close_matches(key, DECLARED, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        raise InputError(f"There is no setting called {key!r}.{hint}")
    kind = DECLARED[key].kind
    try:
        return kind.read(value)
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{key} must be {kind.allowed}, not {_BRIEF.repr(value)}.") from None
