"""The hook by which a notebook shows an object as pictures and tables."""


def html(thing: object) -> str:
    """kitgen/lab/display.py says how each kind looks. It needs the drawing code, so it loads only when asked."""
    from kitgen.lab import display

    return str(display.html(thing))


class Shown:
    def _repr_html_(self) -> str:
        return html(self)
