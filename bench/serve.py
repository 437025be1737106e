"""Times `grader serve` on loopback: idle, in a rush, under a flood, and while it rejudges.

    python3 bench/serve.py target/dist/grader --students 2000 --seconds 600

Each student hands in once, at a random moment, and asks until there is a verdict. Meanwhile pages
are read. The flood and the rejudging each come with the same rush again, in new sources.
"""

import argparse
import csv
import http.client
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from serve_class import LANGUAGES, PROBLEM, make_course, source, verdict_of

PARTS = ["idle", "rush", "flood", "rejudge"]
# In seconds. An attempt with no verdict by then counts as having taken this long, and as wrong.
PATIENCE = 300


@dataclass
class Site:
    address: str
    pid: int
    teacher: str = ""

    def ask(self, token: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE)
        headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "multipart/form-data; boundary=part",
        }
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        answer = reply.status, reply.read()
        connection.close()
        return answer

    def json(self, token: str, path: str, body: bytes | None = None) -> Any:
        return json.loads(self.ask(token, path, body)[1])

    def join(self, link: str) -> str:
        body = json.dumps({"token": link.rsplit("/", 1)[1], "password": "a long password"})
        return str(self.json("", "/api/join", body.encode())["token"])

    def hand_in(self, token: str, language: str, text: str) -> Any:
        head = f'Content-Disposition: form-data; name="file"; filename="main.{language}"'
        body = f"--part\r\n{head}\r\n\r\n{text}\r\n--part--\r\n".encode()
        return self.json(token, f"/api/homeworks/hw1/problems/{PROBLEM}/attempts", body)

    def verdict(self, token: str, language: str, text: str) -> tuple[float, str | None]:
        """How long it took from before the upload, to within a tenth, and what it is."""
        start = time.perf_counter()
        path = f"/api/attempts/{self.hand_in(token, language, text)['id']}"
        while True:
            verdict, spent = self.json(token, path)["verdict"], time.perf_counter() - start
            if verdict or spent > PATIENCE:
                return spent, verdict
            time.sleep(max(0.02, spent / 10))

    def peak_mib(self) -> float:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def spread(times: list[float]) -> str:
    tail = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.3f} s, 95% {tail:.3f} s, most {max(times):.3f} s"


def idle(site: Site, token: str, run: Callable[[str], None], language: str) -> None:
    served, alone = [], []
    for number in range(15):
        spent, verdict = site.verdict(token, language, source(language, "AC", f"idle {number}"))
        assert verdict == "AC", verdict
        served.append(spent)
        start = time.perf_counter()
        run(source(language, "AC", f"run {number}"))
        alone.append(time.perf_counter() - start)
        time.sleep(1)
    print(f"idle: {spread(served)}\n  grader run: {spread(alone)}", flush=True)


def rush(site: Site, tokens: list[str], args: argparse.Namespace, name: str) -> None:
    chance, start, is_over = random.Random(1), time.perf_counter(), threading.Event()
    moments = sorted(chance.uniform(0, args.seconds) for _ in tokens[1:])
    pages: dict[str, list[float]] = {"students' pages": [], "the class page": []}

    def student(number: int) -> tuple[float, bool]:
        text = source(args.language, verdict_of(number), f"{name} {number}")
        spent, verdict = site.verdict(tokens[number], args.language, text)
        return spent, verdict == verdict_of(number)

    def read(kind: str, readers: list[str], paths: list[str], pause: float) -> None:
        while not is_over.wait(pause):
            before = time.perf_counter()
            status, _ = site.ask(chance.choice(readers), chance.choice(paths))
            pages[kind].append(time.perf_counter() - before if status == 200 else PATIENCE)

    def flood() -> None:
        for number in range(args.seconds * 20):
            site.hand_in(tokens[0], args.language, source(args.language, "TLE", f"{number}"))
            if is_over.wait(0.05):
                break

    with ThreadPoolExecutor(400) as pool:
        own = ["/", f"/homeworks/hw1/problems/{PROBLEM}/"]
        others = [
            pool.submit(read, "students' pages", tokens, own, 0.15),
            pool.submit(read, "the class page", [site.teacher], ["/staff/homeworks/hw1"], 3),
        ]
        others += [pool.submit(flood)] if name == "flood" else []
        waiting = []
        try:
            for number, moment in enumerate(moments, 1):
                time.sleep(max(0, start + moment - time.perf_counter()))
                waiting.append(pool.submit(student, number))
            done = [it.result() for it in waiting]
        finally:
            is_over.set()
        for other in others:
            other.result()
    right = sum(is_right for _, is_right in done)
    print(f"{name}: {right} of {len(done)} verdicts right; {spread([it for it, _ in done])}")
    for kind, times in pages.items():
        print(f"  {kind}: {spread(times)}")
    print(f"  the server's peak so far: {site.peak_mib():.0f} MiB", flush=True)


def measure(site: Site, course: Path, args: argparse.Namespace) -> None:
    def grader(*words: str | Path) -> str:
        command = [args.grader, "-C", course, *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def run(text: str) -> None:
        path = course.parent / f"main.{args.language}"
        path.write_text(text)
        grader("run", PROBLEM, path)

    links = [row["link"] for row in csv.DictReader(grader("invite").splitlines())]
    site.teacher, *tokens = [site.join(link) for link in links]
    for part in args.parts:
        if part == "idle":
            idle(site, tokens[0], run, args.language)
            continue
        if part == "rejudge":
            # A new limit is in the key of every result, so nothing is left in the cache.
            keys = course / "problems" / PROBLEM / "problem.toml"
            keys.write_text(f"output_limit_kib = 9999\n{keys.read_text()}")
        rush(site, tokens, args, part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grader", type=lambda text: Path(shutil.which(text) or text).resolve())
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--language", choices=LANGUAGES, default="c")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder, "course")
        os.environ["ROOKERY_CACHE_DIR"] = f"{folder}/cache"
        # One more is the one who floods.
        make_course(args.grader, course, args.students + 1)
        command = [args.grader, "-C", course, "serve", "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().split("//")[1].split()[0]
                measure(Site(address, server.pid), course, args)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
