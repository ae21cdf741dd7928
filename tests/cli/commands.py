"""The commands, run in this process."""

import json

from click.testing import CliRunner

from neatgui.cli.main import main


def invoke(*args, stdin=None):
    return CliRunner().invoke(main, list(map(str, args)), stdin, catch_exceptions=False)


def output(*args, stdin=None):
    result = invoke(*args, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def answer(*args, stdin=None):
    def not_json(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(output(*args, "--json", stdin=stdin), parse_constant=not_json)


def refusal(*args, stdin=None):
    """The one message of a command that is given bad input."""
    result = invoke(*args, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    return message


def sets(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]
