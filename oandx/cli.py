"""The arguments of the `oandx` command. oandx/course/publish/ does the work."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from oandx.course.publish import commands


def main(arguments: Sequence[str] | None = None) -> int:
    """Carry out a command, and give its exit status."""
    ours = list(sys.argv[1:] if arguments is None else arguments)
    passed_on = {}
    if ours[:1] == ["start"] and "--" in ours:
        split = ours.index("--")
        ours, passed_on["for_jupyter"] = ours[:split], ours[split + 1 :]
    options = vars(_parser().parse_args(ours or ["--help"]))
    return commands.run(options.pop("command"), **options, **passed_on)


def _folder(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except RuntimeError:
        home = Path(name).parts[0]
        raise argparse.ArgumentTypeError(f"{home} is nobody's home folder") from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="oandx", description="A Jupyter notebook course on min-max game search."
    )
    parsers = parser.add_subparsers(required=True)

    def add(
        command: commands.Command,
        summary: str,
        more: str,
        default: str | None = None,
        metavar: str = "FOLDER",
    ) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        one = parsers.add_parser(
            command.__name__, help=summary, description=description
        )
        one.set_defaults(command=command)
        one.add_argument(
            "folder",
            metavar=metavar,
            type=_folder,
            nargs="?" if default else None,
            default=default,
            help=default and f"default: {default}",
        )
        return one

    start = add(
        commands.start,
        "copy the course to a folder, and open it in JupyterLab",
        "Your work is kept, so run it again to carry on. "
        "Options after -- go to JupyterLab, as in: oandx start -- --no-browser",
        default="oandx-course",
    )
    copy = add(
        commands.copy,
        "copy the course to a folder",
        "A lesson that you have not changed is brought up to date. One that you have "
        "changed is kept, and a newer version is put beside it. One that you have "
        "deleted stays deleted.",
    )
    summary = "run notebooks again, and save them with still pictures and no scripts"
    refresh = parsers.add_parser("refresh", help=summary, description=summary)
    refresh.set_defaults(command=commands.refresh)
    refresh.add_argument(
        "notebooks", metavar="NOTEBOOK", type=_folder, nargs="+", help="or a folder"
    )
    site = add(
        commands.site,
        "make web pages of the course, which need no Python and no network",
        "It runs the notebooks, and replaces only its own pages.",
    )
    lite = add(
        commands.lite,
        "make a site where the whole course runs in the student's browser",
        "Any web server can host it. Making it needs the lite extra, npm and a "
        "network. It replaces only its own files.",
    )
    for each in (start, copy, site, lite):
        each.add_argument(
            "--notebooks",
            metavar="EDITION",
            type=_folder,
            help="a folder with your own edition, to use in place of the course",
        )

    add(
        commands.progress,
        "show who has passed which exercises, and what to teach again",
        "SOURCE may be Moodle's or Canvas's export, zipped or not. It reads the checks "
        "saved in the notebooks, and runs none of them.",
        metavar="SOURCE",
    ).add_argument(
        "--out",
        metavar="RESULTS",
        type=_folder,
        default="oandx-progress",
        help="the folder for the page and the CSV files (default: oandx-progress)",
    )

    add(
        commands.collect,
        "put a class's notebooks where nbgrader marks them",
        "Run it in nbgrader's folder. SOURCE may be Moodle's or Canvas's export, "
        "zipped or not.",
        metavar="SOURCE",
    ).add_argument("assignment", metavar="ASSIGNMENT", help="its name in nbgrader")

    contest = add(
        commands.tournament,
        "play a class's entrants against each other",
        "SOURCE may be Moodle's or Canvas's export, zipped or not. An entrant is a "
        "program from the lessons, or defines choose(position) or "
        "heuristic(position). Run it again to resume.",
        metavar="SOURCE",
    )
    contest.add_argument(
        "--trust",
        action="store_true",
        help="do not confine the entrants: they run as you, with your files",
    )
    contest.add_argument(
        "--game",
        metavar="NAME",
        required=True,
        help="noughts, cube, connect-four, draughts, chess, go, or FILE.py:CLASS",
    )
    contest.add_argument(
        "--out",
        metavar="RESULTS",
        type=_folder,
        required=True,
        help="the folder for standings.csv and index.html",
    )
    for flag, kind, default, meaning in [
        ("--seed", int, 0, "chooses the openings"),
        ("--seconds", float, 2, "the time for each move"),
        ("--megabytes", int, 400, "the memory for each entrant"),
        ("--nodes", int, 100, "the positions to search with an entrant's heuristic"),
    ]:
        explanation = f"{meaning} (default: {default})"
        contest.add_argument(
            flag, metavar="N", type=kind, default=default, help=explanation
        )
    return parser
