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
TOOLS = "__pycache__|v?env|node_modules|target|obj|bin|build|cmake-build[^/]*|tests?"
LEFT_OUT = re.compile(rf"(^|/)(\.|test_|({TOOLS})/|problems/[^/]+/)|_test\.")
WRAPPERS = ("prepend", "append")
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Failed(Exception):
    """The work is at fault."""


class CannotTell(Exception):
    """Something else is."""


def say(english: str, *gaps: object) -> str:
    """A message in the course's language."""
    own: str | None = DATA["words"].get(english)
    return own.format(None, *gaps) if own else english.format(*gaps)


def extension(name: str) -> str:
    return name.rpartition(".")[2].lower()


def is_main(name: str) -> bool:
    return PurePosixPath(name).stem.lower() in ("main", "__main__")


def files_at(path: Path) -> dict[str, Path]:
    if not path.is_dir():
        return {path.name: path} if path.exists() else {}
    found = {it.relative_to(path).as_posix(): it for it in sorted(path.rglob("*")) if it.is_file()}
    return found


def own_files(path: Path) -> dict[str, Path]:
    """Of a folder, not what an IDE or the kit has put there."""
    found = {k: v for k, v in files_at(path).items() if v.resolve() != KIT / "check.py"}
    return {k: v for k, v in found.items() if not path.is_dir() or not LEFT_OUT.search(k)}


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
    allowed = [{**DATA["languages"][it["id"]], **it} for it in problem["languages"]]
    kinds = {extension(path) for path in own}
    fitting = [it for it in allowed if kinds & {*it["extensions"]}]
    fitting.sort(key=lambda it: it["id"] == "c")  # C++ can build both
    fitting += [it for it in allowed if kinds & {*it["headers"]} and provided(name, it)]
    if not fitting:
        raise Failed(say("there is no source in {}", ", ".join(it["name"] for it in allowed)))
    language, wanted = fitting[0], problem["files"]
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
        raise Failed(say("this problem takes one source, not {}", ", ".join(sources)))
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
            print(say("{} is left out, as the judge does not take it", path))
    files.update({path: file.read_bytes() for path, file in theirs.items()})
    for path in named:
        if not any(fits(it, [path]) for it in files):
            raise Failed(say("{} is missing; hand it in too", path))
    return language, files


