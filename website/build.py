"""Gathers the pages in a temporary folder, and has Sphinx render them."""

import re
import shutil
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from grader.authoring.colab import build_self_contained
from grader.authoring.project import project_root
from grader.authoring.publish import repository_name
from grader.authoring.repository import Repository, stamped_repository
from grader.course import COURSE
from grader.errors import CourseError
from grader.notebooks.files import notebook_path
from website.front import front_page
from website.lessons import lesson_page

# The branch that .github/workflows/site.yml publishes to.
BRANCH = "gh-pages"
NOTEBOOKS = "colab"
# Sphinx's githubpages extension writes it, so it tells a site from somebody's folder.
_MARK = ".nojekyll"
_REMOTE_IMAGE = re.compile(r"!\[([^\]]*)\]\(https?://[^)]*\)")


def build(target: Path, published_in: str = "") -> Path:
    """`published_in` is the GitHub repository that will hold the site. Returns the front page."""
    if target.is_file():
        raise CourseError(f"{target} é um arquivo. Indique uma pasta.")
    if target.exists() and any(target.iterdir()) and not (target / _MARK).exists():
        raise CourseError(f"{target} já tem outros arquivos. Escolha outra pasta.")
    with tempfile.TemporaryDirectory() as scratch:
        pages, site = Path(scratch, "pages"), Path(scratch, "site")
        write_pages(pages, published_in)
        options = ["-q", "-W", "-c", str(Path(__file__).parent), "-d", f"{scratch}/doctrees"]
        if build_main([*options, str(pages), str(site)]):
            raise CourseError("O site não foi gerado. Conserte os avisos acima e repita.")
        build_self_contained(site / NOTEBOOKS)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target)
    return target / "index.html"


def write_pages(pages: Path, published_in: str) -> None:
    root = project_root()
    shutil.copytree(root / "docs", pages / "docs", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(root / "LICENSE", pages)
    written = {
        name: _REMOTE_IMAGE.sub(r"\1", (root / name).read_text(encoding="utf-8"))
        for name in ("README.md", "CHANGELOG.md")
    }
    written["index.md"] = front_page(written["README.md"])
    for lesson in COURSE.lessons():
        path = notebook_path("solutions", lesson.number)
        colab = _colab_url(path.name, published_in)
        download = f"../{NOTEBOOKS}/{path.name}"
        written[f"aulas/{path.stem}.md"] = lesson_page(lesson, colab, download)
    (pages / "aulas").mkdir()
    for name, text in written.items():
        (pages / name).write_text(text, encoding="utf-8")


def _colab_url(notebook: str, published_in: str) -> str:
    """Empty without a repository: Colab opens a link only from GitHub."""
    if published_in:
        pages = Repository(repository_name(published_in), BRANCH)
        return pages.colab_url(f"{NOTEBOOKS}/{notebook}")
    stamped = stamped_repository()
    return stamped.colab_url(f"lessons/{notebook}") if stamped else ""
