"""Builds your program, runs the samples, and shows where its output differs.

    python3 check.py PROBLEM PATH...    your source files, or their folder
    python3 check.py                    all work that lies here under the names asked for

Exit status: 0 the samples pass, 1 they do not, 2 it cannot tell.
"""

from __future__ import annotations

import contextlib
import difflib
import io
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path, PurePosixPath
from typing import Any

KIT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
NOT_YOURS = re.compile(r"(^|/)(\.|__pycache__/|problems/[^/]+/)")
WRAPPERS = ("prepend", "append")
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Failed(Exception):
    """The work is at fault."""


class CannotTell(Exception):
    """Something else is."""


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
    found = {it.relative_to(path).as_posix(): it for it in sorted(path.rglob("*")) if it.is_file()}
    return found


def own_files(path: Path, wanted: list[str]) -> dict[str, Path]:
    """Of a folder, not what an IDE or the kit has put there, unless it is asked for by name."""
    found = {k: v for k, v in files_at(path).items() if v.resolve() != KIT / "check.py"}
    found = {k: v for k, v in found.items() if not path.is_dir() or not NOT_YOURS.search(k)}
    folders = "|".join(DATA["litter"]).replace("*", "[^/]*")
    litter = re.compile(rf"(^|/)(test_|(?i:{folders})/)|_test\.")
    own = {k: v for k, v in found.items() if not litter.search(k)}
    names = [it for it in wanted if not re.search(r"[*?[]", it)]
    lacking = [name for name in names if not any(fits(it, [name]) for it in own)]
    return {k: v for k, v in found.items() if k in own or not own or fits(k, lacking)}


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
    kinds = r"(public\s+(?:\w+\s+)*?)?\b(?:class|interface|enum)\s+(\w+)|void\s+main\s*\(|[{}]"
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


def assemble(name: str, own: dict[str, Path]) -> tuple[Any, dict[str, bytes]]:
    """The language, and the program's files: yours, with the provided ones laid over them."""
    problem = DATA["problems"][name]
    allowed = [{**DATA["languages"][it["id"]], **it} for it in problem["allowed"]]
    kinds = {extension(path) for path in own}
    fitting = [it for it in allowed if kinds & {*it["extensions"]}]
    fitting.sort(key=lambda it: it["id"] == "c")  # C++ can build both
    fitting += [it for it in allowed if kinds & {*it["headers"]} and provided(name, it)]
    if not fitting:
        raise Failed(say("no_source_in", languages=", ".join(it["name"] for it in allowed)))
    language, wanted = fitting[0], problem["rules"]["files"] or []
    theirs, code = provided(name, language), language["extensions"] + language["headers"]
    named = [it for it in wanted if extension(it) in code and not re.search(r"[*?[]", it)]
    before, after = (
        b"".join(theirs.pop(it).read_bytes() + b"\n" for it in names if it in theirs)
        for names in ([f"{side}.{it}" for it in language["extensions"]] for side in WRAPPERS)
    )
    if len(own) > 1:
        twins = {PurePosixPath(path).name.lower() for path in theirs}
        own = {k: v for k, v in own.items() if PurePosixPath(k).name.lower() not in twins}
    sources = [path for path in own if extension(path) in language["extensions"]]
    if len(sources) > 1 and not wanted:
        raise Failed(say("takes_one_source", files=", ".join(sources)))
    files = {}
    for path, file in own.items():
        is_code = extension(path) in code
        content = file.read_text("utf-8-sig", "replace").encode() if is_code else file.read_bytes()
        if path in sources and (before or after):
            content = before + content + b"\n" + after
        names = [it for it in named if fits(path, [it])]
        if sources == [path] and not names:
            names = [it for it in named if extension(it) in language["extensions"]][:1]
        if sources == [path] and not names and (language["entry"] or not fits(path, wanted)):
            usual = language["source"] or "main." + language["extensions"][0]
            usual = java_names(content.decode())[0] if language["entry"] else usual
            if any(is_main(it) and extension(it) in code for it in theirs):
                usual = usual.replace("main.", "solution.").replace("Main.", "Solution.")
            names = [usual]
        if fits(path, wanted) and (not names or path not in sources):
            names.append(path)
        files.update(dict.fromkeys(names, content))
        if is_code and not names:
            print(say("left_out", file=path))
    files.update({path: file.read_bytes() for path, file in theirs.items()})
    for path in named:
        if not any(fits(it, [path]) for it in files):
            raise Failed(say("missing_file", file=path))
    return language, files


