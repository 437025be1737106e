//! Tests that are shell lines, each a `N.run` with its `N.out`, `N.err` and `N.rc`.
//!
//! Their own script runs every line with bash, in a folder that holds the program, `tests/` and an
//! empty `tests-out/`, and compares byte for byte. Here each test has a folder of its own, with the
//! files that it can be seen to use.

mod folder;
mod line;

use rookery_course::{Comparison, KEEPS_FOLDER, TestKeys};
use rookery_files::base;

use self::folder::Folder;
use self::line::{Plain, words};
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::split;
use crate::plain::pairs::place;
use crate::test_data::Data;
use crate::tree::Tree;

/// Their script has no limit, and programs that start others wait for them.
const PATIENT_MS: f64 = 10_000.0;
const BY_HAND: &str = "set this test by hand, and take it out of the package";

/// One test, in the words of its files.
struct Test {
    name: String,
    run: String,
    /// Empty if it has none.
    pre: String,
}

pub(super) fn is_at(tree: &Tree) -> bool {
    let has_one = |tests: &Tree| {
        names(tests)
            .iter()
            .any(|it| ["out", "err", "rc"].iter().all(|part| tests.has(&format!("{it}.{part}"))))
    };
    has_one(tree) || has_one(&tree.folder("tests"))
}

