"""Graphs of machines and forecasts, and the report of a lesson."""
