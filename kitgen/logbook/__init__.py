"""The logbook: machines and their events in one SQLite file, and results files in and out."""
