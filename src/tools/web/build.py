#!/usr/bin/env python3
"""Builds examples, or a project of your own, for the browser."""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path

import output
import project
import server
import toolchain
from pages import Page
from terminal import fail, say


@dataclass
class Result:
    folder: Path  # where the pages go without --out
    pages: dict[str, Page]  # by their folders in the site
    index: output.Files = field(default_factory=dict)  # of a gallery


def build_folder(work: Path, name: str, arguments: argparse.Namespace) -> Result:
    if not name or not Path(name).is_dir():
        fail(f'"{name}" is not a folder')
    root = Path(name).resolve()
    page = project.build_project(work, root, arguments.program)
    return Result(project.build_folder(work, root) / "site", {"": page})


def build(work: Path, arguments: argparse.Namespace) -> Result:
    if arguments.project is not None:
        return build_folder(work, arguments.project, arguments)
    import gallery  # which an installed Tukor cannot import

    names = arguments.names
    if (
        len(names) == 1
        and Path(names[0]).is_dir()
        and not gallery.find_example(names[0])
    ):
        return build_folder(work, names[0], arguments)
    pages = gallery.build_examples(work, names)
    if len(names) == 1:
        [page] = pages.values()
        return Result(work / "examples" / page.name, {"": page})
    return Result(
        work / ("selection" if names else "site"),
        {page.name: page for page in pages.values()},
        gallery.index_files(list(pages)),
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run web", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="the folder of your project, or else an example; several examples, or none "
        "for all of them, make a gallery",
    )
    parser.add_argument("--project", help=argparse.SUPPRESS)  # from `tukor web`
    parser.add_argument(
        "--serve",
        action=argparse.BooleanOptionalAction,
        help="serve the result to this computer (the default for one program, without --out)",
    )
    parser.add_argument("--port", help="default: 8000, or any that is free")
    parser.add_argument("--program", help="which, if your project builds several")
    parser.add_argument(
        "--out",
        type=Path,
        help="write the pages to this folder; no file of yours is overwritten",
    )
    arguments = parser.parse_args()
    if arguments.port is not None:
        if not arguments.port.isdecimal() or int(arguments.port) > 65535:
            say("error: --port must be a number from 0 to 65535")
            sys.exit(2)
        arguments.port = int(arguments.port)
    return arguments


def main() -> None:
    arguments = parse_arguments()
    result = build(toolchain.find_work_folder(), arguments)
    site = {"": result.index} | {name: p.files() for name, p in result.pages.items()}

    if arguments.out:
        output.write_site(arguments.out, site)
    else:  # the packager's own folder, where pages from before there were records may lie
        for name, files in site.items():
            output.write_folder(result.folder / name, files)
    say(f"the pages are in {arguments.out or result.folder}")

    serves_by_default = not result.index and not arguments.out
    if arguments.serve or (arguments.serve is None and serves_by_default):
        server.serve(site, result.pages, arguments.port)
    elif arguments.serve is None:
        say("upload them to any web host, or add --serve to try them here")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(str(error))
