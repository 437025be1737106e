//! Freeing the names that Linux's headers take and standard C leaves to the program.
//!
//! Windows lacks most of them, so students there call an array `link` or a variable `y1`. A header
//! that is read before the source declares the library's under other names. The program keeps its
//! own, so the compiler's messages still fit the source.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

/// The names that the standard headers bring with them, by the header that declares them.
const TAKEN: [(&str, &str); 10] = [
    (
        "unistd.h",
        "access acct alarm brk chdir close crypt daemon dup dup2 dup3 encrypt environ execl \
         fork getopt getpass getpid getuid link lockf nice optarg optind pause pipe pipe2 \
         pread profil read revoke rmdir sbrk sleep swab symlink sync syscall truncate unlink \
         usleep write",
    ),
    ("math.h", "drem finite gamma j0 j0f j1 j1f jn scalb signgam significand y0 y0f y1 y1f yn"),
    ("stdio.h", "ctermid dprintf fileno getdelim getline getw pclose popen putw"),
    ("stdlib.h", "a64l ecvt fcvt gcvt initstate l64a random realpath setenv setstate srandom"),
    ("string.h", "basename memmem stpcpy strcasestr strdup strndup strnlen strsep"),
    ("strings.h", "bcmp bcopy bzero ffs index rindex strcasecmp strncasecmp"),
    ("signal.h", "gsignal kill killpg sigset ssignal stack_t"),
    ("time.h", "daylight dysize getdate stime timegm timelocal timezone tzname"),
    ("sched.h", "clone unshare"),
    (
        "sys/types.h",
        "dev_t id_t key_t mode_t pid_t select timer_t u_char u_int u_long uint ulong ushort",
    ),
];

/// How a compiler says that two declarations want one name.
const CLASHES: [&str; 5] = ["redeclar", "redefin", "conflict", "ambigu", "follows non-static"];

/// Those that one program is known to need for itself.
#[derive(Default)]
pub(super) struct PosixNames(BTreeSet<&'static str>);

impl PosixNames {
    /// Adds those that the compiler found to clash, and says whether any is new. A name that is
    /// only called stays the library's.
    pub(super) fn learn<'a>(&mut self, said: &str, sources: impl Iterator<Item = &'a str>) -> bool {
        let clashes = said.lines().filter_map(|line| Some(line.split_once(" error: ")?.1));
        let clashes = clashes.filter(|error| CLASHES.iter().any(|sign| error.contains(sign)));
        let mut own: HashSet<_> = clashes.flat_map(words).collect();
        // In C++ a function hides a structure of its name, which shows in errors of every kind.
        let mentioned: HashSet<_> = words(said).collect();
        for text in sources {
            let pairs = words(text).zip(words(text).skip(1));
            let types =
                pairs.filter(|(kind, _)| matches!(*kind, "struct" | "class" | "union" | "enum"));
            own.extend(types.filter_map(|(_, name)| mentioned.get(name)));
        }
        let (all, known) = (TAKEN.iter().flat_map(|(_, names)| words(names)), self.0.len());
        self.0.extend(all.filter(|name| own.contains(name)));
        self.0.len() > known
    }

    /// The text of the header.
    pub(super) fn header(&self) -> String {
        let mut text = String::new();
        for name in &self.0 {
            let _ = writeln!(text, "#define {name} posix_{name}");
        }
        for (header, _) in TAKEN.iter().filter(|(_, all)| words(all).any(|it| self.0.contains(it)))
        {
            let _ = writeln!(text, "#include <{header}>");
        }
        for name in &self.0 {
            let _ = writeln!(text, "#undef {name}");
        }
        text
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
