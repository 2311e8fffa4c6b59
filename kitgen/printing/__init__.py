"""Label stock, sheets, and each document of a pack."""
