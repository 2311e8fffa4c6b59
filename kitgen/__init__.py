"""kitgen: print, referee and simulate learning machines made of cups and sweets or matchboxes and beads.

docs/library.md describes these names. Each is imported when it is first used, so that `import kitgen`
loads neither reportlab nor NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kitgen import backgammon as backgammon
    from kitgen import errors as errors
    from kitgen import games as games
    from kitgen.drawing.figure import Figure as Figure
    from kitgen.errors import KitgenError as KitgenError
    from kitgen.kits.kit import Box as Box
    from kitgen.kits.kit import Found as Found
    from kitgen.kits.kit import Kit as Kit
    from kitgen.kits.kit_file import copy_kit as copy_kit
    from kitgen.kits.load import kit_names as kit_names
    from kitgen.kits.load import load_kit as load_kit
    from kitgen.kits.rule import LearningRule as LearningRule
    from kitgen.lab.experiment import Experiment as Experiment
    from kitgen.lab.experiment import experiment as experiment
    from kitgen.learning.cards import challenge_cards as challenge_cards
    from kitgen.learning.odds import Odds as Odds
    from kitgen.learning.opponents import Opponent as Opponent
    from kitgen.learning.referee import Referee as Referee
    from kitgen.learning.state import MachineState as MachineState
    from kitgen.lesson.copying import copy_language as copy_language
    from kitgen.lesson.copying import copy_templates as copy_templates
    from kitgen.logbook.book import Logbook as Logbook
    from kitgen.logbook.machine import Class as Class
    from kitgen.logbook.machine import Machine as Machine
    from kitgen.pack import print_pack as print_pack
    from kitgen.printing.forecast_graphs import graph_forecasts as graph_forecasts
    from kitgen.printing.graphs import graph as graph
    from kitgen.printing.report import report as report
    from kitgen.results.exporting import export_csv as export_csv
    from kitgen.results.exporting import export_results as export_results
    from kitgen.results.importing import import_example as import_example
    from kitgen.results.importing import import_results as import_results
    from kitgen.serving.server import Server as Server
    from kitgen.simulator.forecast import Forecast as Forecast
    from kitgen.simulator.run import simulate as simulate
    from kitgen.site.writing import write_site as write_site
    from kitgen.table.dialogue import Screen as Screen
    from kitgen.table.dialogue import Table as Table
    from kitgen.web.page import web_page as web_page

__version__ = "1.0.0"

_EXPORTS = {
    "errors": "KitgenError",
    "kits.kit": "Box Found Kit",
    "kits.kit_file": "copy_kit",
    "kits.load": "kit_names load_kit",
    "kits.rule": "LearningRule",
    "learning.cards": "challenge_cards",
    "learning.odds": "Odds",
    "learning.opponents": "Opponent",
    "learning.referee": "Referee",
    "learning.state": "MachineState",
    "lesson.copying": "copy_language copy_templates",
    "logbook.book": "Logbook",
    "results.exporting": "export_csv export_results",
    "results.importing": "import_example import_results",
    "logbook.machine": "Class Machine",
    "table.dialogue": "Screen Table",
    "pack": "print_pack",
    "printing.graphs": "graph",
    "printing.forecast_graphs": "graph_forecasts",
    "drawing.figure": "Figure",
    "lab.experiment": "Experiment experiment",
    "simulator.forecast": "Forecast",
    "printing.report": "report",
    "serving.server": "Server",
    "simulator.run": "simulate",
    "site.writing": "write_site",
    "web.page": "web_page",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
_MODULES = ("backgammon", "errors", "games")
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f"kitgen.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'kitgen' has no attribute {name!r}")
    return getattr(import_module(f"kitgen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*__all__, *_MODULES, "__version__"])
