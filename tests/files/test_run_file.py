import math
from dataclasses import replace

import pytest

from neatgui.files.run_file import SavedRun, Snapshot, read_run, write_run
from neatgui.model.bookmarks import Bookmark
from neatgui.model.methods import METHODS
from neatgui.model.settings import Settings
from neatgui.workbench.sketch import Sketch
from neatgui.workbench.storing import restored, stored
from tests import oracle
from tests.files.runs import FORMAT_1, grown, records, save, small_run
from tests.support import assert_same


@pytest.mark.parametrize("feed_forward", [True, False])
@pytest.mark.parametrize("method", METHODS)
def test_a_saved_run_holds_the_same_and_goes_on_the_same(method, feed_forward, tmp_path):
    changes = {"feed_forward": feed_forward, "weight_max_value": math.inf}
    original = small_run(method, **changes)
    opened = read_run(save(tmp_path / "a.neatrun", original)).experiment
    assert opened.setup == original.setup
    assert_same(records(opened), records(original))
    assert_same(records(grown(opened, 5)), records(small_run(method, 11, **changes)))


@pytest.mark.parametrize("method", ["neat", "genitor", "node"])
def test_branches_thinning_and_bookmarks_are_kept(method, tmp_path):
    original = small_run(method, 30)
    branch = grown(original.branch(20, original.setup.changed({"pop_size": 9})), 5)
    grown(branch.branch(3, original.setup.changed({"seed": 5})), 2)
    grown(original.branch(-1, original.setup.changed({"seed": 6})), 2)
    original.branch(29, original.setup)
    original.history.make_room(sum(each.history.nbytes for each in original.family) * 9 // 10)
    assert not original.history[1].whole
    branch.bookmarks.append(Bookmark(1, 22, 2, 7, 0, "task", (-1, 0), True, "<b>Look</b> ü"))

    shown, generation, *_ = read_run(save(tmp_path / "a.neatrun", branch, 23))
    assert (shown.number, generation, shown.bookmarks) == (1, 23, original.bookmarks)
    assert [e.parent and e.parent.number for e in shown.family] == [None, 0, 1, 0, 0]
    assert shown.history[20] is shown.family[0].history[20]
    for ours, theirs in zip(shown.family, original.family, strict=True):
        assert ours.setup == theirs.setup
        assert ours.bookmarks is shown.bookmarks
        assert_same(records(grown(ours, 2)), records(grown(theirs, 2)))


def test_files_of_format_1_open_and_go_on():
    """These files never change."""
    run = read_run(FORMAT_1 / "neat.neatrun")
    original, branch = run.experiment.family
    assert (run.experiment, run.generation, len(original.history)) == (branch, 9, 12)
    assert (branch.history.start, branch.setup.settings.pop_size) == (9, 8)
    assert [each.whole for each in records(original)[:2]] == [True, False]
    assert [mark.caption for mark in branch.bookmarks] == ["Fewer genomes from here"]
    assert [sketch.title for sketch in run.sketches] == ["New network"]
    direct, recording = (
        read_run(FORMAT_1 / f"{n}.neatrun").experiment for n in ("node", "recording")
    )
    assert direct.history.champion.training.steps[-1] == 4
    assert [len(each.ids) for each in records(recording)] == [30, 30, 30, 37]
    for experiment in (original, branch, direct, recording):
        champion = experiment.history.champion
        net = oracle.network_for(champion.network, oracle.config_for(Settings()))
        assert oracle.xor_fitness(net) - champion.penalty == pytest.approx(champion.fitness)
    for experiment in (original, branch, direct):
        before = len(experiment.history)
        assert len(grown(experiment, 2).history) == before + 2


def test_a_network_on_the_workbench_keeps_its_tables_scaling(tmp_path):
    table = {"inputs": [{"column": "größe", "offset": 1.5, "scale": 2.0}]}
    sketch = replace(Sketch.blank(["a"], ["b"], "Opened", None), table=table)
    experiment = read_run(FORMAT_1 / "node.neatrun").experiment
    write_run(
        path := tmp_path / "a.neatrun", Snapshot.of(SavedRun(experiment, 0, [stored(sketch)]))
    )
    assert restored(read_run(path).sketches[0]).table == table
