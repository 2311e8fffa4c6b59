"""kitgen: print, referee and simulate learning machines made of cups and sweets or matchboxes and beads.

__init__.pyi lists the public names. Each is imported when it is first used, so that `import kitgen` loads neither
reportlab nor NumPy.
"""

import lazy_loader

__version__ = "2.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
