//! Reading what a memory check reports.

use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_results::{CauseKind, Message, words};
use serde::{Deserialize, Serialize};

use crate::program::own_file;

static SIGN: LazyLock<Regex> = LazyLock::new(|| {
    let access = r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)";
    let leak = r"memory check: lost (\d+) bytes in (\d+) blocks";
    Regex::new(&format!("{access}|{leak}")).expect("it is a regex")
});

/// What the sanitizer may stop at that says only that it lacked room.
const OF_ROOM: [&str; 5] = ["stack-overflow", "out-of-memory", "allocator", "requested", "failed"];

/// A leak or a bad access.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MemoryFault {
    pub(crate) kind: CauseKind,
    /// The innermost line of the student's, with its file's path in the build.
    pub(crate) place: Option<(String, u32)>,
}

impl MemoryFault {
    pub(crate) const KINDS: [CauseKind; 5] = [
        CauseKind::Leak,
        CauseKind::WrongRelease,
        CauseKind::FreedMemory,
        CauseKind::NullPointer,
        CauseKind::OutOfBounds,
    ];
}

pub(super) struct Reading {
    pub(super) fault: MemoryFault,
    pub(super) reason: Message,
    /// Whether a library's frame comes before the place, and so may have hidden the true one.
    pub(super) is_vague: bool,
}

impl Reading {
    pub(super) fn is_a_leak(&self) -> bool {
        self.fault.kind == CauseKind::Leak
    }
}

/// The first fault in `report`. `own` has the paths of the student's files in the build.
pub(super) fn read(report: &str, own: &[(String, usize)]) -> Option<Reading> {
    let is_a_fault =
        |it: &regex_lite::Captures| it.get(1).is_none_or(|it| !OF_ROOM.contains(&it.as_str()));
    let found = SIGN.captures_iter(report).find(is_a_fault)?;
    let rest = &report[found.get(0)?.end()..];
    let lines = rest.lines().map(|line| line.trim_start().strip_prefix('#'));
    let frames: Vec<_> =
        lines.skip_while(Option::is_none).map_while(|it| it).map(place_of).collect();
    let first =
        frames.iter().enumerate().find_map(|(at, frame)| Some((at, own_place((*frame)?, own)?)));
    let is_vague =
        first.as_ref().is_none_or(|(at, _)| frames[..*at].iter().skip(1).any(Option::is_none));
    let place = first.map(|(_, place)| place);
    let spoken = place.as_ref().map(|(file, line)| match own {
        [_] => words::own_line(*line),
        _ => words::line_of_file(*line, file),
    });
    let (kind, reason) = match found.get(1) {
        Some(name) => {
            let (kind, what) = access(name.as_str(), rest.split('#').next()?);
            let what = words::crash(what, name.as_str());
            (kind, spoken.map_or(what.clone(), |place| words::happened_at(what, place)))
        }
        None => {
            let what = words::leaked(&found[2], &found[3]);
            (CauseKind::Leak, spoken.map_or(what.clone(), |place| words::allocated_at(what, place)))
        }
    };
    Some(Reading { fault: MemoryFault { kind, place }, reason, is_vague })
}

/// `head` is what the report says before its first frame.
fn access(name: &str, head: &str) -> (CauseKind, Message) {
    let what = match (head.contains("READ"), head.contains("WRITE")) {
        (true, _) => words::bad_read(),
        (_, true) => words::bad_write(),
        _ => words::bad_access(),
    };
    match name {
        "alloc-dealloc-mismatch" => (CauseKind::WrongRelease, words::bad_release()),
        "double-free" | "free" => (CauseKind::FreedMemory, words::bad_release()),
        "SEGV" | "BUS" => (CauseKind::NullPointer, what),
        _ if name.contains("use-after") => (CauseKind::FreedMemory, what),
        _ => (CauseKind::OutOfBounds, what),
    }
}

/// A frame is `NUMBER FILE:LINE`, and its line is 0 if that is not known.
fn place_of(frame: &str) -> Option<(&str, u32)> {
    let (file, line) = frame.split_once(' ')?.1.rsplit_once(':')?;
    Some((file, line.parse().ok().filter(|&line| line > 0)?))
}

fn own_place((path, line): (&str, u32), own: &[(String, usize)]) -> Option<(String, u32)> {
    Some((own_file(path, own)?.0.clone(), line))
}