def execute(command: list[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
    program = sys.executable if command[0] == "python3" else shutil.which(command[0])
    if not program:
        raise CannotTell(say("{} is not installed, or not on the PATH", command[0]))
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
        raise Failed(say("there is no source in {}", language["name"]))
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
                    print(DATA["words"].get(retry["note"], retry["note"]))
                    break
    if not built:
        raise Failed("\n".join([say("it does not build"), *said.splitlines()[:30]]))
    env = {key: value for key, value in language["env"].items() if "{home}" not in value}
    language["env"] = dict(zip(env, fill(list(env.values()), {})))
    return fill(language["run"], {})


def compare(rules: Any, answer: bytes, output: bytes) -> str:
    """The verdict on an output."""
    if rules == "Exact":
        return "AC" if answer == output else "WA"
    if rules == "Poj":
        lines = [[it.rstrip() for it in text.rstrip().split(b"\n")] for text in (answer, output)]
        return "AC" if lines[0] == lines[1] else "PE" if answer.split() == output.split() else "WA"
    rules = rules["Tokens"]

    def same(expected: bytes, got: bytes) -> bool:
        if expected == got or (rules["ignore_case"] and expected.lower() == got.lower()):
            return True
        if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
            return False
        a, b = float(expected), float(got)
        error = abs(a - b) - 4 * sys.float_info.epsilon * max(abs(a), abs(b))
        bounds = [(rules["absolute_tolerance"], 1.0), (rules["relative_tolerance"], abs(a))]
        return math.isfinite(error) and any(
            it is not None and error <= it * by for it, by in bounds
        )

    if rules["exact_spacing"] and re.split(rb"\S+", answer) != re.split(rb"\S+", output):
        return "WA"
    shapes = [[len(it.split()) for it in text.rstrip().split(b"\n")] for text in (answer, output)]
    shapes = [[n for n in it if n or rules["lines"] == "all"] for it in shapes]
    if rules["lines"] != "any" and shapes[0] != shapes[1]:
        return "WA"
    words = answer.split(), output.split()
    return "AC" if len(words[0]) == len(words[1]) and all(map(same, *words)) else "WA"


def try_sample(name: str, language: Any, command: list[str], sample: Path) -> tuple[str, str]:
    """The verdict, and the evidence. The clock is generous, since this machine is not the judge."""
    problem, answer = DATA["problems"][name], sample.with_suffix(".ans").read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        folder, out, err = (Path(scratch, it) for it in ("work", "out", "err"))
        given = {problem["input_file"]: sample} if problem["input_file"] else {}
        folder.mkdir()
        for path, file in {**provided(name, language), **given}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / path)
        stdin, env = Path(os.devnull) if given else sample, {**os.environ, **language["env"]}
        with stdin.open("rb") as a, out.open("wb") as b, err.open("wb") as c:
            process = execute(command, folder, stdin=a, stdout=b, stderr=c, env=env)
        out = folder / problem["output_file"] if problem["output_file"] else out
        deadline, verdict = time.monotonic() + 2 * language["seconds"] + 3, ""
        while not verdict:
            ended = process.poll() is not None
            if out.exists() and out.stat().st_size > problem["output_bytes"]:
                verdict = "OLE"
            elif ended:
                break
            elif time.monotonic() > deadline or err.stat().st_size > 100 << 20:
                verdict = "TLE"
            time.sleep(0.01)
        process.kill()
        status = process.wait()
        if verdict:
            return verdict, say("it prints too much") if verdict == "OLE" else say(
                "it does not end in time"
            )
        if status != 0:
            return "RE", say("it ends with status {}", status) + "\n" + err.read_text(
                "utf-8", "replace"
            )[-2000:]
        output = out.read_bytes() if out.exists() else b""
    output = output.replace(b"\r\n", b"\n") if WINDOWS else output
    verdict = compare(problem["compare"], answer, output)
    texts = [text.decode(errors="replace") for text in (answer, output)]
    if answer.split() == output.split():
        texts = [text.replace(" ", "·").replace("\t", "→").replace("\n", "¶\n") for text in texts]
    start = len(os.path.commonprefix(texts))
    line, column = texts[0].count("\n", 0, start), start - texts[0].rfind("\n", 0, start)
    lines = [text.splitlines()[: line + 2000] for text in texts]
    diff = list(difflib.unified_diff(lines[0], lines[1], say("expected"), say("got"), lineterm=""))[
        :40
    ]
    skip = max(0, column - 60)
    diff = [it if len(it) < 160 else f"{it[0]}…{it[1 + skip :][:120]}…" for it in diff]
    return verdict, "" if verdict == "AC" else "\n".join(diff)


def check(name: str, paths: list[Path]) -> bool:
    """Whether it could be judged."""
    language, files = assemble(name, {k: v for it in paths for k, v in own_files(it).items()})
    tests = KIT / "problems" / name / "tests"
    samples, failed = sorted(tests.rglob("*.in")), 0
    with tempfile.TemporaryDirectory() as folder:
        command = build(language, files, Path(folder))
        role, rules = (DATA["problems"][name][key] for key in ("withheld", "forbid"))
        if rules:
            reminder = say(
                "the judge refuses {}, which check.py does not look for", ", ".join(rules)
            )
            print(f"{name}:", reminder)
        roles = {"checker": say("checker"), "interactor": say("interactor")}
        if role or not samples:
            why = (
                say("it needs the teacher's {}", roles[role]) if role else say("it has no samples")
            )
            print(f"{name}:", say("it builds, but check.py cannot judge this problem: {}", why))
            return False
        for sample in samples:
            verdict, evidence = try_sample(name, language, command, sample)
            print(sample.relative_to(tests).with_suffix("").as_posix(), verdict, sep="  ")
            for line in evidence.splitlines():
                print("   ", line)
            failed += verdict != "AC"
    if failed:
        raise Failed(say("it fails {} of {} samples", failed, len(samples)))
    print(f"{name}:", say("it passes the samples. The judge has secret tests too."))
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
            (name, [it for it in sorted(KIT.iterdir()) if it.name in problem["files"]])
            for name, problem in DATA["problems"].items()
            if name not in dict(work)
        ]
    jobs = [(name, paths) for name, paths in work if name and paths]
    if not jobs:
        print(say("Name a problem and your files.") if words else say("There is no work here yet."))
        print(say("Usage: python3 check.py PROBLEM PATH..."))
        print(say("The problems are: {}", ", ".join(DATA["problems"])))
        return 2
    statuses = [0]
    for name, paths in jobs:
        try:
            for path in paths:
                if not path.exists():
                    raise CannotTell(say("there is no file {}", path))
            statuses.append(0 if check(name, paths) or not words else 2)
        except (Failed, CannotTell) as reason:
            print(f"{name}: {reason}")
            statuses.append(1 if isinstance(reason, Failed) else 2)
    for name in sorted(DATA["problems"].keys() - dict(jobs).keys()) if not words else []:
        print(f"{name}:", say("no file or folder here has this name"))
    return max(statuses)


