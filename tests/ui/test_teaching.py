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
    assert not app.window.action["advance"].isEnabled()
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
    assert re.match(r"Branch 1 · Generation \d+ · Share fitness", dialog.rows.item(2).text())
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


@pytest.mark.parametrize(("key", "kept"), [("F7", [3, 4]), ("F8", [2, 3])])
def test_a_bookmark_inside_a_generation_keeps_the_neighbour_that_it_reads(launch, key, kept):
    app = launch(history_budget_mb=2, no_fitness_termination=True)
    app.playback.evolve_to(3)
    app.reach(3)
    app.press(key, *["Right"] * 3)
    app.until(lambda: app.playback.is_settled)
    beat = app.playback.beat
    app.press("M")
    app.playback.evolve_to(200)
    app.until(lambda: app.playback.is_settled)
    assert [index for index in range(1, 7) if app.history[index].whole] == kept
    app.playback.go_to(6)
    app.window.footer._expire()
    assert "no steps inside" in app.status
    app.window.teacher.walk_bookmarks()
    assert app.playback.beat == beat


@pytest.mark.parametrize("event", ["hidden-champion", "species-ends", "solved"])
def test_hurrying_never_evolves_past_the_event(launch, tmp_path, event):
    app = launch(seed=5)
    start(app, tmp_path, f'title = "t"\n[[step]]\nuntil = "{event}"\ncaption = "x"')
    arrive(app)
    held = [bool(cues.EVENTS[event].holds(app.history, i)) for i in range(len(app.history))]
    assert held.index(True) == app.playback.index == app.playback.last


def test_a_step_that_is_broken_off_stops_evolving_and_branches_once(app, tmp_path):
    step = 'what_if = "no-growth"\nuntil = "solved"\nwithin = 40\ncaption = "y"'
    start(app, tmp_path, f'title = "t"\n[[step]]\ncaption = "x"\n[[step]]\n{step}')
    arrive(app)
    for key in ("PgUp", "Ctrl+L"):
        app.press("PgDown")
        app.until(lambda: app.playback.running)
        app.press(key)
        assert not app.playback.running
    click(app, "Ctrl+L")
    assert [len(each.history) for each in app.playback.experiment.family] == [1, 41]


def test_a_branch_of_the_users_own_is_not_counted_as_saved(app):
    app.window.teacher.start_lesson()
    arrive(app)
    app.window.action["no-crossover"].trigger()
    click(app)
    assert app.window.filing.documents.at_risk()


def test_the_status_line_is_silent_during_a_question(app, tmp_path):
    steps = '[[step]]\nexample = "matrix"\ncaption = "x"\n[[step]]\nask = "?"\ncaption = "y"'
    start(app, tmp_path, f'title = "t"\n{steps}')
    arrive(app)
    assert "triangle" in app.status
    click(app)
    assert not app.status


def test_going_back_to_what_never_happened_says_so(app, tmp_path):
    steps = '[[step]]\ncaption = "x"\n[[step]]\nback_to = "solved"\ncaption = "The solver."'
    start(app, tmp_path, f'title = "t"\n{steps}')
    arrive(app)
    assert "has not happened" in click(app)[0].text


def test_the_lesson_on_markings_crosses_parents_with_genes_of_their_own(launch):
    app = launch(seed=8)  # whose last generation has no such pair
    app.window.teacher.start_lesson(lesson.shipped()[3])
    app.window.teacher.player.go_to(8)
    assert arrive(app)[0].text.startswith("All of the fitter parent's")
    first, second = (
        set(each.network.links["innovation"]) for each in app.history.parents_of(app.genome)
    )
    assert first - second
    assert second - first


@pytest.mark.parametrize(
    "run", ['method = "path"', 'method = "genitor"', 'task = "double-pole-no-velocity"']
)
def test_every_word_of_a_lesson_works_on_other_runs(app, tmp_path, run):
    caption = " ".join(f"{{{name}}}" for name in FACTS)
    words = {"select": cues.GENOMES, "move": cues.MOVES, "highlight": cues.HIGHLIGHTS}
    keys = [run, 'until = "next-generation"', 'phase = "share"', 'example = "recurrent"']
    keys += [f'{key} = "{word}"' for key, table in words.items() for word in table]
    steps = "".join(f'[[step]]\n{key}\ncaption = "{caption}"\n' for key in keys)
    start(app, tmp_path, f'title = "t"\n{steps}')
    captions = [arrive(app)[0].text] + [click(app)[0].text for _ in keys[1:]]
    assert all(text.startswith("1 ") and "{" not in text for text in captions)


def test_a_bookmarked_run_is_the_last_to_leave_the_shelf(app):
    app.press("M", "Ctrl+R")
    (prepared, _), *_ = app.playback.shelf
    for seed in range(2, 25):
        app.playback.restart(app.session.setup.changed({"seed": seed}))
    assert prepared.bookmarks
    assert app.playback.shelf.earlier[0][0] is prepared
