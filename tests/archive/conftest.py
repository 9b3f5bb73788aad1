from itertools import count

import pytest

from companion import Companion


@pytest.fixture
def another(tmp_path, server, clock):
    opened, numbers = [], count()

    def open_():
        opened.append(app := Companion(tmp_path / f"other-{next(numbers)}", clock=clock))
        app.settings.update(host=server.url, model="chat", core_cooling_hours=0)
        return app

    yield open_
    for app in opened:
        app.close()
