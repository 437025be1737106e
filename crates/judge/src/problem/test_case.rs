//! One test, as programs get it, known by its content.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rookery_course::{Problem, TestCase};
use rookery_results::Private;
use tempfile::TempDir;

use super::checker::Case;
use super::command::Command;
use super::suite::{Suite, Unit};
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::{Data, Machine, Watched};

pub(crate) struct Test {
    /// Its name, and its files as they are stored.
    pub(crate) files: TestCase,
    /// An input and an answer that a program may fit. The clean form is first. A test in a legacy
    /// encoding has more, since an exercise may be about its bytes; and so has one whose input lacks
    /// its last newline, for which a right program may wait.
    forms: Vec<[Content; 2]>,
    pub(crate) command: Option<Command>,
    /// Set if it is a unit test. Its input and its answer are then empty.
    pub(crate) unit: Option<Arc<Unit>>,
    /// Whether one of its files is in a legacy encoding.
    pub(crate) is_legacy: bool,
    pub(crate) watched: Watched,
    pub(crate) private: Private,
    excerpt: OnceLock<Arc<String>>,
    /// Holds the files that are not as stored.
    _copies: [Option<TempDir>; 3],
}

#[derive(Clone)]
struct Content {
    path: PathBuf,
    key: Key,
}

/// One file in each form.
struct Forms {
    clean: Content,
    /// Set for a legacy encoding: with clean line ends, and as stored.
    legacy: Option<[Content; 2]>,
    stored: PathBuf,
    copies: Option<TempDir>,
}

impl Test {
    pub(super) fn new(
        machine: &Machine,
        problem: &Problem,
        files: &TestCase,
    ) -> Result<Self, Error> {
        let watched = Watched::new(files.paths());
        let command = files.command.as_deref();
        let command = command.map(|it| Command::new(machine, problem, it, files.stdin_name()));
        let input = Forms::new(machine, problem, &files.input)?;
        let answer = Forms::new(machine, problem, &files.answer)?;
        let mut forms = vec![[input.clean.clone(), answer.clean.clone()]];
        let is_legacy = input.legacy.is_some() || answer.legacy.is_some();
        if is_legacy {
            for (input, answer) in input.own_bytes()?.into_iter().zip(answer.own_bytes()?) {
                if forms.iter().all(|[a, b]| (a.key, b.key) != (input.key, answer.key)) {
                    forms.push([input, answer]);
                }
            }
        }
        let is_text = !problem.rules.raw_tests && problem.rules.interactor.is_none();
        let ended = (is_text && lacks_last_newline(&input.clean.path))
            .then(|| machine.temp_dir())
            .transpose()?;
        if let Some(dir) = &ended {
            forms.push([input.clean.with_newline(dir.path().join("ended"))?, answer.clean.clone()]);
        }
        Ok(Self {
            files: files.clone(),
            forms,
            command: command.transpose()?,
            unit: None,
            is_legacy,
            watched,
            private: Private::default(),
            excerpt: OnceLock::new(),
            _copies: [input.copies, answer.copies, ended],
        })
    }

    pub(super) fn of_unit(suite: &Suite<'_>, unit: &Arc<Unit>) -> Self {
        let key =
            Key::of(&(suite.key(unit.part.is_sample), &unit.id, &unit.part, unit.flaw.is_some()));
        let empty = Content { path: "/dev/null".into(), key };
        let (input, answer) = (empty.path.clone(), empty.path.clone());
        Self {
            files: TestCase { name: unit.name.clone(), input, answer, command: None },
            forms: vec![[empty.clone(), empty]],
            command: None,
            unit: Some(Arc::clone(unit)),
            is_legacy: false,
            watched: Watched::default(),
            private: Private::default(),
            excerpt: OnceLock::new(),
            _copies: Default::default(),
        }
    }

