from matplotlib.figure import Figure

from analyzer.drawing import style


def test_a_layout_that_differs_in_its_last_bits_gives_the_same_svg():
    def svg(left):
        figure = Figure((2, 2))
        figure.add_axes((left, 0.2, 0.5, 0.5)).plot([0, 1])
        return style.figure_bytes(figure, "svg")

    first = svg(0.2)
    assert first == svg(0.2 + 1e-15) != svg(0.3)
    assert b'<clipPath id="clip0"' in first and b"url(#clip0)" in first
