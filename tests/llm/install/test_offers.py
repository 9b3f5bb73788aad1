import pytest

from companion import Cancel, errors
from companion.llm.install import hardware
from companion.values import Progress


def test_offers_are_the_installed_chat_models_then_one_to_pull_then_the_starter(app, monkeypatch):
    monkeypatch.setattr(hardware, "look", lambda: hardware.Machine(16, 8, 12))
    offers = app.setup.offers()
    assert [offer.kind for offer in offers] == ["installed", "installed", "recommended", "starter"]
    assert [offer.name for offer in offers[:2]] == ["chat", "plain"]


def test_a_pull_reports_progress_and_chooses_the_model(app):
    steps = []
    app.setup.use_model("new", steps.append)
    assert steps[0] == Progress("Downloading new", 0, 10)
    assert (app.settings.current().model, app.setup.use_embedder(steps.append)) == ("new", "embed")


@pytest.mark.parametrize("last", [{"status": "verifying"}, {"error": "no route to the registry"}])
def test_a_pull_without_success_changes_nothing(app, server, last):
    server.pull[-1] = last
    with pytest.raises(errors.ModelError):
        app.setup.use_model("new", lambda _: None)
    assert app.settings.current().model == "chat"


def test_a_pull_can_be_cancelled(app):
    cancel = Cancel()
    with pytest.raises(errors.Cancelled):
        app.setup.use_model("new", lambda _: cancel.set(), cancel)
    assert app.settings.current().model == "chat"


def test_an_embedder_is_refused_as_the_chat_model(app):
    with pytest.raises(errors.InvalidInput, match="can't chat"):
        app.setup.use_model("embed", lambda _: None)