    /// The clean form.
    pub(crate) fn case(&self) -> Case<'_> {
        self.case_of(&self.forms[0])
    }

    /// Each form, the clean one first.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        self.forms.iter().map(|form| self.case_of(form))
    }

    fn case_of<'a>(&'a self, [input, answer]: &'a [Content; 2]) -> Case<'a> {
        let command = self.command.as_ref();
        Case { input: Data::File(&input.path), answer: Data::File(&answer.path), command }
    }

    /// The files as they are stored, if programs never get those.
    pub(crate) fn as_stored(&self) -> Option<Case<'_>> {
        let ([input, answer], TestCase { input: own_input, answer: own_answer, .. }) =
            (&self.forms[0], &self.files);
        let is_cleaned = !self.is_legacy && (&input.path, &answer.path) != (own_input, own_answer);
        is_cleaned.then_some(Case {
            input: Data::File(own_input),
            answer: Data::File(own_answer),
            ..self.case()
        })
    }

    /// The clean input.
    pub(crate) fn input(&self) -> &Path {
        &self.forms[0][0].path
    }

    /// The start of the input, as reports show it.
    pub(crate) fn excerpt(&self) -> &Arc<String> {
        self.excerpt.get_or_init(|| self.case().input.excerpt().into())
    }

    /// Covers all that a program is given.
    pub(crate) fn input_key(&self) -> Key {
        self.command.iter().map(|it| it.given_key).fold(self.forms[0][0].key, Key::and)
    }

    pub(crate) fn answer_key(&self) -> Key {
        self.forms[0][1].key
    }

    /// Covers every form, and every part.
    pub(super) fn contents(&self) -> impl Iterator<Item = Key> {
        let parts = self.command.iter().flat_map(|it| [it.given_key, it.expected_key]);
        self.forms.iter().flatten().map(|file| file.key).chain(parts)
    }

    /// Whether programs get its input only without a last newline.
    pub(crate) fn lacks_last_newline(&self) -> bool {
        self.forms.iter().all(|[input, _]| lacks_last_newline(&input.path))
    }
}

fn lacks_last_newline(path: &Path) -> bool {
    let mut last = [b'\n'];
    let read = File::open(path)
        .and_then(|file| file.read_at(&mut last, file.metadata()?.len().saturating_sub(1)));
    read.is_ok() && last != [b'\n']
}

impl Content {
    fn stored(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            path: path.to_owned(),
            key: Key::of_file(path).map_err(rookery_files::Error::io(path, "read it"))?,
        })
    }

    fn with_newline(&self, path: PathBuf) -> Result<Self, Abort> {
        io::copy(&mut File::open(&self.path)?.chain(&b"\n"[..]), &mut File::create(&path)?)?;
        Ok(Self { path, key: self.key.and(Key::of_bytes(b"\n")) })
    }

    fn copy(path: PathBuf, bytes: &[u8]) -> Result<Self, Abort> {
        fs::write(&path, bytes)?;
        Ok(Self { path, key: Key::of_bytes(bytes) })
    }
}

impl Forms {
    fn new(machine: &Machine, problem: &Problem, path: &Path) -> Result<Self, Error> {
        let cleaned = File::open(path).and_then(|file| problem.clean(path, file));
        let stored = path.to_owned();
        let Some(cleaned) = cleaned.map_err(rookery_files::Error::io(path, "read it"))? else {
            return Ok(Self { clean: Content::stored(path)?, legacy: None, stored, copies: None });
        };
        let dir = machine.temp_dir()?;
        let legacy = match &cleaned.legacy {
            Some(bytes) => {
                Some([Content::copy(dir.path().join("legacy"), bytes)?, Content::stored(path)?])
            }
            None => None,
        };
        let clean = Content::copy(dir.path().join("clean"), &cleaned.bytes)?;
        Ok(Self { clean, legacy, stored, copies: Some(dir) })
    }

    /// In its own encoding: with clean line ends, and as stored.
    fn own_bytes(&self) -> Result<[Content; 2], Error> {
        self.legacy
            .clone()
            .map_or_else(|| Ok([self.clean.clone(), Content::stored(&self.stored)?]), Ok)
    }
}
