"""The site's files in templates/site."""

from kitgen.files import TEMPLATES, filled_template


def template(name: str, /, **parts: str) -> str:
    return filled_template(TEMPLATES / "site" / name, parts)
