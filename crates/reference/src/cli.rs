//! The command line, resolved into a [`Task`].

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::error::ErrorKind::ArgumentConflict;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use rookery_core::{Budget, CountMethod};

use crate::problem::Problem;
use crate::solve::{Settings, Solver};

const COUNT_METHODS: [(&str, CountMethod); 5] = [
    ("auto", CountMethod::Auto),
    ("ferrers", CountMethod::Ferrers),
    ("complement", CountMethod::Complement),
    ("frontier", CountMethod::Frontier),
    ("dense", CountMethod::Dense),
];

pub(crate) enum Task {
    Solve(Settings),
    Validate,
    Generate { seed: u64, size: u8 },
    Shrink,
}

pub(crate) fn parse(
    problem: Problem,
    args: impl IntoIterator<Item = OsString>,
) -> Result<Task, clap::Error> {
    let matches = command(problem).try_get_matches_from(args)?;
    Ok(match matches.subcommand() {
        Some(("validate", _)) => Task::Validate,
        Some(("shrink", _)) => Task::Shrink,
        Some((_, given)) => {
            Task::Generate { seed: value(given, "SEED"), size: value(given, "SIZE") }
        }
        None => Task::Solve(Settings {
            solver: solver(problem, &matches)
                .map_err(|why| command(problem).error(ArgumentConflict, why))?,
            budget: value(&matches, "budget"),
            show: !problem.has_k() && matches.get_flag("show"),
        }),
    })
}

fn solver(problem: Problem, matches: &ArgMatches) -> Result<Solver, &'static str> {
    if problem == Problem::OneWayRooks {
        return Ok(Solver::OneWay);
    }
    let method: String = value(matches, "method");
    if let Some(&(_, method)) = COUNT_METHODS.iter().find(|(name, _)| *name == method) {
        return Ok(Solver::Count { method, all: matches.get_flag("all") });
    }
    let given = |name| matches.value_source(name) == Some(ValueSource::CommandLine);
    let (seed, trials) = (value(matches, "seed"), value(matches, "trials"));
    match method.as_str() {
        "monte-carlo" => Ok(Solver::MonteCarlo { seed, trials }),
        _ if given("trials") => Err("--trials needs --method monte-carlo"),
        "las-vegas" => Ok(Solver::LasVegas { seed }),
        _ if given("seed") => Err("--seed needs --method las-vegas or --method monte-carlo"),
        _ => Ok(Solver::Matching),
    }
}

fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    matches.get_one::<T>(name).expect("the argument is required or has a default").clone()
}

fn command(problem: Problem) -> Command {
    let (about, answer) = match problem {
        Problem::PlacementCount => {
            ("Counts the ways to put k pieces on the `#` cells, no two in a row or a column", 2)
        }
        Problem::WalledRooks => {
            ("Finds the most rooks that can stand in peace on a board whose walls stop them", 5)
        }
        Problem::OneWayRooks => {
            ("Finds the most pieces that can stand in peace when each attacks one way only", 7)
        }
    };
    let (format, sample) = if problem.has_k() {
        (
            "blocks of a line `n k` and n rows of `#` and `.`, then `-1 -1`.\n\
             A rectangular board begins with `rows columns k` instead.",
            r"2 1\n#.\n.#\n-1 -1\n",
        )
    } else {
        (
            "a line `t`, then t blocks of a line `n` and n rows of `.` (open) and\n\
             `X` (a wall). A rectangular board begins with `rows columns` instead.",
            r"1\n4\n.X..\n....\nXX..\n....\n",
        )
    };
    let id = problem.id();
    let example =
        format!("Input, on stdin: {format}\n\nExample:\n  $ printf '{sample}' | {id}\n  {answer}");
    let budget = Arg::new("budget")
        .long("budget")
        .value_name("SECONDS")
        .default_value("30")
        .value_parser(seconds)
        .help("Give up on a board after this long; `inf` never does");
    let seed = Arg::new("SEED").value_parser(value_parser!(u64));
    let size = Arg::new("SIZE").value_parser(value_parser!(u8).range(1..=100));
    Command::new(id)
        .bin_name(id)
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .about(about)
        .after_help(example)
        .args_conflicts_with_subcommands(true)
        .args(flags(problem))
        .arg(budget)
        .subcommands([
            Command::new("validate").about("Hold the input on stdin to the statement, to the byte"),
            Command::new("generate")
                .about("Print one valid input")
                .arg(seed.required(true).help("The same seed and size give the same input"))
                .arg(size.required(true).help("From 1 (tiny) to 100 (the statement's limits)")),
            Command::new("shrink").about(
                "Print smaller valid inputs than the one on stdin, each ended by a NUL byte",
            ),
        ])
}

fn flags(problem: Problem) -> Vec<Arg> {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let option = |name, value_name, default| {
        Arg::new(name).long(name).value_name(value_name).default_value(default)
    };
    match problem {
        Problem::PlacementCount => vec![
            switch("all")
                .help("Print the counts for 0, 1, 2, ... pieces on one line, whatever k is"),
            option("method", "METHOD", "auto")
                .value_parser(COUNT_METHODS.map(|(name, _)| name))
                .help("How to count; `auto` chooses by the board's shape"),
        ],
        Problem::WalledRooks => vec![
            switch("show").help("Draw the rooks, and the segments that prove that no more fit"),
            option("method", "METHOD", "matching")
                .value_parser(["matching", "las-vegas", "monte-carlo"])
                .help("The first two are exact; `monte-carlo` gives a lower bound"),
            option("seed", "N", "0")
                .value_parser(value_parser!(u64))
                .help("Seed for the two random methods"),
            option("trials", "N", "1000")
                .value_parser(value_parser!(NonZeroU64))
                .help("Random tries for `monte-carlo` on each board"),
        ],
        Problem::OneWayRooks => vec![
            switch("show").help("Draw the pieces: `-` attacks along its row, `|` along its column"),
        ],
    }
}

fn seconds(text: &str) -> Result<Budget, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Budget::new(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        }
        _ => Err("expected a number of seconds above 0, such as 120"),
    }
}
