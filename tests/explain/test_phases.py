import re
from collections import Counter

import pytest

from neatgui.explain.census import Census, champions
from neatgui.explain.phases import Beat, Phase, Stride, beats_of
from neatgui.explain.tableau import Sign, tableau_of
from tests.explain.runs import NEAT, RULER, SETUPS, history_for
from tests.support import genomes, history_of


def numbers(tableau):
    return [int(each) for each in re.findall(r"\d+", " ".join(tableau.caption))]


def children(generation):
    parts = [generation, *filter(None, [generation.departed])]
    return [g for part in parts for g in genomes(part) if g.id != g.birth["parent"]]


@pytest.mark.parametrize("name", SETUPS)
def test_each_phase_shows_the_genomes_and_the_counts_of_the_run(name):
    history = history_for(name)
    for index in range(len(history) - 1):
        now, born = history[index], children(history[index + 1])
        shown = {
            b.phase: tableau_of(history, now, b) for b in beats_of(history, index, Stride.PHASE)
        }
        assert all(each.caption for each in shown.values())
        parents = {n for child in born for n in child.birth[["parent", "mate"]].item()}
        cells = shown[Phase.SELECT].cells
        assert sorted(cells["id"]) == now.ids.tolist()
        assert parents.isdisjoint(cells["id"][cells["sign"] == Sign.OUT].tolist())
        crossed = [child.id for child in born if child.birth["mate"]]
        cells = shown[Phase.CROSS].cells
        assert sorted(cells["id"][cells["sign"] == Sign.CROSSED]) == sorted(crossed)
        assert numbers(shown[Phase.CROSS])[:3] == [
            len(born),
            len(crossed),
            len(born) - len(crossed),
        ]
        assert len(shown[Phase.MUTATE].cells) == now.settings.pop_size
        if Phase.REPLACE in shown:
            lasting = len(set(history[index + 1].ids) - set(now.ids))
            assert numbers(shown[Phase.REPLACE]) == [lasting, len(born) - lasting]


@pytest.mark.parametrize("name", NEAT)
def test_the_offspring_shown_are_the_children_born(name):
    history = history_for(name)
    for index in range(len(history) - 1):
        now = history[index]
        born = Counter(
            now.genome(g.birth["parent"]).species["id"] for g in genomes(history[index + 1])
        )
        so_far = history_of(list(history)[: index + 1])  # there, the kernel must be asked
        for each in (history, so_far):
            census = Census(each, each.chronicle(), now, RULER)
            entries = [census.entry(place) for place in range(census.living)]
            given = {e.species["id"]: e.allotment["offspring"] for e in entries}
            assert sum(given.values()) == now.settings.pop_size
            assert +Counter(given) == born or now.settings.interspecies_prob
        cells = tableau_of(history, now, Beat(Phase.SHARE)).cells
        assert set(cells["group"][cells["sign"] == Sign.OUT]) == {s for s in given if not given[s]}


def test_adjusted_fitness_is_the_species_mean_on_the_scale_of_those_that_breed():
    history = history_for("nearest")
    for now in history:
        census = Census(history, history.chronicle(), now, RULER)
        entries = [e for e in map(census.entry, range(census.living)) if e.allotment["offspring"]]
        members = [
            [g.fitness for g in genomes(now) if g.species["id"] == e.species["id"]] for e in entries
        ]
        low, high = min(map(min, members)), max(map(max, members))
        expected = [(sum(each) / len(each) - low) / max(1, high - low) for each in members]
        assert [entry.allotment["adjusted"] for entry in entries] == pytest.approx(expected)


def test_the_census_has_every_species_once_and_says_why_it_ended():
    history = history_for("nearest")
    census = Census(history, history.chronicle(), history[-1], RULER)
    entries = [census.entry(place) for place in range(len(census))]
    assert sorted(e.species["id"] for e in entries) == list(range(1, len(census) + 1))
    for entry in entries:
        life = {
            g.index: s["fitness"]
            for g in history
            for s in g.species
            if s["id"] == entry.species["id"]
        }
        assert dict(zip(*census.spark(entry), strict=True)) == life
        assert bool(entry.ended) == (max(life) < len(history) - 1)
        if "no improvement in 4" in entry.ended:
            assert max(life) - entry.species["last_improved"] >= 4
    assert any("no improvement" in entry.ended for entry in entries)
    best = [champion.fitness for champion in champions(history[-1])]
    assert best == history[-1].species["best"].tolist()
