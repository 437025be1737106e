"""Runs the named files with unittest."""

from __future__ import annotations

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from _rookery import ROOT, Judge


class Recorder(unittest.TestResult):
    def __init__(self, judge: Judge, ids: dict[int, str]) -> None:
        super().__init__()
        self.judge, self.ids = judge, ids
        self.error: BaseException | None = None
        self.kind = ""

    def startTest(self, test: unittest.TestCase) -> None:
        self.kind, self.error = "", None
        name = f"{type(test).__name__}.{test._testMethodName}"
        self.judge.begin(self.ids[id(test)], name, function=method_of(test))

    def stopTest(self, test: unittest.TestCase) -> None:
        self.judge.end(self.kind or "error", self.error, method_of(test))

    def blame(self, kind: str, error: BaseException) -> None:
        if not self.error:
            self.kind, self.error = kind, error

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.kind = self.kind or "pass"

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.blame("fail", err[1])

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if id(test) in self.ids:
            self.blame("error", err[1])
        else:
            self.judge.trouble(err[1], "teardown" if "tearDown" in str(test) else "trouble")

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.blame("fail" if isinstance(err[1], test.failureException) else "error", err[1])

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if isinstance(test, unittest.TestCase):
            self.kind = self.kind or "skip"
        else:
            self.judge.skip(str(test))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.kind = "skip"

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.kind = "skip"


def method_of(test: unittest.TestCase) -> object:
    return getattr(type(test), test._testMethodName, None)


def each(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from each(test) if isinstance(test, unittest.TestSuite) else [test]


def load(file: str) -> unittest.TestSuite:
    folder, name = os.path.split(file[: -len(".py")])
    while folder and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    if not folder and os.path.exists("__init__.py") and "tests" in sys.modules:
        name = f"tests.{name}"
    sys.path.insert(0, os.path.join(ROOT, folder))
    return unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name))


def main(files: list[str]) -> None:
    judge, tests, ids = Judge(), [], {}
    # A file may start the tests as it is loaded, with no `if __name__`.
    vars(unittest)["main"] = lambda *_, **__: None
    for file in files:
        try:
            for test in each(load(file)):
                if own := judge.identify(f"{file} {type(test).__name__}.{test._testMethodName}"):
                    tests.append(test)
                    ids[id(test)] = own
        except unittest.SkipTest:
            judge.skip(file)
        except BaseException as error:
            judge.trouble(error)
    judge.say("loaded")
    try:
        unittest.TestSuite(tests).run(Recorder(judge, ids))
    except BaseException as error:
        # An `exit` in a class's fixture, after which the other classes must still run.
        judge.trouble(error)
        os._exit(1)
    judge.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
