"""Settings and records: plain data, with no Qt and no numba."""
