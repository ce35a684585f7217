"""TeX as pictures, so that a handout is one file that needs no script, font or network."""

import base64
import html
import re
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

from ziamath.tex import tex2mml
from ziamath.zmath import Math

_SIZE = 20  # pixels to the em in the drawing; the page scales it to the text around it
_MARKUP = re.compile(r"(<(pre|code|style|script)\b.*?</\2>|<[^>]*>)", re.DOTALL)
_MATHS = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator\*?)\s*(?:{_GROUP}|\\\w+)\s*(?:\[\d\])?\s*{_GROUP}"
)


def definitions_in(text: str) -> str:
    """The macros that this text defines. In Jupyter they hold for the whole notebook."""
    return "".join(_DEFINITION.findall(text))


def _mathml(tex: str, full_size: bool) -> ElementTree.Element:
    """As in TeX, only the brackets that ask for it stretch, and a fraction's parts are compact.

    Left alone, ziamath counts a sum or a bar with an index as endlessly tall.
    """
    markup = tex2mml(tex.strip(), inline=not full_size)
    # The converter leaves < and & as they are within \text{}.
    root = ElementTree.fromstring(re.sub(r"&(?!#)|<(?!/?m\w+[ >/])", _escaped, markup))
    for row in root.iterfind(".//{*}mtable/.."):
        for pair in pairwise(row):
            for bracket, table in (pair, pair[::-1]):
                if table.tag.endswith("mtable") and bracket.text in tuple("()[]{}|‖"):
                    bracket.set("stretchy", "true")
    for operator in root.iterfind(".//{*}mo"):
        if "minsize" not in operator.attrib:
            operator.attrib.setdefault("stretchy", "false")
    for operator in root.iterfind(".//{*}mfrac//{*}mo"):
        operator.set("largeop", "false")
    return root


def _escaped(found: re.Match[str]) -> str:
    return html.escape(found[0])


@cache
def picture(tex: str, *, display: bool = False, macros: str = "") -> str:
    """An <img> of the formula, sitting on the baseline of the text."""
    if not (tex := _DEFINITION.sub("", tex)).strip():
        return ""
    full_size = display or r"\displaystyle" in tex
    try:
        drawing = Math(_mathml(macros + tex, full_size), size=_SIZE).svgxml()
    except Exception as error:  # the parser's errors share no base class
        raise ValueError(f"Cannot typeset the formula {tex!r}. Check its TeX.") from error
    _, top, _, height = (float(edge) * 1.1 / _SIZE for edge in drawing.attrib["viewBox"].split())
    source = base64.b64encode(ElementTree.tostring(drawing)).decode("ascii")
    image = (
        f'<img class="maths" alt="{html.escape(tex)}" src="data:image/svg+xml;base64,{source}"'
        f' style="height: {height:.3f}em; vertical-align: {-top - height:.3f}em">'
    )
    return f'<span class="display">{image}</span>' if display else image


def typeset(markup: str) -> str:
    """Draw each $formula$ in some HTML. As in Jupyter, none spans a tag or lies within code."""

    def draw(found: re.Match[str]) -> str:
        return picture(html.unescape(found[1] or found[2]), display=bool(found[1]))

    parts = _MARKUP.split(markup)
    texts, tags = parts[::3], [*parts[1::3], ""]
    return "".join(_MATHS.sub(draw, text) + tag for text, tag in zip(texts, tags, strict=True))
