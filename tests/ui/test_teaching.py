"""Lessons and bookmarks, worked with a clicker's two keys."""

import re
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from neatgui.files.run_file import read_run
from neatgui.model.errors import InputError
from neatgui.ui.teaching import cues, lesson
from neatgui.ui.teaching.bookmarks import bookmark_of
from neatgui.ui.teaching.facts import FACTS

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"


def arrive(app):
    """What the class then sees."""
    player = app.window.teacher.player
    app.until(lambda: player.tour.hurry() or not player.is_busy)
    assert player.is_active
    sketch, pairing = app.session.bench.sketch, app.session.inquirer.inquiry.pairing
    shown = bookmark_of(app.window), sketch and sketch.title, pairing and pairing.titles
    return player.caption, app.playback.experiment, *shown


def click(app, key="PgDown"):
    app.press(key)
    return arrive(app)


def start(app, tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, "utf-8")
    app.window.filing.open(path)
    return app.window.teacher.player


@pytest.mark.parametrize("seed", [1, 2, 7])
@pytest.mark.parametrize("path", lesson.shipped(), ids=lambda path: path.stem)
def test_every_lesson_plays_to_its_end_and_back(launch, path, seed, monkeypatch):
    app = launch(seed=seed)
    if seed != 1:  # comparisons have their own seeds, so once is enough
        monkeypatch.setattr(app.window.comparer.study, "start", lambda *_: None)
    app.press("F5")
    app.window.teacher.start_lesson(path)
    stops, player = [arrive(app)], app.window.teacher.player
    stops += [click(app) for _ in range(len(player.tour) - 1)]
    assert player.stop == len(stops) - 1 >= 12
    for (text, _), *_ in stops:
        assert 30 < len(text) < 235, text  # two lines of a projector's
        assert not re.search(r"[{}]|has not happened|Evolving until| [.,]", text), text
    for earlier in stops[-2::-1]:
        assert click(app, "PgUp") == earlier
    assert not app.window.filing.documents.at_risk()


def test_the_manuals_lesson_asks_before_it_reveals_and_takes_its_numbers_from_the_run(
    app, tmp_path
):
    start(app, tmp_path, re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1])
    assert (
        arrive(app)[0].text
        == f"We start with 150 genomes in {len(app.history[0].species)} species."
    )
    assert click(app)[0] == ("How long until there are more?", True)
    assert len(app.history) == 1
    text = click(app)[0].text
    born = next(g for g in list(app.history)[1:] if g.species["created"][-1] == g.index)
    founder, species = born.species[-1][["representative", "id"]].item()
    assert text.startswith(f"Generation {born.index}. Genome {founder} founds species {species}")


def test_the_manual_names_every_word_of_a_lesson():
    words = set(re.findall(r"[\w.-]+", MANUAL.read_text("utf-8")))
    tables = (FACTS, cues.EVENTS, cues.GENOMES, cues.MOVES, cues.HIGHLIGHTS, lesson.PHASES)
    assert set().union(*tables, lesson.Step.model_fields) <= words


def test_a_lesson_can_be_left_and_returned_to(app):
    app.window.teacher.start_lesson()
    arrive(app)
    here = [click(app) for _ in range(5)][-1]
    app.press("Ctrl+L", "Ctrl+Shift+R", "F6", "PgDown")
    app.reach(1)
    explored = app.playback.experiment
    assert click(app, "Ctrl+L") == here
    app.window.action["end_tour"].trigger()
    app.press("Ctrl+Z")
    assert app.playback.experiment is explored


def test_an_event_that_never_comes_is_given_up_and_text_stays_text(app, tmp_path):
    step = 'set.speciation = false\nuntil = "second-species"\nwithin = 5\ncaption = "x"'
    start(app, tmp_path, f'title = "t"\n[[step]]\n{step}\notherwise = "<b>Not by {{generation}}"')
    arrive(app)
    assert app.window.teacher.bar.words.text() == "<b>Not by 5"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[step]]\ncaption = "{generatoin}"', "step 1 caption: .* Did you mean generation?"),
        ('[[step]]\ncaption = "{best.__class__}"', "step 1 caption: there is no"),
        ('[[step]]\ncaption = "a"\n[[step]]\ncaptoin = "b"', "step 2 captoin: .* mean caption?"),
        ('[[step]]\ncaption = "a"\nuntil = "dawn"', "step 1 until: .* one of next-generation"),
        ('[[step]]\ncaption = "a"\nset.pop_size = "many"', "step 1: pop_size must be"),
        ('[[step]]\ncaption = "a"\ntask = "evil.py"', "step 1 task: there is no"),
        ("[[step]]\ncaption = “a”", "not valid TOML.* line 3"),
        ("", "step: it is missing"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (path := tmp_path / "a.toml").write_text(f'title = "t"\n{text}', "utf-8")
    with pytest.raises(InputError, match=message):
        lesson.read_lesson(path)


def test_a_lesson_as_windows_saves_it(tmp_path):
    text = (first := lesson.shipped()[0]).read_text("utf-8")
    (path := tmp_path / "a.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert lesson.read_lesson(path) == lesson.read_lesson(first)


def test_the_first_lesson_is_offered_once(launch, tmp_path):
    for expected in (True, False):
        window = launch().window
        window.teacher.offer_first_lesson(window._preferences)
        assert window.filing.banner.isVisible() == expected


def test_bookmarks_are_stored_reordered_saved_and_walked(app, tmp_path):
    app.solve()
    app.window.action["encodings"].trigger()
    app.press("Down", "Down", "M", "Left", "Left", "Left", ".")
    app.window.action["no-crossover"].trigger()
    app.press("F7", "Right", "Right", ".")
    app.until(lambda: app.playback.is_settled)
    app.press("M", "Ctrl+B", "Home", "F8", "Right", "Right", "F", "Shift+M")
    dialog, bookmarks = app.window.teacher.bookmark_list, app.playback.experiment.bookmarks
    QTest.keyClicks(dialog.caption, "Sorting <i>")
    dialog.buttons["Earlier"].click()
    dialog.buttons["Remove"].click()
    dialog.buttons["Undo removal"].click()
    dialog.close()
    assert [(each.branch, each.layout, each.move, each.caption) for each in bookmarks] == [
        (0, "encodings", None, ""),
        (0, "speciation", 2, "Sorting <i>"),
        (1, "overview", None, ""),
    ]
    assert bookmarks[0].highlight
    assert bookmarks[2].genome
    app.window.filing._save_run(path := tmp_path / "a.neatrun")
    app.until(lambda: not app.window.isWindowModified())
    app.window.filing.show_run(read_run(path), path)
    app.activate()
    app.press("F5")
    for key, place in (
        ("PgDown", 0),
        ("Right", 1),
        ("PgDown", 2),
        ("PgDown", 2),
        ("Left", 1),
        ("PgUp", 0),
    ):
        caption, _, shown, *_ = click(app, key)
        assert vars(shown) | {"caption": caption.text} == vars(bookmarks[place])


def test_a_bookmarked_generation_is_never_thinned(launch):
    app = launch(history_budget_mb=2, no_fitness_termination=True)
    app.press(*["Right"] * 3)
    app.reach(3)
    app.press("M")
    app.full_speed()
    app.press("Space")
    app.until(lambda: app.history.thinned_before > 10)
    assert [app.history[index].whole for index in (2, 3, 4)] == [False, True, False]
