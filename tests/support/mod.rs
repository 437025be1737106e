//! A throwaway course, and the real `grader` run on it.

mod outcome;
mod shared;

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) use self::outcome::{Outcome, result, verdicts};

pub(crate) const GRADER: &str = env!("CARGO_BIN_EXE_grader");

/// The repository, which is itself a course.
pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Shell scripts need no compiler and start at once, so tests of logic are written in them.
pub(crate) const SHELL: &str = r#"
[languages.sh]
extensions = ["sh"]
build = ["sh", "-n", "{source}"]
run = ["sh", "{dir}/{source}"]
self_test = "echo ok"
"#;

/// What a plain container refuses: `unshare` and `landlock_create_ruleset`.
pub(crate) const CONTAINER: [&str; 2] = ["unshare", "444"];

/// A right solution to [`Fixture::doubling`].
pub(crate) const DOUBLER: &str = "read n; echo $((n * 2))";

/// A folder that holds `course/`, and the cache and temporary folder of the grader run on it.
pub(crate) struct Fixture {
    top: TempDir,
    shares_cache: bool,
}

impl Fixture {
    /// A course that has no problem yet, and knows [`SHELL`].
    pub(crate) fn new() -> Self {
        let fixture = Self { top: tempfile::tempdir().unwrap(), shares_cache: false };
        for dir in ["course/problems", "course/submissions", "tmp"] {
            fs::create_dir_all(fixture.outside(dir)).unwrap();
        }
        fixture.configure("");
        fixture
    }

    /// With the problem `double`: `sample/1`, `secret/2` and `secret/3` each hold their number.
    pub(crate) fn doubling(problem_toml: &str) -> Self {
        let fixture = Self::new();
        fixture.write("problems/double/problem.toml", problem_toml);
        for (name, n) in [("sample/1", 1), ("secret/2", 2), ("secret/3", 3)] {
            fixture.test("double", name, format!("{n}\n"), format!("{}\n", n * 2));
        }
        fixture
    }

    /// As [`Fixture::doubling`], with a reference, a generator and a validator for 1 to 1000.
    pub(crate) fn hackable() -> Self {
        let fixture = Self::doubling(
            "reference = 'r.sh'\nvalidator = 'v.sh'\ngenerator = 'g.sh'\ntime_limit_ms = 200\n",
        );
        let rule = "[ \"$n\" -ge 1 ] && [ $n -le 1000 ] || { echo 'line 1: n is from 1 to 1000' >&2; exit 1; }";
        fixture.write("problems/double/r.sh", DOUBLER);
        fixture.write("problems/double/v.sh", format!("read n && ! read more || exit 1; {rule}"));
        fixture.write("problems/double/g.sh", "echo $(($1 % ($2 * 10) + 1))");
        fixture
    }

    /// With the problem `p`, whose one test is a sample.
    pub(crate) fn single(problem_toml: &str, input: &str, answer: &str) -> Self {
        let fixture = Self::new();
        fixture.write("problems/p/problem.toml", problem_toml);
        fixture.test("p", "sample/1", input, answer);
        fixture
    }

    /// With copies of the bundled problems and the sample class, which are built once for all.
    pub(crate) fn bundled() -> Self {
        let fixture = Self::new().sharing_cache();
        fs::remove_dir(fixture.path("submissions")).unwrap();
        fixture.grader(&["init", "."]).exits(0);
        fixture
    }

    /// Uses the one cache of this run of the tests. It is for those that build Go, whose library
    /// takes many seconds, or the bundled programs; never for one that asks what was run anew.
    pub(crate) fn sharing_cache(self) -> Self {
        Self { shares_cache: true, ..self }
    }

    /// Shares the cache if Go is among these tools.
    pub(crate) fn for_tools(self, tools: &[&str]) -> Self {
        if tools.contains(&"go") { self.sharing_cache() } else { self }
    }

    /// The folder of the grader's cache.
    pub(crate) fn cache(&self) -> PathBuf {
        if self.shares_cache { shared::cache().to_owned() } else { self.outside("cache") }
    }

    /// Writes `course.toml`: these keys, and [`SHELL`].
    pub(crate) fn configure(&self, keys: &str) {
        self.write("course.toml", format!("{keys}\n{SHELL}"));
    }

