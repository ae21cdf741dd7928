"""A network that seeds a run, in place of a random population."""

from dataclasses import dataclass

from neatgui.model.errors import InputError
from neatgui.model.limits import MAX_GENES
from neatgui.model.network import LinkGene, Network, NodeGene
from neatgui.model.settings import Settings
from neatgui.model.wording import ends_of

_HIGHEST_ID = 10**9  # new nodes are numbered above it, in 32 bits


@dataclass(frozen=True)
class Founder:
    title: str
    inputs: int
    outputs: int
    recurrent: bool
    nodes: tuple[NodeGene, ...]
    links: tuple[LinkGene, ...]

    @staticmethod
    def of(network: Network, title: str) -> "Founder":
        """Its links are numbered afresh. Its nodes keep their ids."""
        nodes = (node._replace(origin=0, changes=0, bias_link=0) for node in network.node_genes())
        links = (
            link._replace(innovation=number, origin=0, changes=0)
            for number, link in enumerate(network.link_genes(), 1)
        )
        return Founder(title, *network[:3], tuple(nodes), tuple(links))

    @property
    def network(self) -> Network:
        return Network.of(self.inputs, self.outputs, self.nodes, self.links, self.recurrent)

    def check_fit(self, method: str, ends: tuple[int, int], task: str, settings: Settings) -> None:
        if method != "neat":
            raise InputError("Only NEAT can start from a given network.")
        if ends != (self.inputs, self.outputs):
            raise InputError(
                f"{self.title} has {ends_of(self.inputs, self.outputs)}, "
                f"but {task} needs {ends_of(*ends)}."
            )
        if self.recurrent and settings.feed_forward:
            raise InputError(f"feed_forward must be off, since {self.title} is recurrent.")
        if (genes := settings.pop_size * (len(self.nodes) + len(self.links))) > MAX_GENES:
            raise InputError(
                f"pop_size {settings.pop_size:,} makes {genes:,} genes of {self.title}; "
                f"the limit is {MAX_GENES:,} a generation."
            )
        if self.nodes[-1].id > _HIGHEST_ID:
            raise InputError(f"{self.title} has a node id above {_HIGHEST_ID:,}.")
