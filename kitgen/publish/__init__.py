"""What kitgen writes into a user's folder: a pack, a static site, or copies of the templates."""
