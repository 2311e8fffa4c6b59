"""The page's scripts are joined by patterns, which refuse what they would get wrong."""

from pathlib import Path

import pytest

from kitgen.page.joining import joined_scripts


@pytest.fixture
def join(monkeypatch):
    def join_with_other(text):
        monkeypatch.setattr("kitgen.page.joining.FOLDER", Path())
        Path("other.js").write_text("export const x = 1;\n")
        Path("main.js").write_text(text)
        return joined_scripts("main")

    return join_with_other


def test_plain_modules_are_joined_in_order(join):
    script = join('import {\n  x,\n} from "./other.js";\nexport const y = `${x}`;\n')
    assert script.index("return { x }") < script.index('= modules["other"]') < script.index("return { y }")


@pytest.mark.parametrize(
    "text",
    [
        'import { x as y } from "./other.js";',
        'import * as other from "./other.js";',
        "export let y = 1;",
        "export default 1;",
        "const y = 1;\nexport { y };",
        "const y = `one\n  two`;",
    ],
)
def test_what_cannot_be_joined_is_refused(join, text):
    with pytest.raises(ValueError, match=r"main\.js: "):
        join(text + "\n")
