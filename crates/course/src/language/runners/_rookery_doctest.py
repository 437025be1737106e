"""Runs the examples of the named files with doctest.

A text is one test, and so is each docstring of a module. The examples are the teacher's, whatever has
become of the student's docstrings.
"""

from __future__ import annotations

import ast
import doctest
import importlib
import os
import sys
from collections.abc import Iterator
from typing import Any

from _rookery import ROOT, Judge

SCOPES = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings(node: ast.AST, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, SCOPES):
        yield name, ast.get_docstring(node) or ""
    for child in ast.iter_child_nodes(node) if isinstance(node, SCOPES[:2]) else []:
        yield from docstrings(child, f"{name}.{getattr(child, 'name', '')}")


def load(file: str) -> Iterator[doctest.DocTest]:
    path = os.path.splitext(file)[0]
    stem, kind = os.path.splitext(os.path.basename(path))
    with open(file, encoding="utf-8") as source:
        text = source.read()
    names: dict[str, Any] = {"__name__": stem}
    if text.startswith("# These examples call the student's module"):
        names = vars(importlib.import_module(path[: -len(kind)].replace("/", ".")))
    elif kind == ".py":
        exec(compile(text, os.path.join(ROOT, file), "exec"), names)
    for name, examples in docstrings(ast.parse(text), stem) if kind == ".py" else [(stem, text)]:
        test = doctest.DocTestParser().get_doctest(examples, dict(names), name, file, 0)
        if test.examples:
            yield test


def run(test: doctest.DocTest) -> tuple[str, BaseException | None]:
    if all(example.options.get(doctest.SKIP) for example in test.examples):
        return "skip", None
    try:
        doctest.DebugRunner(verbose=False).run(test)
    except doctest.DocTestFailure as failure:
        difference = doctest.OutputChecker().output_difference(failure.example, failure.got, 0)
        return "fail", AssertionError(failure.example.source + difference)
    except doctest.UnexpectedException as crash:
        return "error", crash.exc_info[1]
    return "pass", None


def main(files: list[str]) -> None:
    judge, tests = Judge(), []
    for file in files:
        try:
            tests += [(judge.identify(f"{file} {test.name}"), test) for test in load(file)]
        except BaseException as error:
            judge.trouble(error)
    judge.say("loaded")
    for own, test in tests:
        if own:
            judge.begin(own, test.name.partition(".")[2] or test.name)
            judge.end(*run(test))
    judge.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
