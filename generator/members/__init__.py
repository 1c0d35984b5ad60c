"""Held repairs: who may read them, and how they are sealed."""
