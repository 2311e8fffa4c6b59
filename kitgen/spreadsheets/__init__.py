"""Any spreadsheet as lines of text, and CSV to write. It knows nothing of games."""
