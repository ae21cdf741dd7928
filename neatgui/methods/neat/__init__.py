"""NeuroEvolution of Augmenting Topologies."""
