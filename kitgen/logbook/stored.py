"""Kits, events and contents as the JSON that the logbook holds. docs/formats.md describes it.

Every later version must read what this writes: add keys with defaults, and never change a meaning.
"""

import json
from typing import Any

from kitgen.kits.kit import Box, Kit
from kitgen.kits.recipe import read_recipe
from kitgen.kits.rule import LearningRule
from kitgen.learning.events import Count, CountDone, Draw, Event, GameRecord, RemovedGame, RuleChange
from kitgen.learning.state import MachineState, Score
from kitgen.logbook.record import Archived, Renamed

_Stored = Event | RemovedGame | Renamed | Archived
_PLAIN_KINDS = {"count": Count, "counted": CountDone, "removed": RemovedGame, "name": Renamed, "archive": Archived}
_KIND_OF = {kind: name for name, kind in _PLAIN_KINDS.items()}


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def dump_kit(kit: Kit) -> str:
    return _dump({"recipe": kit.recipe.to_table(), "boxes": kit.boxes})


def parse_kit(text: str) -> Kit:
    stored = json.loads(text)
    boxes = (
        Box(box_id, turn, position, code, tuple(moves), tuple(colours), tuple(start))
        for box_id, turn, position, code, moves, colours, start in stored["boxes"]
    )
    recipe = read_recipe(stored["recipe"], "kit")
    return Kit(recipe.with_labels(recipe.labels), tuple(boxes))


def _rule_table(rule: LearningRule) -> dict[str, Any]:
    return {"rewards": rule.rewards, "last_only": rule.last_only, "empty": rule.empty}


def _parse_rule(table: dict[str, Any]) -> LearningRule:
    return LearningRule(tuple(table["rewards"]), table["last_only"], table["empty"])


def dump_event(event: _Stored) -> tuple[str, str]:
    """The event's kind and its data."""
    match event:
        case GameRecord():
            return "game", _dump({key: value for key, value in event._asdict().items() if value})
        case Count(box, beads, False):
            return "count", _dump({"box": box, "beads": beads})
        case RuleChange(rule):
            return "rule", _dump(_rule_table(rule))
    return _KIND_OF[type(event)], _dump(event._asdict())


def parse_event(kind: str, text: str) -> _Stored:
    data = json.loads(text)
    if kind == "game":
        data["draws"] = [Draw(*draw) for draw in data.get("draws", ())]
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
        return GameRecord(**fields)
    if kind == "rule":
        return RuleChange(_parse_rule(data))
    event: _Stored = _PLAIN_KINDS[kind](**data)
    return event


def dump_state(state: MachineState) -> str:
    plain = (
        state.touched,
        state.earned,
        state.score,
        state.simulated_games,
        state.last_number,
        state.tracked,
    )
    return _dump([_rule_table(state.rule), *plain, state.recount, state.counted, state.real_games])


def parse_state(kit: Kit, text: str) -> MachineState | None:
    """None for an earlier release's, whose score may mix real and simulated games."""
    rule, touched, earned, score, simulated, last_number, tracked, recount, counted, *real = json.loads(text)
    if not real:
        return None
    touched, earned = ({box: tuple(counts) for box, counts in part.items()} for part in (touched, earned))
    return MachineState(
        kit,
        _parse_rule(rule),
        touched,
        earned,
        Score(*score),
        simulated,
        last_number,
        tracked,
        tuple(recount),
        tuple(counted),
        real[0],
    )
