//! A program written against release 0.1.0. It only has to compile: it names each export of each
//! crate, with its types. The grader's own crates may add fields and variants, so their structs
//! are read and never built, and no match is exhaustive.
#![expect(dead_code, reason = "nothing here is run")]
#![expect(clippy::type_complexity, reason = "signatures are spelt out")]

mod added_exports;

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, BufRead, Read};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each item has this type.
macro_rules! typed {
    ($($item:expr => $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// The struct has these public fields.
macro_rules! fields {
    ($($type:ty { $($field:ident: $kind:ty),* $(,)? })*) => {
        $(let _ = |value: &$type| { $(let _: &$kind = &value.$field;)* };)*
    };
}

/// The enum has these variants, which hold nothing.
macro_rules! variants {
    ($($type:ty { $($variant:ident),* $(,)? })*) => { $($(let _ = <$type>::$variant;)*)* };
}

/// Each type has these traits.
macro_rules! traits {
    ($([$($bound:tt)*] for $types:tt)*) => { $({
        fn has<T: $($bound)*>() {}
        traits!(@each has $types);
    })* };
    (@each $has:ident [$($type:ty),* $(,)?]) => { $($has::<$type>();)* };
}

fn main() {}

fn core() {
    use rookery_core::*;
    typed! {
        Board::MAX_CELLS => usize;
        Board::new => fn(usize, usize, Vec<bool>) -> Result<Board, BoardError>;
        Board::from_fn(1, 1, |row: usize, column: usize| row == column) => Result<Board, BoardError>;
        Board::from_rows(&["."], '.') => Result<Board, BoardError>;
        Board::rows => fn(&Board) -> usize;
        Board::columns => fn(&Board) -> usize;
        Board::is_open => fn(&Board, usize, usize) -> bool;
        Board::transposed => fn(&Board) -> Board;
        BoardError::TooLarge { rows: 0, columns: 0 } => BoardError;
        BoardError::WrongLength { expected: 0, found: 0 } => BoardError;
        const { Budget::new(Duration::ZERO) } => Budget;
        count_placements => fn(&Board, usize, Budget) -> Result<BigUint, TooHard>;
        rook_polynomial => fn(&Board, Budget) -> Result<Vec<BigUint>, TooHard>;
        rook_polynomial_by => fn(&Board, CountMethod, Budget) -> Result<Vec<BigUint>, TooHard>;
        one_way_rooks => fn(&Board, Budget) -> Result<Placement, TooHard>;
        walled_rooks => fn(&Board, Budget) -> Result<ProvenPlacement, TooHard>;
        walled_rooks_las_vegas => fn(&Board, u64, Budget) -> Result<ProvenPlacement, TooHard>;
        walled_rooks_monte_carlo => fn(&Board, NonZeroU64, u64, Budget) -> Result<Placement, TooHard>;
        Placement::pieces => fn(&Placement) -> &[Piece];
        Placement::check => fn(&Placement, &Board) -> Result<(), WitnessError>;
        ProvenPlacement::placement => fn(&ProvenPlacement) -> &Placement;
        ProvenPlacement::cover => fn(&ProvenPlacement) -> &[Segment];
        ProvenPlacement::check => fn(&ProvenPlacement, &Board) -> Result<(), WitnessError>;
        SegmentGraph::new => fn(&Board) -> SegmentGraph;
        SegmentGraph::segment_count => fn(&SegmentGraph) -> usize;
        SegmentGraph::segment => fn(&SegmentGraph, usize) -> Segment;
        |graph| SegmentGraph::neighbours(graph, 0).len() => fn(&SegmentGraph) -> usize;
        Piece { row: 0, column: 0, attack: Attack::Both } => Piece;
        Segment { direction: Direction::Row, row: 0, column: 0, length: 1 } => Segment;
        [WitnessError::NotOpen, WitnessError::Stacked, WitnessError::Uncovered] => [fn((usize, usize)) -> WitnessError; 3];
        WitnessError::Attacks((0, 0), (0, 1)) => WitnessError;
    }
    variants! {
        Attack { Both, Row, Column }
        Direction { Row, Column }
        CountMethod { Auto, Ferrers, Complement, Frontier, Dense }
    }
    let _ = |error: TooHard| match error {
        TooHard::OutOfTime { budget, .. } => budget,
        TooHard::WouldTakeTooLong { estimate, budget, .. } => estimate + budget,
        TooHard::PastLimit { reason, .. } => panic!("{reason}"),
        _ => Duration::ZERO,
    };
    traits! {
        [StdError + Send + Sync] for [BoardError, TooHard, WitnessError]
        [Default] for [Budget, CountMethod, Placement]
        [Clone + Debug + Eq] for [Board, Piece, Placement, Segment]
    }
}

fn reference() {
    typed! {
        rookery_reference::PROBLEMS => [&str; 3];
        rookery_reference::main("walled-rooks", ["validate".into()]) => std::process::ExitCode;
    }
}

fn sandbox() {
    use rookery_sandbox::*;
    typed! {
        serve_if_keeper => fn();
        inherited_limits => fn() -> Vec<String>;
        Cancel::new => fn() -> io::Result<Cancel>;
        Cancel::cancel => fn(&Cancel);
        Cancel::is_cancelled => fn(&Cancel) -> bool;
        SetupError::errno => fn(&SetupError) -> Option<i32>;
        Isolation::ALL => [Isolation; 3];
        Isolation::name => fn(Isolation) -> &'static str;
        Job::new => fn(Vec<String>, View, Limits) -> Job;
        Limits::new => fn(Duration, ByteSize, ByteSize) -> Limits;
        [Limits::TASKS, Limits::FILES] => [usize; 2];
        [Termination::KILLED, Termination::ABORTED] => [Termination; 2];
        [Termination::Exited(0), Termination::Signaled(9)] => [Termination; 2];
        Termination::Stopped => fn(Resource) -> Termination;
        Captured::reader => fn(&Captured) -> io::Result<Box<dyn BufRead + '_>>;
        Captured::head => fn(&Captured, u64) -> io::Result<Vec<u8>>;
        Sandbox::start => fn(Isolation, &Path, &Cancel) -> Result<Sandbox, SetupError>;
        Sandbox::prove => fn(&mut Sandbox) -> Result<(), SetupError>;
        Sandbox::run => fn(&mut Sandbox, &Job, Option<&mut dyn Read>) -> Result<Outcome, SetupError>;
        View::system => fn(&[PathBuf], &[PathBuf]) -> View;
        View::with => fn(View, &Path) -> View;
    }
    fields! {
        Job {
            command: Vec<String>, env: Vec<(String, String)>, view: View, limits: Limits,
            may_fork: bool, seeds: Vec<(PathBuf, String)>, keep: Option<PathBuf>,
        }
        Limits { cpu: Duration, wall: Duration, memory: ByteSize, output: ByteSize, disk: ByteSize }
        Outcome {
            termination: Termination, usage: Usage, asked_too_much: bool, stdout: Captured,
            stderr: Vec<u8>,
        }
        Usage { cpu: Duration, wall: Duration, queued: Duration, memory: ByteSize }
    }
    variants! {
        Isolation { Namespaces, Landlock, None }
        Resource { Cpu, Wall, Memory, Output, Disk, Tasks }
    }
    traits! {
        [Copy + Debug + Eq] for [Isolation, Limits, Termination, Resource, Usage]
        [Clone + Debug + Send + Sync] for [Cancel, Job, View, SetupError]
        [Serialize + DeserializeOwned] for [Isolation, Job, Limits, Outcome, View, SetupError]
        [Default] for [Captured, Usage, View]
        [Display] for [Isolation]
        [StdError + Eq] for [SetupError]
    }
}

fn course(file: &rookery_course::TomlFile) {
    use rookery_course::*;
    typed! {
        Course::find => fn(&Path) -> Result<Course, Error>;
        Course::is_at => fn(&Path) -> bool;
        Course::open => fn(&Path) -> Result<Course, Error>;
        Course::root => fn(&Course) -> &Path;
        Course::settings => fn(&Course) -> &Settings;
        Course::settings_file => fn(&Course) -> &TomlFile;
        Course::problem_ids => fn(&Course) -> &[ProblemId];
        Course::problem_dir => fn(&Course, &ProblemId) -> PathBuf;
        Course::problems => fn(&Course) -> Result<Vec<Problem>, Error>;
        Course::problem => fn(&Course, &str) -> Result<Problem, Error>;
        Course::free_id => fn(&Course, &str) -> Result<ProblemId, Error>;
        Course::class => fn(&Course, &Intake) -> Result<Class, Error>;
        Course::staging => fn(&Course) -> Result<tempfile::TempDir, Error>;
        Course::install => fn(&Course, &Path, &ProblemId) -> Result<PathBuf, Error>;
        // It has no constructor, so this is the only way to call `Course::class`.
        Intake { from: Path::new("."), problems: &[], only: None, extensions: &[] } => Intake;
        Error::path => fn(&Error) -> &Path;
        Error::line => fn(&Error) -> Option<usize>;
        Error::message => fn(&Error) -> &str;
        (ProblemId::new("a"), StudentId::new("a"), TestName::new(String::new())) => (ProblemId, StudentId, TestName);
        ProblemId::as_str => fn(&ProblemId) -> &str;
        StudentId::as_str => fn(&StudentId) -> &str;
        TestName::as_str => fn(&TestName) -> &str;
        TestName::is_sample => fn(&TestName) -> bool;
        TestName::group => fn(&TestName) -> &str;
        read_package => fn(&Path, &Path, &[String]) -> Result<Vec<Imported>, Error>;
        Imported::set_time_limit => fn(&mut Imported, Duration) -> Result<(), Error>;
        Imported::refile => fn(&mut Imported, &Path, Expectation) -> Result<(), Error>;
        Imported::set_aside => fn(&mut Imported, &Path, &str) -> Result<(), Error>;
        Problem::load => fn(&Path) -> Result<Problem, Error>;
        Problem::tests => fn(&Problem) -> Result<Vec<TestCase>, Error>;
        Problem::list_tests => fn(&Problem) -> Result<TestListing, Error>;
        Problem::solutions => fn(&Problem) -> Result<(Vec<Solution>, Vec<Stray>), Error>;
        Problem::add_test => fn(&Problem, Option<&str>, bool, &[u8], &[u8]) -> Result<TestName, Error>;
        Comparison::Tokens => fn(TokenRules) -> Comparison;
        ProgramSource::Builtin => fn(String) -> ProgramSource;
        ProgramSource::File => fn(PathBuf) -> ProgramSource;
        Settings::weight => fn(&Settings, &ProblemId) -> f64;
        &Expectation::ALL => &[Expectation];
        Expectation::folder => fn(Expectation) -> &'static str;
        Source::LIMIT => u64;
        Source::read => fn(&Path) -> Result<Source, Refusal>;
        Source::from_reader("c", io::empty()) => Result<Source, Refusal>;
        Refusal::Unreadable => fn(io::Error) -> Refusal;
        mend => fn(&[u8]) -> Vec<u8>;
        file.parse() => Result<std::collections::BTreeMap<String, String>, Error>;
        file.error(0..1, "message") => Error;
    }
    fields! {
        Class {
            students: Vec<Student>, submissions: Vec<Submission>, skipped: Vec<Skipped>,
            warnings: Vec<String>,
        }
        Student { id: StudentId, name: Option<String> }
        Submission { student: StudentId, problem: ProblemId, file: String, source: Source }
        Skipped { file: String, student: Option<StudentId>, reason: String }
        Source { extension: String, text: String, hash: String }
        Imported {
            dir: PathBuf, id: String, notes: Vec<String>, time_multiplier: Option<f64>,
            unsettled: Vec<Unsettled>,
        }
        Unsettled { path: PathBuf, allowed: Vec<Expectation> }
        Problem {
            id: ProblemId, dir: PathBuf, title: String, aliases: Vec<String>, limits: Limits,
            comparison: Comparison, scoring: Scoring, reference: Option<Program>,
            validators: Vec<Program>, generator: Option<Program>, shrinker: Option<Program>,
            checker: Option<Program>,
        }
        Limits { time: Duration, memory: ByteSize, output: ByteSize }
        TokenRules {
            absolute_tolerance: Option<f64>, relative_tolerance: Option<f64>, ignore_case: bool,
            exact_spacing: bool,
        }
        Program { source: ProgramSource, protocol: Protocol, args: Vec<String> }
        Settings {
            title: String, roster: Option<PathBuf>, pe_credit: f64, build_time_limit: Duration,
            overrides: Vec<Override>,
        }
        Override { student: StudentId, problem: ProblemId, score: f64, reason: String }
        Solution { path: PathBuf, expected: Expectation }
        TestCase { name: TestName, input: PathBuf, answer: PathBuf }
        TestListing { tests: Vec<TestCase>, broken: Vec<Error>, strays: Vec<Stray> }
        Stray { path: PathBuf, reason: String }
    }
    variants! {
        Comparison { Poj, Exact }
        Scoring { Tests, Groups, AllOrNothing }
        Protocol { Testlib, Kattis, Hustoj }
        Refusal { Link, Special, TooLarge, Binary }
        Expectation {
            Accepted, WrongAnswer, PresentationError, TimeLimitExceeded, MemoryLimitExceeded,
            OutputLimitExceeded, RunTimeError, CompileError,
        }
    }
    traits! {
        [Clone + Debug + Display + Hash + Ord] for [ProblemId, StudentId, TestName]
        [Clone + Debug + Send + Sync] for [Course, Class, Problem, Settings, Imported, TomlFile]
        [Clone + Debug + Eq] for [Student, Submission, Skipped, Source, Program, Solution, TestCase, Stray, Unsettled]
        [Copy + Debug + PartialEq] for [Limits, Comparison, TokenRules, Scoring, Protocol, Expectation]
        [Default] for [Class, TokenRules, Scoring, Protocol, TestListing]
        [DeserializeOwned] for [Scoring, Protocol]
        [StdError + Send + Sync + From<walkdir::Error>] for [Error]
        [StdError + Send + Sync + From<io::Error>] for [Refusal]
    }
}

fn judge(course: &rookery_course::Course, options: rookery_judge::Options) -> Option<()> {
    use rookery_course::{Class, Course, Expectation, Problem, Source};
    use rookery_judge::*;
    let (judge, problem): (Judge<'_>, Problem) =
        (Judge::new(course, options).ok()?, course.problem("a").ok()?);
    let (source, listener): (Source, Listener<'_>) = (Source::read("a.c".as_ref()).ok()?, &|_| ());
    let targets = [Target { file: String::new(), source: source.clone() }];
    let maker: TestMaker<'_> = TestMaker::new(&judge, &problem).ok()?;
    let mut imported = rookery_course::read_package("a".as_ref(), "b".as_ref(), &[]).ok()?;
    typed! {
        judge.isolation() => rookery_sandbox::Isolation;
        judge.inherited_limits() => &[String];
        judge.grade(&[], Class::default(), GradeOptions::default(), listener) => Result<Results, Error>;
        judge.run(&problem, "a.c", source, false, listener) => Result<Results, Error>;
        judge.verify(&[PathBuf::new()], false, listener) => Result<Verification, Error>;
        judge.hack(&problem, &targets, HackOptions::default(), listener) => Result<HackReport, Error>;
        judge.settle(&mut imported[0], listener) => Result<(), Error>;
        maker.add(b"", Some(b""), Placement::default()) => Result<Added, Error>;
        maker.generate(1usize, 1u32, false, &mut |_: Added| ()) => Result<(), Error>;
        diagnose => fn(Option<&Course>, Options) -> Result<Diagnosis, Error>;
        extensions => fn(&Course) -> Result<Vec<String>, Error>;
        printable => fn(&[u8], usize) -> String;
        serve_if_keeper => fn();
        Options::new => fn(&Path, rookery_sandbox::Cancel) -> Options;
        Cache::new => fn(PathBuf, ByteSize) -> Cache;
        Cache::dir => fn(&Cache) -> &Path;
        Cache::cap => fn(&Cache) -> ByteSize;
        Cache::usage => fn(&Cache) -> Vec<ShelfUsage>;
        Cache::clear => fn(&Cache, bool) -> io::Result<()>;
        Verdict::ALL => [Verdict; 9];
        [Verdict::code, Verdict::name] => [fn(Verdict) -> &'static str; 2];
        Verdict::from(Expectation::Accepted) => Verdict;
        Verification::worst => fn(&Verification) -> Option<Severity>;
        [Added::Stored, Added::Duplicate] => [fn(rookery_course::TestName) -> Added; 2];
        [Error::Usage, Error::Isolation, Error::Judge] => [fn(String) -> Error; 3];
        [Error::Course, Error::from] => [fn(rookery_course::Error) -> Error; 2];
        // The same types, under both crates' names.
        |all| all => fn((Limits, Override, Skipped, Student)) -> (
            rookery_course::Limits, rookery_course::Override, rookery_course::Skipped, rookery_course::Student,
        );
        |all| all => fn((ProblemId, StudentId, TestName)) -> (
            rookery_course::ProblemId, rookery_course::StudentId, rookery_course::TestName,
        );
    }
    let _ = |event: Event<'_>| match event {
        Event::Progress { done, total, .. } => done + total,
        Event::Tested(test) => TestResult::clone(test).diff.len(),
        Event::Warning(text) => str::len(text),
        _ => 0,
    };
    let _ = |added: Added| -> Option<(String, Vec<DiffLine>)> {
        let Added::Refused { reason, diff, .. } = added else { return None };
        Some((reason, diff))
    };
    fields! {
        Options {
            scratch: PathBuf, cancel: Cancel, isolation: Option<Isolation>, jobs: NonZeroUsize,
            cache: Option<Cache>, secrets: Vec<PathBuf>, builtins: Builtins,
        }
        Builtins { command: Vec<String>, ids: Vec<String> }
        GradeOptions { fail_fast: bool, shard: Option<(usize, usize)>, explain: bool }
        HackOptions { budget: Duration, seed: u64, save: bool }
        Placement<'static> { name: Option<&str>, sample: bool }
        ShelfUsage { name: &'static str, entries: usize, size: ByteSize }
        Results {
            title: String, isolation: Isolation, fail_fast: bool, problems: Vec<ProblemInfo>,
            students: Vec<Student>, submissions: Vec<SubmissionResult>, skipped: Vec<Skipped>,
            overrides: Vec<Override>, shard: Option<Shard>,
        }
        ProblemInfo { id: ProblemId, title: String, weight: f64, tests: Vec<TestName> }
        Shard { index: usize, count: usize, fingerprint: String }
        SubmissionResult {
            student: StudentId, problem: ProblemId, file: String, language: String,
            verdict: Verdict, score: Option<f64>, lower_bound: bool, message: String,
            notes: Vec<String>, compiler_output: String, tests: Vec<TestResult>, source: String,
            source_hash: String, toolchain: String, limits: Limits,
            counterexample: Option<Counterexample>,
        }
        TestResult {
            name: TestName, verdict: Verdict, cpu: Duration, wall: Duration, memory: ByteSize,
            message: String, diff: Vec<DiffLine>, stderr: String, cached: bool,
        }
        DiffLine { side: DiffSide, line: u64, text: String }
        Diagnosis {
            isolation: Option<Isolation>, levels: Vec<LevelStatus>, languages: Vec<LanguageStatus>,
            cache: Option<PathBuf>,
        }
        LevelStatus { level: Isolation, fault: Option<String> }
        LanguageStatus {
            id: String, name: String, extensions: Vec<String>, version: Option<String>,
            fault: Option<String>, time_factor: f64, memory_allowance: ByteSize,
        }
        HackReport {
            problem: ProblemId, isolation: Isolation, hacks: Vec<Hack>, survived: Vec<Survivor>,
            skipped: Vec<Skipped>, errors: Vec<Skipped>, saved: Vec<TestName>, refused: Vec<String>,
        }
        Hack { file: String, passes_tests: bool, found: Counterexample }
        Counterexample {
            verdict: Verdict, message: String, input: String, expected: String, actual: String,
            seed: u64, minimal: bool,
        }
        Survivor { file: String, inputs: usize, passes_tests: bool }
        Verification { isolation: Isolation, problems: Vec<ProblemCheck> }
        ProblemCheck {
            id: ProblemId, tests: usize, solutions: Vec<SolutionCheck>, findings: Vec<Finding>,
        }
        SolutionCheck {
            file: String, expected: Verdict, verdict: Option<Verdict>, caught_by: Vec<TestName>,
            slowest: Duration, time_limit: Duration,
        }
        Finding { severity: Severity, file: PathBuf, line: Option<usize>, message: String }
    }
    variants! {
        Error { Cancelled }
        DiffSide { Both, Expected, Actual }
        Severity { Warning, Fault, BadFile, JudgeError }
        Verdict {
            Accepted, PresentationError, WrongAnswer, TimeLimitExceeded, MemoryLimitExceeded,
            OutputLimitExceeded, RuntimeError, CompileError, JudgeError,
        }
    }
    traits! {
        [Send + Sync] for [Judge<'static>, TestMaker<'static>]
        [Clone + Debug + Send + Sync] for [Options, Builtins, Cache, Target]
        [Clone + Debug + PartialEq] for [Results, Diagnosis, HackReport, Verification, Added]
        [Copy + Debug] for [GradeOptions, HackOptions, Placement<'static>, Event<'static>, ShelfUsage]
        [Copy + Display + Hash + Ord] for [Verdict]
        [Copy + Ord] for [Severity]
        [Serialize + DeserializeOwned] for [Verdict, DiffLine, DiffSide]
        [Default] for [Builtins]
        [StdError + Send + Sync] for [Error]
    }
    None
}

fn report(cache: std::sync::Arc<rookery_judge::Cache>) {
    use rookery_judge::{
        Added, Cache, Diagnosis, HackReport, ProblemId, Results, SubmissionResult, TestResult,
        Verification,
    };
    use rookery_report::*;
    typed! {
        [csv, gradescope, junit, markdown, text::class] => [fn(&Results) -> String; 5];
        merge => fn(Vec<(String, Results)>) -> Result<Results, Error>;
        write_folder => fn(&Results, &Path) -> Result<Option<PathBuf>, Error>;
        github::append_summary => fn(&Path, &str) -> Result<(), Error>;
        json::parse => fn(&[u8]) -> Result<Results, Error>;
        json::results => fn(&Results, Option<&Results>) -> String;
        json::additions => fn(&ProblemId, &[(String, Added)]) -> String;
        text::additions => fn(&ProblemId, &[(String, Added)]) -> String;
        [json::diagnosis, text::diagnosis] => [fn(&Diagnosis) -> String; 2];
        [json::hacks, text::hacks] => [fn(&HackReport) -> String; 2];
        [json::verification, text::verification, github::annotations] => [fn(&Verification, &Path) -> String; 3];
        text::cache => fn(&Cache) -> String;
        text::cache(&cache) => String;
        text::changes => fn(&Results, &Results) -> String;
        text::run_summary => fn(&SubmissionResult) -> String;
        text::test_line => fn(&TestResult, usize) -> String;
        Error::NewerFormat => fn(u64) -> Error;
        Error::Shards => fn(String) -> Error;
    }
    let _ = |error: Error| -> (Option<usize>, String, Option<(PathBuf, io::Error)>) {
        match error {
            Error::Malformed { line, reason, .. } => (line, reason, None),
            Error::Write { path, cause, .. } => (None, String::new(), Some((path, cause))),
            _ => (None, String::new(), None),
        }
    };
    traits! { [StdError + Send + Sync] for [Error] }
}
