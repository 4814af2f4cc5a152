"""What the benchmarks compare WhoSang with."""
