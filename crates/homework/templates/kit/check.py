"""Builds your program, runs the samples, and shows where its output differs.

    python3 check.py PROBLEM PATH...    your source files, or their folder
    python3 check.py                    all work that lies here under the names asked for

Exit status: 0 the samples pass, 1 they do not, 2 it cannot tell.

The judge makes many allowances that this script does not know. So work fails here only if a program
that was put together without a guess has run, and has failed a sample through a fault of its own.
"""

from __future__ import annotations

import os
import sys

# Your own heapq.py or random.py may lie beside this file, and must not stand in for Python's.
if os.path.realpath(sys.path[0]) == os.path.dirname(os.path.realpath(__file__)):
    del sys.path[0]

import atexit
import contextlib
import difflib
import io
import json
import math
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

KIT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
NOT_YOURS = re.compile(r"(^|/)(\.|__pycache__/|problems/[^/]+/)")
UNSURE = "?"
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class CannotTell(Exception):
    """The judge may well accept the work."""


def say(message: str, **gaps: object) -> str:
    """The message with this ID, in the course's language."""
    return str(DATA["words"][message]).format(**gaps)


def extension(name: str) -> str:
    return name.rpartition(".")[2].lower()


def is_main(name: str) -> bool:
    return PurePosixPath(name).stem.lower() in ("main", "__main__")


def files_at(path: Path) -> dict[str, Path]:
    if not path.is_dir():
        return {path.name: path} if path.exists() else {}
    return {it.relative_to(path).as_posix(): it for it in sorted(path.rglob("*")) if it.is_file()}


def own_files(path: Path) -> dict[str, Path]:
    if not path.exists():
        raise CannotTell(say("no_such_file", file=path))
    found = {k: v for k, v in files_at(path).items() if v.resolve() != KIT / "check.py"}
    return {k: v for k, v in found.items() if not path.is_dir() or not NOT_YOURS.search(k)}


def fits(path: str, patterns: list[str]) -> bool:
    return any(PurePosixPath(path.lower()).match(pattern.lower()) for pattern in patterns)


def provided(name: str, language: Any) -> dict[str, Path]:
    """The teacher's files for this language."""
    common: dict[str, Path] = {}
    own: dict[str, dict[str, Path]] = {}
    for path, file in files_at(KIT / "problems" / name / "provided").items():
        folder, _, rest = path.partition("/")
        if rest and folder.lower() in DATA["language_ids"]:
            own.setdefault(folder.lower(), {})[rest] = file
        else:
            common[path] = file
    return {**common, **next((own[it] for it in language["folders"][::-1] if it in own), {})}


