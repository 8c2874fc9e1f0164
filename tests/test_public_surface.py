import analyzer

RELEASED = [
    "Advice",
    "BadInput",
    "Chart",
    "Duel",
    "Failure",
    "Option",
    "Run",
    "advise",
    "chart",
    "duel",
    "figure",
    "simulate",
]


def test_no_released_name_is_gone():
    assert set(RELEASED) <= set(analyzer.__all__)


def test_every_public_name_loads():
    assert [getattr(analyzer, name).__name__ for name in analyzer.__all__] == analyzer.__all__
