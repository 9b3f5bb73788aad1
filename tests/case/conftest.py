import json

import pytest


@pytest.fixture
def history(app, tmp_path):
    """Import (date, text) or (date, text, role) rows, a session for each date."""

    def add(*rows, space="personal"):
        path = tmp_path / "history.jsonl"
        lines = (
            {
                "session": day,
                "at": f"{day}T12:00:00+01:00",
                "text": text,
                "role": role[0] if role else "user",
                "id": text[:99],
            }
            for day, text, *role in rows
        )
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return app.archive.import_file(path, space=space)

    return add


@pytest.fixture
def last_message(server):
    return lambda: server.chats[-1]["messages"][-1]["content"]
