"""Sphinx's settings for the course site. `python docs/build_site.py` builds it."""

import re

project = html_title = "bmeg-eval"
author = "the bmeg-eval contributors"
html_show_copyright = False

extensions = ["myst_nb", "sphinx-mathjax-offline"]
include_patterns = [
    "index.md",
    "docs/*.md",
    "data/README.md",
    "reference/*.md",
    "notebooks/*.ipynb",
    "exercises/*.ipynb",
]

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
smartquotes = False

nb_execution_mode = "off"  # nbval has checked the stored outputs
# A widget needs a kernel, so show the picture that is stored with it.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

# Stored outputs mark their maths with $, as Jupyter expects. In prose, $ is only a dollar.
myst_update_mathjax = False
mathjax3_config = {
    "tex": {"inlineMath": [["$", "$"], ["\\(", "\\)"]]},
    "options": {"ignoreHtmlClass": "bd-container", "processHtmlClass": "math|text_html"},
}

html_theme = "sphinx_book_theme"
html_theme_options = {"use_fullscreen_button": False, "navbar_persistent": []}
html_show_search_summary = False  # summaries need a web server
html_context = {"default_mode": "light"}
html_static_path = ["site.css"]
html_css_files = ["site.css"]


def mend_corners(app, name, template, context, doctree):
    """A table's empty corner is no heading, and a screen reader should not announce one."""
    if "body" in context:
        empty = r"<th\b[^>]*>\s*(<p>\s*</p>)?\s*</th>"
        context["body"] = re.sub(empty, "<td></td>", context["body"])


def setup(app):
    app.connect("html-page-context", mend_corners)
    # Otherwise a page whose only maths is in an output would not load MathJax.
    app.set_html_assets_policy("always")
