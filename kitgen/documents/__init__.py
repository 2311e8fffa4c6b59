"""The documents of a pack: a module for each, and one registry that lists them."""
