"""The live class: a small web server for one room. Only `kitgen serve` loads it."""
