//! Making one program of a student's files and the provided ones.

mod fitting;
mod project;
mod suite;
mod trimming;
mod wrapping;

use rookery_course::{FileList, Language, Languages, Problem, Sources};
use rookery_files::base;
use rookery_results::{Message, words};
use rookery_syntax::Grammar;

use self::trimming::Trimming;
use self::wrapping::Wrapping;
use crate::program::entry::{self, is_linked, is_main, provided_entry};
use crate::program::model::{Program, ProgramFile};
use crate::program::source_set::{Blob, Files, SourceSet};

/// Why some files make no program.
#[derive(Debug)]
pub enum Misfit {
    /// The student's Compile Error, in words.
    Faulty(Message),
    /// This provided file takes the place of the student's, and no work of theirs would be judged.
    Eclipsed(String),
}

impl From<Message> for Misfit {
    fn from(why: Message) -> Self {
        Self::Faulty(why)
    }
}

pub struct Assembly<'a> {
    pub language: &'a Language,
    /// All that the course knows.
    pub languages: &'a Languages,
    pub problem: &'a Problem,
    pub provided: &'a Files,
}

impl Assembly<'_> {
    pub fn assemble(&self, program: &Program) -> Result<SourceSet, Misfit> {
        if let Some(recipe) = self.problem.rules.recipe() {
            return self.project(program, recipe);
        }
        self.put_together(program, provided_entry(self.language, self.provided), |_| true)
    }

    /// `driver` is the provided source at which it starts. Of the student's files, it has those whose
    /// names are `wanted`.
    fn put_together(
        &self,
        program: &Program,
        driver: Option<&String>,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<SourceSet, Misfit> {
        let language = self.language;
        let mut files = self.provided.clone();
        let wrapping = Wrapping::take(language, &mut files);
        let (mut own, start) = self.own_files(program, &wrapping);
        own.retain(|name, _| wanted(name));
        fitting::drop_strangers(language, &mut own, self.provided);
        self.rename_only_source(&mut own)?;
        self.refuse_missing(&own)?;
        if is_linked(language) {
            fitting::mend_includes(&mut own, self.provided, program);
        } else if let Some(driver) = driver {
            fitting::meet_the_driver(language, &mut own, &mut files, driver);
        }
        for (name, blob) in &own {
            match self.provided_twin(name) {
                None => drop(files.insert(name.clone(), wrapping.named(name, blob))),
                // The student's other files may include it by this path.
                Some(twin)
                    if twin != name
                        && language.is_header(name)
                        && language.sources == Sources::All =>
                {
                    let up = "../".repeat(name.matches('/').count());
                    files.insert(name.clone(), Blob::new(format!("#include \"{up}{twin}\"\n")));
                }
                Some(_) => {}
            }
        }
        refuse_file_and_folder(&files)?;
        let entry = match driver
            .cloned()
            .or(start.filter(|name| files.contains_key(name) && own.len() > 1))
        {
            Some(known) => known,
            None => entry::find(language, self.problem.id.as_str(), &files, &own)?,
        };
        let mut sources = SourceSet::several(language, files.clone(), entry.clone());
        sources.own = self.origins(program, &own);
        sources.shift = wrapping.shift;
        if files.len() > 1 || driver.is_some() {
            let is_own = |name: &str| own.contains_key(name) && self.provided_twin(name).is_none();
            let list = self.problem.rules.files.as_ref();
            let trimming = Trimming::new(language, list, (&files, &entry), is_own);
            sources.is_bypassed = !trimming.uses_own_work();
            if let Some(twin) = self.eclipsing(&own, &entry).filter(|_| sources.is_bypassed) {
                return Err(Misfit::Eclipsed(twin.clone()));
            }
            trimming.apply(&mut sources);
            if language.grammar == Some(Grammar::Python) {
                sources.files.extend(trimming.lost_folders());
            }
        }
        Ok(sources)
    }

    /// The student's files under their names here, and the name of a problem's one source.
    fn own_files(&self, program: &Program, wrapping: &Wrapping) -> (Files, Option<String>) {
        let is_one_source = program.starts_in_main && self.problem.rules.files.is_none();
        let (mut own, mut start) = (Files::new(), None);
        for (at, ProgramFile { name, source, .. }) in program.files.iter().enumerate().rev() {
            let is_it = at == program.main && (is_one_source || !program.has_names(self.problem));
            let kind = if is_it { &format!(".{}", program.extension()) } else { name };
            let is_wrapped = self.language.is_source(kind) && (is_it || !is_one_source);
            let text = match is_wrapped {
                true if wrapping.has_an_end() && self.is_a_module(program, at) => {
                    &wrapping.begun(&source.text)
                }
                true => &wrapping.around(self.language, &source.text),
                false => &source.text,
            };
            // Its helpers may import it, so it keeps its name unless something needs another.
            let driver = provided_entry(self.language, self.provided);
            let keeps_name = self.language.is_source(name)
                && !self.language.names_its_files()
                && driver.map_or(program.files.len() > 1, |driver| self.is_imported(name, driver));
            let name = match is_it && !keeps_name {
                true => self.name_for_only_file(&program.extension(), text),
                false => harmless(name),
            };
            start = start.or(is_it.then(|| name.clone()));
            own.insert(name, Blob::new(text));
        }
        (own, start)
    }

    /// Whether another of the student's scripts imports this file, and it does not import that one.
    fn is_a_module(&self, program: &Program, at: usize) -> bool {
        let imports = |user: &ProgramFile, other: &ProgramFile| {
            self.language.links(&user.source.text).imports.iter().any(|it| it.fit(&other.name) > 0)
        };
        let own = &program.files[at];
        !self.language.compiles()
            && program.files.iter().any(|it| imports(it, own) && !imports(own, it))
    }

    fn is_imported(&self, name: &str, driver: &str) -> bool {
        let imports = || self.language.links(self.provided[driver].text()).imports;
        !is_linked(self.language)
            && self.provided_twin(name).is_none()
            && imports().iter().all(|it| it.parts != ["solution"])
            && imports().iter().any(|it| it.parts.len() == 1 && it.fit(name) > 0)
    }

    /// The provided file that replaces a file which the student has written in. Many change the
    /// driver, and the headers with it, to try their work.
    fn eclipsing(&self, own: &Files, entry: &str) -> Option<&String> {
        let twins = own.iter().filter_map(|(name, blob)| Some((self.provided_twin(name)?, blob)));
        let has_driver = twins.clone().any(|(twin, _)| twin == entry);
        let mut changed = twins
            .filter(|(twin, blob)| *twin != entry && self.provided[*twin].text() != blob.text());
        changed
            .find(|(twin, _)| {
                self.language.is_source(twin) || (self.language.is_header(twin) && !has_driver)
            })
            .map(|it| it.0)
    }

    /// Which of the student's files each of `own` is. It may have been moved, or renamed if it is
    /// the one that tells the language.
    fn origins(&self, program: &Program, own: &Files) -> Vec<(String, usize)> {
        let names: Vec<_> = program.files.iter().map(|file| harmless(&file.name)).collect();
        let origin = |path: &String| {
            let moved = || names.iter().position(|name| name.ends_with(&format!("/{path}")));
            names.iter().position(|name| name == path).or_else(moved).unwrap_or(program.main)
        };
        let built = own.keys().filter(|path| self.provided_twin(path).is_none());
        built.map(|path| (path.clone(), origin(path))).collect()
    }

    fn name_for_only_file(&self, extension: &str, text: &str) -> String {
        if self.language.is_header(&format!(".{extension}")) {
            return format!("solution.{extension}");
        }
        let (usual, _) = self.language.entry(text);
        match self.provided_twin(&usual).is_some()
            || provided_entry(self.language, self.provided).is_some()
        {
            true if is_main(&usual) => {
                usual.replacen("main", "solution", 1).replacen("Main", "Solution", 1)
            }
            _ => usual,
        }
    }

    /// It takes the name that the problem asks for, or in Java the one that its class needs.
    fn rename_only_source(&self, own: &mut Files) -> Result<(), Message> {
        let sources: Vec<_> =
            own.keys().filter(|name| self.language.is_source(name)).cloned().collect();
        let ([only], Some(list)) = (&sources[..], &self.problem.rules.files) else { return Ok(()) };
        // The driver, handed back, does not stand in for the file that is missing.
        let text = own[only].text();
        let is_driver = |twin: &String| {
            self.provided[twin].text() == text
                || (self.language.starts_a_program(text)
                    && (is_linked(self.language) || self.language.names_its_files()))
        };
        if self.provided_twin(only).is_some_and(is_driver) {
            return Ok(());
        }
        let mut asked = list.names().filter(|name| self.language.is_source(name));
        let name = match (list.matched_end(only), asked.next()) {
            (Some(_), None) if self.language.names_its_files() => {
                Some(self.language.entry(own[only].text()).0)
                    .filter(|name| !is_main(name) || self.provided.is_empty())
            }
            (Some(_), _) => None,
            (None, Some(name)) => Some(name.to_owned()),
            // The work is a header, and this is a trial of it or a part that it includes.
            (None, None)
                if own
                    .keys()
                    .any(|it| self.language.is_header(it) && list.matched_end(it).is_some()) =>
            {
                None
            }
            (None, None) => return Err(words::no_file_in(list.to_string(), &self.language.name)),
        };
        if let Some((name, blob)) = name.and_then(|name| Some((name, own.remove(only)?))) {
            own.insert(name, blob);
        }
        Ok(())
    }

    /// Names in other languages are for those who write in them.
    fn refuse_missing(&self, own: &Files) -> Result<(), Message> {
        let applies = |name: &&str| self.language.is_code(name) || !self.languages.is_code(name);
        let is_there = |name: &str| {
            let name = harmless(name);
            own.keys().any(|path| *path == name || path.ends_with(&format!("/{name}")))
        };
        let asked = self.problem.rules.files.iter().flat_map(FileList::names).filter(applies);
        match &asked.filter(|name| !is_there(name)).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            [one] => Err(words::missing_file(one)),
            several => Err(words::missing_files(several.join(", "))),
        }
    }

    /// The provided file that takes this one's place. Where all sources are built together, a
    /// copy in another folder would clash as well; a Python module there is another module.
    fn provided_twin(&self, name: &str) -> Option<&String> {
        let by_name_alone = self.language.include.is_some()
            || (self.language.sources == Sources::All
                && self.language.is_source(name)
                && !name.ends_with(".py"));
        let part = |path: &str| {
            if by_name_alone { base(path).to_lowercase() } else { path.to_lowercase() }
        };
        self.provided.keys().find(|provided| part(provided) == part(name))
    }
}

/// A student's name for a file goes on command lines, where it must be no option, no placeholder
/// and no code for a shell.
fn harmless(path: &str) -> String {
    let part = |part: &str| {
        let is_kept = |(at, c): (usize, char)| {
            c.is_alphanumeric() || c == '_' || (at > 0 && ".-+".contains(c))
        };
        part.char_indices().map(|it| if is_kept(it) { it.1 } else { '_' }).collect::<String>()
    };
    path.split('/').filter(|part| !part.is_empty()).map(part).collect::<Vec<_>>().join("/")
}

/// No name can be both.
fn refuse_file_and_folder(files: &Files) -> Result<(), Message> {
    let is_a_folder = |name: &&String| {
        files.keys().any(|it| it.strip_prefix(*name).is_some_and(|rest| rest.starts_with('/')))
    };
    files.keys().find(is_a_folder).map_or(Ok(()), |name| Err(words::file_and_folder(name)))
}
