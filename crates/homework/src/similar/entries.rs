//! What is compared for one problem: whose programs, which of their files, and who may share.

use std::collections::HashMap;

use rookery_class::{Class, Program, ProgramFile, Submission};
use rookery_course::{Language, Languages, Problem};
use rookery_files::{Error, base};
use rookery_results::Student;
use rookery_syntax::likeness::{self, Given};
use rookery_syntax::{File, Grammar};

/// One program of the class's, or from outside.
pub(super) struct Entry<'a> {
    pub(super) author: Student,
    pub(super) is_outside: bool,
    pub(super) whole: &'a Program,
    pub(super) language: &'a Language,
    /// Those of its files that are compared.
    pub(super) program: likeness::Program<'a>,
    /// The same for the same texts, whatever their files are called.
    pub(super) key: blake3::Hash,
}

/// The problem's starter and provided code, and that which its statement shows.
pub(super) struct Teachers {
    files: Vec<TeachersFile>,
    shown: Vec<String>,
}

struct TeachersFile {
    /// In lower case, and without its folder.
    name: String,
    text: String,
    is_provided: bool,
}

/// For each entry, the groups that its author is in.
pub(super) struct Groups(Vec<Vec<usize>>);

impl<'a> Entry<'a> {
    /// The class's come first.
    pub(super) fn all(
        languages: &'a Languages,
        problem: &Problem,
        teachers: &Teachers,
        class: &'a Class,
        outside: &'a [Submission],
    ) -> Vec<Self> {
        let names: HashMap<_, _> = class.students.iter().map(|it| (&it.id, &it.name)).collect();
        let own = class.submissions.iter().filter(|it| it.problem == problem.id).map(|it| {
            let name = names.get(&it.student).and_then(|&name| name.clone());
            (Student { id: it.student.clone(), name }, false, &it.program)
        });
        let others = outside
            .iter()
            .filter(|it| it.problem == problem.id)
            .map(|it| (Student { id: it.student.clone(), name: None }, true, &it.program));
        let entries = own.chain(others).filter_map(|(author, is_outside, whole)| {
            let name = &whole.main().origin;
            let language = languages
                .of_file(name)
                .or_else(|| languages.usual().rfind(|it| it.is_header(name)))?;
            let code = whole
                .files
                .iter()
                .filter(|it| language.is_code(&it.name) && !teachers.replace(&it.name));
            let file = |it: &'a ProgramFile| File { name: &it.name, text: &it.source.text };
            let mut files: Vec<_> = code.map(file).collect();
            if files.is_empty() {
                files.push(file(whole.main()));
            }
            let mut texts: Vec<_> = files.iter().map(|file| file.text).collect();
            texts.sort_unstable();
            let key = blake3::hash(texts.join("\0").as_bytes());
            let program = likeness::Program { dialect: language.dialect(), files };
            Some(Self { author, is_outside, whole, language, program, key })
        });
        entries.collect()
    }

    /// The same for languages between which a program can be copied.
    pub(super) fn family(&self) -> Result<Grammar, &'a str> {
        self.language.grammar.map(Grammar::family).ok_or(&self.language.id)
    }
}

impl Teachers {
    pub(super) fn read(languages: &Languages, problem: &Problem) -> Result<Self, Error> {
        let mut files = Vec::new();
        let provided = problem.provided(languages)?.into_iter().map(|it| (it.name, it.path));
        for (listed, is_provided) in [(provided.collect(), true), (problem.starter()?, false)] {
            for (name, path) in listed.iter().filter(|it| languages.is_code(&it.0)) {
                let text =
                    String::from_utf8_lossy(&problem.read_as_given(path, true)?).into_owned();
                files.push(TeachersFile { name: base(name).to_lowercase(), text, is_provided });
            }
        }
        Ok(Self { files, shown: problem.code_in_statements()? })
    }

    /// Whether a student's file of this name is never built.
    fn replace(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.is_provided && file.name == base(name).to_lowercase())
    }

    pub(super) fn given(&self, languages: &[&Language]) -> Given {
        let mut given = Given::default();
        for language in languages {
            let own = self.files.iter().filter(|file| language.is_code(&file.name));
            for text in own.map(|file| &file.text).chain(&self.shown) {
                let files = vec![File { name: "", text }];
                given.add(&likeness::Program { dialect: language.dialect(), files });
            }
        }
        given
    }
}

impl Groups {
    pub(super) fn new(class: &Class, entries: &[Entry<'_>]) -> Self {
        let own = entries.iter().enumerate().filter(|(_, entry)| !entry.is_outside);
        let places: HashMap<_, _> = own.map(|(at, entry)| (&entry.author.id, at)).collect();
        let mut groups = vec![Vec::new(); entries.len()];
        for (group, members) in class.groups.iter().enumerate() {
            let present: Vec<_> = members.iter().filter_map(|id| places.get(id)).collect();
            present.iter().filter(|_| present.len() > 1).for_each(|&&at| groups[at].push(group));
        }
        Self(groups)
    }

    /// Whether the authors of these two entries work together.
    pub(super) fn join(&self, a: usize, b: usize) -> bool {
        self.0[a].iter().any(|group| self.0[b].contains(group))
    }

    pub(super) fn members(&self) -> usize {
        self.0.iter().filter(|groups| !groups.is_empty()).count()
    }
}
