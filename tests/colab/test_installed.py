"""The course from a wheel and from a git address, on the newest releases, outside the checkout."""

import html
import re
from urllib.parse import urlsplit
from urllib.request import urlopen

import httpx
import pytest
from uv import find_uv_bin

from grader.notebooks.files import notebook_path
from tests.environments import Environment, commit_all, copy_project, errors, run
from tests.servers import jupyter_server

pytestmark = pytest.mark.colab

# Opening a file without naming its encoding fails here, as its accents would on Windows.
NAMED_ENCODINGS = {
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONWARNINGS": "error::EncodingWarning",
}


def from_wheel(project):
    # By way of the source archive, which must hold all that the wheel needs.
    run(find_uv_bin(), "build", project)
    return next(project.glob("dist/*.whl")).as_uri()


def from_git(project):
    commit_all(project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("address", [from_wheel, from_git])
def test_an_installation_gives_the_whole_course(address, tmp_path):
    project = copy_project(tmp_path / "project")
    environment = Environment.create(tmp_path / "env")
    environment.uv("install", f"curso-ferramentas-llm[lab] @ {address(project)}")
    project.rename(tmp_path / "gone")
    grader, workspace = environment.program("grader"), tmp_path / "Lições de João"

    run(grader, "iniciar", workspace, cwd=tmp_path, env=NAMED_ENCODINGS)
    assert {path.name: path.read_bytes() for path in workspace.glob("*.ipynb")} == {
        path.name: path.read_bytes() for path in tmp_path.glob("gone/lessons/*.ipynb")
    }
    assert errors(environment.execute(next(workspace.glob("02_*")), "pendente")) == []
    solution = workspace / "resolvida.ipynb"
    solution.write_bytes(notebook_path("solutions", "02").read_bytes())
    assert errors(environment.execute(solution, "correto")) == []

    with jupyter_server([grader, "iniciar", workspace, "--abrir"], tmp_path / "home") as opened:
        with urlopen(opened) as redirect:
            url = urlsplit(html.unescape(re.search(r'href="(.*?)"', redirect.read().decode())[1]))
        first = notebook_path("lessons", "00").name
        assert url.path == f"/lab/tree/{first}"
        lesson = url._replace(path=f"/api/contents/{first}")
        assert httpx.get(lesson.geturl(), trust_env=False).json()["type"] == "notebook"
        assert httpx.get(lesson._replace(query="").geturl(), trust_env=False).status_code == 403
