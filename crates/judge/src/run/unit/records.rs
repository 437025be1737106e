//! Reading a runner's records, which the head of `frameworks.toml` describes.

use std::io;

use rookery_sandbox::{Lap, Laps, Outcome, Resource, Termination, Usage};

/// What a runner says of a test as it begins it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Begun {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The values of a parameterised test.
    pub(crate) case: String,
    /// Its first line in its file, or 0.
    pub(crate) line: usize,
    pub(crate) weight: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Pass,
    Fail,
    Error,
    Skip,
    /// It passed a time limit of its own.
    Slow,
    /// There is no record of its end: the process ended first.
    Died,
}

/// One test, or something that went wrong between tests.
pub(crate) struct Heard {
    pub(crate) begun: Begun,
    pub(crate) end: End,
    pub(crate) said: String,
    pub(crate) trace: String,
    pub(crate) score: Option<f64>,
    pub(crate) usage: Usage,
    pub(crate) printed: Vec<u8>,
}

/// All that came of one process.
pub(crate) struct Hearing {
    pub(crate) tests: Vec<Heard>,
    /// The failures outside any test.
    pub(crate) troubles: Vec<Heard>,
    pub(crate) is_ready: bool,
    pub(crate) is_loaded: bool,
    pub(crate) is_done: bool,
    /// Whether some test left a thread running.
    pub(crate) has_threads: bool,
    /// How the process ended, with what it used after the last record.
    pub(crate) last: Outcome,
    /// What it did after it had gone on to the secret tests. None of that can bear on a sample.
    pub(crate) next: Option<Box<Hearing>>,
}

impl Hearing {
    pub(super) fn of(last: Outcome) -> io::Result<Self> {
        let mut laps = last.laps()?;
        let Some(at) = laps.iter().position(|lap| lap.line == Laps::NEXT) else {
            return Ok(Self::of_laps(laps, last));
        };
        let (stdout, stderr, dialogue, usage) = Default::default();
        let clean = Outcome {
            termination: Termination::Exited(0),
            stdout,
            stderr,
            dialogue,
            usage,
            ..last
        };
        let next = Some(Box::new(Self::of_laps(laps.split_off(at), last)));
        Ok(Self { next, ..Self::of_laps(laps, clean) })
    }

    fn of_laps(laps: Vec<Lap>, mut last: Outcome) -> Self {
        let (mut tests, mut troubles, mut open) = (Vec::<Heard>::new(), Vec::new(), None);
        let [mut is_ready, mut is_loaded, mut is_done, mut has_threads] = [false; 4];
        for Lap { line, usage, stderr: printed } in laps {
            let line = String::from_utf8_lossy(&line);
            let mut fields = line.split('\t').map(unescape);
            let mut next = || fields.next().unwrap_or_default();
            let number = |text: String| {
                text.parse().ok().map(|it: f64| if it > 0.0 { it.min(1e9) } else { 0.0 })
            };
            let kind = next();
            let end = match &*kind {
                "pass" => End::Pass,
                "fail" => End::Fail,
                "error" | "trouble" | "teardown" => End::Error,
                "skip" => End::Skip,
                "slow" => End::Slow,
                "+begin" => {
                    let (id, name, case) = (next(), next(), next());
                    let (line, weight) = (next().parse().unwrap_or(0), number(next()));
                    open = Some(Begun { id, name, case, line, weight });
                    continue;
                }
                other => {
                    is_ready |= other == "ready";
                    is_loaded |= other == "loaded";
                    is_done |= other == "done";
                    has_threads |= other == "threads";
                    continue;
                }
            };
            let (said, trace, score) = (next(), next(), number(next()));
            let heard = Heard { begun: Begun::default(), end, said, trace, score, usage, printed };
            match open.take_if(|_| kind != "trouble") {
                Some(begun) => tests.push(Heard { begun, ..heard }),
                None if kind == "trouble" => troubles.push(heard),
                // As in pytest, a fixture's end belongs to the last test that it served.
                None if kind == "teardown" => {
                    if let Some(last) = tests.last_mut().filter(|test| test.end == End::Pass) {
                        (last.end, last.said, last.trace) = (End::Fail, heard.said, heard.trace);
                    }
                }
                None => {}
            }
        }
        if let Some(begun) = open {
            tests.push(Heard { begun, ..Heard::of_the_end(&last) });
        } else if let Some(slow) = tests.last().filter(|test| test.end == End::Slow) {
            // That limit goes by the clock, so the machine's load may be to blame as for any other.
            (last.termination, last.usage) = (Termination::Stopped(Resource::Wall), slow.usage);
        }
        Self { tests, troubles, is_ready, is_loaded, is_done, has_threads, last, next: None }
    }

    /// Whether it failed only as it ended, as it does with a mock that was never released.
    pub(crate) fn has_ended_badly(&self) -> bool {
        let has_failures =
            self.tests.iter().any(|test| test.end != End::Pass) || !self.troubles.is_empty();
        match self.last.termination {
            Termination::Exited(status) => self.is_done && status != 0 && !has_failures,
            ending => self.is_done && matches!(ending, Termination::Signaled(_)),
        }
    }
}

impl Heard {
    pub(crate) fn of_the_end(last: &Outcome) -> Self {
        let (begun, said, trace) = Default::default();
        let (usage, printed) = (last.usage, last.stderr.clone());
        Self { begun, end: End::Died, said, trace, score: None, usage, printed }
    }
}

fn unescape(field: &str) -> String {
    let parts = field.split("\\\\").map(|part| part.replace("\\t", "\t").replace("\\n", "\n"));
    Vec::from_iter(parts).join("\\")
}
