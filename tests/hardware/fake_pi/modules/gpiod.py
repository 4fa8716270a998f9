from types import SimpleNamespace

from fake import CHIPS

__version__ = "2.2.2"

LineSettings = SimpleNamespace
line = SimpleNamespace(
    Value=SimpleNamespace(INACTIVE=0, ACTIVE=1),
    Direction=SimpleNamespace(INPUT=2, OUTPUT=3),
    Bias=SimpleNamespace(DISABLED=3, PULL_UP=4, PULL_DOWN=5),
)


def _nothing(*_):
    pass


class Chip:
    close = _nothing

    def __init__(self, path):
        self._label = CHIPS[int(path.removeprefix("/dev/gpiochip"))]

    def get_info(self):
        return SimpleNamespace(label=self._label, num_lines=54)

    def request_lines(self, config, consumer):
        return SimpleNamespace(reconfigure_lines=_nothing, set_value=_nothing, release=_nothing)
