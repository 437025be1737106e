"""The part of check.py that runs unit tests. `handout` puts it there, without what that has already."""

from __future__ import annotations

import contextlib
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any

from check import (
    DATA,
    KIT,
    UNSURE,
    CannotTell,
    end_family,
    execute,
    execute_family,
    extension,
    files_at,
    fits,
    say,
)

# isort: split
import glob
import queue
import threading

ESCAPES = {"n": "\n", "t": "\t"}


def build_suite(
    name: str, language: Any, own: dict[str, bytes], tests: list[str], folder: Path
) -> list[str]:
    """Builds your files with these files of unit tests, and gives the command that runs them."""
    suite, samples = language["framework"], KIT / "problems" / name / "tests" / "sample"
    prepared = KIT / ".prepared" / name
    jars = [
        it
        for pattern in suite["read"] + suite["installed"]
        for it in glob.glob(str(KIT / pattern), recursive=True)
    ]
    jars += os.environ.get("CLASSPATH", "").split(os.pathsep)
    values = {
        "dir": folder,
        "prepared": prepared,
        "jars": ":".join(it for it in jars if it.endswith(".jar")),
    }
    values.update(heap_kib=language["memory_kib"], stack_kib=min(language["memory_kib"], 1 << 20))
    lists = {"{flags}": language["flags"], "{tests}": tests}

    def fill(command: list[str]) -> list[str]:
        words = [word for it in command for word in lists.get(it, [it])]
        words = ["python3" if it == ".venv/bin/python" else it for it in words]
        return [re.sub(r"\{(\w+)\}", lambda it: str(values.get(it[1], it[0])), w) for w in words]

    def attempt(command: list[str], place: Path, complaint: str) -> None:
        if command:
            process = execute(
                fill(command), place, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
            said = process.communicate()[0].decode(errors="replace")
            if process.returncode != 0:
                raise CannotTell("\n".join([complaint, *said.splitlines()[:30]]))

    def has_tests(path: str, content: bytes) -> bool:
        is_kind = extension(path) in (suite["tests_in"] or language["extensions"])
        return is_kind and bool(re.search(suite["tests"], content.decode(errors="replace")))

    def write(files: dict[str, bytes], place: Path) -> None:
        for path, content in files.items():
            (place / path).parent.mkdir(parents=True, exist_ok=True)
            (place / path).write_bytes(content)

    given = {path: file.read_bytes() for path, file in files_at(samples).items()}
    given = {k + suite["suffix"] * has_tests(k, v): v for k, v in given.items()}
    brought = {PurePosixPath(k).name: v for k, v in given.items() if fits(k, suite["brought"])}
    write({**{k: v.encode() for k, v in suite["files"].items()}, **brought}, prepared)
    if not (prepared / ".done").exists():
        for step in ("probe", "prepare"):
            attempt(suite[step], prepared, say("not_installed", tool=suite["name"]))
        (prepared / ".done").touch()

    is_linked, files = bool(language["headers"]), {}
    units: list[str] = []
    for path, content in {**own, **given}.items():
        is_source, text = (
            extension(path) in language["extensions"],
            content.decode(errors="replace"),
        )
        is_reserved = any(fits(part, suite["reserved"]) for part in path.split("/"))
        if (
            path not in given
            and is_reserved
            and path not in DATA["problems"][name]["rules"]["files"]
        ):
            continue
        files[path] = content
        has_main = is_linked and re.search(language["main_sign"], text)
        is_idle = path not in tests and (has_tests(path, content) or (path in given and has_main))
        if not is_source or fits(path, suite["brought"]) or (is_linked and is_idle):
            continue
        template = suite["unit"] if path in given else None
        if path in tests and suite["start"] and not has_main:
            cases = "".join(f"CASE({it}) " for it in re.findall(suite["cases"], text))
            template = suite["start"].replace("{cases}", cases)
        elif path not in given and has_main:
            template = '#define main own_main\n#include "{file}"\n'
        if template:
            template, path = (
                template.replace("{file}", path),
                f"unit-{len(units)}.{extension(path)}",
            )
            files[path] = template.encode()
        units.append(path)
    write(files, folder)
    folders = sorted({str(PurePosixPath(path).parent) for path in files})
    lists["{flags}"] = lists["{flags}"] + [f"-I{it}" for it in folders if is_linked]
    lists["{source}"] = units
    attempt(suite["build"], folder, say("does_not_build"))
    language["env"] = dict(zip(language["env"], fill(list(language["env"].values()))))
    language["env"]["ROOKERY_FILES"] = ":".join(DATA["problems"][name]["rules"]["files"])
    return fill(suite["run"])


def hear(
    language: Any, command: list[str], ids: list[str], folder: Path
) -> dict[str, tuple[str, str]]:
    """The verdict and the evidence of the unit tests that one process gets to. There is at least one."""
    (folder / ".tests").write_bytes("".join(it + "\n" for it in ids).encode())
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = execute_family(command, folder, env={**os.environ, **language["env"]}, **streams)
    lines: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        with contextlib.suppress(OSError):
            for line in process.stdout or []:
                lines.put(line)
                os.write(
                    process.stdin.fileno() if process.stdin else -1, b"\n" * line.startswith(b"@@")
                )
        lines.put(b"")

    os.write(process.stdin.fileno() if process.stdin else -1, b"@@\n")
    threading.Thread(target=listen, daemon=True).start()
    verdicts = {"pass": "AC", "fail": "WA", "error": "RE", "trouble": "RE"}
    heard, current, trouble = {}, "", (UNSURE, "")
    try:
        while line := lines.get(timeout=2 * language["seconds"] + (3 if current else 30)):
            fields = line[2:].decode(errors="replace").rstrip("\r\n").split("\t") + [""] * 4
            kind, said, trace, score, *_ = (
                re.sub(r"\\(.)", lambda it: ESCAPES.get(it[1], it[1]), it) for it in fields
            )
            is_unsure = score or re.search(language["missing_library"] or "(?!)", trace)
            result = (
                UNSURE if is_unsure else verdicts.get(kind, UNSURE),
                (trace if kind != "fail" else "") or said,
            )
            if not line.startswith(b"@@"):
                continue
            if kind == "+begin":
                current = said
            elif kind == "trouble":
                trouble = result
            elif kind in (*verdicts, "skip", "slow"):
                heard[current], current = result, ""
        last = "RE", say("ends_with", status=process.wait())
    except queue.Empty:
        last = "TLE", say("does_not_end")
    end_family(process)
    process.kill()
    process.wait()
    heard = {own: result for own, result in heard.items() if own in ids}
    # A test that ends the process is tried again as the first, since another may be to blame.
    return heard or ({current: last} if current in ids else dict.fromkeys(ids, trouble))


def try_suite(name: str, language: Any, own: dict[str, bytes]) -> list[tuple[str, str, str]]:
    """The name, the verdict and the evidence of each sample."""
    listing = KIT / "problems" / name / "tests" / "listing.json"
    tests, results = json.loads(listing.read_text("utf-8"))["tests"], []
    for part in dict.fromkeys(tuple(it["part"]["files"]) for it in tests):
        units, heard = [it for it in tests if it["file"] in part], {}
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary).resolve()
            command = build_suite(name, language, own, list(part), folder)
            while left := [it["id"] for it in units if it["id"] not in heard]:
                heard.update(hear(language, command, left, folder))
        for unit in units:
            verdict, evidence = heard[unit["id"]]
            results.append(
                (unit["name"], verdict, "" if verdict == "AC" else f"{unit['code']}\n{evidence}")
            )
    return results
