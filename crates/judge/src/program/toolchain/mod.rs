//! A language's real programs on this machine, and what they must be able to read.

mod locate;
mod readable;
mod values;
mod workshop;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bytesize::ByteSize;
use rookery_course::Language;
use rookery_results::{Isolation, printable};
use rookery_sandbox::{Job, JobLimits, Termination, View};
use serde::{Deserialize, Serialize};

use self::locate::{Search, Tools};
pub(crate) use self::readable::CourseFiles;
use self::readable::{installed, inventory, named_by_read, readable};
pub(crate) use self::values::Values;
pub(crate) use self::workshop::Workshop;
use crate::error::Abort;
use crate::machine::cache::{Journal, Key, Shelf};
use crate::machine::{Machine, Options, Stamp};

/// A version manager that we do not know may switch versions unseen, so look again now and then.
const TRUSTED_FOR: Duration = Duration::from_secs(3600);

pub(crate) struct Toolchain {
    pub(crate) language: Language,
    /// The first line of what it says of its version.
    pub(crate) version: String,
    /// Changes with the language's definition and with the toolchain's version.
    pub(crate) fingerprint: Key,
    /// The course's folder.
    base: PathBuf,
    tools: Tools,
    view: View,
    /// The class path of its framework.
    jars: String,
}

/// What it takes running programs to learn, and so is worth remembering.
#[derive(Serialize, Deserialize)]
struct Found {
    tools: Tools,
    stamps: Vec<Option<Stamp>>,
    version: String,
    at: SystemTime,
}

impl Toolchain {
    /// A tool whose name has a slash is taken from `base`.
    pub(crate) fn find(machine: &Machine, language: &Language, base: &Path) -> Result<Self, Abort> {
        if machine.isolation() == Isolation::User
            && let Some(path) = CourseFiles::private_one(language, base)
        {
            return Err(Abort::because(format!(
                "programs run as another user, who cannot read {}; open it with `chmod -R o+rX`",
                path.display()
            )));
        }
        let search = Search { path: machine.search_path(), base };
        let key = locate::circumstances(language, &search);
        let journal = Journal::open(machine.cache(), Shelf::Toolchains, key);
        let remembered = journal.get::<Found>(key).filter(|found| {
            found.at.elapsed().is_ok_and(|age| age < TRUSTED_FOR)
                && found.tools.stamps() == found.stamps
        });
        let Options { cancel, secrets, .. } = &machine.options;
        let tools = match &remembered {
            Some(found) => found.tools.clone(),
            None => {
                Tools::find(language, &search, cancel).map_err(|what| unusable(language, &what))?
            }
        };
        let places = installed(language, &tools.home, base);
        let own =
            language.framework.iter().flat_map(|_| named_by_read(language, &tools.home, base));
        let jars = own.chain(places.clone()).map(|path| path.display().to_string());
        let jars = Vec::from_iter(jars.filter(|path| path.ends_with(".jar"))).join(":");
        let mut toolchain = Self {
            jars,
            language: language.clone(),
            version: String::new(),
            fingerprint: key,
            base: base.to_owned(),
            view: View::system(&readable(language, &tools, base, secrets), secrets),
            tools,
        };
        let version = match remembered {
            Some(found) => found.version,
            None => {
                let (tools, version) = (toolchain.tools.clone(), toolchain.ask_version(machine)?);
                let found = Found { stamps: tools.stamps(), tools, version, at: SystemTime::now() };
                journal.put(key, &found);
                found.version
            }
        };
        toolchain.fingerprint = Key::of(&(language, &version, toolchain.tools.contents()));
        if language.framework.is_some() {
            toolchain.fingerprint = toolchain.fingerprint.and(inventory(&places));
        }
        toolchain.version = version.lines().next().unwrap_or(&language.name).to_owned();
        Ok(toolchain)
    }

    /// The placeholders that every command may use.
    pub(crate) fn values(&self) -> Values {
        let mut values = Values::default()
            .with("home", self.tools.home.display())
            .with("course", self.base.display())
            .with("jars", &self.jars);
        values.flags.clone_from(&self.language.flags);
        values
    }

    /// A job for one of the language's commands.
    pub(crate) fn job(&self, command: &[String], values: &Values, limits: JobLimits) -> Job {
        let mut words = values.fill_all(command);
        if let Some(path) = command.first().and_then(|name| self.tools.paths.get(name)) {
            words[0] = path.display().to_string();
        }
        let mut env = BTreeMap::from([("PATH", self.path()), ("LANG", "C.UTF-8".to_owned())]);
        env.extend(self.language.env.iter().map(|(name, value)| (&**name, values.fill(value))));
        let mut job = Job::new(words, self.view.clone(), limits);
        job.env = env.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        job
    }

    /// The `PATH` of its jobs.
    fn path(&self) -> String {
        let folders = self.tools.paths.values().filter_map(|tool| tool.parent()?.to_str());
        folders.chain(["/usr/local/bin:/usr/bin:/bin"]).collect::<Vec<_>>().join(":")
    }

    /// Empty if the tool does not say. It is asked in the sandbox, in case it never answers.
    fn ask_version(&self, machine: &Machine) -> Result<String, Abort> {
        let Some(tool) = locate::main_tool(&self.language) else { return Ok(String::new()) };
        let arguments =
            self.language.version.clone().unwrap_or_else(|| vec!["--version".to_owned()]);
        let limits = JobLimits::new(Duration::from_secs(3), ByteSize::gib(1), ByteSize::kib(64));
        let mut job = self.job(&[vec![tool.clone()], arguments].concat(), &self.values(), limits);
        job.may_fork = true;
        let outcome = machine.run(&job, None)?;
        let said = [outcome.stdout.head(4096)?, outcome.stderr].concat();
        let answered = outcome.termination == Termination::Exited(0);
        Ok(if answered { printable(said.trim_ascii(), 1000) } else { String::new() })
    }
}

/// A Judge Error that says what to install.
pub(crate) fn unusable(language: &Language, what: &str) -> Abort {
    let mend = format!("mend [languages.{}] in course.toml", language.plain_id());
    let cure =
        language.install.as_ref().map_or(mend.clone(), |install| format!("{install}, or {mend}"));
    Abort::JudgeError(format!("{} cannot be judged here: {what}; {cure}", language.name))
}
