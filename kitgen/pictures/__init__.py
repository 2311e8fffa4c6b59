"""Boards, labels, the tree and the pack's characters, as shapes."""
