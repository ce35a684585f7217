"""Move every control of a panel, which nbval never does."""

import numpy as np

from tests.widgets.working import check_sums


def settings(control, most):
    """Values that cover a control's range, both ends included."""
    if hasattr(control, "options"):
        values = list(control._options_values)
    elif isinstance(control.value, bool):
        values = [False, True]
    elif hasattr(control, "base"):  # a logarithmic slider
        values = (control.base ** np.linspace(control.min, control.max, most)).tolist()
    elif hasattr(control, "max"):
        values = np.arange(control.min, control.max + control.step / 2, control.step).tolist()
    else:
        raise TypeError(f"pass the values to try for {control.description!r}")
    if len(values) > most and not hasattr(control, "base"):
        values = [values[round(at)] for at in np.linspace(0, len(values) - 1, most)]
    return values


def sweep(panel, most=4, **given):
    """Yield the controls' values after each move and each button, for the test to assert on.

    Fails if a control or button changes nothing, if a sum does not add up as printed, or if Reset
    does not restore the start.
    """
    start = panel.values(), panel.summary, panel.picture.value
    for name, control in panel.controls.items():
        changed = False
        for value in given.get(name) or settings(control, most):
            control.value = value
            changed |= (panel.summary, panel.picture.value) != start[1:]
            assert "nan" not in panel.summary.lower().split(), "say why it is undefined"
            check_sums(panel.summary)
            yield panel.values()
        assert changed, f"{name} changes nothing"
        panel.buttons["Reset"].click()
        assert (panel.values(), panel.summary, panel.picture.value) == start
    for name, values in panel.presets.items():
        panel.set(**values)  # unlike a click, this lets an error through
        panel.reset()
        panel.buttons[name].click()
        assert panel.values() == {**start[0], **values}
        check_sums(panel.summary)
        yield panel.values()
    panel.reset()


def drag(panel, grip, x, y):
    """Send what the browser sends."""
    panel.picture.pointer = {"grip": grip, "x": x, "y": y}


def marks_in(panel, box, having):
    """The marks with the attribute `having` that lie inside a box of a draggable picture."""
    return [
        mark
        for mark in panel.marks
        if hasattr(mark, having)
        and box.x < mark.x < box.x + box.width
        and box.y < mark.y < box.y + box.height
    ]
