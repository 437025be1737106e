//! What to run, what it may see, and what it may use.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::{Laps, Terminal, View};

/// The stack may pass the memory limit by this much: only the part that is touched counts.
const UNTOUCHED_STACK: ByteSize = ByteSize::mib(256);

/// One run of one program. It starts in an empty scratch folder, the only place it can write.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program's path, absolute or from the scratch folder, then its arguments.
    pub command: Vec<String>,
    /// Its whole environment, apart from `HOME` and `TMPDIR`, which name the scratch folder.
    pub env: Vec<(String, String)>,
    pub view: View,
    pub limits: JobLimits,
    /// Whether it may start processes, as a compiler must. Threads are always allowed.
    pub may_fork: bool,
    /// With `may_fork`: whether every process is followed. Then none of their CPU time is lost,
    /// the pages that they share count once, and they may form groups and signal each other.
    pub follows_children: bool,
    /// Without `may_fork`: whether trying ends it as [`TRAPPED`](crate::Termination::TRAPPED).
    pub dies_at_fork: bool,
    /// Folders that are copied in first, each with its path within the scratch folder.
    pub seeds: Vec<(PathBuf, String)>,
    /// A folder into which the scratch folder's files are copied if the program exits by itself.
    /// Names that start with a dot, where tools keep their caches, are left behind.
    pub keep: Option<PathBuf>,
    /// Files that take the place of stdin and stdout.
    pub streams: Streams,
    /// Single files that go into the scratch folder, and that come out of it.
    pub exchange: Exchange,
}

/// Each file has its path within the scratch folder, and its path outside.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exchange {
    /// They are copied in after the seeds. A path that ends with `/` makes an empty folder.
    pub given: Vec<(String, PathBuf)>,
    /// Those that the program leaves as ordinary files are copied out. For any other, such as a link
    /// or a pipe, there is then no file outside.
    pub wanted: Vec<(String, PathBuf)>,
}

/// Where a job's input and output go, if not to stdin and stdout. The names are those of files in
/// its scratch folder. To join its streams to another job's, see [`converse`](crate::converse).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Streams {
    /// The input is put here, and stdin is at its end.
    pub input_file: Option<String>,
    /// Whether stdin has the input all the same.
    pub keeps_stdin: bool,
    /// If the program leaves this file, it is the outcome's `stdout`, under the same limit.
    pub output_file: Option<String>,
    /// If the program leaves this file, the start of it is the outcome's `stderr`.
    pub error_file: Option<String>,
    /// If set, stdin and stdout are a terminal, at which the input is typed.
    pub terminal: Option<Terminal>,
    /// If set, stdin and stdout serve to divide the run into laps.
    pub laps: Option<Laps>,
}

impl Job {
    /// A job with no environment, which may not fork.
    pub fn new(command: Vec<String>, view: View, limits: JobLimits) -> Self {
        Self {
            command,
            env: Vec::new(),
            view,
            limits,
            may_fork: false,
            follows_children: false,
            dies_at_fork: false,
            seeds: Vec::new(),
            keep: None,
            streams: Streams::default(),
            exchange: Exchange::default(),
        }
    }

    /// The most CPU time of the whole run.
    pub(crate) fn whole_cpu(&self) -> Duration {
        let each = |laps: &Laps| (self.limits.cpu + laps.slack) * (laps.most + 1);
        self.streams.laps.as_ref().map_or(self.limits.cpu, each)
    }
}

/// What a program may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobLimits {
    /// CPU time, all threads together.
    pub cpu: Duration,
    /// Time on the clock, not counting time spent waiting for a core.
    pub wall: Duration,
    /// Resident memory, which includes the stack.
    pub memory: ByteSize,
    /// Bytes on stdout. There is no limit on stderr, of which only the two ends are kept.
    pub output: ByteSize,
    /// How much of each end of stderr is kept: a compiler's first errors, a traceback's last line.
    pub stderr_end: ByteSize,
    /// Bytes in the scratch folder.
    pub disk: ByteSize,
    /// The stack at which it overflows; by default, more than the memory.
    pub stack: Option<ByteSize>,
}

impl JobLimits {
    /// Threads and processes together.
    pub const TASKS: usize = 128;
    /// Files and folders in the scratch folder.
    pub const FILES: usize = 4096;

    /// These limits, 64 MiB of disk, and on the clock twice the CPU time or a second more.
    pub fn new(cpu: Duration, memory: ByteSize, output: ByteSize) -> Self {
        let wall = cpu + cpu.max(Duration::from_secs(1));
        let stderr_end = ByteSize::kib(8);
        Self { cpu, wall, memory, output, stderr_end, disk: ByteSize::mib(64), stack: None }
    }

    /// These limits with another for memory. The program cannot tell, until it is stopped there.
    #[must_use]
    pub fn stopping_at(self, memory: ByteSize) -> Self {
        Self { memory, stack: Some(self.stack_size()), ..self }
    }

    pub(crate) fn stack_size(&self) -> ByteSize {
        self.stack.unwrap_or(self.memory + UNTOUCHED_STACK)
    }

    /// The time on the clock at which a run ends however long it waited for a core.
    pub(crate) fn ceiling(&self) -> Duration {
        self.wall * 30
    }
}
