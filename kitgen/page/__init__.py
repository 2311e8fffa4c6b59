"""The referee as one HTML file that works offline. Its scripts are in scripts/."""
