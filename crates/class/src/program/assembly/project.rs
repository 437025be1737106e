//! Laying out a program for a problem's own `build`, which alone knows what is part of it.

use std::collections::HashSet;

use rookery_course::{FileList, Recipe};
use rookery_files::{base, build_file, extension, stem};
use rookery_results::words;

use super::wrapping::Wrapping;
use super::{Assembly, Misfit, fitting, harmless};
use crate::program::entry::is_linked;
use crate::program::model::{Program, ProgramFile};
use crate::program::source_set::{Blob, Files, SourceSet};

/// The extensions of what an earlier build leaves, and `make` might take to be up to date.
const STALE: [&str; 6] = ["a", "d", "gch", "o", "obj", "so"];

impl Assembly<'_> {
    pub(super) fn project(&self, program: &Program, recipe: Recipe) -> Result<SourceSet, Misfit> {
        let (language, list) = (self.language, self.problem.rules.files.as_ref());
        let list = list.expect("`build` needs `files`");
        let mut files = self.provided.clone();
        let wrapping = Wrapping::take(language, &mut files);
        self.refuse_incomplete(program, list, &recipe)?;

        let counts = |file: &&ProgramFile| self.replacement(&file.name).is_none();
        let scripts = program.files.iter().filter(counts).filter(|it| recipe.is_script(&it.name));
        let scripts: Vec<_> = scripts.map(|file| &*file.source.text).collect();
        let (mut own, mut origins) = (Files::new(), Vec::new());
        for (at, file) in program.files.iter().enumerate().filter(|(_, file)| counts(file)) {
            if !is_stale(&file.name, list, &recipe) {
                let (name, text) = (name_here(file, &scripts, &recipe), &file.source.text);
                let is_source = language.is_source(&name);
                let text = if is_source { &wrapping.around(language, text) } else { text };
                own.insert(name.clone(), wrapping.named(&name, &Blob::new(text)));
                origins.push((name, at));
            }
        }
        if !own.keys().any(|name| language.is_code(name)) {
            let twin = self.replacement(&program.main().name);
            let missing = || words::every_source_missing(list.to_string()).into();
            return Err(twin.map_or_else(missing, |twin| Misfit::Eclipsed(twin.clone())));
        }
        if is_linked(language) {
            fitting::mend_includes(&mut own, self.provided, program);
        }
        // The teacher's object of a source that students write would be linked in place of theirs.
        let is_rebuilt = |object: &str| {
            own.keys().any(|it| language.is_source(it) && stem(base(it)) == stem(base(object)))
        };
        files.retain(|name, _| extension(name) != "o" || !is_rebuilt(name));
        let given = self.provided.iter().filter(|it| recipe.is_script(it.0)).map(|it| it.1.text());
        let all =
            Vec::from_iter(given.chain(scripts.iter().copied()).chain([&*recipe.build])).join("\n");
        let is_bypassed = scripts.is_empty() && !self.may_turn_to(&own, &all);
        files.extend(own);
        for folder in output_folders(&all).filter(|it| !files.contains_key(*it)).collect::<Vec<_>>()
        {
            files.entry(format!("{folder}/kept")).or_insert_with(|| Blob::new(""));
        }
        super::refuse_file_and_folder(&files)?;
        let first = files.keys().find(|name| language.is_source(name)).cloned();
        let first = first.ok_or_else(|| words::no_source_to_build(&language.name))?;
        let sources = SourceSet::several(language, files, first);
        Ok(SourceSet {
            recipe: Some(recipe),
            own: origins,
            shift: wrapping.shift,
            is_bypassed,
            ..sources
        })
    }

    /// Whether the teacher's `scripts` or code name a file of `own`, or take whatever is there.
    fn may_turn_to(&self, own: &Files, scripts: &str) -> bool {
        let code =
            self.provided.iter().filter(|it| self.language.is_code(it.0)).map(|it| it.1.text());
        let words: HashSet<_> = code.chain([scripts]).flat_map(Recipe::words).map(stem).collect();
        scripts.contains(['*', '`'])
            || !self.provided.keys().any(|name| self.language.is_source(name))
            || ["aux_source_directory", "find", "ls", "shell", "go", "mvn"]
                .iter()
                .any(|it| words.contains(it))
            || own.keys().any(|name| words.contains(stem(base(name))))
    }

    fn refuse_incomplete(
        &self,
        program: &Program,
        list: &FileList,
        recipe: &Recipe,
    ) -> Result<(), Misfit> {
        let names = || program.files.iter().map(|file| &*file.name);
        let given =
            list.names().filter(|it| recipe.is_script(it) && self.replacement(it).is_some());
        let there = names().chain(given).map(|name| (harmless(name), Blob::new("")));
        self.refuse_missing(&there.collect())?;
        if !names().any(|name| self.language.is_code(name) && list.matched_end(name).is_some()) {
            return Err(words::no_file_in(list.to_string(), &self.language.name).into());
        }
        Ok(())
    }

    /// The provided file that takes this one's place. `make` would prefer a `GNUmakefile` to it.
    fn replacement(&self, name: &str) -> Option<&String> {
        let place = |path: &str| {
            let own = base(path);
            format!("{}{}", &path[..path.len() - own.len()], build_file(own).unwrap_or(own))
                .to_lowercase()
        };
        self.provided.keys().find(|provided| place(provided) == place(name))
    }
}

/// The folders that a makefile writes into and does not make. A download has none that is empty.
fn output_folders(scripts: &str) -> impl Iterator<Item = &'static str> {
    ["bin", "build", "obj", "objs", "out"].into_iter().filter(move |name| {
        let is_set_to_it = |line: &str| {
            line.split_once('=').is_some_and(|it| it.1.trim().trim_start_matches("./") == *name)
        };
        !scripts.contains("mkdir")
            && !scripts.contains("cmake")
            && !scripts.lines().any(|line| line.starts_with(&format!("{name}:")))
            && (scripts
                .split([' ', '\t', '\n', '=', ',', ':'])
                .any(|it| it.trim_start_matches("./").starts_with(&format!("{name}/")))
                || scripts.lines().any(is_set_to_it))
    })
}

/// What the problem asks for by name is never taken for the leavings of a build.
fn is_stale(name: &str, list: &FileList, recipe: &Recipe) -> bool {
    let is_made = STALE.contains(&&*extension(name))
        || base(name) == "CMakeCache.txt"
        || (recipe.product() == Some(name) && extension(name).is_empty());
    is_made && list.name_for(name).is_none()
}

/// The student's own `scripts` know a file by the name that the student gave it. The teacher's
/// may put any name on a command line.
fn name_here(file: &ProgramFile, scripts: &[&str], recipe: &Recipe) -> String {
    let ProgramFile { name, renamed, .. } = file;
    if scripts.is_empty() || name.split('/').any(|it| it.is_empty() || it.starts_with('.')) {
        return harmless(name);
    }
    let is_mentioned = |own: &str| {
        let object = format!("{}.o", stem(own));
        scripts.iter().flat_map(|it| Recipe::words(it)).any(|word| word == own || word == object)
    };
    match renamed {
        Some(old) if !recipe.is_script(name) && is_mentioned(old) && !is_mentioned(base(name)) => {
            format!("{}{old}", &name[..name.len() - base(name).len()])
        }
        _ => name.clone(),
    }
}
