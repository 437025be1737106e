"""Runs the named files with pytest."""

from __future__ import annotations

import argparse
import builtins
import gc
import importlib.util
import marshal
import os
import sys
import types
from collections.abc import Generator
from typing import Any

from _rookery import Judge

# Nothing that pytest's start makes is garbage.
gc.disable()

# Debian's package serves a Python from elsewhere too.
if not importlib.util.find_spec("pytest"):
    sys.path.append("/usr/lib/python3/dist-packages")

# It has no translations, and would look for one at each of its messages.
vars(argparse)["_"] = lambda text: text

HERE = os.path.dirname(os.path.abspath(__file__))
# `prepare` leaves this file if no package has a plugin, so that no run need look for one.
NO_PLUGINS = os.path.join(HERE, "no-plugins")
# It leaves here the methods that pytest's classes generate as they are imported, ready compiled.
GENERATED = os.path.join(HERE, "generated")
METADATA = "importlib.metadata"


class Metadata(types.ModuleType):
    """Stands for `importlib.metadata` until that is used. It is a sixth of pytest's imports."""

    def __getattr__(self, name: str) -> Any:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


if os.path.exists(NO_PLUGINS):
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    vars(importlib)["metadata"] = sys.modules.setdefault(METADATA, Metadata(METADATA))

generated: dict[tuple[Any, ...], Any] = {}
if os.path.exists(GENERATED):
    with open(GENERATED, "rb") as stored:
        generated = marshal.loads(stored.read())


def compile_once(*given: Any, plain: Any = compile, **options: Any) -> Any:
    if options or len(given) != 3 or not isinstance(given[0], str):
        return plain(*given, **options)
    return generated.get(given) or generated.setdefault(given, plain(*given, dont_inherit=True))


plain_compile, vars(builtins)["compile"] = compile, compile_once
import pytest

vars(builtins)["compile"] = plain_compile

# What keeps state between runs, and what would run the tests in another order.
HARMFUL = "cacheprovider stepwise faulthandler randomly random_order"
# What does nothing without an option, which only a file of settings could give.
IDLE = "junitxml pastebin setuponly setupplan doctest freeze_support"
SETTINGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")

FAILED = (AssertionError, pytest.fail.Exception)


class Recorder:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.stdout = judge, sys.__stdout__
        self.ids: dict[pytest.Item, str | None] = {}
        self.error: BaseException | None = None
        self.kind = ""

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_cmdline_parse(self) -> Generator[None, Any, None]:
        """This is where options are refused, and the first `conftest.py` is loaded."""
        if excinfo := (yield).excinfo:
            is_wrapped = "Conftest" in excinfo[0].__name__
            error = (is_wrapped and excinfo[1].__cause__) or excinfo[1]
            if isinstance(error, pytest.UsageError):
                error = ValueError(str(error).rpartition("error: ")[2])
            self.judge.trouble(error)
            self.judge.finish()

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.judge.trouble(excinfo.value)

    def pytest_sessionstart(self) -> None:
        # By now pytest's own reporter has taken hold of the stream that leads nowhere.
        sys.stdout = self.stdout
        gc.freeze()
        gc.enable()

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            cause = isinstance(error, node.CollectError) and (error.__cause__ or error.__context__)
            self.judge.trouble(cause or error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.judge.skip(report.nodeid)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self.ids = {item: self.judge.identify(item.nodeid.partition("[")[0]) for item in items}
        items[:] = [item for item in items if self.ids[item]]
        self.judge.say("loaded")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        name, _, case = item.nodeid.partition("::")[2].partition("[")
        function = getattr(item, "obj", None)
        self.kind, self.error = "", None
        self.judge.begin(self.ids[item] or "", name or item.name, case[:-1], function)
        outcome = yield
        self.blame(outcome.excinfo[1] if outcome.excinfo else None)
        self.judge.end(self.kind or "error", self.error, function)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.failed:
            self.blame(call.excinfo.value if call.excinfo else AssertionError(report.longrepr))
        elif not self.error and (report.skipped or hasattr(report, "wasxfail")):
            self.kind = "skip"
        elif call.when == "call":
            self.kind = self.kind or "pass"

    def blame(self, error: BaseException | None) -> None:
        if error and not self.error:
            self.error, self.kind = error, "fail" if isinstance(error, FAILED) else "error"
            if isinstance(error, pytest.fail.Exception) and str(error).startswith("Timeout"):
                self.kind = "slow"


def prepare() -> None:
    # This folder is copied, so a compiled file must not go by the time of its source.
    compiler = importlib.import_module("py_compile")
    for name in ("_rookery.py", "_rookery_pytest.py"):
        compiler.compile(name, invalidation_mode=compiler.PycInvalidationMode.UNCHECKED_HASH)
    with open(GENERATED, "wb") as file:
        marshal.dump(generated, file)
    packages = importlib.import_module(METADATA).distributions()
    if all(point.group != "pytest11" for package in packages for point in package.entry_points):
        open(NO_PLUGINS, "w").close()


def main(files: list[str]) -> None:
    options = ["-s", "--tb=native", "--no-summary", "--no-header", "--maxfail=0"]
    options += ["--continue-on-collection-errors", "--rootdir=.", "--confcutdir=."]
    judge = Judge()
    while files:
        gc.disable()
        has_settings = any(it in SETTINGS for _, _, names in os.walk(".") for it in names)
        left_out = [
            f"-pno:{it}" for it in (HARMFUL if has_settings else f"{HARMFUL} {IDLE}").split()
        ]
        try:
            with open(os.devnull, "w") as sys.stdout:
                pytest.main([*options, *left_out, *files], [Recorder(judge)])
        except SystemExit as error:
            judge.trouble(error)
        files = judge.go_on()
    judge.finish()
