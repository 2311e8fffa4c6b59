"""The notebook runs in a real kernel, and its notes on the answers are true."""

import nbformat
import pytest
from nbclient import NotebookClient

import kitgen

#: The notes' claims, in the notebook's own names.
CLAIMS = """
assert moves.query("not loses").beads.min() == 1 and 0 < moves.query("loses").beads.sum() < moves.loses.sum()
assert min(teachers, key=lambda one: one.mean["lost"]).opponent == "casual"
assert max(teachers, key=lambda one: one.mean["lost"]).opponent == "coach"
assert teachers["vs coach"].unbeatable_share > 0.9 and teachers["vs casual"].unbeatable_share == 0
assert min(rules, key=lambda one: one.mean["lost"]).label == "rewards 3,3,-1" and rules["rewards 3,0,-1"].died > 0.9
lost = results.set_index(["empty", "start", "rewards"]).lost.sort_index()
assert (lost["refill", "1"] < lost["refill", "8,4,2,1"]).all()
assert lost["resign", "1"].sum() > lost["resign", "8,4,2,1"].sum()
assert duel[1].mean["won"] < duel[0].mean["won"] and duel[1].mean["drawn"] > duel[0].mean["drawn"]
assert functions[2].mean["won"] > functions[0].mean["won"] + 20
assert min(backgammon.evaluate(model, 200).share for model in (table, network)) > 0.95
assert training.tests[100].share > 0.5 and training.tests[3000].share > 0.8
assert both.play[0] == "8/5 6/5" and both.score_table.head(8).duplicated().any() and table.tuples_seen > 2000
"""


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    kitgen.copy_templates(folder := tmp_path_factory.mktemp("lab"))
    notebook = nbformat.read(folder / "lab.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "Saved outputs would give the answers away."
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS))
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@pytest.mark.slow
def test_the_lab_runs_with_no_warning_and_no_wall_of_text(outputs):
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = [output.data for output in outputs if "data" in output]
    assert len(shown) > 10 and all(len(data) > 1 or len(data["text/plain"]) < 200 for data in shown)
