"""The stated size limits."""

MAX_GENOMES = 100_000
MAX_GENERATIONS = 100_000
MAX_GENES = 5_000_000  # nodes and links, over one generation
MAX_SEED = 2**63 - 1
MAX_SETTLE_STEPS = 20  # for the default only
MAX_PARITY_BITS = 10
MAX_DRAWN_POINTS = 1_000
MAX_THREADS = 256
MAX_GRID_NODES = 2_000  # a bitstring or matrix grows with the square of this
MAX_LISTED_PATHS = 10_000
MAX_HIDDEN = 1_000  # under a direct method
MAX_PATHS = 500  # in a chromosome
MAX_PATH_STEPS = 10_000  # in one translated from a network
MAX_FILE_BYTES = 50_000_000
MAX_TABLE_ROWS = 250_000
MAX_TABLE_COLUMNS = 1_000
MAX_TABLE_CELLS = 5_000_000  # in the file, and again once each category has its own input
MAX_CATEGORIES = 30  # in one column
MAX_OWN_INPUTS = 200  # of a table, a Python file or an environment
MAX_OWN_OUTPUTS = 50
