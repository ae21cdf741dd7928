import pytest

from neatgui.explain.pairing import GenePlace, Pairing, paper_example, worked_example
from neatgui.figures.speciation.calculation import CalculationFigure
from neatgui.model.errors import InputError
from tests.explain.runs import RULER, SETUPS, distance, history_for, named
from tests.support import genomes


def written(pairing):
    figure = CalculationFigure(pairing, RULER)
    lines = [line for line in (*figure.grid, figure.conclusion) if line[0].text]
    return [" ".join(token.text for token in line) for line in lines]


def test_the_worked_example():
    assert written(worked_example()) == [
        "Nodes ( 0.5 × 1 + 1 × 0 ) / 1 = 0.5",
        "Links ( 0.5 × 1 + 1 × 1 ) / 2 = 0.75",
        "Distance 0.5 + 0.75 = 1.25 < 3 near enough for one species",
    ]


def test_the_papers_rule_term_by_term():
    assert written(paper_example()) == [
        "Excess 1 × 2 / 1 = 2",
        "Disjoint 1 × 3 / 1 = 3",
        "Weights 0.4 × 2.5 / 5 = 0.2",
        "Distance 2 + 3 + 0.2 = 5.2 ≥ 3 too far for one species",
    ]


def test_numbers_can_be_typed_over():
    pairing = worked_example().edited(GenePlace(1, True, 1), "−4,0")
    pairing = pairing.edited("compatibility_threshold", "2.5")
    assert written(pairing)[-1] == "Distance 0.5 + 2 = 2.5 ≥ 2.5 too far for one species"
    for field in (GenePlace(0, False, 0), "compatibility_weight_coefficient"):
        for text in ("", "two", "nan", "1e99"):
            with pytest.raises(InputError, match="must be"):
                pairing.edited(field, text)


@pytest.mark.parametrize("rule", ["nearest", "paper"])
@pytest.mark.parametrize("name", SETUPS)
def test_what_is_written_adds_up_to_the_distance(name, rule):
    everyone = genomes(history_for(name)[-1])
    for a, b in zip(everyone[::2], everyone[::-3], strict=False):
        pairing = Pairing.of(a, b, named(a), "").under(rule)
        figure = CalculationFigure(pairing, RULER)
        expected = distance(a.network, b.network, pairing.settings)
        assert figure.working.distance == pytest.approx(expected)
        assert float(figure.conclusion[3].text) == pytest.approx(expected, abs=6e-4)
        for line in written(pairing):
            _, *sum_, result = line.split(" <")[0].split(" ≥")[0].split()
            value = eval(" ".join(sum_[:-1]).replace("×", "*"))
            assert value == pytest.approx(float(result), abs=3e-3)
