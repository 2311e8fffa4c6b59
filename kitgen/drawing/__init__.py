"""Boards, labels and charts as plain shapes, and those shapes as PDF, PNG and SVG."""
