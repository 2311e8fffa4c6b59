"""Every document of a pack, in the order in which `print` and the site list them.

To add one, write a module in this folder that ends with a `PRINTABLE`, as poster.py does, and name it here.
"""

from importlib import import_module

from kitgen.documents.printable import Printable

_MODULES = (
    "guide",
    "class_set",
    "paper_machine",
    "worksheets",
    "challenge_cards",
    "score_sheets",
    "certificate",
    "printer_test",
    "setup",
    "labels",
    "drawers",
    "index",
    "board",
    "exhibit",
    "poster",
    "scan_card",
)
PRINTABLES: list[Printable] = [import_module(f"kitgen.documents.{name}").PRINTABLE for name in _MODULES]
