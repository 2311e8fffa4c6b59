"""The site's files in templates/site."""

import re

from kitgen.files import TEMPLATES
from kitgen.outputs import BLANK_SEAL, sealed_text


def template(name: str, /, **parts: str) -> str:
    """The file with its {{gaps}} filled, in one pass, so that a part may itself hold braces."""
    text = (TEMPLATES / "site" / name).read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda gap: parts[gap[1]], text)


def sealed_html(text: str) -> bytes:
    return sealed_text(f"{text}<!-- {BLANK_SEAL} -->\n")
