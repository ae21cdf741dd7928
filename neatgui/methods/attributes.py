"""Drawing and mutating the attributes of a gene."""

from neatgui.kernels.activations import clamp
from neatgui.kernels.draws import below, chance, normal, uniform
from neatgui.kernels.jit import helper
from neatgui.kernels.rules import RANDOM
from neatgui.model.network import Array, Change, Record


@helper
def held(value: float, rule: Record) -> float:
    if rule.one_decimal:
        value = round(value, 1) + 0.0  # adding 0 turns -0 into 0
    return clamp(value, rule.min_value, rule.max_value)


@helper
def new_value(rule: Record, rng: Array) -> float:
    value = rule.init_mean
    if rule.uniform:
        low = max(rule.min_value, value - 2 * rule.init_stdev)
        high = min(rule.max_value, value + 2 * rule.init_stdev)
        value = low + (high - low) * uniform(rng)
    elif rule.init_stdev:
        value += rule.init_stdev * normal(rng)
    return held(value, rule)


@helper
def new_function(rule: Record, rng: Array) -> int:
    return draw_function(rule, rng) if rule.default == RANDOM else int(rule.default)


@helper
def draw_function(rule: Record, rng: Array) -> int:
    skip, function = below(rng, rule.count), -1
    while skip >= 0:
        function += 1
        skip -= (rule.options >> function) & 1
    return function


@helper
def mutate_value(value: float, rule: Record, rng: Array) -> tuple[float, bool, bool]:
    """The value, and whether it was perturbed or replaced."""
    if rule.mutate_rate or rule.replace_rate:
        draw = uniform(rng)
        if draw < rule.mutate_rate:
            nudge = 2 * uniform(rng) - 1 if rule.uniform_nudge else normal(rng)
            return held(value + rule.mutate_power * nudge, rule), True, False
        if draw < rule.mutate_rate + rule.replace_rate:
            return new_value(rule, rng), False, True
    return value, False, False


@helper
def mutate_link(link: Record, values: bool, rules: Record, rng: Array) -> None:
    if values:
        link.weight, perturbed, replaced = mutate_value(link.weight, rules.weight, rng)
        link.changes |= Change.VALUE_PERTURBED * perturbed | Change.VALUE_REPLACED * replaced
    extra = rules.enabled_rate_to_false_add if link.enabled else rules.enabled_rate_to_true_add
    if chance(rng, (rules.enabled_mutate_rate + extra) / 2):  # half of coin tosses change nothing
        toggle(link)


@helper
def toggle(link: Record) -> None:
    link.enabled = not link.enabled
    link.changes ^= Change.TOGGLED.value


@helper
def mutate_node(node: Record, values: bool, rules: Record, rng: Array) -> None:
    if values and (node.bias_link or not rules.bias_links):
        node.bias, perturbed, replaced = mutate_value(node.bias, rules.bias, rng)
        node.changes |= Change.VALUE_PERTURBED * perturbed | Change.VALUE_REPLACED * replaced
    node.response, perturbed, replaced = mutate_value(node.response, rules.response, rng)
    node.changes |= Change.RESPONSE_PERTURBED * perturbed | Change.RESPONSE_REPLACED * replaced
    if chance(rng, rules.activation.mutate_rate):
        node.activation = draw_function(rules.activation, rng)
        node.changes |= Change.ACTIVATION.value
    if chance(rng, rules.aggregation.mutate_rate):
        node.aggregation = draw_function(rules.aggregation, rng)
        node.changes |= Change.AGGREGATION.value