    /// A path within the course, or after `../`, beside it.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        name.strip_prefix("../")
            .map_or_else(|| self.outside("course").join(name), |name| self.outside(name))
    }

    /// A path beside the course.
    pub(crate) fn outside(&self, name: &str) -> PathBuf {
        self.top.path().canonicalize().unwrap().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub(crate) fn script(&self, name: &str, text: &str) -> PathBuf {
        let path = self.write(name, format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The paths of the files under a folder of the course, sorted.
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let dir = self.path(name);
        let walk = walkdir::WalkDir::new(&dir).sort_by_file_name().into_iter().flatten();
        let files = walk.filter(|entry| !entry.file_type().is_dir());
        files.map(|file| file.path().strip_prefix(&dir).unwrap().display().to_string()).collect()
    }

    pub(crate) fn test(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) {
        self.write(&format!("problems/{problem}/tests/{name}.in"), input);
        self.write(&format!("problems/{problem}/tests/{name}.ans"), answer);
    }

    /// `name` is `STUDENT/FILE`.
    pub(crate) fn submit(&self, name: &str, source: impl AsRef<[u8]>) -> PathBuf {
        self.write(&format!("submissions/{name}"), source)
    }

    /// `program`, set to run in the course with the fixture's cache and temporary folder.
    pub(crate) fn command_of(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).stdin(Stdio::null());
        command.env("ROOKERY_CACHE_DIR", self.cache()).env("TMPDIR", self.outside("tmp"));
        for name in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "GITHUB_WORKSPACE",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// As [`Fixture::command_of`], on a kernel that refuses these calls. It needs `gcc`.
    pub(crate) fn refusing(&self, calls: &[&str], program: &str) -> Command {
        let (source, tool) =
            (self.write("../refuse.c", include_str!("refuse.c")), self.outside("refuse"));
        Outcome::of(Command::new("gcc").arg(source).arg("-o").arg(&tool)).exits(0);
        let mut command = self.command_of(tool);
        command.args(calls).args(["--", program]);
        command
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = self.command_of(GRADER);
        command.args(args);
        command
    }

    pub(crate) fn grader(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    /// Runs `grade` with these flags, expects it to be done, and returns its JSON.
    pub(crate) fn grade(&self, flags: &[&str]) -> Value {
        self.grader(&[&["grade", "--format", "json"], flags].concat()).exits(0).json()
    }
}

/// Whether `condition` holds. If not, the test says aloud that it skips `what`; or fails, if
/// `ROOKERY_NO_SKIPS` is set.
pub(crate) fn can_test(what: &str, condition: bool) -> bool {
    if !condition {
        assert!(std::env::var_os("ROOKERY_NO_SKIPS").is_none(), "cannot test {what}");
        // Straight to stderr, which the test harness does not capture.
        std::io::stderr().write_all(format!("SKIPPED: {what}\n").as_bytes()).unwrap();
    }
    condition
}

/// Whether all these programs are installed. It skips aloud if not.
pub(crate) fn have(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    programs.iter().all(|program| {
        let found = std::env::split_paths(&path).any(|dir| dir.join(program).is_file());
        can_test(&format!("what needs `{program}`, which is not installed"), found)
    })
}

/// Whether this level of isolation works here. It skips aloud if not.
pub(crate) fn isolates(level: &str) -> bool {
    let fixture = Fixture::doubling("");
    let outcome = fixture.grader(&["verify", "--isolation", level]);
    can_test(&format!("isolation by {level}"), !outcome.stderr.contains("cannot be isolated"))
}

/// The processes whose environment names something under `dir`, as a sandboxed program's does.
pub(crate) fn processes_naming(dir: &Path) -> Vec<u32> {
    let wanted = format!("HOME={}/", dir.display());
    let all = fs::read_dir("/proc").unwrap().flatten();
    let named = all.filter(|process| {
        let environment = fs::read(process.path().join("environ")).unwrap_or_default();
        String::from_utf8_lossy(&environment).contains(&wanted)
    });
    named.filter_map(|process| process.file_name().to_str()?.parse().ok()).collect()
}

/// Waits for something that must happen, with patience enough for a loaded machine.
pub(crate) fn wait_until(what: &str, condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("this never came true: {what}");
}
