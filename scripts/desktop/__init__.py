"""A virtual desktop for the checks and benchmarks."""
