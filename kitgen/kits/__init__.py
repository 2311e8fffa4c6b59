"""The enumerator, and the Kit that it builds from a kit file."""
