from concurrent.futures import ThreadPoolExecutor

import matplotlib as mpl
from matplotlib.figure import Figure

from analyzer.output.drawing import style


def test_a_layout_that_differs_in_its_last_bits_gives_the_same_svg():
    def svg(left):
        figure = Figure((2, 2))
        figure.add_axes((left, 0.2, 0.5, 0.5)).plot([0, 1])
        return style.figure_bytes(figure, "svg")

    first = svg(0.2)
    assert first == svg(0.2 + 1e-15) != svg(0.3)
    assert b'<clipPath id="clip0"' in first and b"url(#clip0)" in first


def test_japanese_wraps_without_spaces_and_keeps_its_punctuation():
    text = "デクレアは、ビッドカードを見せる（公開する）コールです。" * 4
    with style.house_style():
        lines = style.wrapped(text, 10, 2)
    assert "".join(lines) == text
    assert all(8 <= len(line) <= 14 for line in lines[:-1])
    assert not any(line[0] in "、。）ー" or line[-1] == "（" for line in lines)


def test_threads_draw_the_same_files_and_leave_the_settings_alone():
    def svg(title):
        with style.house_style():
            figure = style.new_figure(title, "", "")
        return style.figure_bytes(figure, "svg")

    before, titles = mpl.rcParams.copy(), [f"${number}$" for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(svg, titles)) == list(map(svg, titles))
    assert mpl.rcParams.copy() == before
