//! The verdict of a unit test, and its evidence.

use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_files::base;
use rookery_results::Verdict::{RuntimeError, TimeLimitExceeded, WrongAnswer};
use rookery_results::{Judgement, Limits, Message, printable, words};
use rookery_sandbox::{Outcome, Termination};

use super::records::{End, Heard, Hearing};
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::Exercise;
use crate::program::{Ending, Executable};
use crate::run::classify::classify;
use crate::run::record::{TestRun, output_hash};

const REPORT_LINES: usize = 30;
const WIDTH: usize = 160;

/// It differs from run to run.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"0x[0-9a-fA-F]{6,}|@[0-9a-f]{6,}").expect("it is a regex"));

/// Judges what was heard of one process. Each result comes with the outcome that the test would have
/// had as a program of its own.
pub(crate) struct Reader<'a, 'j> {
    pub(crate) exercise: &'a Exercise<'j>,
    pub(crate) executable: &'a Executable,
    pub(crate) limits: Limits,
    pub(crate) hearing: &'a Hearing,
}

impl Reader<'_, '_> {
    pub(crate) fn test(&self, heard: &Heard) -> Result<(TestRun, Outcome), Abort> {
        let (language, last) = (&self.executable.toolchain.language, &self.hearing.last);
        let outcome = Outcome {
            termination: match heard.end {
                End::Died | End::Slow => last.termination,
                _ => Termination::Exited(0),
            },
            usage: heard.usage,
            stderr: [&heard.printed[..], b"\n", heard.trace.as_bytes()].concat(),
            stdout: Default::default(),
            dialogue: Default::default(),
            ..*last
        };
        let public = |said: &[u8]| {
            let said = self.executable.without_its_folder(said);
            self.exercise.without_secret_lines(language, said)
        };
        let mut run = TestRun::new(self.judgement(heard), heard.usage, &public(&heard.printed));
        let places = language.frame.iter().flat_map(|frame| frame.places_in(&heard.trace));
        let places: String = places.map(|(file, line)| format!("\n{file}:{line}")).collect();
        let report = match heard.end {
            End::Error if !heard.trace.is_empty() => heard.trace.clone(),
            _ => lines(heard.said.trim(), REPORT_LINES - 6) + &places,
        };
        run.report = lines(&String::from_utf8_lossy(&public(report.as_bytes())), REPORT_LINES);
        if heard.end == End::Fail {
            let said = ADDRESS.replace_all(&heard.said, "");
            run.output_hash = Some(output_hash(Data::Bytes(said.as_bytes()), WrongAnswer)?);
        }
        Ok((run, outcome))
    }

    /// For the one test of a process that [has ended badly](Hearing::has_ended_badly).
    pub(crate) fn bad_end(&self) -> Result<(TestRun, Outcome), Abort> {
        let last = &self.hearing.last;
        let (run, outcome) = self.test(&Heard::of_the_end(last))?;
        let why = match last.termination {
            Termination::Exited(status) => words::bad_status(status),
            _ => run.judgement.reason.message(),
        };
        Ok((run.judged(Judgement::new(RuntimeError, words::after_the_test(why))), outcome))
    }

    /// For a test that the process never began.
    pub(crate) fn unreached(&self) -> Result<(TestRun, Outcome), Abort> {
        let Hearing { troubles, last, is_loaded, is_done, .. } = self.hearing;
        let (trouble, end) = (troubles.first(), Heard::of_the_end(last));
        let (run, outcome) = self.test(trouble.unwrap_or(&end))?;
        let Judgement { verdict, reason, .. } = &run.judgement;
        let judgement = match trouble.is_some() || !is_loaded {
            true => Judgement::new(*verdict, words::while_loading(reason.message())),
            false if !is_done => run.judgement.clone(),
            false => Judgement::new(RuntimeError, words::never_run()),
        };
        Ok((run.judged(judgement), outcome))
    }

    fn judgement(&self, heard: &Heard) -> Judgement {
        let (language, limits) = (&self.executable.toolchain.language, self.limits);
        let said = heard
            .said
            .trim()
            .lines()
            .take(6)
            .take_while(|line| !line.starts_with("  +") && !line.starts_with(" +"));
        let said = Vec::from_iter(said.flat_map(str::split_whitespace)).join(" ");
        let said = printable(said.as_bytes(), WIDTH);
        let has_exception =
            |text: &str| language.exception.as_ref().is_some_and(|it| it.is_in(text));
        let mut judgement = match heard.end {
            End::Pass => Judgement::accepted(),
            End::Fail => Judgement::new(WrongAnswer, words::failed_check(&said)),
            End::Skip => Judgement::new(RuntimeError, words::skipped_test()),
            End::Slow => Judgement::new(TimeLimitExceeded, words::own_time_limit(&said)),
            End::Error => {
                let text = if heard.trace.is_empty() { &heard.said } else { &heard.trace };
                let (termination, usage, stderr) =
                    (Termination::Exited(1), Default::default(), text.as_bytes());
                let ending = Ending { termination, usage, asked_too_much: false, stderr };
                let known = classify(&ending, limits, Some(language));
                let known = known.filter(|it| it.verdict != RuntimeError || has_exception(text));
                known.unwrap_or_else(|| {
                    Judgement::new(RuntimeError, words::crash(words::crashed(), &said))
                })
            }
            End::Died => {
                let ending = Ending::from(&self.hearing.last);
                match (classify(&ending, limits, Some(language)), ending.termination) {
                    (Some(limit), _) if limit.verdict != RuntimeError => limit,
                    (Some(crash), Termination::Signaled(_) | Termination::Stopped(_)) => crash,
                    (_, Termination::Exited(status)) => {
                        Judgement::new(RuntimeError, words::exited_in_a_test(status))
                    }
                    (None, _) => Judgement::new(RuntimeError, words::crashed()),
                }
            }
        };
        if let Some(place) = self.own_place(&heard.trace) {
            judgement.reason = words::happened_at(judgement.reason.message(), place).into();
        }
        // With gradescope-utils, a test may say how many of its points were earned.
        if let Some((got, all)) = heard.score.zip(heard.begun.weight).filter(|(got, all)| got < all)
        {
            if judgement.is_accepted() {
                judgement = Judgement::new(WrongAnswer, words::part_of_the_points(got, all));
            }
            judgement.credit = got / all;
        }
        judgement
    }

    /// The innermost of the student's lines in a trace.
    fn own_place(&self, trace: &str) -> Option<Message> {
        let (language, own) =
            (&self.executable.toolchain.language, self.executable.plan.own_files());
        let mut places = language.frame.as_ref()?.places_in(trace);
        if language.innermost_last {
            places.reverse();
        }
        let is_own = |path: &str| own.iter().any(|(name, _)| name == path || base(name) == path);
        let (file, line) = places.into_iter().find(|(path, _)| is_own(path))?;
        Some(words::line_of_file(line, file))
    }
}

/// The first `most` lines, fit to be shown.
fn lines(text: &str, most: usize) -> String {
    let shown = text.trim().lines().take(most).map(|line| printable(line.as_bytes(), WIDTH));
    Vec::from_iter(shown.chain(text.trim().lines().nth(most).map(|_| "…".into()))).join("\n")
}
