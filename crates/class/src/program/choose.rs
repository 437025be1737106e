//! From what one student handed in for one problem to their program.

use std::collections::BTreeMap;

use rookery_course::{FileList, LITTER};

use rookery_files::{Source, base, extension};
use rookery_results::words;

use super::layout::{Layout, drop_outer_script};
use super::model::{Program, ProgramFile};
use super::naming::Wanted;
use super::recall::{drop_helpers, recall};
use super::rivals::{Bearing, Candidate, Evidence, LeftOut, Rivals};
use crate::delivery::When;

/// The most files of one program, and their most bytes together.
const MOST_FILES: usize = 100;
const MOST_BYTES: usize = 1 << 20;

/// What became of the files.
#[derive(Default)]
pub(crate) struct Choice<'a> {
    pub(crate) program: Option<Program>,
    pub(crate) left_out: Vec<LeftOut<'a>>,
}

/// The files are those of one attempt. `spares` came with them, and count only if they are reached.
pub(crate) fn choose<'a>(
    wanted: &Wanted,
    files: Vec<Candidate<'a>>,
    spares: &[Candidate<'a>],
) -> Choice<'a> {
    let mut choice = Choice::default();
    let mut all = Rivals { files, left_out: &mut choice.left_out };
    drop_untouched(wanted, &mut all);
    drop_outer_script(wanted, &mut all, spares);
    let places = match wanted.list {
        Some(list) => {
            drop_strays(list, &mut all);
            drop_litter(wanted, list, &mut all);
            by_name(wanted, list, all)
        }
        None => {
            // Students often hand in the teacher's driver beside their own file.
            all.drop_lesser(words::provided_file(), |file| {
                file.evidence != Evidence::Assigned && wanted.is_provided(&file.path)
            });
            vec![all.files]
        }
    };

    let (mut parts, mut is_torn) = (Vec::new(), false);
    for files in places {
        let mut rivals = Rivals { files, left_out: &mut choice.left_out };
        rivals.rank(wanted.list.is_none());
        if wanted.list.is_none() {
            drop_helpers(wanted, &mut rivals, spares);
        }
        // One file of several is graded only if the rest of the program can be.
        let copy_of = |first: &str| match wanted.list {
            None => words::copy_of(first),
            Some(_) => words::twin_of(first),
        };
        match rivals.settle(copy_of) {
            Ok(part) => parts.extend(part),
            Err(torn) => {
                let (count, first) = (torn.len(), torn[0].file.clone());
                let reason = |at: usize| match (wanted.list, at) {
                    (None, _) => words::one_of_several(count),
                    (Some(_), 0) => words::two_of_one_name(),
                    (Some(_), _) => words::conflict(&first),
                };
                let torn = torn.into_iter().zip((0..).map(reason));
                choice
                    .left_out
                    .extend(torn.map(|(it, why)| it.left_out(why, Some(Bearing::Rival))));
                is_torn = true;
            }
        }
    }
    if !is_torn {
        recall(wanted, &mut parts, &mut choice.left_out, spares);
    }
    let is_large = parts.iter().map(|(_, source)| source.text.len()).sum::<usize>() > MOST_BYTES;
    let (why, bearing) = if is_torn {
        (words::two_of_one_name(), None)
    } else if is_large {
        (words::large_program(MOST_BYTES >> 10), Some(Bearing::Unread))
    } else if parts.len() > MOST_FILES {
        (words::many_files(MOST_FILES, parts.len()), Some(Bearing::Unread))
    } else {
        let files = parts.into_iter().map(in_program).collect();
        choice.program = match wanted.list {
            Some(_) => Program::of(files, wanted.languages).map(|it| in_native_code(wanted, it)),
            None => Program::from_first(files),
        };
        return choice;
    };
    choice.left_out.extend(parts.into_iter().map(|(it, _)| it.left_out(why.clone(), bearing)));
    choice
}

/// A project in C or C++ is in that language, however many scripts its build has.
fn in_native_code(wanted: &Wanted, mut program: Program) -> Program {
    let is_native =
        |file: &ProgramFile| wanted.languages.of_file(&file.name).is_some_and(|it| it.is_like_c());
    if wanted.recipe.is_some() && !is_native(program.main()) {
        program.main = program.files.iter().position(is_native).unwrap_or(program.main);
    }
    program
}

fn in_program((file, source): (Candidate, Source)) -> ProgramFile {
    let (name, old) = (file.name().to_owned(), base(&file.path));
    let renamed = (file.name.is_some() && base(&name) != old).then(|| old.to_owned());
    ProgramFile { name, source, origin: file.file, renamed, delivery: file.delivery }
}

/// For each name in the program, the files that want it.
fn by_name<'a>(
    wanted: &Wanted,
    list: &FileList,
    Rivals { files, left_out }: Rivals<'a, '_>,
) -> Vec<Vec<Candidate<'a>>> {
    let names = wanted.names(list, &Vec::from_iter(files.iter().map(|file| &*file.path)));
    let (mut places, layout) = (BTreeMap::<_, Vec<_>>::new(), Layout::of(wanted, list, &files));
    for (name, file) in names.into_iter().zip(files) {
        let name = match &layout {
            Some(layout) => layout.name(wanted, &file.path, name),
            None => name,
        };
        match name.as_deref().map(str::to_lowercase) {
            Some(place) => places.entry(place).or_default().push(Candidate { name, ..file }),
            None => {
                let is_aside = LITTER.is_aside(&file.path) || wanted.is_provided(&file.path);
                let bearing = if is_aside { Bearing::Aside } else { Bearing::Foreign };
                left_out.push(file.left_out(words::not_asked_for(list.to_string()), Some(bearing)));
            }
        }
    }
    if places.len() > MOST_FILES {
        let why = words::many_files(MOST_FILES, places.len());
        let all = std::mem::take(&mut places).into_values().flatten();
        left_out.extend(all.map(|file| file.left_out(why.clone(), Some(Bearing::Unread))));
    }
    places.into_values().collect()
}

