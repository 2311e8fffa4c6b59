"""The page's scripts, which are plain modules in scripts/, as one script that runs from a file on disk."""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).with_name("scripts")
_IMPORT = re.compile(r'^import (\{\s*\w+(?:,\s*\w+)*,?\s*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) ([\w$]+))", re.MULTILINE)
#: A JSDoc comment on lines of its own, which is stripped. A type cast has code after it, and stays.
_TYPE_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)
#: Indents, blank lines and whole-line comments.
_PADDING = re.compile(r"^\s*(?://.*\n\s*)*", re.MULTILINE)
#: An import or an export that is left once those above have been rewritten.
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_SENTENCE = re.compile(r'\btr(?:Count|Later)?\(\s*"([^"\n]*)"')


def sentences_in(script: str) -> set[str]:
    """The sentences that a script passes to `tr` or `trLater`, and the singulars for `trCount`."""
    return {text.replace("\\n", "\n") for text in _SENTENCE.findall(script)}


def _imported(name: str, relative: str) -> str:
    """The name of the module that the module `name` imports by this path, such as `core/kit`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative)).removesuffix(".js")


def _check(name: str, joined: str) -> None:
    """Refuse what the patterns above would turn into broken code."""
    if found := _LEFT_OVER.search(joined):
        raise ValueError(
            f"{name}.js: Can't join `{found[0]}`. "
            'Only `import { a, b } from "./c.js";` and `export const`, `function` or `class` will do.'
        )
    for line in joined.split("\n"):
        if line.count("`") % 2:
            raise ValueError(f"{name}.js: Back-quotes must pair up on each line, as its indent is removed: {line}")


def _module(name: str, text: str) -> str:
    """A module as a function of its own, so that its names stay apart from the others'."""
    exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
    text = _IMPORT.sub(lambda found: f'const {found[1]} = modules["{_imported(name, found[2])}"];', text)
    text = _PADDING.sub("", _TYPE_COMMENT.sub("", _EXPORT.sub(r"\1", text)))
    _check(name, text)
    return f'modules["{name}"] = (() => {{\n{text}return {{ {exported} }};\n}})();\n'


def joined_scripts(entry: str) -> str:
    """A script and all that it needs, each after those that it imports. Imports may not go round in a circle."""
    texts: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    waiting = [entry]
    for name in waiting:
        if name not in texts:
            texts[name] = (FOLDER / f"{name}.js").read_text(encoding="utf-8")
            needs[name] = [_imported(name, found[2]) for found in _IMPORT.finditer(texts[name])]
            waiting += needs[name]
    in_order = TopologicalSorter(needs).static_order()
    return "const modules = {};\n" + "".join(_module(name, texts[name]) for name in in_order)
