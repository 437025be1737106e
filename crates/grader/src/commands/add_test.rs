//! `grader add-test`.

use std::fs;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use rookery_course::{Problem, TestCase, TestKeys, files_of_a_test};
use rookery_import::{LooseTest, loose_tests};
use rookery_judge::{Generation, Placement, TestMaker};
use rookery_report::{json, text};
use rookery_results::{Added, TestName};

use crate::exit::Exit;
use crate::flags::{CourseFlag, Format, Judging};
use crate::shutdown::Shutdown;
use crate::{console, named_files};

/// Validate inputs, get their answers from the reference, and store them as tests
#[derive(Args)]
#[command(after_help = "Examples:\n  grader add-test placement-count board.txt --name corners\n  \
                        grader add-test walled-rooks --generate 5\n  \
                        grader add-test walled-rooks tests.zip\n  \
                        grader add-test search -- needle words.txt")]
pub(crate) struct AddTest {
    /// The problem's ID, or an alias
    id: String,
    /// The inputs, or folders and zips of them with or without answers; `-` or nothing reads one from stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The program's arguments, for a test that is a command; the files that they name go into it
    #[arg(last = true, value_name = "ARG")]
    words: Vec<String>,
    /// The test's name, perhaps with a folder; several are numbered [default: the next free number]
    #[arg(long)]
    name: Option<String>,
    /// Make it a sample, which students may see
    #[arg(long)]
    sample: bool,
    /// Add it to this group, under secret/NAME/
    #[arg(long, value_name = "NAME", conflicts_with = "sample")]
    group: Option<String>,
    /// The answer, which is refused if the reference disagrees
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Keep the bytes as they are: do not mend line ends, trailing blanks or the encoding
    #[arg(long)]
    raw: bool,
    /// Add N tests from the problem's generator
    #[arg(long, value_name = "N", conflicts_with_all = ["files", "answer", "raw"])]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    generate: Option<u16>,
    /// The generator's first seed
    #[arg(long, value_name = "N", default_value = "1", requires = "generate")]
    seed: u32,
    /// The generator's size, from 1 to 100 [default: rising to 100]
    #[arg(long, value_name = "N", requires = "generate", conflicts_with = "files")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100))]
    size: Option<u32>,
    /// More arguments for the generator, after SEED and SIZE; quote them as a shell would
    #[arg(long, value_name = "WORDS", requires = "generate", conflicts_with = "files")]
    #[arg(allow_hyphen_values = true)]
    args: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

impl AddTest {
    pub(crate) fn run(mut self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let mut problem = course.problem(&self.id)?;
        if let Some(group) = &self.group {
            problem = problem.for_group(group)?;
        }
        // After a bare `--` the program has no arguments, of which clap does not tell.
        if std::env::args_os().any(|word| word == "--") {
            ensure!(
                self.generate.is_none() && self.answer.is_none(),
                "a command's answer is what the reference does; drop --generate and --answer, or `--`"
            );
            let judge = self.judging.judge(&course, shutdown, Vec::new())?;
            let added = self.add_command(&TestMaker::new(&judge, &problem)?, &problem)?;
            return self.report(&problem, &[added], Ok(()));
        }
        if self.files.is_empty() && self.generate.is_none() {
            self.files.push("-".into());
        }
        let args = shlex::split(self.args.as_deref().unwrap_or_default());
        let args =
            args.context("--args: a quote is not closed; close it, or put `\\` before it")?;
        let (mut tests, mut unpacked) = (Vec::new(), Vec::new());
        for file in &self.files {
            if file.is_dir() || file.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
                let scratch = tempfile::tempdir().context("cannot make a temporary folder")?.keep();
                shutdown.remove_at_end(&scratch);
                let mut found = loose_tests(&problem, file, &scratch)?;
                for name in &found.left_out {
                    console::warn(format!(
                        "left out {name}: it is no input, and no input takes it as its answer"
                    ));
                }
                tests.append(&mut found.tests);
                unpacked.push(found);
            } else {
                let named = |file: &PathBuf| (name_of(file), file.clone());
                tests.push(LooseTest {
                    input: named(file),
                    answer: self.answer.as_ref().map(named),
                });
            }
        }
        ensure!(
            self.answer.is_none() || (tests.len() == 1 && unpacked.is_empty()),
            "--answer goes with one input; put several in a folder, as NAME.in and NAME.ans"
        );
        let judge = self.judging.judge(&course, shutdown, Vec::new())?;
        let maker = TestMaker::new(&judge, &problem)?;

        // Whatever was stored before an error is still reported.
        let mut outcomes = Vec::new();
        let finished = match self.generate {
            Some(count) => {
                let mut note = |added| outcomes.push(("the generator".to_owned(), added));
                let place = Placement { name: self.name.as_deref(), sample: self.sample };
                let asked = Generation {
                    count: count.into(),
                    seed: self.seed,
                    size: self.size,
                    args: &args,
                    place,
                };
                maker.generate(asked, &mut note).map_err(Into::into)
            }
            None => tests.iter().try_for_each(|test| {
                let name = match &self.name {
                    Some(name) if tests.len() > 1 => {
                        Some(problem.numbered_name(name, self.sample)?)
                    }
                    name => name.clone(),
                };
                let added = self.add(&maker, &problem, test, name.as_deref());
                let from = test.input.0.clone();
                let added = added.map_err(|error| match tests.len() {
                    1 => error,
                    _ => error.context(format!("stopped at {from}")),
                });
                outcomes.push((from, added?));
                anyhow::Ok(())
            }),
        };
        self.report(&problem, &outcomes, finished)
    }

