"""From a selection to the figures of the Speciation and Breeding layouts."""

from dataclasses import dataclass, field

from neatgui.explain.ancestry import Lines, newest_gene, spread_of
from neatgui.explain.birth import family_of
from neatgui.explain.census import Census
from neatgui.explain.pairing import Pairing, usual_partner
from neatgui.explain.ruler import Ruler
from neatgui.explain.sorting import Sorting
from neatgui.figures.breeding.ancestry import AncestryFigure
from neatgui.figures.breeding.birth import birth_figure
from neatgui.figures.breeding.spread import SpreadFigure
from neatgui.figures.figure import Figure
from neatgui.figures.layout import Layouts
from neatgui.figures.message import MessageFigure
from neatgui.figures.selection import Moment, Selection, named_genome
from neatgui.figures.speciation.calculation import CalculationFigure
from neatgui.figures.speciation.gallery import GalleryFigure
from neatgui.figures.speciation.heat_map import HeatMapFigure, Regrouping
from neatgui.figures.speciation.placement import PlacementFigure
from neatgui.figures.speciation.table import TableFigure
from neatgui.model.generation import Genome

_THINNED = "The genomes that this needs were thinned away, to save memory."


@dataclass(frozen=True)
class Inquiry:
    """What is being asked about the selection."""

    ruler: Ruler | None = None  # None until the kernels are loaded
    partner: Genome | None = None  # to compare the selected genome with
    pairing: Pairing | None = None  # an example or an edit, in place of those two
    other_rule: bool = False
    preview: Regrouping | None = None
    gene: tuple[int, ...] = ()
    lines: Lines = field(default_factory=Lines)
    layouts: Layouts = field(default_factory=Layouts)


def explanation_of(view: str, selection: Selection, inquiry: Inquiry) -> Figure:
    if view == "distance" and inquiry.ruler and (pairing := pairing_of(selection, inquiry)):
        return CalculationFigure(pairing, inquiry.ruler)
    if (moment := selection.moment) is None:
        return Figure()
    history, generation, genome = moment.history, moment.generation, moment.genome
    named = named_genome(selection)
    match view:
        case "champions":
            return GalleryFigure(moment, named, inquiry.layouts)
        case "birth":
            family = family_of(history, genome, named)
            has_marks = not (selection.spec and selection.spec.scene == "recording")
            return birth_figure(family, inquiry.layouts, has_marks)
        case "ancestry":
            line, place = inquiry.lines.through(history, genome, keep=moment.picked)
            return AncestryFigure(history, line, place, named, inquiry.layouts)
        case "gene":
            line, place = inquiry.lines.through(history, genome, keep=moment.picked)
            gene = inquiry.gene or newest_gene(line[: place + 1], genome)
            spread = spread_of(history, len(moment.chronicle.statistics) - 1, gene)
            return SpreadFigure(moment, named, gene, spread)
    if (ruler := inquiry.ruler) is None:
        return MessageFigure("Preparing…")
    if view == "table":
        return TableFigure(generation, Census(history, moment.chronicle, generation, ruler))
    if view == "distances" and generation.whole:
        preview = inquiry.preview
        is_current = preview and preview.generation is generation
        return HeatMapFigure(generation, ruler, preview if is_current else None)
    if view == "placement" and (found := _move_of(moment)):
        return PlacementFigure(*found, ruler)
    return MessageFigure(_THINNED)


def _move_of(moment: Moment) -> tuple[Sorting, int] | None:
    """The move being stepped through, or else the selected genome's."""
    stepped = moment.beat.move if moment.beat else None
    generation = moment.genome.generation if stepped is None else moment.generation
    if generation is not moment.history[generation.index]:  # thinned since, or never sorted
        return None
    if not (sorting := Sorting(moment.history, generation)).is_known:
        return None
    return sorting, sorting.move_of(moment.genome.row) if stepped is None else stepped


def pairing_of(selection: Selection, inquiry: Inquiry) -> Pairing | None:
    pairing, moment = inquiry.pairing, selection.moment
    if pairing is None and moment:
        partner, about = inquiry.partner, ""
        if partner is None:
            partner, about = _decider(moment, inquiry.ruler) or usual_partner(moment.genome)
        about *= moment.beat is None  # while stepping, the pane beside it says who that is
        pairing = Pairing.of(moment.genome, partner, named_genome(selection), about)
    if pairing and inquiry.other_rule:
        return pairing.under("nearest" if pairing.settings.speciation_rule == "paper" else "paper")
    return pairing


def _decider(moment: Moment, ruler: Ruler | None) -> tuple[Genome, str] | None:
    """The representative that settled the selected genome's species."""
    if not (ruler and (found := _move_of(moment))):
        return None
    move, is_stepped = found[0].move(found[1], ruler, 1), bool(moment.beat)
    if move.is_succession:
        old = move.subject
        words = f"Genome {old.id} represented species {old.species['id']} until now."
        return (old, words) if is_stepped or old.id != moment.genome.id else None
    if move.nearest is None:
        return None
    other = move.candidates[move.nearest]
    if other.id == moment.genome.id and not is_stepped:  # an elite that represents its species
        return None
    return other, f"Genome {other.id} represents species {other.species['id']}."