def execute(command: list[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
    program = sys.executable if command[0] == "python3" else shutil.which(command[0])
    if not program:
        raise CannotTell(say("not_installed", tool=command[0]))
    return subprocess.Popen([program, *command[1:]], cwd=folder, **streams)


def build(language: Any, files: dict[str, bytes], folder: Path) -> list[str]:
    """Builds the files in the folder, and gives the command that runs the program."""
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    texts = {path: content.decode(errors="replace") for path, content in files.items()}
    units = [path for path in files if extension(path) in language["extensions"]]
    sign = language["main_sign"] or "$^"
    imports = re.findall(r".*\b(?:import|require|mod|uses)\b.*", "\n".join(texts.values()))
    modules = set(re.findall(r"\w+", " ".join(imports))) if not language["entry"] else set()
    units.sort(
        key=lambda it: (not is_main(it), Path(it).stem in modules, not re.search(sign, texts[it]))
    )
    if not units:
        raise Failed(say("no_source_in", languages=language["name"]))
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
        raise Failed("\n".join([say("does_not_build"), *said.splitlines()[:30]]))
    env = {key: value for key, value in language["env"].items() if "{home}" not in value}
    language["env"] = dict(zip(env, fill(list(env.values()), {})))
    return fill(language["run"], {})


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
        if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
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
    if "lines" in rules and shapes[0] != shapes[1]:
        return "WA"
    words = answer.split(), output.split()
    return "AC" if len(words[0]) == len(words[1]) and all(map(same, *words)) else "WA"


def try_sample(name: str, language: Any, command: list[str], sample: Path) -> tuple[str, str]:
    """The verdict, and the evidence. A right program may wait for a last newline, or not."""
    text, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
    first = try_input(name, language, command, text, answer)
    if first[0] == "AC" or text[-1:] in b"\n" or DATA["problems"][name]["rules"].get("raw_tests"):
        return first
    second = try_input(name, language, command, text + b"\n", answer)
    return second if second[0] == "AC" else first


def try_input(
    name: str, language: Any, command: list[str], text: bytes, answer: bytes
) -> tuple[str, str]:
    """The clock is generous, since this machine is not the judge."""
    rules = DATA["problems"][name]["rules"]
    with tempfile.TemporaryDirectory() as scratch:
        folder, sample, out, err = (Path(scratch, it) for it in ("work", "in", "out", "err"))
        sample.write_bytes(text)
        given = {rules["input_file"]: sample} if rules["input_file"] else {}
        folder.mkdir()
        for path, file in {**provided(name, language), **given}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / path)
        stdin, env = Path(os.devnull) if given else sample, {**os.environ, **language["env"]}
        with stdin.open("rb") as a, out.open("wb") as b, err.open("wb") as c:
            process = execute(command, folder, stdin=a, stdout=b, stderr=c, env=env)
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
        process.kill()
        status = process.wait()
        if verdict:
            return verdict, say("prints_too_much") if verdict == "OLE" else say("does_not_end")
        if status != 0:
            return "RE", say("ends_with", status=status) + "\n" + err.read_text("utf-8", "replace")[
                -2000:
            ]
        output = out.read_bytes() if out.exists() else b""
    output = output.replace(b"\r\n", b"\n") if WINDOWS else output
    verdict = compare(rules, answer, output)
    texts = [it.decode(errors="replace") for it in (answer, output)]
    if answer.split() == output.split():
        texts = [it.replace(" ", "·").replace("\t", "→").replace("\n", "¶\n") for it in texts]
    start = len(os.path.commonprefix(texts))
    line, column = texts[0].count("\n", 0, start), start - texts[0].rfind("\n", 0, start)
    lines = [it.splitlines()[: line + 2000] for it in texts]
    diff = list(
        difflib.unified_diff(
            lines[0], lines[1], say("expected_label"), say("got_label"), lineterm=""
        )
    )[:40]
    skip = max(0, column - 60)
    diff = [it if len(it) < 160 else f"{it[0]}…{it[1 + skip :][:120]}…" for it in diff]
    return verdict, "" if verdict == "AC" else "\n".join(diff)


def check(name: str, paths: list[Path]) -> bool:
    """Whether it could be judged."""
    wanted = DATA["problems"][name]["rules"]["files"] or []
    own = {k: v for it in paths for k, v in own_files(it, wanted).items()}
    language, files = assemble(name, own)
    tests = KIT / "problems" / name / "tests"
    samples, failed = sorted(tests.rglob("*.in")), 0
    with tempfile.TemporaryDirectory() as folder:
        command = build(language, files, Path(folder))
        role, rules = (DATA["problems"][name]["rules"].get(key) for key in ("withheld", "forbid"))
        if rules:
            reminder = say("not_looked_for", rules=", ".join(rules))
            print(f"{name}:", reminder)
        roles = {"checker": say("checker"), "interactor": say("interactor")}
        if role or not samples:
            why = say("needs_teachers", role=roles[role]) if role else say("no_samples")
            print(f"{name}:", say("cannot_judge", reason=why))
            return False
        for sample in samples:
            verdict, evidence = try_sample(name, language, command, sample)
            print(sample.relative_to(tests).with_suffix("").as_posix(), verdict, sep="  ")
            for line in evidence.splitlines():
                print("   ", line)
            failed += verdict != "AC"
    if failed:
        raise Failed(say("fails_samples", failed=failed, all=len(samples)))
    print(f"{name}:", say("passes_samples"))
    return True


def problem_named(text: str) -> str:
    """The problem that has the longest name in the text; nothing if none has one."""
    bare = re.compile(r"[\W_]").sub
    names = [
        (bare("", it.lower()), name)
        for name, own in DATA["problems"].items()
        for it in [name, *own["aliases"]]
    ]
    text = bare("", text.lower())
    found = [(len(it), name) for it, name in names if it == text or (len(it) > 2 and it in text)]
    return str(max(found, default=(0, ""))[1])


def main(words: list[str]) -> int:
    if words:
        work = [(problem_named(words[0]), [Path(word) for word in words[1:]])]
    else:
        kinds = {kind for it in DATA["languages"].values() for kind in it["extensions"]}
        here = [it for it in sorted(KIT.iterdir()) if it.is_dir() or extension(it.name) in kinds]
        work = [
            (problem_named(it.stem), [it]) for it in here if it.name not in ("check.py", "problems")
        ]
        work += [
            (
                name,
                [
                    it
                    for it in sorted(KIT.iterdir())
                    if it.name in (problem["rules"]["files"] or [])
                ],
            )
            for name, problem in DATA["problems"].items()
            if name not in dict(work)
        ]
    jobs = [(name, paths) for name, paths in work if name and paths]
    if not jobs:
        print(say("name_your_files") if words else say("no_work"))
        print(say("usage"))
        print(say("problems_are", problems=", ".join(DATA["problems"])))
        return 2
    statuses = [0]
    for name, paths in jobs:
        try:
            for path in paths:
                if not path.exists():
                    raise CannotTell(say("no_such_file", file=path))
            statuses.append(0 if check(name, paths) or not words else 2)
        except (Failed, CannotTell) as reason:
            print(f"{name}: {reason}")
            statuses.append(1 if isinstance(reason, Failed) else 2)
    for name in sorted(DATA["problems"].keys() - dict(jobs).keys()) if not words else []:
        print(f"{name}:", say("nothing_named_so"))
    return max(statuses)


# The problems and the languages, as the judge has them.
DATA: Any = json.loads(r"""{}""")

if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(main(sys.argv[1:]))
