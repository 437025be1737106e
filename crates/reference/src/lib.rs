//! Reference solutions, validators, generators and shrinkers for Rookery's problems.
//!
//! The three binaries of this package are calls of [`main`]. Another program can become any of
//! them in the same way:
//!
//! ```
//! use std::process::ExitCode;
//!
//! let status = rookery_reference::main("walled-rooks", ["generate", "7", "100"].map(Into::into));
//! assert_eq!(status, ExitCode::SUCCESS);
//! ```

mod cli;
mod draw;
mod effort;
mod failure;
mod generate;
mod lines;
mod problem;
mod random;
mod read;
mod shrink;
mod solve;

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use cli::Task;
use failure::Failure;
use problem::Problem;
use read::{Mode, Reader};

/// The IDs of the bundled problems, which are also the names of their binaries.
pub const PROBLEMS: [&str; 3] = ["placement-count", "walled-rooks", "one-way-rooks"];

/// Wrong usage, a bad input or a board that is too hard.
const REFUSED: u8 = 2;

/// Acts as the binary of `problem`, one of [`PROBLEMS`], on this process's standard streams.
/// `args` come without the program's name.
///
/// The status is 0 when done, and 2 after a message on stderr. No process is started, and no
/// thread but for a large board.
pub fn main(problem: &str, args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let Some(problem) = Problem::from_id(problem) else {
        let known = PROBLEMS.join(", ");
        tell(format_args!("no built-in problem is called `{problem}`; there are {known}"));
        return ExitCode::from(REFUSED);
    };
    let task = match cli::parse(problem, args) {
        Ok(task) => task,
        Err(usage) => {
            // If the help cannot be printed, neither can a complaint about that.
            let _ = usage.print();
            return if usage.use_stderr() { ExitCode::from(REFUSED) } else { ExitCode::SUCCESS };
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = run(problem, task, &mut out);
    match outcome.and(out.flush().map_err(Failure::Write)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Write(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(failure);
            ExitCode::from(REFUSED)
        }
    }
}

fn run(problem: Problem, task: Task, out: &mut impl Write) -> Result<(), Failure> {
    let reader = |mode| Reader::new(problem, mode, io::stdin().lock());
    match task {
        Task::Solve(settings) => solve::solve(&settings, reader(Mode::Lenient), out)?,
        Task::Validate => reader(Mode::Strict).try_for_each(|block| block.map(drop))?,
        Task::Generate { seed, size } => {
            out.write_all(&problem.render(&generate::generate(problem, seed, size)))?;
        }
        Task::Shrink => {
            let blocks = reader(Mode::Strict).collect::<Result<Vec<_>, _>>()?;
            for candidate in shrink::candidates(problem, &blocks) {
                out.write_all(&candidate)?;
                out.write_all(b"\0")?;
            }
        }
    }
    Ok(())
}

/// Writes a line to stderr; unlike `eprintln!`, it does not panic when stderr is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
