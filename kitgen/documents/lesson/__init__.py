"""A lesson as blocks, and the guide, worksheets and slides that are made from it."""
