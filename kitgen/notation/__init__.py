"""Typed moves, beads and winners, read into events."""