fn names(tests: &Tree) -> Vec<String> {
    let files = tests.children().into_iter().filter(|it| tests.has(it));
    files.filter_map(|file| Some(file.strip_suffix(".run")?.to_owned())).collect()
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result {
    let top = names(tree).is_empty().then_some(tree);
    let dir = top.map_or(tree.clone(), |top| top.folder("tests"));
    dir.refuse_lost(|_| true)?;
    let names = names(&dir);
    refuse_other_tests(&dir, &names)?;
    let tests = names.iter().map(|name| Test::read(&dir, name)).collect::<Result<Vec<_>>>()?;
    let folder = Folder::new(top, &dir, &names);
    let program = program(&tests, &dir, &folder)?;
    refuse_shared_state(&tests, &dir)?;

    // Where the lines themselves end with CRLF, a checkout on Windows has changed every file.
    let has_crlf = |name: &String| folder.head(&format!("tests/{name}.run")).contains('\r');
    draft.keys.raw_tests = !names.iter().any(has_crlf);
    draft.keys.set_comparison(Comparison::Exact);
    for test in &tests {
        let file = format!("{}.run", test.name);
        test.store(&program, &dir, &folder, draft).map_err(|fault| dir.error(&file, fault))?;
    }
    if draft.keys.processes {
        draft.set_time_limit(Some(PATIENT_MS));
        draft.note("the package has no time limit, so `time_limit_ms` is 10000");
    } else {
        draft.note("if a right program starts others, set `processes = true` in problem.toml");
    }
    if let Some(top) = top.filter(|top| top.has("README.md")) {
        draft.write("statement.md", &top.text("README.md")?)?;
    }
    draft.name = program;
    draft.add_models(tree)
}

/// Nothing that their script would run or compare may be left out.
fn refuse_other_tests(dir: &Tree, names: &[String]) -> Result {
    if dir.has("pre") {
        let why = "this script prepares the tests; run it, remove it, and import what it has made";
        return Err(dir.error("pre", why));
    }
    let is_orphan = |file: &&str| {
        let (stem, part) = split(file);
        let has = |part| dir.has(&format!("{stem}.{part}"));
        (part == "rc" || (part == "out" && has("in")))
            && !file.contains('/')
            && !names.iter().any(|it| it == stem)
    };
    dir.files().find(is_orphan).map_or(Ok(()), |file| {
        Err(dir
            .error(file, format!("this test has no {}.run; add it, or remove this", split(file).0)))
    })
}

/// The one name that the lines call as `./NAME`, and that is no file of the tests.
fn program(tests: &[Test], dir: &Tree, folder: &Folder) -> Result<String> {
    let mut found: Option<&str> = None;
    for test in tests {
        let called = line::commands(&test.run).filter_map(|it| it.strip_prefix("./"));
        let mut called =
            called.filter(|it| !it.contains('/') && !folder.is_a_script(it)).peekable();
        let why = match called.peek().map(|first| *found.get_or_insert(first)) {
            None => "this line calls no program as `./NAME`".to_owned(),
            Some(own) => match called.find(|it| *it != own) {
                Some(other) => format!(
                    "the tests call both ./{own} and ./{other}, and a problem has one program"
                ),
                None => continue,
            },
        };
        return Err(dir.error(&format!("{}.run", test.name), format!("{why}; {BY_HAND}")));
    }
    Ok(found.unwrap_or_default().to_owned())
}

/// Their tests run in turn in one folder, so one could use what another has left.
fn refuse_shared_state(tests: &[Test], dir: &Tree) -> Result {
    for (at, test) in tests.iter().enumerate() {
        let own: Vec<_> = test.made().collect();
        let is_used = |path: &&str| !own.contains(path) && words(&test.run).any(|it| it == *path);
        for earlier in &tests[..at] {
            if let Some(path) = earlier.made().find(is_used) {
                let why =
                    format!("this test uses {path}, which test {} makes; {BY_HAND}", earlier.name);
                return Err(dir.error(&format!("{}.run", test.name), why));
            }
        }
    }
    Ok(())
}

impl Test {
    fn read(dir: &Tree, name: &str) -> Result<Self> {
        // Their script joins a file's words with single blanks, within quotes too.
        let line = |part: &str| -> Result<String> {
            let file = format!("{name}.{part}");
            let text = if dir.has(&file) { dir.text(&file)? } else { String::new() };
            Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let (run, pre, post) = (line("run")?, line("pre")?, line("post")?);
        let refuse = |part: &str, why: &str| {
            Err(dir.error(&format!("{name}.{part}"), format!("{why}; {BY_HAND}")))
        };
        let names = |line: &str, parts: &[&str]| {
            words(line).any(|word| parts.iter().any(|part| base(word) == format!("{name}.{part}")))
        };
        if let Some(tool) = line::commands(&pre).find(|it| !line::PREPARING.contains(it)) {
            refuse("pre", &format!("`{tool}` may not do the same in the sandbox"))
        } else if let Some(tool) = line::commands(&run).find(|it| line::CONFINED.contains(it)) {
            refuse("run", &format!("`{tool}` does not work in the sandbox"))
        } else if names(&pre, &["rc", "other"]) {
            refuse("pre", "this may change what the test expects")
        } else if line::commands(&post).any(|it| it != "rm")
            || names(&post, &["out", "err", "rc", "other"])
        {
            refuse("post", "this does more than clean up")
        } else {
            dir.pass(&format!("{name}.desc"));
            Ok(Self { name: name.to_owned(), run, pre })
        }
    }

    /// The paths that it may make or change, as far as its lines tell.
    fn made(&self) -> impl Iterator<Item = &str> {
        let prepared = line::changed(&self.pre);
        prepared.chain(line::written(&self.run)).filter(|it| !it.starts_with("/dev/"))
    }

    /// Whether its `.pre` writes what is expected on this stream, as a tool of the machine words it.
    fn remakes(&self, part: &str) -> bool {
        line::changed(&self.pre).any(|it| it == format!("tests/{}.{part}", self.name))
    }

    /// All that their script does for it, as one line.
    fn whole_line(&self) -> String {
        let (name, run) = (&self.name, &self.run);
        if self.pre.is_empty() {
            return line::for_sh(run);
        }
        let (mut caught, mut compared) = (String::new(), String::new());
        for (part, stream) in [("out", 1), ("err", 2)].into_iter().filter(|it| self.remakes(it.0)) {
            caught += &format!(" {stream}> tests-out/{name}.{part}");
            compared += &format!("diff tests/{name}.{part} tests-out/{name}.{part} >&{stream}; ");
        }
        let (pre, run) = (line::for_sh(&self.pre), line::for_sh(run));
        let end =
            if compared.is_empty() { String::new() } else { format!("; s=$?; {compared}exit $s") };
        format!("({pre}) > /dev/null 2>&1 < /dev/null; ({run}){caught}{end}")
    }

    fn store(&self, program: &str, dir: &Tree, folder: &Folder, draft: &mut Draft) -> Result {
        let file = |part: &str| format!("{}.{part}", self.name);
        let status = dir.text(&file("rc"))?.trim().parse::<u8>();
        let status =
            status.map_err(|_| dir.error(&file("rc"), "give an exit status from 0 to 255"))?;
        let expected = |part| -> Result<Data> {
            let path = dir.take(&file(part))?;
            Ok(if self.remakes(part) { Data::Text("") } else { Data::Exact(path) })
        };
        let whole = self.whole_line();
        let mut used = folder.used_by(&self.name, &whole, program);
        let outside = folder.temporary_files(&whole, &used);
        let shown =
            ["out", "err", "other"].map(|it| folder.head(&format!("tests/{}", file(it)))).concat();
        if let Some(path) =
            outside.iter().find(|path| shown.contains(*path) || folder.moves(&whole, &used))
        {
            return Err(format!(
                "this test uses {path}, and a program can write only in its own folder; {BY_HAND}"
            )
            .into());
        }
        let moved = |text: &str| line::with_own_tmp(text, &outside);

        let plain = Plain::of(&moved(&self.run), program).filter(|_| self.pre.is_empty());
        let plain = plain.filter(|it| it.stdin.as_ref().is_none_or(|it| folder.peek(it).is_some()));
        let stdin = plain.as_ref().and_then(|it| it.stdin.as_deref());
        let text = stdin
            .filter(|_| !outside.is_empty())
            .map(|it| folder.text(it))
            .transpose()?
            .map(|it| moved(&it));
        let input = stdin.map(|it| folder.take(it)).transpose()?.map(Data::Exact);
        let input = text.as_deref().map(Data::Text).or(input);
        let name = draft.tests.add_command(place(&self.name).as_str(), input, expected("out")?)?;
        let to = |ending: &str| format!("tests/{name}.{ending}");
        draft.tests.clean(expected("err")?, &draft.path(&to("err")))?;
        if dir.has(&file("other")) {
            draft.copy(
                dir,
                &file("other"),
                &to(&format!("expected/tests-out/{}", file("other"))),
            )?;
        }

        // A program that is to run scripts has to start processes, as a shell line has.
        draft.keys.processes |= plain.is_none() || folder.calls_a_script(&whole, &used);
        used.retain(|it| {
            Some(&**it) != stdin || plain.iter().flat_map(|it| &it.args).any(|arg| arg == it)
        });
        for path in &used {
            let copy = to(&format!("files/{path}"));
            match outside.iter().any(|it| folder.head(path).contains(it)) {
                true => draft.write(&copy, &moved(&folder.text(path)?))?,
                false => draft.tests.clean(Data::Exact(folder.take(path)?), &draft.path(&copy))?,
            }
        }
        let writes = whole.contains("tests-out") || dir.has(&file("other"));
        for (made, _) in
            [("tests-out", writes), ("tmp", !outside.is_empty())].iter().filter(|it| it.1)
        {
            draft.write(&to(&format!("files/{made}/{KEEPS_FOLDER}")), "")?;
        }
        if !outside.is_empty() {
            draft.note(
                "the tests' files under /tmp/ are now under tmp/, in the program's own folder",
            );
        }
        let command = plain.is_none().then(|| moved(&whole));
        if command.is_some() {
            // So the line still finds the program if the problem gets another ID.
            draft.keys.aliases = vec![program.to_owned()];
        }
        let keys = TestKeys { args: plain.map(|it| it.args), command, status: status.into() };
        draft.write(&to("toml"), &keys.text())
    }
}
