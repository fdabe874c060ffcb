#!/usr/bin/env python3
"""Turns a checkout of github.com/stefan-m-lenz/UroLlmEval into a folder for `tumordoku --prompts`.

Usage: import-study-prompts.py CHECKOUT OUT

It runs the checkout's own `build_query_messages`, so use it only on code that you trust.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.abc
import importlib.machinery
import os
import re
import sys
import sysconfig
import types
from pathlib import Path
from typing import Any, Callable

PROMPTS = Path(__file__).resolve().parent.parent / "prompts-de"
LABEL = "QXLABELXQ"
TURN = re.compile(r"^(?=[ \t]*(system|user \(one date\)|user|assistant)[ \t]*:)", re.I | re.M)

Turns = list[tuple[str, str]]


class Refusal(Exception):
    """A message that names the cause and the remedy."""


class Anything(types.ModuleType):
    """Stands for a package that building a prompt does not need, and for all that is in it."""

    __path__: list[str] = []
    __all__: list[str] = []

    def __getattr__(self, name: str) -> Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return Anything(name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        is_decorating = len(args) == 1 and isinstance(args[0], types.FunctionType)
        return args[0] if is_decorating else self

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        return (type(self.__name__, (), {}),)

    def __getitem__(self, other: Any) -> Anything:
        return self

    __or__ = __ror__ = __getitem__

    def __iter__(self) -> Any:
        return iter(())


class StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Asked last, so it supplies what neither the checkout nor the standard library has."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        importer = sys._getframe(1)
        while importer.f_back and "importlib" in importer.f_code.co_filename:
            importer = importer.f_back
        # The standard library probes for modules of other platforms, and must not find them.
        if importer.f_code.co_filename.startswith((sysconfig.get_path("stdlib"), "<frozen")):
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: Any) -> Anything:
        return Anything(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        pass


def load_builders(checkout: Path) -> dict[int, Callable[..., Any]]:
    names = {step: f"run_evaluation_step{step}" for step in (1, 2, 3)}
    for name in names.values():
        if not (checkout / f"{name}.py").is_file():
            raise Refusal(f"{checkout} has no {name}.py. Name a checkout of github.com/stefan-m-lenz/UroLlmEval.")
    sys.dont_write_bytecode = True
    sys.path[:] = [str(checkout), *(entry for entry in sys.path if not entry.endswith("-packages"))]
    sys.meta_path.append(StandIns())
    sys.argv[1:] = []
    os.chdir(checkout)
    return {step: importlib.import_module(name).build_query_messages for step, name in names.items()}


def probe(build: Callable[..., Any], step: int, variant: str, dates: list[str]) -> Turns:
    """The prompt for a made-up snippet, with placeholders where its parts came out."""
    snippet = f"QXSTART {LABEL} {' und '.join(dates)} ENDXQ"
    messages = build(variant, snippet) if step == 1 else build(variant, snippet, LABEL)

    def generalise(content: str) -> str:
        content = content.replace(snippet, "[SNIPPET-TEXT]").replace(LABEL, "[DIAGNOSIS-LABEL]")
        for order in (dates, dates[::-1]):
            content = content.replace(", ".join(order), "[DATES]")
        if any(rest in content for rest in ["QXSTART", "ENDXQ", *dates]):
            raise Refusal(f"Variant {variant} of step {step} alters the snippet, which a prompt file cannot do.")
        return content

    return [(message["role"].capitalize(), generalise(message["content"])) for message in messages]


def to_notation(turns: Turns) -> str:
    def guard(content: str) -> str:
        content = TURN.sub("[EMPTY]", content)
        return f"{'[EMPTY]' * content[:1].isspace()}{content}{'[EMPTY]' * content[-1:].isspace()}"

    return "\n\n".join(f"{role}: {guard(content)}" for role, content in turns) + "\n"


def prompt_file(build: Callable[..., Any], step: int, variant: str) -> str:
    turns = probe(build, step, variant, ["1871", "1872"])
    singular = probe(build, step, variant, ["1871"])
    if singular[:-1] != turns[:-1]:
        raise Refusal(f"The examples of variant {variant} of step {step} vary with the snippet's dates.")
    return to_notation(turns if singular == turns else [*turns, ("User (one date)", singular[-1][1])])


def main(checkout: Path, out: Path) -> None:
    designs = [(step, file.stem) for step in (1, 2, 3) for file in sorted((PROMPTS / f"step{step}").glob("*.txt"))]
    try:
        with contextlib.redirect_stdout(sys.stderr):
            builders = load_builders(checkout)
            files = {out / f"step{s}" / f"{variant}.txt": prompt_file(builders[s], s, variant) for s, variant in designs}
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"The checkout's code failed ({error!r}). Check out its commit c6872c9 and try again.") from error
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    print(f"Wrote {len(files)} prompts. Pass --prompts {out}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    try:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    except (Refusal, OSError) as refusal:
        sys.exit(str(refusal))
