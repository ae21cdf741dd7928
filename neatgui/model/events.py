"""What happened in a generation, in words, from its record."""

from neatgui.model.generation import Fate, Generation
from neatgui.model.history import Event, History
from neatgui.model.wording import counted, listed, number

_MOST_NAMED = 3


def describe(history: History, index: int) -> list[str]:
    """Sentences, the most important first."""
    generation, events = history[index], history.events_at(index)
    if index == 0:
        is_bred = generation.births["parent"].any()  # from a founder, or before a recording began
        genomes = counted(len(generation.ids), "genome" if is_bred else "random genome")
        return [f"{genomes} in {counted(len(generation.species), 'species', 'species')}."]
    previous = history[index - 1]
    sentences = []
    if len(generation.allotments) and not generation.allotments["offspring"].any():
        sentences.append("Every species stagnated, so the population was reseeded.")
    if events & Event.BIRTH:
        sentences.append(_births(generation))
    if events & Event.END:
        gone = set(previous.species["id"].tolist()) - set(generation.species["id"].tolist())
        sentences += endings(generation, sorted(gone))
    if events & Event.NEW_SHAPE:
        network = generation.champion.network
        hidden = counted(len(network.nodes) - network.outputs, "hidden node")
        links = counted(int(network.links["enabled"].sum()), "link")
        sentences.append(f"The champion has a new shape: {hidden}, {links}.")
    return sentences


def _species(numbers: list[int]) -> str:
    if len(numbers) > _MOST_NAMED:
        return f"{len(numbers):,} species"
    return f"Species {listed([str(each) for each in numbers])}"


def _births(generation: Generation) -> str:
    born = generation.species[generation.species["created"] == generation.index]
    threshold = f"threshold {number(generation.summary.threshold)}"
    if len(born) <= _MOST_NAMED and born["founding_distance"].max() < float("inf"):
        distances = listed([number(distance) for distance in born["founding_distance"]])
        threshold = f"distance{'s' * (len(born) > 1)} {distances}, {threshold}"
    return f"{_species(born['id'].tolist())} appeared ({threshold})."


def endings(generation: Generation, gone: list[int]) -> list[str]:
    """Why these species of the generation before did not reach this one."""
    fates = dict(generation.allotments[["species", "fate"]].tolist())
    return [
        f"{_species(numbers)} ended: {_reason(generation, fate)}."
        for fate in (Fate.STAGNANT, Fate.CROWDED_OUT, Fate.BREEDS)
        if (numbers := [each for each in gone if fates.get(each, Fate.BREEDS) == fate])
    ]


def end_of(generation: Generation, species: int) -> str:
    fates = generation.allotments["fate"][generation.allotments["species"] == species]
    return _reason(generation, Fate(fates[0]) if len(fates) else Fate.BREEDS)


def _reason(generation: Generation, fate: Fate) -> str:
    if fate == Fate.STAGNANT:
        return f"no improvement in {counted(generation.settings.max_stagnation, 'generation')}"
    return "crowded out" if fate == Fate.CROWDED_OUT else "no genome joined"