# The problems and the languages, as the judge has them.
DATA: Any = json.loads(r"""{"language_ids":["sh","c","cpp","csharp","go","java","javascript","pascal","pypy","python","rust"],"languages":{"c":{"build":["gcc","{flags}","-o","main","{source}","-lm","-pthread"],"entry":null,"env":{},"extensions":["c"],"flags":["-std=gnu17","-O2","-DONLINE_JUDGE","-pipe"],"headers":["h","inc"],"include":"-I{folder}","install":"install GCC (Debian, Ubuntu: `apt install gcc`)","main_sign":"\\bmain\\s*\\(","name":"C","retries":[{"after":"failure","files":{},"flags":["-fpermissive"],"note":"It uses what newer compilers refuse, such as a function without its header or a pointer of the wrong type, so it was built with -fpermissive.","when":"error: .*\\[-W[a-z=-]+\\]"},{"after":"failure","files":{},"flags":["-fpermissive","-fgnu89-inline","-D__int64=long long"],"note":"It does not build as modern C, so it was built with the old habits of POJ allowed (`__int64`, gnu89's `inline`).","when":"__int64|undefined reference"},{"after":"failure","files":{"compat.h":"#include <math.h>\n#include <stdio.h>\n#include <strings.h>\n#define __int64 long long\n#define y0 y0_\n#define y1 y1_\n#define yn yn_\n#define j0 j0_\n#define j1 j1_\n#define jn jn_\n#define index index_\n#define getline getline_\n"},"flags":["-fpermissive","-fgnu89-inline","-include","compat.h"],"note":"It takes a name such as `y1` or `index`, which Linux's headers use too, so it was built with those set aside.","when":"error: .*(redeclared as different|conflicting types)"},{"after":"failure","files":{},"flags":["-std=gnu89","-fpermissive","-D__int64=long long"],"note":"It does not build as modern C, so it was built in the old dialect of POJ (gnu89).","when":null}],"run":["{dir}/main"],"source":null,"sources":"all"},"cpp":{"build":["g++","{flags}","-o","main","{source}"],"entry":null,"env":{},"extensions":["cpp","cc","cxx","c++"],"flags":["-std=gnu++17","-O2","-DONLINE_JUDGE","-pipe","-pthread"],"headers":["h","hh","hpp","hxx","inc"],"include":"-I{folder}","install":"install G++ (Debian, Ubuntu: `apt install g++`)","main_sign":"\\bmain\\s*\\(","name":"C++","retries":[{"after":"failure","files":{},"flags":["-include","cstdint"],"note":"It uses `uint64_t` or the like without `#include <cstdint>`, so that was added.","when":"error: .*\\b(u?int(8|16|32|64|max|ptr)_t|U?INT(8|16|32|64)_M(AX|IN))\\b"},{"after":"failure","files":{"compat.h":"#include <ctype.h>\n#include <limits.h>\n#include <math.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <strings.h>\n#define __int64 long long\n#define y0 y0_\n#define y1 y1_\n#define yn yn_\n#define j0 j0_\n#define j1 j1_\n#define jn jn_\n#define index index_\n"},"flags":["-std=gnu++98","-fpermissive","-include","compat.h"],"note":"It does not build as modern C++, so it was built in the old dialect of POJ (gnu++98).","when":null},{"after":"failure","files":{},"flags":["-std=gnu++11","-fpermissive","-include","compat.h"],"note":"It does not build as modern C++, so it was built in an older dialect (gnu++11).","when":"error: .*(is ambiguous|redeclared as different|__int64|(gets|mem[a-z]+|str[a-z]+). was not declared)"},{"after":"failure","files":{},"flags":["-std=gnu++2a","-include","cstdint"],"note":"It does not build as C++17, so it was built as C++20.","when":"(?m)error: [^;\\n]*($|; |;.($| [^b]))"},{"after":"failure","files":{},"flags":["-std=gnu++2b","-include","cstdint"],"note":"It does not build as C++17 or C++20, so it was built as C++23.","when":"no member named|not a member of|has not been declared|\\+\\+2[3b]|operator\\[\\]"},{"after":"success","files":{},"flags":["-fsanitize=unreachable","-fsanitize-undefined-trap-on-error"],"note":"A function that must return a value can end without `return`. It was built to return there, with a value left to chance.","when":"\\[-Wreturn-type\\]"}],"run":["{dir}/main"],"source":null,"sources":"all"},"csharp":{"build":["mcs","{flags}","-out:main.exe","{source}"],"entry":null,"env":{"MONO_CRASH_NOFILE":"1","MONO_DEBUG":"no-gdb-backtrace","MONO_DISABLE_SHARED_AREA":"1"},"extensions":["cs"],"flags":["-optimize+","-warn:0","-codepage:utf8","-define:ONLINE_JUDGE","-r:System.Numerics"],"headers":[],"include":null,"install":"install Mono (Debian, Ubuntu: `apt install mono-mcs libmono-system-numerics4.0-cil`)","main_sign":"\\bMain\\s*\\(","name":"C#","retries":[],"run":["mono","{dir}/main.exe"],"source":null,"sources":"all"},"go":{"build":["go","build","{flags}","-o","main","{source}"],"entry":null,"env":{"CGO_ENABLED":"0","GO111MODULE":"off","GOMAXPROCS":"2","GOROOT":"{home}","GOTOOLCHAIN":"local","GO_TELEMETRY_CHILD":"2"},"extensions":["go"],"flags":["-p","2","-trimpath","-ldflags=-s -w"],"headers":[],"include":null,"install":"install Go (Debian, Ubuntu: `apt install golang-go`)","main_sign":"\\bfunc\\s+main\\s*\\(","name":"Go","retries":[],"run":["{dir}/main"],"source":null,"sources":"folder"},"java":{"build":["javac","{flags}","-d",".","{source}"],"entry":"java","env":{},"extensions":["java"],"flags":["-encoding","UTF-8","-proc:none","-nowarn","-J-Xmx768m","-J-Xss64m","-J-XX:TieredStopAtLevel=1","-J-XX:+UseSerialGC","-J-XX:-UsePerfData"],"headers":[],"include":null,"install":"install a JDK, version 11 or later (Debian, Ubuntu: `apt install default-jdk-headless`)","main_sign":"\\bvoid\\s+main\\s*\\(","name":"Java","retries":[],"run":["java","-Xmx{heap_kib}k","-Xss{stack_kib}k","-XX:+UseSerialGC","-XX:-UsePerfData","-XX:MaxNewSize=48m","-XX:ActiveProcessorCount=2","-XX:+ExitOnOutOfMemoryError","-XX:+DisplayVMOutputToStderr","-Xlog:disable","-Djava.io.tmpdir=.","-DONLINE_JUDGE=true","-cp","{dir}","{class}"],"source":null,"sources":"all"},"javascript":{"build":["node","--check","{source}"],"entry":null,"env":{},"extensions":["js"],"flags":[],"headers":[],"include":null,"install":"install Node.js (Debian, Ubuntu: `apt install nodejs`)","main_sign":"\\bstdin\\b|readFileSync\\(\\s*0","name":"JavaScript","retries":[],"run":["node","--stack-size={stack_kib}","--max-old-space-size={heap_mib}","{dir}/{source}"],"source":null,"sources":"each"},"pascal":{"build":["fpc","{flags}","-omain","{source}"],"entry":null,"env":{},"extensions":["pas","pp"],"flags":["-O2","-dONLINE_JUDGE","-v0ew","-l-"],"headers":["inc"],"include":"-Fu{folder}","install":"install Free Pascal (Debian, Ubuntu: `apt install fp-compiler`)","main_sign":"(?im)^\\s*program\\b","name":"Pascal","retries":[],"run":["{dir}/main"],"source":null,"sources":"entry"},"python":{"build":["python3","-I","-S","-Xint_max_str_digits=0","-c","import sys; sys.tracebacklimit = 0; [compile(open(n, 'rb').read(), n, 'exec') for n in sys.argv[1:]]","{source}"],"entry":null,"env":{"OMP_NUM_THREADS":"1","PYTHONHASHSEED":"0","PYTHONPATH":"{dir}","PYTHONUTF8":"1"},"extensions":["py","py3"],"flags":[],"headers":[],"include":null,"install":"install Python 3 (Debian, Ubuntu: `apt install python3`)","main_sign":"\\b__name__\\s*==|\\binput\\s*\\(|\\bstdin\\b|\\bopen\\s*\\(\\s*0","name":"Python 3","retries":[],"run":["python3","-S","-B","-Xint_max_str_digits=0","-c","def load():\n    import os, site, sys\n    del globals()[\"load\"], sys.argv[0]\n    site.setquit(), site.setcopyright(), site.sethelper()\n    sys.path[0] = os.path.dirname(sys.argv[0])\n    for folder in filter(os.path.isdir, site.getsitepackages()):\n        sys.path.append(folder)\n        for name in sorted(name for name in os.listdir(folder) if name.endswith(\".pth\")):\n            with open(os.path.join(folder, name), errors=\"replace\") as file:\n                paths = (os.path.join(folder, line.strip()) for line in file if line.strip())\n                sys.path += filter(os.path.exists, paths)\n    # The frames of this launcher neither use up the recursion limit nor show in a traceback.\n    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit\n    sys.setrecursionlimit = lambda limit: set_limit(limit + 2 * (0 < limit < 2**31 - 2))\n    sys.getrecursionlimit = lambda: get_limit() - 2\n    sys.setrecursionlimit(get_limit())\n    sys.excepthook = lambda kind, error, trace: sys.__excepthook__(\n        kind, error.with_traceback(trace and trace.tb_next), trace and trace.tb_next)\n    globals()[\"__file__\"] = sys.argv[0]\n    with open(sys.argv[0], \"rb\") as file:\n        return compile(file.read(), sys.argv[0], \"exec\")\nexec(load())\n","{dir}/{source}"],"source":null,"sources":"all"},"rust":{"build":["rustc","{flags}","-o","main","{source}"],"entry":null,"env":{},"extensions":["rs"],"flags":["--edition=2021","-O","-Awarnings","-Cstrip=debuginfo","--cfg=ONLINE_JUDGE"],"headers":[],"include":null,"install":"install Rust (from rustup.rs, or Debian, Ubuntu: `apt install rustc`)","main_sign":"\\bfn\\s+main\\s*\\(","name":"Rust","retries":[],"run":["{dir}/main"],"source":null,"sources":"entry"},"sh":{"build":["sh","-n","{source}"],"entry":null,"env":{},"extensions":["sh"],"flags":[],"headers":[],"include":null,"install":null,"main_sign":null,"name":"Shell","retries":[],"run":["sh","{dir}/{source}"],"source":null,"sources":"entry"}},"problems":{"double":{"aliases":[],"compare":"Poj","files":[],"forbid":[],"input_file":null,"languages":[{"folders":["sh","sh"],"id":"sh","memory_kib":65536,"seconds":2.0},{"folders":["c","c"],"id":"c","memory_kib":65536,"seconds":2.0},{"folders":["cpp","cpp"],"id":"cpp","memory_kib":65536,"seconds":2.0},{"folders":["csharp","csharp"],"id":"csharp","memory_kib":131072,"seconds":4.0},{"folders":["go","go"],"id":"go","memory_kib":98304,"seconds":4.0},{"folders":["java","java"],"id":"java","memory_kib":196608,"seconds":6.0},{"folders":["javascript","javascript"],"id":"javascript","memory_kib":196608,"seconds":6.0},{"folders":["pascal","pascal"],"id":"pascal","memory_kib":65536,"seconds":2.0},{"folders":["python","python"],"id":"python","memory_kib":98304,"seconds":10.0},{"folders":["rust","rust"],"id":"rust","memory_kib":67584,"seconds":2.0}],"output_bytes":16777216,"output_file":null,"withheld":null},"square":{"aliases":[],"compare":"Poj","files":["square.sh"],"forbid":[],"input_file":null,"languages":[{"folders":["sh","sh"],"id":"sh","memory_kib":65536,"seconds":2.0},{"folders":["c","c"],"id":"c","memory_kib":65536,"seconds":2.0},{"folders":["cpp","cpp"],"id":"cpp","memory_kib":65536,"seconds":2.0},{"folders":["csharp","csharp"],"id":"csharp","memory_kib":131072,"seconds":4.0},{"folders":["go","go"],"id":"go","memory_kib":98304,"seconds":4.0},{"folders":["java","java"],"id":"java","memory_kib":196608,"seconds":6.0},{"folders":["javascript","javascript"],"id":"javascript","memory_kib":196608,"seconds":6.0},{"folders":["pascal","pascal"],"id":"pascal","memory_kib":65536,"seconds":2.0},{"folders":["python","python"],"id":"python","memory_kib":98304,"seconds":10.0},{"folders":["rust","rust"],"id":"rust","memory_kib":67584,"seconds":2.0}],"output_bytes":16777216,"output_file":null,"withheld":null}},"words":{}}""")

if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(main(sys.argv[1:]))
