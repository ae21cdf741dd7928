"""Files that are not what they should be. NEATGUI_TAMPERINGS sets how many are tried."""

import io
import os
import pickle
import random
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from numpy.lib.recfunctions import drop_fields

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.selection import select
from neatgui.figures.views import text_of
from neatgui.files.run_file import SavedRun, Snapshot, read_run, write_run
from neatgui.model.errors import Cancelled, InputError, RunEnded
from neatgui.model.events import describe
from neatgui.model.methods import METHODS
from neatgui.model.settings import Settings
from tests.files.runs import grown, members, packed, records, rezip, save, small_run
from tests.support import assert_same, contents, genomes

TAMPERINGS = int(os.environ.get("NEATGUI_TAMPERINGS", "60"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.neatrun"


def refusal(path, data=None):
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=path.name) as raised:
        read_run(path)
    return str(raised.value)


def test_foreign_files_are_refused(path):
    assert "cannot be read" in refusal(path)
    assert "is empty" in refusal(path, b"")
    assert "not a run file" in refusal(path, pickle.dumps([1]))
    assert "not a run file" in refusal(rezip(path, {"a.npy": np.zeros(3)}))
    assert "not a run file" in refusal(rezip(path, {"run.json": {"format": "other"}}))
    assert "newer" in refusal(rezip(path, {"run.json": {"format": "neatrun", "version": 2}}))
    pickled = {"line0/splits.npy": np.array([print], object)}
    assert "damaged" in refusal(rezip(path, members(packed()) | pickled))


def test_a_small_archive_that_unpacks_to_a_lot_is_refused_unread(path):
    parts = members(packed())
    assert len(read_run(rezip(path, parts, compression=ZIP_DEFLATED)).experiment.history) == 4
    bomb = parts | {"line0/splits.npy": np.zeros(2_000_000)}
    assert "unpacks to 16 MB" in refusal(rezip(path, bomb, compression=ZIP_DEFLATED))


def test_a_table_that_claims_to_be_huge_is_refused(path):
    parts, header = members(packed()), io.BytesIO()
    del parts["line0/splits.npy"]
    claim = {"descr": "<i8", "fortran_order": False, "shape": (10**13,)}
    np.lib.format.write_array_header_1_0(header, claim)
    with ZipFile(rezip(path, parts), "a") as archive:
        archive.writestr("line0/splits.npy", header.getvalue())
    assert "damaged" in refusal(path)


def test_a_cut_or_a_changed_byte_is_refused_or_changes_nothing(path):
    data, rng = packed(), random.Random(0)
    path.write_bytes(data)
    whole = records(read_run(path).experiment)
    for _ in range(TAMPERINGS):
        assert "cut short" in refusal(path, data[: rng.randrange(2, len(data))])
        at = rng.choice([rng.randrange(len(data)), len(data) - rng.randrange(1, 700)])
        path.write_bytes(data[:at] + bytes([data[at] ^ rng.randrange(1, 256)]) + data[at + 1 :])
        with suppress(InputError):
            assert_same(records(read_run(path).experiment), whole)


def tamper(parts, rng):
    """One value of the manifest or of a table, in an archive that is otherwise sound."""
    name = "run.json" if rng.random() < 0.2 else rng.choice(sorted(parts))
    if name == "run.json":
        holder, key = parts, name
        while isinstance(inner := holder[key], dict | list) and inner and rng.random() < 0.93:
            holder, key = (
                inner,
                rng.choice(list(inner if isinstance(inner, dict) else range(len(inner)))),
            )
        holder[key] = rng.choice(
            [None, -1, 0, 1, 3, 10**30, 0.5, "x", "paths", True, False, [], {}]
        )
    elif rng.random() < 0.1 or not len(table := parts[name]):
        parts[name] = rng.choice([parts[name][1:], parts[name][None], np.zeros(2)])
    else:
        column = table[rng.choice(table.dtype.names)] if table.dtype.names else table
        row = rng.randrange(len(column))
        old = np.nan_to_num(column[row]).item()
        values = [0, -1, 1, 2, 3, old + 1, old - 1, 255, 2**31 - 1, -(2**31), rng.choice(column)]
        values += [np.nan, np.inf, 1e308, -1e308] * (column.dtype.kind == "f")
        column[row] = np.array(rng.choice(values)).astype(column.dtype)


@pytest.mark.parametrize("method", METHODS)
def test_whatever_opens_can_be_read_and_continued(method, path):
    rng, opened = random.Random(method), 0
    for _ in range(TAMPERINGS):
        tamper(parts := members(packed(method)), rng)
        try:
            experiment = read_run(rezip(path, parts)).experiment
        except InputError:
            continue
        opened, history = opened + 1, experiment.history
        for generation in records(experiment):
            describe(history, generation.index)
            selection = select(history, generation, None, experiment.setup.spec)
            assert text_of(selection, "nodes", False)
            for genome in genomes(generation):
                history.parents_of(genome)
                assert NamedNetwork(genome.network).order
        with suppress(RunEnded):
            grown(experiment, 1)
    assert 0 < opened < TAMPERINGS


def test_a_missing_field_or_setting_gets_its_default_and_an_unknown_one_is_passed_over(path):
    parts = members(packed())
    links, settings = "line0/block0/links.npy", parts["run.json"]["lines"][0]["setup"]["settings"]
    expected = contents(parts[links]["weight"])
    parts[links] = drop_fields(parts[links], "origin")
    del settings["survival_threshold"]
    settings["from_the_future"] = parts["run.json"]["from_the_future"] = 1
    experiment = read_run(rezip(path, parts)).experiment
    assert experiment.setup.settings.survival_threshold == Settings.survival_threshold
    links = np.concatenate([each.networks.links for each in records(experiment)])
    assert (contents(links["weight"]), links["origin"].any()) == (expected, False)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), Cancelled()])
def test_a_save_that_fails_leaves_the_earlier_file_whole(path, failure):
    def fail(share):
        raise failure

    before = save(path, experiment := small_run()).read_bytes()
    with pytest.raises((InputError, Cancelled)):
        write_run(path, Snapshot.of(SavedRun(grown(experiment, 1), 0)), fail)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
