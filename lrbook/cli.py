"""The `lrbook` command. Each subcommand imports only what it needs, so that it starts quickly."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from lrbook.publish import chapters

DEFAULT_FOLDER = "lrbook-chapters"


def main(arguments: list[str] | None = None) -> None:
    """Run one subcommand."""
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="lrbook", description="A workbook on judging a yes/no classifier."
    )
    parser.add_argument("--version", action="version", version=f"lrbook {version('lrbook')}")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str, epilog: str = "") -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, allow_abbrev=False
        )

    lab = add(
        "lab", "put the chapters in a folder and open them", "Other options go to JupyterLab."
    )
    lab.add_argument("folder", nargs="?", help=f"default: {DEFAULT_FOLDER}; your edits are kept")
    course = argparse.ArgumentParser(prog="lrbook lab", add_help=False, allow_abbrev=False)
    for reader in (lab, course):
        reader.add_argument("--course", metavar="PATH", help="hand out this folder's notebooks")
    present = add("present", "show a chapter as slides", "Other options go to Voilà.")
    present.add_argument("chapter", help="a chapter's number, or the path of a notebook")
    problems = add("problems", "write a problem sheet and its answer key")
    problems.add_argument("chapter", help="a chapter's number, or the path of a notebook")
    problems.add_argument("--seed", type=int, default=1, help="picks the numbers (default: 1)")
    report = add("report", "sum up the records that a class handed in")
    report.add_argument("folder", type=Path, help="holds the records; nothing in it is ever run")
    report.add_argument(
        "--course",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="your own notebook, or a folder of them, which is run to find its exercises",
    )
    for writer in (problems, report):
        writer.add_argument("--output", type=Path, default=Path(), help="the folder to write in")

    chosen, _ = parser.parse_known_args(arguments)
    # Where it can, jsonschema imports this to check IRIs. Jupyter has none, and would wait 1.4 s.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        if chosen.command == "lab":
            _lab(chosen.course, course.parse_known_args(arguments[1:])[1])
        elif chosen.command == "present":
            _present(arguments[1:])
        elif chosen.command == "problems":
            _problems(parser.parse_args(arguments))
        else:
            _report(parser.parse_args(arguments))
    except (ValueError, OSError) as problem:
        parser.exit(1, f"lrbook: {problem}\n")


def split_options(arguments: list[str], flags: list[str]) -> tuple[str | None, list[str]]:
    """Our one plain argument, and the rest. In `--port 9000` the 9000 belongs to the option."""
    for index, (before, argument) in enumerate(zip(["", *arguments], arguments, strict=False)):
        takes_value = (
            before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        )
        if not argument.startswith("-") and not takes_value:
            return argument, arguments[:index] + arguments[index + 1 :]
    return None, arguments


def _lab(course: str | None, arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    from lrbook.publish.folders import remembered
    from lrbook.publish.server import set_up

    name, options = split_options(arguments, list(LabApp.flags))
    if course and not Path(course).expanduser().is_dir():
        raise ValueError(f"the course {course} is not a folder")
    folder, config = Path(name or DEFAULT_FOLDER).expanduser(), Config()
    set_up(config, folder, course or remembered(folder)["course"])
    # As options they outrank the user's configuration files, which are for their other work.
    ours = [f"--{part}.{key}={value}" for part in config for key, value in config[part].items()]
    LabApp.launch_instance([*ours, *options])


def _present(arguments: list[str]) -> None:
    from lrbook.publish.slides import Slides, present

    name, options = split_options(arguments, list(Slides.flags))
    if name is None:
        raise ValueError("say which chapter to present")
    path = Path(name).expanduser()
    present(
        path if path.suffix else chapters.numbered()[chapters.chapter_number(name)],
        options,
    )


def _problems(chosen: argparse.Namespace) -> None:
    from lrbook.publish.sheets import write_sheets

    path = Path(chosen.chapter).expanduser()
    source = path if path.suffix else chapters.chapter_number(chosen.chapter)
    print(*write_sheets(source, chosen.seed, chosen.output), sep="\n")


def _report(chosen: argparse.Namespace) -> None:
    from lrbook.publish.report import write_report

    print(*write_report(chosen.folder, chosen.output, chosen.course), sep="\n")
