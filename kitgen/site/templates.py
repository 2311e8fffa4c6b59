"""The site's files in templates/site."""

from kitgen.files import TEMPLATES, filled_template
from kitgen.outputs import BLANK_SEAL, sealed_text


def template(name: str, /, **parts: str) -> str:
    return filled_template(TEMPLATES / "site" / name, parts)


def sealed_html(text: str) -> bytes:
    return sealed_text(f"{text}<!-- {BLANK_SEAL} -->\n")
