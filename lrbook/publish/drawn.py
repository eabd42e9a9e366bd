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
    frames: dict[str, dict[str, Any]] = {}
    for preset in [{}, *explorer.presets.values()]:
        at = _at(explorer, opening := explorer.values | preset)
        frames[str(at)] = frames.get(str(at)) or explorer.frame_at(at)
        for name, slider in list(explorer.sliders.items())[:1]:
            for stop in slider.stops:
                at = _at(explorer, values := opening | {name: stop})
                if str(at) not in frames:
                    frames[str(at)] = explorer.frame_at(at)
                if (aim := explorer.aimed(name, values)) != stop:
                    frames[str(at)]["rest"] = explorer.frame_at(_at(explorer, values | {name: aim}))
    return list(frames.values())


def _at(explorer: ExplorerModel, values: dict[str, Any]) -> list[Any]:
    return list(explorer.tokens(values).values())
