import re
from math import inf, nan
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parity.report.plots import draw
from tests.parity.report.examples import (
    line,
    plotted,
)


def strokes(plot, colour):
    """The points of each stroke in that colour, as the SVG places them."""
    paths = ElementTree.fromstring(draw(plot).svg).iter("path")
    for path in (path for path in paths if colour == path.get("stroke")):
        steps = re.findall(r"[Mmlh](-?\d+) ?(-?\d+)?", path.get("d").replace("v", "l0 "))
        yield {tuple(point) for point in np.cumsum([(int(x), int(y or 0)) for x, y in steps], 0)}


def test_r_is_drawn_on_pythons_line_in_its_colour():
    x, y = [1, 0.1, 0.01], [0, 2, 1]
    plot = plotted(line("A", "python", x, y), line("A", "r", x, y), x_scale="reversed log")
    drawing = draw(plot)
    ((label, colour, _),) = drawing.legend
    python, r = strokes(plot, colour)
    first, second, third = sorted(python)
    assert (label, drawing.key) == ("A", "Line: Python · Dots: R")
    assert python == r
    assert second[0] == pytest.approx((first[0] + third[0]) / 2, abs=1)
    assert first[1] > third[1] > second[1]


@pytest.mark.parametrize("style", ["r", "points"])
def test_every_dot_of_a_long_series_is_drawn(style):
    plot = plotted(line("A", style, range(300), range(300)))
    ((_, colour, _),) = draw(plot).legend
    assert [len(dots) for dots in strokes(plot, colour)] == [300]


@pytest.mark.parametrize(
    ("y", "missing"), [([], 0), ([1], 0), ([0, 0], 2), ([nan, inf, -1, 1], 3), ([1e-300, 1e300], 2)]
)
def test_values_that_a_scale_cannot_show_are_counted(y, missing):
    key = draw(plotted(line("A", "python", range(len(y)), y), y_scale="log")).key
    assert re.findall(r"Not drawn: (\d+)", key) == ([str(missing)] if missing else [])


def labels(plot):
    """The height of each label of the y axis, by its value."""
    texts = ElementTree.fromstring(draw(plot).svg).iterfind("text[@class='y']")
    return {float(text.text): int(text.get("y")) - 7 for text in texts}


@pytest.mark.parametrize(
    ("scale", "ticks"),
    [
        ("linear", [-0.2, 0, 0.2, 0.4, 0.6]),
        ("log", [0.02, 0.05, 0.1, 0.2, 0.5]),
        ("log", [1e-8, 1e-6, 1e-4, 1e-2, 1]),
        ("log", [110, 120, 130, 140, 150]),
    ],
)
def test_a_value_is_drawn_level_with_its_label(scale, ticks):
    plot = plotted(line("A", "r", range(5), ticks), y_scale=scale)
    (dots,) = strokes(plot, draw(plot).legend[0][1])
    assert labels(plot) == dict(zip(ticks, [y for _, y in sorted(dots)], strict=True))


@given(st.lists(st.floats(), max_size=4), st.sampled_from(["linear", "log"]))
def test_any_values_get_a_few_distinct_labels_in_rising_order(y, scale):
    found = labels(plotted(line("A", "python", range(len(y)), y), y_scale=scale))
    assert 2 <= len(found) <= 8
    assert [found[value] for value in sorted(found)] == sorted(set(found.values()), reverse=True)


def test_a_line_is_broken_at_a_missing_value():
    svg = draw(plotted(line("A", "python", range(5), [0, 1, nan, 3, 4]))).svg
    path = ElementTree.fromstring(svg).find("path[@class='python']").get("d")
    assert re.findall("[Mml]", path) == list("Mlml")
