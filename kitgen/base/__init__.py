"""Text, limits and files: what every other room needs."""
