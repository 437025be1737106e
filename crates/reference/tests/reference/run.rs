//! Running a binary, and taking its inputs apart.

use std::io::Write;
use std::process::{Command, Stdio};

use rookery_core::Board;

pub(crate) const COUNT: &str = env!("CARGO_BIN_EXE_placement-count");
pub(crate) const WALLED: &str = env!("CARGO_BIN_EXE_walled-rooks");
pub(crate) const ONE_WAY: &str = env!("CARGO_BIN_EXE_one-way-rooks");

pub(crate) const SAMPLE: &str = "1\n4\n.X..\n....\nXX..\n....\n";

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn run(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(program);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A program that refuses its input need not read all of it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The output of a run that must succeed in silence.
#[track_caller]
pub(crate) fn output(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> String {
    let ran = run(program, args, input);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    ran.out
}

/// Asserts status 2 and a one-line message that begins with the line number and has `words`.
#[track_caller]
pub(crate) fn assert_refused(ran: &Ran, line: usize, words: &str) {
    assert_eq!((ran.status, ran.err.lines().count()), (2, 1), "{ran:?}");
    assert!(ran.err.starts_with(&format!("line {line}: ")) && ran.err.contains(words), "{ran:?}");
}

pub(crate) fn generated(program: &str, seed: u64, size: u64) -> String {
    output(program, &["generate", &seed.to_string(), &size.to_string()], "")
}

/// The boards of a valid input, each with its k, which is 0 in the problems that have none.
pub(crate) fn blocks(input: &str) -> Vec<(Board, usize)> {
    let has_k = input.ends_with("-1 -1\n");
    let mut lines = input.lines().skip(usize::from(!has_k)).filter(|&line| line != "-1 -1");
    let mut blocks = Vec::new();
    while let Some(header) = lines.next() {
        let (n, k) = header.split_once(' ').unwrap_or((header, "0"));
        let rows: Vec<_> = lines.by_ref().take(n.parse().unwrap()).collect();
        let board = Board::from_rows(&rows, if has_k { '#' } else { '.' }).unwrap();
        blocks.push((board, k.parse().unwrap()));
    }
    blocks
}

pub(crate) fn open_cells(board: &Board) -> usize {
    let n = board.rows();
    (0..n * n).filter(|cell| board.is_open(cell / n, cell % n)).count()
}

/// The rows of a fixed, patternless n×n board with one cell in `one_in` closed.
pub(crate) fn scattered(n: usize, one_in: u64, [open, closed]: [char; 2]) -> String {
    use rand_core::Rng;
    let mut random = rand_pcg::Pcg64Mcg::new(1321);
    let mut cell = || if random.next_u64().is_multiple_of(one_in) { closed } else { open };
    (0..n * (n + 1)).map(|i| if i % (n + 1) == n { '\n' } else { cell() }).collect()
}
