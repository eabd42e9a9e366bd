"""In the site build's kernel: what each widget shows before the site's Python has loaded."""

import base64
from typing import Any

from lrbook.figures.scene import Still
from lrbook.ui.explorer import ExplorerModel, packed
from lrbook.ui.model import Model
from lrbook.ui.picture import Picture
from lrbook.ui.widget import Widget

DRAWN = "application/json"


def register(shell: Any) -> None:
    """Add its state and its opening frames to each of our outputs."""
    formatter = shell.display_formatter.formatters[DRAWN]
    formatter.for_type(Widget, lambda widget: _drawn(widget.model))
    formatter.for_type(Still, lambda still: _drawn(Picture(still)))


def _drawn(model: Model) -> dict[str, Any]:
    frames = packed(_opening_frames(model.explorer)) if model.explorer else b""
    drawn = {"state": model.state(), "frames": base64.b64encode(frames).decode()}
    return {"lrbook": drawn, "live": not isinstance(model, Picture)}


def _opening_frames(explorer: ExplorerModel) -> list[dict[str, Any]]:
    """Every stop of the main slider, as the explorer opens and under each preset.

    A stop that stands for a marked value has that value's frame as its `rest`.
    """
    frames: dict[tuple[Any, ...], dict[str, Any]] = {}

    def include(values: dict[str, Any]) -> dict[str, Any]:
        if (at := tuple(explorer.tokens(values).values())) not in frames:
            frames[at] = explorer.frame_at(list(at))
        return frames[at]

    for preset in [{}, *explorer.presets.values()]:
        include(opening := explorer.values | preset)
        for name, slider in list(explorer.sliders.items())[:1]:
            for stop in slider.stops:
                frame = include(values := opening | {name: stop})
                if (aim := explorer.aimed(name, values)) != stop:
                    at = explorer.tokens(values | {name: aim}).values()
                    frame["rest"] = explorer.frame_at(list(at))
    return list(frames.values())
