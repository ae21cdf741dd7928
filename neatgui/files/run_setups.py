"""Setups and single networks in a run file. Each is an entry of the manifest, with its tables."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from neatgui.encoding.named import NamedNetwork
from neatgui.files.archive import Reader, Writer
from neatgui.files.gene_checks import check_networks, require
from neatgui.files.own_json import pack_own, unpack_own
from neatgui.files.run_manifest import (
    NetworkEntry,
    RecordingEntry,
    SetupEntry,
    SketchEntry,
    settings_from,
)
from neatgui.model.founder import Founder
from neatgui.model.methods import METHODS
from neatgui.model.network import LINK, NODE, Network
from neatgui.model.own import Own
from neatgui.model.recording import Recording
from neatgui.model.setup import PRESETS, Setup


class StoredSketch(NamedTuple):
    """The fields of the workbench's Sketch."""

    named: NamedNetwork
    title: str
    setup: Setup | None
    about: str
    scale: float
    always_recurrent: bool
    dormant: Mapping[int, float]
    table: object = None


class SetupWriter:
    """A table is stored once, however many branches use it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._numbers: dict[Own | Recording, int] = {}
        self.problems: list[dict[str, Any]] = []

    def setup(self, setup: Setup, folder: str) -> SetupEntry:
        entry = SetupEntry(
            task=setup.task, method=setup.method, preset=setup.preset, settings=vars(setup.settings)
        )
        if setup.own:
            entry.problem = self._problem(setup.own)
        if founder := setup.founder:
            entry.founder = self._network(founder.network, founder.title, f"{folder}/founder")
        return entry

    def sketch(self, sketch: StoredSketch, folder: str) -> SketchEntry:
        named = sketch.named
        return SketchEntry(
            **dict(self._network(named.network, sketch.title, folder)),
            about=sketch.about,
            setup=self.setup(sketch.setup, folder) if sketch.setup else None,
            always_recurrent=sketch.always_recurrent,
            names={node: named.names[node] for node in named.order},
            hidden=named.hidden,
            scale=sketch.scale,
            dormant=dict(sketch.dormant),
            table=sketch.table,
        )

    def _problem(self, own: Own | Recording) -> int:
        if own not in self._numbers:
            self._numbers[own] = len(self.problems)
            if isinstance(own, Recording):
                values = RecordingEntry(**asdict(own)).model_dump()
            else:
                values, arrays = pack_own(own)
                for name, array in arrays.items():
                    self._writer.table(f"problem{len(self.problems)}/{name}", array)
            self.problems.append(values)
        return self._numbers[own]

    def _network(self, network: Network, title: str, folder: str) -> NetworkEntry:
        self._writer.table(f"{folder}/nodes", network.nodes)
        self._writer.table(f"{folder}/links", network.links)
        inputs, outputs, recurrent = network[:3]
        return NetworkEntry(title=title, inputs=inputs, outputs=outputs, recurrent=recurrent)


class SetupReader:
    def __init__(self, reader: Reader, problems: list[dict[str, Any]]) -> None:
        self._reader = reader
        self._problems = [self._problem(*each) for each in enumerate(problems)]

    def setup(self, entry: SetupEntry, folder: str) -> Setup:
        require(entry.method in METHODS, f"this version has no method {entry.method[:40]!r}")
        require(entry.preset in PRESETS, f"this version has no preset {entry.preset[:40]!r}")
        own = founder = None
        if entry.problem is not None:
            require(entry.problem < len(self._problems), "its task is missing")
            own = self._problems[entry.problem]
        if entry.founder:
            network = self._network(entry.founder, f"{folder}/founder")
            founder = Founder.of(network, entry.founder.title)
        settings = settings_from(entry.settings)
        return Setup(entry.task, entry.method, entry.preset, settings, own, founder)

    def sketch(self, entry: SketchEntry, folder: str) -> StoredSketch:
        network, names = self._network(entry, folder), entry.names
        ids, fault = network.nodes["id"].tolist(), "a network of the workbench is damaged"
        require(sorted(entry.hidden) == ids[entry.outputs :], fault)
        require(len(set(names.values())) == entry.inputs + len(ids), fault)
        require(names.keys() == {*range(-entry.inputs, 0), *ids}, fault)
        require(entry.dormant.keys() <= set(ids), fault)
        setup = self.setup(entry.setup, folder) if entry.setup else None
        require(not setup or setup.ends == network[:2], fault)
        named = NamedNetwork(network, names, entry.hidden)
        return StoredSketch(
            named, entry.title, setup, *(getattr(entry, name) for name in StoredSketch._fields[3:])
        )

    def _problem(self, number: int, values: dict[str, Any]) -> Own | Recording:
        if values.get("task") == Recording.task:
            return Recording(**RecordingEntry.model_validate(values).model_dump(exclude={"task"}))
        names = ("cells", "held_out") if values.get("task") == "table" else ()
        return unpack_own(values, {n: self._reader.array(f"problem{number}/{n}") for n in names})

    def _network(self, entry: NetworkEntry, folder: str) -> Network:
        nodes = self._reader.table(f"{folder}/nodes", NODE)
        links = self._reader.table(f"{folder}/links", LINK)
        network = Network(entry.inputs, entry.outputs, entry.recurrent, nodes, links)
        check_networks(network.alone())
        return network
