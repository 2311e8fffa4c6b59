"""Shapes, fonts, charts and page layout, and those as PDF, PNG and SVG. It knows nothing of games."""
