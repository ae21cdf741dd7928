"""Watch NEAT evolve neural networks, and read each genome in four encodings."""
