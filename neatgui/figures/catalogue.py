"""The figures on offer. It imports no Qt, so that `--help` is quick."""

# For each view: its name, and the answer to "what am I looking at?".
VIEWS = {
    "species": (
        "Species sizes",
        "Each band is a species, as thick as it has members; genomes compete mainly inside their "
        "own species, which gives a new structure time to tune its weights.",
    ),
    "fitness": (
        "Fitness",
        "The highest and the mean fitness of each generation, with a band of one standard "
        "deviation around the mean.",
    ),
    "genome": (
        "Genome",
        "The selected genome as a network: signals flow from the inputs on the left to the "
        "outputs on the right, and a thicker link has a larger weight.",
    ),
    "population": (
        "Population",
        "Each cell is a genome, grouped by species with the fittest first and the most strongly "
        "coloured; click one to select it.",
    ),
    "task": (
        "Task",
        "The selected genome at work, run by the same code that scored it; the genome graph lights "
        "up with the signals of the replay, or of the example that you point at.",
    ),
    "training": (
        "Training",
        "Weights start at random, or from the parent's, and are trained; the fitness is the score "
        "after training, less a penalty for size.",
    ),
    "bitstring": (
        "Bitstring",
        "Every possible link has nine bits, used or not: one for being present, one for the sign "
        "and seven for the size of its weight.",
    ),
    "matrix": (
        "Matrix",
        "A cell is 1 where the row's node feeds the column's node, and the chromosome is the rows "
        "in order.",
    ),
    "nodes": (
        "Node list",
        "Each neuron is one gene, which lists the nodes that feed it, with their weights.",
    ),
    "paths": (
        "Paths",
        "Each gene is a route from an input to an output, and the network is all of the routes "
        "laid over one another.",
    ),
}
EXPLAINING_VIEWS = {
    "placement": (
        "Why this species?",
        "A genome joins the species with the nearest representative below the threshold, or under "
        "the paper's rule the first; if there is none, it founds a species.",
    ),
    "distance": (
        "Distance",
        "Two genomes' genes are lined up by their markings; the distance grows with the genes that "
        "only one has, and with how far apart the shared ones are.",
    ),
    "distances": (
        "All distances",
        "Each cell is the distance between two genomes, strong where they are near, so a species "
        "is a block on the diagonal; click a cell to see it worked out.",
    ),
    "table": (
        "Species table",
        "A species' offspring follow its adjusted fitness, and it ends if it goes too long without "
        "improving.",
    ),
    "champions": (
        "Species' champions",
        "The fittest genome of each species: each is a different try at the task.",
    ),
    "birth": (
        "Birth",
        "A child has the fitter parent's genes, takes each matching one from either parent, and is "
        "then mutated; under a direct method, the parents are cut and joined.",
    ),
    "ancestry": (
        "Ancestry",
        "The selected genome's line of fitter parents, with the network after each change of its "
        "structure; click an ancestor to select it.",
    ),
    "gene": (
        "Gene",
        "The share of the population that has the pinned link or node, or else the selected "
        "genome's newest gene.",
    ),
}
VIEWS |= EXPLAINING_VIEWS
MEASURED_VIEWS = ("placement", "distance", "distances", "table")  # these call kernels
RUN_VIEWS = ("species", "fitness", "population", "task", "training", *EXPLAINING_VIEWS)

# The workbench's experiments, which only the window offers.
STUDIES = {
    "operators": (
        "Operators",
        "One of the method's own mutations, or its crossover, applied once: the parents are "
        "above, and the child is below.",
    ),
    "conventions": (
        "Competing conventions",
        "Two networks can compute the same thing with their hidden neurons in another order; "
        "crossing them then doubles some neurons and loses others.",
    ),
    "scalability": (
        "Scalability",
        "How each chromosome grows with the number of neurons, and what a larger matrix costs "
        "the search.",
    ),
    "compare": (
        "Compare",
        "Each arm is run on the same seeds with the same budget of evaluations; every mark in the "
        "table is one run, and a click opens it.",
    ),
}
COMPARISON_VIEWS = {
    "all": "Everything",
    "solved": "Share solved",
    "fitness": "Fitness",
    "size": "Network size",
    "table": "Table",
}