def java_names(text: str) -> tuple[str, str]:
    """The name that a Java file must have, and the class that starts it."""
    text = re.sub(r"""//.*|/\*[\s\S]*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", " ", text)
    package = re.search(r"\bpackage\s+([\w.]+)", text)
    file, start, declared, inside = "Main", "", "", []
    kinds = r"(public\s+(?:\w+\s+)*?)?\b(?:class|interface|enum)\s+(\w+)|[{}]"
    kinds += r"|void\s+main\s*\([^),]*\bString\s*\w*\s*(?:\[|\.\.\.)[^),]*\)"
    for found in re.finditer(kinds, text):
        if found[0] == "{":
            inside.append(declared)
            declared = ""
        elif found[0] == "}":
            inside = inside[:-1]
        elif found[2]:
            declared = found[2]
            file = declared if found[1] and not inside else file
        elif not start or inside == [file]:
            start = "$".join(inside)
    return file + ".java", (package[1] + "." if package else "") + (start or file)


def assemble(name: str, found: dict[str, Path]) -> tuple[Any, dict[str, bytes], bool]:
    """The language, your files with the provided ones, and whether nothing had to be guessed."""
    problem = DATA["problems"][name]
    wanted = problem["rules"]["files"] or []
    litter = re.compile(rf"(?i)(^|/)({'|'.join(DATA['litter']).replace('*', '[^/]*')})/")
    own = {k: v for k, v in found.items() if k in wanted or not litter.search(k)} or found
    allowed = [{**DATA["languages"][it["id"]], **it} for it in problem["allowed"]]
    kinds = {extension(path) for path in own}
    fitting = [it for it in allowed if kinds & {*it["extensions"]}]
    fitting.sort(key=lambda it: it["id"] == "c")  # C++ can build both
    fitting += [it for it in allowed if kinds & {*it["headers"]} and provided(name, it)]
    if not fitting:
        raise CannotTell(say("no_source_in", languages=", ".join(it["name"] for it in allowed)))
    language = fitting[0]
    theirs = {path: file.read_bytes() for path, file in provided(name, language).items()}
    suffixes, code = language["extensions"], language["extensions"] + language["headers"]
    named = [it for it in wanted if extension(it) in code and not re.search(r"[*?[]", it)]
    before, after = (
        b"".join(theirs.pop(f"{side}.{it}") + b"\n" for it in suffixes if f"{side}.{it}" in theirs)
        for side in ("prepend", "append")
    )
    sources = [path for path in own if extension(path) in suffixes]
    if len(sources) > 1 and not wanted:
        raise CannotTell(say("takes_one_source", files=", ".join(sources)))

    files, taken, starts, is_utf8 = {}, set(), 0, True
    for path, file in own.items():
        content, names = file.read_bytes(), [it for it in named if fits(path, [it])]
        if extension(path) in code:
            text = file.read_text("utf-8-sig", "replace")
            content, is_utf8 = text.encode(), is_utf8 and "\ufffd" not in text
            starts += bool(re.search(language["main_sign"] or "(?!)", text))
        if path in sources and (before or after):
            content = before + content + b"\n" + after
        if sources == [path] and not names:
            names = [it for it in named if extension(it) in suffixes][:1]
        if sources == [path] and not names and (language["entry"] or not fits(path, wanted)):
            usual = language["source"] or "main." + suffixes[0]
            usual = java_names(content.decode())[0] if language["entry"] else usual
            if any(is_main(it) and extension(it) in code for it in theirs):
                usual = usual.replace("main.", "solution.").replace("Main.", "Solution.")
            names = [usual]
        names = names or ([path] if fits(path, wanted) else [])
        files.update(dict.fromkeys(names, content))
        if names and (len(own) == 1 or names == [path]) and not theirs.keys() & names:
            taken.add(path)
    for path in named:
        if not any(fits(it, [path]) for it in [*files, *theirs]):
            raise CannotTell(say("missing_file", file=path))

    # Either your code or the teacher's must be the one place where the program can start.
    has_driver = bool(before or after) or any(extension(it) in suffixes for it in theirs)
    has_one_start = starts == 0 if has_driver else len(sources) == 1 or starts == 1
    if len(sources) > 1 and not has_driver:
        texts = {it: own[it].read_text("utf-8", "replace") for it in sources}
        for path, text in texts.items():
            name = rf"\b{re.escape(PurePosixPath(path).stem)}\b"
            is_used = any(re.search(name, texts[it]) for it in texts if it != path)
            is_start = bool(re.search(language["main_sign"] or "(?!)", text))
            has_one_start &= is_start if is_main(path) else not (is_start and is_used)
    has_one_start |= bool(language["framework"])
    all_code = {kind for it in allowed for kind in it["extensions"] + it["headers"]}
    is_whole = all(it in taken and "/" not in it for it in found if extension(it) in all_code)
    return language, {**files, **theirs}, is_utf8 and has_one_start and is_whole


def execute(command: list[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
    program = sys.executable if command[0] == "python3" else shutil.which(command[0])
    if not program:
        raise CannotTell(say("not_installed", tool=command[0]))
    return subprocess.Popen([program, *command[1:]], cwd=folder, **streams)


def execute_family(command: list[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
    """As on the judge: in a group of its own, and with tools that sort and speak the same way."""
    if sys.platform != "win32":
        streams["env"] = {**streams["env"], "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
        streams["preexec_fn"] = os.setpgrp
    process = execute(command, folder, **streams)
    # Ctrl-C does not reach that group.
    atexit.register(end_family, process)
    return process


def end_family(process: subprocess.Popen[bytes]) -> None:
    atexit.unregister(end_family)
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)


def build(language: Any, files: dict[str, bytes], folder: Path) -> list[str]:
    """Builds the files in the folder, and gives the command that runs the program."""
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    texts = {path: content.decode(errors="replace") for path, content in files.items()}
    units = [path for path in files if extension(path) in language["extensions"]]
    sign = language["main_sign"] or "(?!)"
    units.sort(key=lambda it: (not is_main(it), not re.search(sign, texts[it])))
    if not units:
        raise CannotTell(say("no_source_in", languages=language["name"]))
    memory = language["memory_kib"]
    values = {"dir": folder, "source": units[0], "heap_kib": memory, "heap_mib": memory >> 10}
    values.update({"stack_kib": min(memory, 1 << 20), "class": java_names(texts[units[0]])[1]})

    def fill(command: list[str], lists: dict[str, list[str]]) -> list[str]:
        words = [word for it in command for word in lists.get(it, [it])]
        if WINDOWS:
            words = [re.sub(r"^(-o|\{dir\}/)?main$", r"\g<0>.exe", word) for word in words]
        return [re.sub(r"\{(\w+)\}", lambda it: str(values.get(it[1], it[0])), w) for w in words]

    given = units if language["sources"] in ("all", "folder") else units[:1]
    folders = sorted({str(PurePosixPath(path).parent) for path in files})
    include = [language["include"].replace("{folder}", it) for it in folders if language["include"]]

    # On the judge, the stack may take all of the memory.
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        with contextlib.suppress(ValueError, OSError):
            stack = memory << 10 if most == resource.RLIM_INFINITY else min(memory << 10, most)
            resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    elif language["build"][:1] in (["gcc"], ["g++"]):
        include.append(f"-Wl,--stack,{memory << 10}")

    def attempt(flags: list[str]) -> tuple[bool, str]:
        lists = {"{flags}": language["flags"] + include + flags, "{source}": given}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = execute(fill(language["build"], lists), folder, **streams)
        said = process.communicate()[0].decode(errors="replace")
        return process.returncode == 0, said

    built, said = attempt([]) if language["build"] else (True, "")
    flags: list[str] = []
    for stage in ("failure", "success"):
        for retry in language["retries"]:
            if retry["after"] != stage or built != (stage == "success"):
                continue
            for path in retry["files"].keys() - files.keys():
                (folder / path).write_text(retry["files"][path])
            if re.search(retry["when"] or "", said):
                again = attempt(flags + retry["flags"])
                if again[0]:
                    (built, said), flags = again, flags + retry["flags"]
                    print(retry["note"])
                    break
    if not built:
        raise CannotTell("\n".join([say("does_not_build"), *said.splitlines()[:30]]))
    # What such a `main` returns is an accident, and so may be what a rescued program does.
    is_odd = re.search(r"\bvoid\s+main\s*\(", "".join(texts.values())) and not language["entry"]
    language["status_counts"] = not (is_odd or flags)
    env = {key: value for key, value in language["env"].items() if "{home}" not in value}
    language["env"] = dict(zip(env, fill(list(env.values()), {})))
    return fill(language["run"], {})


def build_by_recipe(rules: Any, language: Any, files: dict[str, bytes], folder: Path) -> list[str]:
    """As `build`, for a problem that has a `build` of its own. What was built before is left out."""
    command = shlex.split(rules["run"])
    made = {
        folder / it.rpartition(".")[0] for it in files if extension(it) in language["extensions"]
    }
    made = {folder / command[0], *(Path(f"{it}.o") for it in made)}
    for path, content in files.items():
        file, is_text = folder / path, b"\0" not in content
        if is_text or file not in made:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.replace(b"\r\n", b"\n") if is_text else content)
            file.chmod(0o755)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = execute(["sh", "-c", rules["build"]], folder, **streams)
    said = process.communicate()[0].decode(errors="replace")
    if process.returncode != 0:
        raise CannotTell("\n".join([say("does_not_build"), *said.splitlines()[-30:]]))
    language.update(status_counts=False, env={})
    return [str(folder / it) if (folder / it).is_file() else it for it in command]


def compare(rules: Any, answer: bytes, output: bytes) -> str:
    """The verdict on an output."""
    if rules.get("compare") == "exact":
        return "AC" if answer == output else "WA"
    if rules.get("compare") != "tokens":
        lines = [[it.rstrip() for it in text.rstrip().split(b"\n")] for text in (answer, output)]
        return "AC" if lines[0] == lines[1] else "PE" if answer.split() == output.split() else "WA"
    absolute, relative = (
        rules.get(f"float_{kind}_tolerance", rules.get("float_tolerance"))
        for kind in ("absolute", "relative")
    )

    def same(expected: bytes, got: bytes) -> bool:
        if expected == got or (rules.get("ignore_case") and expected.lower() == got.lower()):
            return True
        if not all(len(it) < 1024 and NUMBER.fullmatch(it) for it in (expected, got)):
            return False
        a, b = float(expected), float(got)
        error = abs(a - b) - 4 * sys.float_info.epsilon * max(abs(a), abs(b))
        bounds = [(absolute, 1.0), (relative, abs(a))]
        return math.isfinite(error) and any(
            it is not None and error <= it * by for it, by in bounds
        )

    if rules.get("exact_spacing") and re.split(rb"\S+", answer) != re.split(rb"\S+", output):
        return "WA"
    shapes = [[len(it.split()) for it in text.rstrip().split(b"\n")] for text in (answer, output)]
    shapes = [[n for n in it if n or rules.get("lines") == "all"] for it in shapes]
    if rules.get("lines", "any") != "any" and shapes[0] != shapes[1]:
        return "WA"
    words = answer.split(), output.split()
    return "AC" if len(words[0]) == len(words[1]) and all(map(same, *words)) else "WA"


def try_sample(name: str, language: Any, command: list[str], sample: Path) -> tuple[str, str]:
    """The verdict, and the evidence. A right program may need a last newline, or none."""
    text, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
    own = sample.relative_to(KIT / "problems" / name / "tests").with_suffix("").as_posix()
    test = DATA["problems"][name]["commands"].get(own)
    if test and test["args"] is None:
        return UNSURE, test["line"] + "\n" + say("runs_no_shell_line")
    test = test and {**test, "file": sample}
    first = try_input(name, language, command, text, answer, test)
    if first[0] != "AC" and test:
        first = first[0], test["line"] + "\n" + first[1]
    if first[0] == "AC" or DATA["problems"][name]["rules"].get("raw_tests"):
        return first
    other = text[:-1] if text.endswith(b"\n") else text + b"\n"
    second = try_input(name, language, command, other, answer, test)
    return second if second[0] == "AC" else first


def other_parts(name: str, test: Any, folder: Path, stderr: Path) -> list[tuple[str, str]]:
    """The verdict and the evidence for the stderr and each file that a command gets wrong."""
    rules, wrong = DATA["problems"][name]["rules"], []
    files = files_at(test["file"].with_suffix(".expected")).items()
    parts = [(path, file, folder / path) for path, file in files if file.name != ".gitkeep"]
    for label, file, left in [(say("stderr"), test["file"].with_suffix(".err"), stderr), *parts]:
        if file.exists() and not left.is_file():
            wrong.append(("WA", say("not_written", file=label)))
        elif file.exists() and (answer := file.read_bytes()) != (got := left.read_bytes()):
            # The judge cleans such a file first, and calls the program by the problem's name.
            is_unsure = not answer.isascii() or b"\r" in answer + got or is_named(name, answer, got)
            if b"\0" in answer or compare(rules, answer, got) != "AC":
                wrong.append((UNSURE if is_unsure else "WA", f"{label}:\n{diff(answer, got)}"))
    return wrong


def is_named(name: str, answer: bytes, output: bytes) -> bool:
    """Whether a difference may come from the program's own name, which is another here."""
    return answer.count(name.encode()) > output.count(name.encode()) or b"main" in output


def try_input(
    name: str, language: Any, command: list[str], text: bytes, answer: bytes, test: Any
) -> tuple[str, str]:
    """The clock is generous, since this machine is not the judge."""
    rules = DATA["problems"][name]["rules"]
    with tempfile.TemporaryDirectory() as scratch:
        folder, sample, out, err = (Path(scratch, it) for it in ("work", "in", "out", "err"))
        sample.write_bytes(text)
        given = {rules["input_file"]: sample} if rules["input_file"] else {}
        folder.mkdir()
        own = files_at(test["file"].with_suffix(".files")) if test else {}
        for path, file in {**provided(name, language), **own, **given}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            if file.name != ".gitkeep":
                shutil.copyfile(file, folder / path)
                (folder / path).chmod(0o755)
        command = command + test["args"] if test else command
        stdin, env = Path(os.devnull) if given else sample, {**os.environ, **language["env"]}
        with stdin.open("rb") as a, out.open("wb") as b, err.open("wb") as c:
            start = execute_family if rules.get("processes") else execute
            process = start(command, folder, stdin=a, stdout=b, stderr=c, env=env)
        out = folder / rules["output_file"] if rules["output_file"] else out
        deadline, verdict = time.monotonic() + 2 * language["seconds"] + 3, ""
        while not verdict:
            ended = process.poll() is not None
            if out.exists() and out.stat().st_size > rules["output_limit_kib"] << 10:
                verdict = "OLE"
            elif ended:
                break
            elif time.monotonic() > deadline or err.stat().st_size > 100 << 20:
                verdict = "TLE"
            time.sleep(0.01)
        if rules.get("processes"):
            end_family(process)
        process.kill()
        status = process.wait()
        if verdict:
            return verdict, say("prints_too_much") if verdict == "OLE" else say("does_not_end")
        output = out.read_bytes() if out.exists() else b""
        said = err.read_text("utf-8", "replace")[-2000:]
        wrong = other_parts(name, test, folder, err) if test else []
    output = output.replace(b"\r\n", b"\n") if WINDOWS else output
    verdict, right = compare(rules, answer, output), test["status"] if test else 0
    status = status % 256 if WINDOWS and test and status >= 2**32 - 256 else status
    if status != right:
        is_unsure = (
            (verdict == "AC" and not language["status_counts"])
            or re.search(language["missing_library"] or "(?!)", said)
            # Without an exception, it may be the class that was guessed wrong.
            or (language["entry"] and not re.search(language["exception"] or "", said))
        )
        if test and status >= 0 and not re.search(language["exception"] or "(?!)", said):
            why = say("wrong_status", got=status, expected=right)
            return UNSURE if is_unsure else "WA", why + "\n" + said
        return UNSURE if is_unsure else "RE", say("ends_with", status=status) + "\n" + said
    if verdict == "AC":
        return max(wrong, default=(verdict, ""))
    if test and is_named(name, answer, output):
        return UNSURE, diff(answer, output)
    # This machine's own encoding may have spoilt the text.
    is_spoilt = re.search("[?\ufffd]", output.decode(errors="replace"))
    return UNSURE if is_spoilt and not (text + answer).isascii() else verdict, diff(answer, output)


def diff(answer: bytes, output: bytes) -> str:
    texts = [it.decode(errors="replace") for it in (answer, output)]
    if answer.split() == output.split():
        texts = [it.replace(" ", "·").replace("\t", "→").replace("\n", "¶\n") for it in texts]
    start = len(os.path.commonprefix(texts))
    line, column = texts[0].count("\n", 0, start), start - texts[0].rfind("\n", 0, start)
    lines = [it.splitlines()[: line + 2000] for it in texts]
    labels = say("expected_label"), say("got_label")
    shown = list(difflib.unified_diff(lines[0], lines[1], *labels, lineterm=""))[:40]
    skip = max(0, column - 60)
    return "\n".join(it if len(it) < 160 else f"{it[0]}…{it[1 + skip :][:120]}…" for it in shown)


from check_suite import try_suite


def check(name: str, paths: list[Path], is_sure: bool) -> int | None:
    """The exit status, or nothing for a problem that no work can be judged for here."""
    rules, tests = DATA["problems"][name]["rules"], KIT / "problems" / name / "tests"
    role, samples, verdicts = rules["withheld"], sorted(tests.rglob("*.in")), []
    part = re.compile(r"\.(files|expected)/")
    samples = [it for it in samples if not part.search(it.relative_to(tests).as_posix())]
    own = {k: v for it in paths for k, v in own_files(it).items()}
    if rules.get("forbid"):
        print(f"{name}:", say("not_looked_for", rules=", ".join(rules["forbid"])))
    if rules.get("memory_check"):
        print(f"{name}:", say("memory_not_checked"))
    with tempfile.TemporaryDirectory() as folder:
        results: Iterable[tuple[str, str, str]] = []
        if role != "harness" and rules.get("suite"):
            language, files, is_plain = assemble(name, own)
            results = try_suite(name, language, files)
        elif role != "harness":
            language, files, is_plain = assemble(name, own)
            if rules.get("build"):
                command, is_plain = build_by_recipe(rules, language, files, Path(folder)), False
            else:
                command = build(language, files, Path(folder))
            labels = {it.relative_to(tests).with_suffix("").as_posix(): it for it in samples}
            tried = ((k, *try_sample(name, language, command, v)) for k, v in labels.items())
            results = tried if samples else []
        if role or not results:
            roles = {"checker": say("checker"), "interactor": say("interactor")}
            own_role = roles.get(role, say("harness"))
            why = say("needs_teachers", role=own_role) if role else say("no_samples")
            print(f"{name}:", say("cannot_judge", reason=why))
            return None
        is_sure = is_sure and is_plain
        for label, verdict, evidence in results:
            # Even a crash may come of "Press Enter to exit", which only the judge answers. Another
            # system has other tools, and starts processes in another way.
            may_differ = rules.get("prompts") or (
                rules.get("processes") and sys.platform != "linux"
            )
            verdicts.append(verdict if verdict == "AC" or (is_sure and not may_differ) else UNSURE)
            print(label, verdicts[-1], sep="  ")
            for line in evidence.splitlines():
                print("   ", line)
    failed = sum(it not in ("AC", UNSURE) for it in verdicts)
    if failed:
        print(f"{name}:", say("fails_samples", failed=failed, all=len(verdicts)))
        return 1
    if UNSURE in verdicts and rules.get("prompts"):
        raise CannotTell(say("may_be_prompts"))
    if UNSURE in verdicts:
        raise CannotTell(say("may_run_otherwise") if is_sure else say("may_be_read_otherwise"))
    print(f"{name}:", say("passes_samples"))
    return 0


def bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def problem_named(text: str) -> tuple[str, bool]:
    """The problem that has the longest name in the text, if any, and whether that is all of it."""
    problems, text = DATA["problems"].items(), bare(text)
    names = [(bare(it), name) for name, own in problems for it in [name, *own["aliases"]]]
    found = [(len(it), name) for it, name in names if it == text or (len(it) > 2 and it in text)]
    length, name = max(found, default=(0, ""))
    return name, length == len(text)


def work_here() -> list[tuple[str, list[Path], bool]]:
    """The problem, the files, and whether the judge is sure to take just these for it."""
    kinds = {kind for it in DATA["languages"].values() for kind in it["extensions"]}
    here = [it for it in sorted(KIT.iterdir()) if it.name not in ("check.py", "problems")]
    here = [it for it in here if not it.name.startswith(".")]
    named = {
        it: problem_named(it.stem) for it in here if it.is_dir() or extension(it.name) in kinds
    }
    work = []
    for name, problem in DATA["problems"].items():
        asked = [it for it in here if it.name in (problem["rules"]["files"] or [])]
        loose = [it for it in named if named[it][0] == name and it not in asked]
        exact = [[it] for it in loose if named[it][1]] + ([asked] if asked else [])
        is_sure = len(exact) == 1 and len(loose) + bool(asked) == 1
        work += [(name, paths, is_sure) for paths in exact or [[it] for it in loose]]
    return work


def main(words: list[str]) -> int:
    paths = [Path(word) for word in words[1:]]
    work = [(problem_named(words[0])[0], paths, True)] if words else work_here()
    work = [it for it in work if it[0] and it[1]]
    if not work:
        print(say("name_your_files") if words else say("no_work"))
        print(say("usage"))
        print(say("problems_are", problems=", ".join(DATA["problems"])))
        return 2
    statuses = [0]
    for name, paths, is_sure in work:
        try:
            status = check(name, paths, is_sure)
            statuses.append((2 if words else 0) if status is None else status)
        except (CannotTell, OSError, re.error) as reason:
            print(f"{name}:", say("cannot_tell", reason=reason))
            statuses.append(2)
    for name in sorted(DATA["problems"].keys() - {it[0] for it in work}) if not words else []:
        print(f"{name}:", say("nothing_named_so"))
    return max(statuses)


# The problems and the languages, as the judge has them.
DATA: Any = json.loads(r"""{}""")

if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(main(sys.argv[1:]))
