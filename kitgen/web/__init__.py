"""The referee as one HTML file that works offline."""
