"""The path method: a network is the union of routes from an input to an output."""
