"""What happened inside a generation, read from its records. No Qt and no numba."""