    /// The command's line, and what became of it.
    fn add_command(
        &self,
        maker: &TestMaker<'_>,
        problem: &Problem,
    ) -> anyhow::Result<(String, Added)> {
        let (folders, inputs): (Vec<_>, Vec<_>) = self.files.iter().partition(|it| it.is_dir());
        ensure!(
            folders.len() <= 1 && inputs.len() <= 1,
            "before `--`, name at most one file, for stdin, and one folder, for the working folder"
        );
        let stdin = inputs.first().map(|&file| (name_of(file), file.clone()));
        let input =
            stdin.as_ref().map(|it| self.read(problem, it)).transpose()?.unwrap_or_default();
        let (args, files) = match folders.first() {
            Some(folder) => (self.words.clone(), files_of_a_test(folder)?),
            None => named_files::gather(&self.words)?,
        };
        let place = Placement { name: self.name.as_deref(), sample: self.sample };
        let added = maker.add_command(&args, files, &input, place)?;
        let keys = TestKeys { args: Some(args), ..TestKeys::default() };
        Ok((problem.command_line(&keys, stdin.as_ref().map(|(name, _)| &**name)), added))
    }

    fn report(
        &self,
        problem: &Problem,
        outcomes: &[(String, Added)],
        finished: anyhow::Result<()>,
    ) -> anyhow::Result<Exit> {
        match self.format {
            Format::Text => console::text(text::additions(&problem.id, outcomes)),
            Format::Json => console::document(json::additions(&problem.id, outcomes)),
        }?;
        finished?;
        let refused = outcomes.iter().any(|(_, added)| matches!(added, Added::Refused { .. }));
        Ok(if refused { Exit::Wanting } else { Exit::Done })
    }

    fn add(
        &self,
        maker: &TestMaker<'_>,
        problem: &Problem,
        test: &LooseTest,
        name: Option<&str>,
    ) -> anyhow::Result<Added> {
        if let Some(stored) = command_at(problem, &test.input.1)? {
            return Ok(maker.renew_command(&stored)?);
        }
        let input = self.read(problem, &test.input)?;
        if input.is_empty() && !self.raw {
            let reason = "it is empty; if that is meant, pass --raw".to_owned();
            return Ok(Added::Refused { reason, diff: Vec::new() });
        }
        let is_in_a_folder = !self.files.contains(&test.input.1);
        let needs_one = problem.rules.interactor.is_none() || problem.rules.checker.is_some();
        if is_in_a_folder && test.answer.is_none() && problem.reference.is_none() && needs_one {
            let reason =
                "it has no answer beside it, and the problem no `reference`; add either".to_owned();
            return Ok(Added::Refused { reason, diff: Vec::new() });
        }
        let answer = test.answer.as_ref().map(|file| self.read(problem, file)).transpose()?;
        let added =
            maker.add(&input, answer.as_deref(), Placement { name, sample: self.sample })?;
        if let (Added::Duplicate(twin), Some(given)) = (&added, &answer) {
            warn_if_answered_otherwise(problem, twin, given)?;
        }
        Ok(added)
    }

    fn read(&self, problem: &Problem, (name, file): &(String, PathBuf)) -> anyhow::Result<Vec<u8>> {
        let bytes = if file == Path::new("-") {
            if io::stdin().is_terminal() {
                console::aside("Type or paste the text, then press Ctrl-D on an empty line.\n");
            }
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(file)
        };
        let bytes = bytes.with_context(|| format!("{name}: cannot read it"))?;
        if !self.raw {
            return Ok(problem.decoder.mend(bytes, name));
        }
        if problem.clean(name.as_ref(), Cursor::new(&bytes))?.is_some() {
            console::warn(format!(
                "{name}: its bytes are stored as they are, but programs get them in UTF-8, without CRLF, a \
                 byte-order mark or Ctrl-Z; to have them judged byte for byte, set `raw_tests = true` in problems/{}/problem.toml",
                problem.id
            ));
        }
        Ok(bytes)
    }
}

/// The teacher may have meant to correct the test.
fn warn_if_answered_otherwise(
    problem: &Problem,
    twin: &TestName,
    given: &[u8],
) -> anyhow::Result<()> {
    let tests = problem.list_tests()?.tests;
    let Some(test) = tests.iter().find(|test| test.name == *twin) else { return Ok(()) };
    let name = name_of(&test.answer);
    let stored = fs::read(&test.answer).with_context(|| format!("{name}: cannot read it"))?;
    if problem.decoder.mend(stored, &name).trim_ascii_end() != given.trim_ascii_end() {
        console::warn(format!(
            "{name}: this answer is kept, though the one given differs; to replace it, remove it and run this again"
        ));
    }
    Ok(())
}

fn name_of(file: &Path) -> String {
    if file == Path::new("-") { "stdin".to_owned() } else { file.display().to_string() }
}

/// The problem's test whose `.toml` this is.
fn command_at(problem: &Problem, file: &Path) -> anyhow::Result<Option<TestCase>> {
    let Some(file) =
        file.canonicalize().ok().filter(|it| it.extension().is_some_and(|it| it == "toml"))
    else {
        return Ok(None);
    };
    let is_it = |test: &TestCase| test.place().canonicalize().is_ok_and(|it| it == file);
    Ok(problem.list_tests()?.tests.into_iter().find(is_it))
}
