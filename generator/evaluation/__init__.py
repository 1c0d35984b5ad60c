"""The archive as an evaluation: datasets out, candidate repairs in."""
