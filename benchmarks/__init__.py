"""`make bench`: the generator against Hugo, on one machine and in one run. docs/performance.md has the method."""
