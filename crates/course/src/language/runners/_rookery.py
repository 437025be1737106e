"""What Python's runners share: their records for the judge, and the place of the student's code."""

from __future__ import annotations

import importlib
import linecache
import os
import random
import sys
import threading
import traceback
import types
from collections import Counter

# A test may put mocks in the place of any of these.
_read, _write, _getpid = os.read, os.write, os.getpid
_streams = (sys.stdout, sys.stderr)
ROOT = os.getcwd()
LONGEST = 4000


class Judge:
    """Takes over stdin and stdout. Make it before any code of the student's is loaded."""

    def __init__(self) -> None:
        self._answers, self._records, self._pid = os.dup(0), os.dup(1), os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._mark = b""
        while (byte := _read(self._answers, 1)) not in (b"\n", b""):
            self._mark += byte
        self._path, self._environment = sys.path[1:], dict(os.environ)
        self._settle(lines_of(".tests"))

    def _settle(self, wanted: list[str] | None) -> None:
        """With no list, every test is wanted."""
        self._seen: Counter[str] = Counter()
        self._wanted = None if wanted is None else set(wanted)
        # As in an IDE, any folder may be a root of sources. That of the tests may be a package.
        sys.path[:] = [ROOT, *self._path]
        for folder, inner, _ in os.walk(ROOT):
            inner.sort()
            sys.path += [os.path.join(folder, name) for name in inner]
        for name in ("tests", os.path.basename(ROOT)):
            if not any(map(os.path.exists, (f"{name}/__init__.py", f"{name}.py"))):
                sys.modules[name] = types.ModuleType(name)
                sys.modules[name].__path__ = [os.path.join(ROOT, name), ROOT]
        # A problem may ask for a `bisect.py`, although the framework has loaded Python's.
        for name in os.environ.get("ROOKERY_FILES", "").split(":"):
            sys.modules.pop(name.split("/")[0].split(".")[0], None)
        # Equal programs must meet equal tests.
        random.seed(0)
        self.say("ready")

    def go_on(self) -> list[str]:
        """Forgets these tests and the student's code, and gives the judge's next files, if it has any."""
        if self._environment.pop("ROOKERY_NEXT", None) is None or threading.active_count() > 1:
            return []
        self.say("done")
        os.chdir(ROOT)
        os.environ.clear()
        os.environ.update(self._environment)
        for entry in os.scandir(ROOT):
            (importlib.import_module("shutil").rmtree if entry.is_dir() else os.remove)(entry.path)
        for name, module in list(sys.modules.items()):
            if is_of_the_folder(module):
                del sys.modules[name]
        self.say("next")
        linecache.clearcache()
        sys.path_importer_cache.clear()
        files, *wanted = lines_of("rookery-next") or [""]
        self._settle(wanted)
        return files.split("\t")

    def say(self, *fields: object) -> None:
        if _getpid() != self._pid:
            os._exit(0)
        for stream in _streams:
            if not stream.closed:
                stream.flush()
        texts = (str(field)[:LONGEST].replace("\\", "\\\\") for field in fields)
        line = "\t".join(text.replace("\t", "\\t").replace("\n", "\\n") for text in texts)
        rest = self._mark + line.encode(errors="replace") + b"\n"
        while rest:
            rest = rest[_write(self._records, rest) :]
        _read(self._answers, 1)

    def identify(self, name: str) -> str | None:
        """The ID of the next test of this name, if that is wanted."""
        self._seen[name] += 1
        own = f"{name}#{self._seen[name]}"
        return own if self._wanted is None or own in self._wanted else None

    def begin(self, own: str, name: str, case: str = "", function: object = None) -> None:
        self.say("+begin", own, name, case, 0, getattr(function, "__weight__", ""))

    def end(self, kind: str, error: BaseException | None = None, function: object = None) -> None:
        """With gradescope-utils, a test that passes or fails may have set its own score."""
        said = report(error) if error else ("", "")
        self.say(kind, *said, getattr(function, "__score__", ""))
        if threading.active_count() > 1:
            self.say("threads")

    def skip(self, name: str) -> None:
        """For a file or a class that is switched off as a whole."""
        self.begin(f"skipped {name}", name)
        self.end("skip")

    def trouble(self, error: BaseException, kind: str = "trouble") -> None:
        self.say(kind, *report(error))

    def finish(self) -> None:
        """Ends the process, whatever threads are left."""
        self.say("done")
        os._exit(0)


def is_of_the_folder(module: object) -> bool:
    # A mock may claim any class.
    if not issubclass(type(module), types.ModuleType):
        return ROOT in str(getattr(module, "__dict__", {}).get("__file__"))
    # To ask a lazy module itself would import all that it stands for.
    own = vars(types.ModuleType)["__dict__"].__get__(module)
    path = own.get("__path__")
    return ROOT in f"{own.get('__file__')} {getattr(path, '_path', path)}"


def lines_of(name: str) -> list[str] | None:
    """The judge's file is removed, since the tests do not expect it."""
    if not os.path.exists(name):
        return None
    with open(name, encoding="utf-8") as file:
        lines = file.read().splitlines()
    os.remove(name)
    return lines


def report(error: BaseException) -> tuple[str, str]:
    """Its message, and a traceback of the tests' and the student's lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [it for it in frames if it.filename.startswith(ROOT + os.sep)][-12:]
    last = "".join(traceback.format_exception_only(type(error), error))[: LONGEST // 4]
    trace = "".join(traceback.format_list(own))[-LONGEST // 2 :]
    trace = f"Traceback (most recent call last):\n{trace}{last}".replace(ROOT + os.sep, "")
    try:
        return str(error) if isinstance(error, AssertionError) else last, trace
    except Exception:
        return last, trace
