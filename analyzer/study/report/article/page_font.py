"""The Japanese glyphs that a page uses, packed into it for a machine that has no such font."""

import base64
import io

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontProperties, findfont

from analyzer.drawing import style


def packed_font(text: str) -> str:
    """Return the glyphs of this text as a WOFF file in base 64."""
    with style.house_style():
        path = str(findfont(FontProperties(family=style.FONTS[-1:])))
    subsetter, buffer = Subsetter(Options(hinting=False, layout_features=[])), io.BytesIO()
    subsetter.populate(text=text)
    with TTFont(path, recalcTimestamp=False, recalcBBoxes=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(buffer)
    return base64.b64encode(buffer.getvalue()).decode("ascii")
