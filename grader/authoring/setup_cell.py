"""The folded cell that every lesson opens with."""

import nbformat

from grader.notebooks.handout import Handout

SETUP_ID = "preparacao"
SETUP_TITLE = "# @title Preparação: rode esta célula primeiro"


def setup_cell(handout: Handout) -> nbformat.NotebookNode:
    source = f"{SETUP_TITLE}\n# {handout}"
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell: nbformat.NotebookNode = nbformat.v4.new_code_cell(source, id=SETUP_ID, metadata=folded)
    return cell
