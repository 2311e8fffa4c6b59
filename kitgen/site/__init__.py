"""A static site: a front page for teachers, the packs, and each referee as an app that works offline."""