/// Drops the kit's own `starter/` if nothing in it has changed, and a copy of a starter file that
/// would keep the student's own from being graded.
fn drop_untouched(Wanted { starters, list, languages, .. }: &Wanted, all: &mut Rivals) {
    if starters.is_empty() {
        return;
    }
    let is_untouched =
        |file: &&Candidate| (file.read)().is_ok_and(|it| starters.contains(&it.text));
    let untouched: Vec<_> =
        all.files.iter().filter(is_untouched).map(|it| it.file.clone()).collect();
    let is_in_kit =
        |file: &Candidate| file.path.contains("problems/") && file.path.contains("/starter/");
    if all.files.iter().filter(|file| is_in_kit(file)).all(|file| untouched.contains(&file.file)) {
        all.files.retain(|file| !is_in_kit(file));
    }
    let own = all.files.iter().filter(|file| !untouched.contains(&file.file));
    let own: Vec<_> = own.map(|file| file.path.clone()).collect();
    let is_unlisted = |path: &str| list.is_none_or(|list| list.matched_end(path).is_none());
    let is_replaced =
        |path: &str| own.iter().any(|it| is_unlisted(it) && extension(it) == extension(path));
    let written: Vec<_> =
        own.iter().filter(|it| !LITTER.is_at(it)).filter_map(|it| languages.of_file(it)).collect();
    let is_in_another_language = |path: &str| {
        languages.is_code(path) && !written.is_empty() && written.iter().all(|it| !it.is_code(path))
    };
    all.drop_lesser(words::untouched_starter(), |file| {
        untouched.contains(&file.file)
            && (is_replaced(&file.path) || is_in_another_language(&file.path))
    });
}

/// Drops earlier uploads, and what tools have made.
fn drop_litter(wanted: &Wanted, list: &FileList, all: &mut Rivals) {
    // Two uploads that are archives with a file's name in common are two attempts.
    let (mut uploads, mut packed) = (BTreeMap::new(), all.files.iter().filter(|it| it.is_packed()));
    if packed
        .any(|it| *uploads.entry(base(&it.path)).or_insert(it.delivery.order) != it.delivery.order)
    {
        all.keep_last_upload();
    }
    let own = all.files.iter().map(|file| file.path.clone()).filter(|path| !LITTER.is_at(path));
    let own: Vec<_> = own.collect();
    // A name that the problem asks for is a tool's only if it is there twice.
    let is_needed = |file: &Candidate| {
        let name = list.name_for(&file.path);
        name.is_some() && own.iter().all(|path| list.name_for(path) != name)
    };
    if !own.iter().any(|path| wanted.languages.is_source(path)) {
        return;
    }
    let starts = |file: &&Candidate| {
        let text = wanted.languages.of_file(&file.path).zip((file.read)().ok());
        text.is_some_and(|(language, it)| {
            language.starts_a_program(&it.text) && !LITTER.needs_a_framework(&it.text)
        })
    };
    // The program's only start may be called `speed_test.c`.
    let (litter, rest): (Vec<_>, Vec<_>) =
        all.files.iter().partition(|file| LITTER.is_at(&file.path));
    let has_start = litter.is_empty() || wanted.has_driver() || rest.iter().any(starts);
    let starts: Vec<_> = litter
        .into_iter()
        .filter(|it| !has_start && starts(it))
        .map(|it| it.file.clone())
        .collect();
    // A makefile may build its author's tests too.
    let layout = Layout::of(wanted, list, &all.files);
    let is_in_project = |file: &Candidate| layout.as_ref().is_some_and(|it| it.holds(&file.path));
    all.drop_lesser(words::litter(), |file| {
        LITTER.is_at(&file.path)
            && !is_in_project(file)
            && !is_needed(file)
            && starts != [file.file.as_str()]
    });
}

/// Drops each loose upload that may be another problem's `main.cpp`: it names no problem, and
/// another upload has a different file of its name. Canvas's order would choose by chance.
fn drop_strays(list: &FileList, Rivals { files, left_out }: &mut Rivals) {
    let mut strays = Vec::new();
    for file in files.iter().filter(|it| it.evidence == Evidence::Listed && !it.is_packed()) {
        let order = file.delivery.order;
        let is_twin = |it: &&Candidate| {
            it.delivery.order != order && list.name_for(&it.path) == list.name_for(&file.path)
        };
        let twins: Vec<_> = files.iter().filter(is_twin).collect();
        if twins.iter().all(|it| it.evidence != Evidence::Assigned)
            && matches!(order, When::Upload(_))
            && let Ok(own) = (file.read)()
            && twins.into_iter().any(|twin| (twin.read)().is_ok_and(|it| it.text != own.text))
        {
            strays.push(file.file.clone());
        }
    }
    let strays = files.extract_if(.., |file| strays.contains(&file.file));
    left_out.extend(strays.map(|file| file.left_out(words::stray_twin(), Some(Bearing::Stray))));
}
