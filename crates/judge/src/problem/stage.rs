//! Making a program's job the one that a test's command asks for.
//!
//! The program lies in the working folder as `./ID`, in any language, so that a shell line can start
//! it and its usage message names it rightly. Under `build`, what was built lies there instead.

use std::fs;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use rookery_sandbox::{Job, Outcome};
use tempfile::TempDir;

use super::command::Command;
use crate::error::Abort;
use crate::machine::{Data, Machine};

const SHELL: &str = "/bin/sh";
/// What the shell calls itself, so that its complaints are told from the program's.
const SHELLS_NAME: &str = "test-command";

/// One run of a command. It holds the files that the program leaves.
pub(crate) struct Stage<'a> {
    pub(crate) command: &'a Command,
    dir: TempDir,
    search_path: String,
}

impl<'a> Stage<'a> {
    pub(crate) fn set(
        machine: &Machine,
        command: &'a Command,
        job: &mut Job,
    ) -> Result<Self, Abort> {
        let search_path = job.env.iter().find(|(name, _)| name == "PATH").map(|it| it.1.clone());
        let search_path = search_path.unwrap_or_default();
        let stage = Self { command, dir: machine.temp_dir()?, search_path };
        job.exchange.given.extend_from_slice(&command.files);
        if let Some(name) = command.names.first() {
            let own = format!("./{name}");
            let program = if Path::new(&job.command[0]).starts_with(&machine.options.scratch)
                && (job.command.len() == 1 || command.keys.command.is_none())
            {
                std::mem::replace(&mut job.command[0], own).into()
            } else {
                // A launcher such as Python's takes the program's name from here.
                job.env.push(("ARGV0".to_owned(), own));
                stage.script_for(&job.command)?
            };
            job.exchange.given.extend(command.names.iter().map(|it| (it.clone(), program.clone())));
        }
        match &command.keys.command {
            Some(line) => {
                job.command = [SHELL, "-c", line, SHELLS_NAME].map(String::from).to_vec();
                job.may_fork = true;
            }
            None => job.command.extend_from_slice(command.keys.args()),
        }
        let wanted = command.expected.iter().enumerate();
        job.exchange.wanted.extend(wanted.map(|(at, (name, _))| (name.clone(), stage.left(at))));

        let size = |path: &PathBuf| Data::File(path).size();
        let given = job.exchange.given.iter().map(|(_, path)| path);
        let files = given.chain(command.expected.iter().map(|(_, it)| &it.clean));
        job.limits.disk += files.map(|it| size(it).next_multiple_of(4096)).sum::<u64>();
        // Both ends together leave room for other spacing.
        let stderr = command.stderr.as_ref().map_or(0, |it| 2 * size(&it.clean));
        job.limits.stderr_end += ByteSize(stderr);
        Ok(stage)
    }

    fn script_for(&self, words: &[String]) -> Result<PathBuf, Abort> {
        let line = shlex::try_join(words.iter().map(String::as_str)).map_err(Abort::because)?;
        let path = self.dir.path().join("program");
        fs::write(&path, format!("#!{SHELL}\nexec {line} \"$@\"\n"))?;
        Ok(path)
    }

    /// Where the expected file with this index is after the run, if the program left it.
    pub(crate) fn left(&self, at: usize) -> PathBuf {
        self.dir.path().join(at.to_string())
    }

    /// A Judge Error if the shell could not read the teacher's line, or find a tool that it calls.
    pub(crate) fn check_the_line(
        &self,
        machine: &Machine,
        job: &Job,
        outcome: &Outcome,
    ) -> Result<(), Abort> {
        let Some(line) = &self.command.keys.command else { return Ok(()) };
        // The line may have joined the two streams.
        let said = [&outcome.stderr[..], b"\n", &outcome.stdout.head(64 << 10)?].concat();
        let said = String::from_utf8_lossy(&said);
        for complaint in said.lines().filter(|it| it.starts_with(SHELLS_NAME)) {
            let missing = [": not found", ": command not found", ": No such file or directory"];
            let tool =
                missing.iter().find_map(|end| complaint.strip_suffix(end)?.rsplit(": ").next());
            if let Some(tool) = tool.filter(|it| self.calls(line, it) && self.lacks(job, it)) {
                let cure = match self.command.names.first() {
                    Some(own) if tool.starts_with("./") => format!("the program is `./{own}`"),
                    _ => "install it".to_owned(),
                };
                return Err(Abort::JudgeError(format!(
                    "the test's `command` calls `{tool}`, which is not there; {cure}"
                )));
            }
            // A program could print the same words, so the shell is asked again without it.
            if complaint.to_lowercase().contains("syntax error") {
                let words = [SHELL, "-n", "-c", line].map(String::from).to_vec();
                let tried = machine.run(&Job::new(words, job.view.clone(), job.limits), None)?;
                if tried.stderr.is_empty() {
                    break;
                }
                let why = String::from_utf8_lossy(tried.stderr.trim_ascii());
                return Err(Abort::JudgeError(format!("the test's `command` is not valid: {why}")));
            }
        }
        Ok(())
    }

    /// Whether the word stands where a command's name does.
    fn calls(&self, line: &str, word: &str) -> bool {
        let mut commands = line.split(['|', ';', '&', '(', '{', '`', '\n']);
        let is_a_prefix = |it: &&str| {
            it.contains('=') || ["!", "if", "then", "else", "do", "while", "exec"].contains(it)
        };
        commands.any(|it| it.split_whitespace().find(|it| !is_a_prefix(it)) == Some(word))
    }

    /// A program may remove a file that it was given, and under `build` it is to make its own.
    fn lacks(&self, job: &Job, tool: &str) -> bool {
        match tool.strip_prefix("./") {
            Some(_) if self.command.names.is_empty() => false,
            Some(name) => {
                job.exchange.given.iter().all(|(given, _)| given != name)
                    && job.seeds.iter().all(|(seed, _)| !seed.join(name).exists())
            }
            None if tool.starts_with('/') => !Path::new(tool).exists(),
            None => {
                !tool.contains('/')
                    && self.search_path.split(':').all(|it| !Path::new(it).join(tool).exists())
            }
        }
    }
}
