//! What can be read off a shell line without running it.

use std::collections::BTreeSet;

/// The tools with which a `.pre` does the same in the sandbox as anywhere.
pub(super) const PREPARING: [&str; 14] = [
    "cat", "cp", "echo", "head", "ls", "mkdir", "mv", "printf", "rm", "seq", "sort", "tail",
    "touch", "tr",
];
/// The tools that need what the sandbox keeps from a program.
pub(super) const CONFINED: [&str; 12] = [
    "chmod", "chown", "curl", "gdb", "ln", "ltrace", "mkfifo", "nc", "strace", "sudo", "valgrind",
    "wget",
];
/// The signs by which a shell does more with a word than pass it on.
const SPECIAL: &str = "|&;<>()$`*?[]{}~#!";

/// A line that only starts the program, perhaps with a file on its stdin.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Plain {
    pub(super) args: Vec<String>,
    pub(super) stdin: Option<String>,
}

impl Plain {
    pub(super) fn of(line: &str, program: &str) -> Option<Self> {
        let (call, stdin) = match (line.split_once('|'), line.split_once(" <")) {
            (Some((cat, call)), _) => (call, Some(cat.strip_prefix("cat ")?)),
            (None, Some((call, file))) => (call, Some(file)),
            (None, None) => (line, None),
        };
        let stdin = match stdin.map(plain_words) {
            Some(words) => Some(<[String; 1]>::try_from(words?).ok()?),
            None => None,
        };
        let mut args = plain_words(call)?;
        (args.first()?.strip_prefix("./") == Some(program))
            .then(|| Self { args: args.split_off(1), stdin: stdin.map(|[file]| file) })
    }
}

/// `None` if a shell would do more than take off the quotes.
fn plain_words(text: &str) -> Option<Vec<String>> {
    let mut quote = None;
    for c in text.chars() {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if c == open => quote = None,
            (Some('\''), _) => {}
            (_, '\\' | '$' | '`') => return None,
            (None, _) if SPECIAL.contains(c) => return None,
            _ => {}
        }
    }
    shlex::split(text)
}

/// Whatever could be a path.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "|&;<>()`'\"=".contains(c));
    words.map(|it| it.trim_start_matches("./")).filter(|it| !it.is_empty())
}

fn pieces(line: &str) -> impl Iterator<Item = &str> {
    // The `&` of `2>&1` ends nothing.
    let ends = move |&(at, sign): &(usize, &str)| sign != "&" || !line[..at].ends_with('>');
    let cuts = line.match_indices(['|', '&', ';', '(', '`', '\n']).filter(ends).map(|it| it.0);
    cuts.chain([line.len()])
        .scan(0, move |from, at| Some(&line[std::mem::replace(from, at + 1)..at]))
}

/// The name of each command.
pub(super) fn commands(line: &str) -> impl Iterator<Item = &str> {
    let is_a_prefix = |it: &&str| {
        it.contains('=')
            || it.starts_with(|c: char| c.is_ascii_digit())
            || ["{", "!", "do", "then", "env", "exec", "time", "timeout"].contains(it)
    };
    let first = move |it| str::split_whitespace(it).find(|it| !is_a_prefix(it));
    pieces(line).filter_map(first).filter_map(|it| it.split(['<', '>', ')']).next())
}

/// The files to which it sends output.
pub(super) fn written(text: &str) -> impl Iterator<Item = &str> {
    text.split('>').skip(1).filter(|it| !it.starts_with('&')).filter_map(|it| words(it).next())
}

/// Those, and the paths that its commands make, move or remove.
pub(super) fn changed(line: &str) -> impl Iterator<Item = &str> {
    let operands = pieces(line).flat_map(|piece| {
        let mut all: Vec<_> = words(piece).filter(|it| !it.starts_with('-')).collect();
        match all.first() {
            Some(&"cp") => all.split_off(all.len() - 1),
            Some(&("mkdir" | "mv" | "rm" | "touch")) => all.split_off(1),
            _ => Vec::new(),
        }
    });
    written(line).chain(operands)
}

/// The line, or one that has bash run it if `sh` might read it otherwise.
pub(super) fn for_sh(line: &str) -> String {
    let own = ["$", "{", "[", "(", "\\", "&>", "<<", "|&", "#", "echo -", "time ", "source "];
    match shlex::try_quote(line) {
        Ok(quoted) if own.iter().any(|it| line.contains(it)) => format!("bash -c {quoted}"),
        _ => line.to_owned(),
    }
}

/// The text, with these files of `/tmp` in a folder `tmp` of the working folder.
pub(super) fn with_own_tmp(text: &str, paths: &BTreeSet<String>) -> String {
    paths.iter().fold(text.to_owned(), |text, path| text.replace(path, &path[1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_plain_if_a_shell_only_starts_the_program() {
        for (line, plain) in [
            ("./p", Some(":")),
            ("./p a 'b | c' \"*\"", None),
            ("./p a 'b c' \"*\"", Some("a,b c,*:")),
            ("cat t/1.in | ./p a", Some("a:t/1.in")),
            ("./p a < t/1.in", Some("a:t/1.in")),
            ("cat a b | ./p", None),
            ("./p < a > b", None),
            ("./p t/*.in", None),
            ("./p \"$HOME\"", None),
            ("./p a | sort", None),
            ("./q a", None),
        ] {
            let found = Plain::of(line, "p");
            let found =
                found.map(|it| format!("{}:{}", it.args.join(","), it.stdin.unwrap_or_default()));
            assert_eq!(found.as_deref(), plain, "{line}");
        }
    }

    #[test]
    fn commands_and_what_they_change_are_found() {
        let line = "cp -r a b; X=1 ./p>c 2>&1 && rm -f d e | sort >> f";
        assert_eq!(Vec::from_iter(commands(line)), ["cp", "./p", "rm", "sort"]);
        assert_eq!(Vec::from_iter(changed(line)), ["c", "f", "b", "d", "e"]);
    }
}
