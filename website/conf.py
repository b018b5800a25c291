"""Sphinx's settings."""

from sphinx.application import Sphinx

from website.search import Unaccented

project = html_title = "Ferramentas para LLMs"
language = "pt_BR"
extensions = ["myst_parser", "sphinx.ext.githubpages"]
myst_heading_anchors = 4
smartquotes = False
# A lesson may put an exercise right under its title, and a cell may hold a magic.
suppress_warnings = ["myst.header", "misc.highlighting_failure"]

html_theme = "furo"
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = ["course.js"]
html_copy_source = html_use_index = html_permalinks = False
html_search_language = "pt"
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-dark"


def setup(app: Sphinx) -> None:
    app.add_search_language(Unaccented)
