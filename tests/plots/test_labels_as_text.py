"""Users' labels are drawn as they were typed. A missing glyph warns, which fails a test."""

import io

import matplotlib as mpl
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from bmeg_eval.plots import style
from bmeg_eval.plots.style import as_text, fit_fonts


@pytest.fixture(autouse=True)
def only_bundled_fonts(monkeypatch):
    bundled = [font for font in fontManager.ttflist if font.fname.startswith(mpl.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    style._font_with.cache_clear()
    yield
    style._font_with.cache_clear()


def drawn(label, form="png"):
    figure, picture = Figure(), io.BytesIO()
    ax = figure.subplots()
    ax.bar([0], [1], label=as_text(label))
    ax.set_xticks([0], [as_text(label)])
    ax.legend()
    fit_fonts(ax)
    figure.savefig(picture, format=form)
    return ax, picture.getvalue()


@pytest.mark.parametrize("label", ["$5 to $10", r"$\frac$", r"a\$b$", "_other"])
def test_signs_are_not_markup(label):
    with mpl.rc_context({"svg.fonttype": "none"}):
        assert drawn(label, "svg")[1].decode().count(f"{label}</text>") == 2


def test_an_installed_font_is_found_for_chinese(tmp_path):
    font, names = FontBuilder(1000), [".notdef", "good"]
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord("良"): "good"})
    font.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "One Character", "styleName": "Regular"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    font.save(tmp_path / "one.ttf")
    fontManager.addfont(tmp_path / "one.ttf")
    (tick,) = drawn("良 1")[0].get_xticklabels()
    assert (tick.get_text(), tick.get_fontfamily()[-1]) == ("良 1", "One Character")


def test_with_no_font_two_labels_still_differ():
    assert drawn("良")[0].get_xticklabels()[0].get_text() == "[826F]"
    assert drawn("良")[1] != drawn("惡")[1]
