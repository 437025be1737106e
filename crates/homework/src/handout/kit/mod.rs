//! The students' kit. It is built from a list of what they may have, so a file that a teacher adds
//! to a problem is never in it by accident.
//!
//! The kit is a course of samples, in which `grader run` works.

mod statements;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rookery_course::{Assignment, Course, KIT_LISTING, Problem};
use rookery_files::Error;
use rookery_judge::{Event, Judge, Listener};
use rookery_results::{Handout, Locale, words};

use super::kit_folder::{self, AUTOGRADER};
use super::{check_script, samples, suite};
use crate::places::check_place;

const FIXED: [(&str, &str); 2] = [
    (".github/workflows/check.yml", include_str!("../../../templates/kit/check.yml")),
    (".gitattributes", "# Samples are compared byte for byte.\nproblems/** -text\n"),
];

/// Writes the kit of [a homework](Course::for_assignment) into a new folder, or over its last kit.
/// It takes a `judge` to list the samples of a suite.
pub fn write_kit(
    course: &Course,
    dir: &Path,
    judge: Option<&Judge>,
    listener: Listener<'_>,
) -> Result<Handout, rookery_judge::Error> {
    let homework = course.assignment().ok_or(Error::new(dir, "name the homework to hand out"))?;
    check_place("the handout", dir, &homework.submissions, course)?;
    let (files, given) = kit_files(course, homework, judge, listener)?;
    let parent = std::path::absolute(dir).ok().and_then(|it| it.parent()?.canonicalize().ok());
    if let Some(parent) = parent.filter(|it| it != course.root() && it.join(AUTOGRADER).exists()) {
        let why = format!("it holds {AUTOGRADER}, with the secret tests; put the kit elsewhere");
        return Err(Error::new(&parent, why).into());
    }
    kit_folder::write(dir, &homework.id, &files, &|message| listener(Event::Warning(&message)))?;
    Ok(given)
}

/// The bytes of each file of a kit, by its path.
pub type KitFiles = BTreeMap<String, Vec<u8>>;

/// The kit of `homework`, to which `course` is [narrowed](Course::for_assignment).
pub fn kit_files(
    course: &Course,
    homework: &Assignment,
    judge: Option<&Judge>,
    listener: Listener<'_>,
) -> Result<(KitFiles, Handout), rookery_judge::Error> {
    let problems = super::packing::problems(course)?;
    let warn = |message: String| listener(Event::Warning(&message));
    let mut kit = Kit {
        course,
        homework,
        warn: &warn,
        files: BTreeMap::new(),
        given: Handout::default(),
        rows: String::new(),
    };
    for problem in &problems {
        let listing =
            judge.filter(|_| problem.rules.suite.is_some()).map(|it| it.sample_listing(problem));
        kit.add(problem, listing.transpose()?)?;
    }
    clashes(&problems).for_each(warn);

    let locale = course.settings().locale;
    let due = homework.due().map(|due| format!("{}: {due}\n\n", locale.say(words::due())));
    let readme = match locale {
        Locale::Chinese => include_str!("../../../templates/kit/README.zh.md"),
        Locale::English => include_str!("../../../templates/kit/README.md"),
    };
    let gaps = [
        ("{example}", problems[0].id.as_str()),
        ("{due}", &due.unwrap_or_default()),
        ("{rows}", &kit.rows),
        ("{title}", &homework.title),
    ];
    let readme = gaps.iter().fold(readme.to_owned(), |text, (gap, own)| text.replace(gap, own));
    let made = [
        ("README.md", readme),
        ("course.toml", super::packing::judging_keys(course)?.to_string()),
        ("check.py", check_script::text(&problems, course.languages(), locale)?),
    ];
    let texts = made.into_iter().chain(FIXED.map(|(name, text)| (name, text.to_owned())));
    kit.files.extend(texts.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    Ok((kit.files, kit.given))
}

/// Where two problems ask for the same files, a loose one does not tell which it answers.
fn clashes(problems: &[Problem]) -> impl Iterator<Item = String> {
    let names = |problem: &Problem| {
        let names = problem.rules.files.iter().flat_map(|list| list.names());
        names
            .map(str::to_lowercase)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(", ")
    };
    problems.iter().enumerate().filter_map(move |(at, problem)| {
        let own = Some(names(problem)).filter(|own| !own.is_empty())?;
        let other = problems[..at].iter().find(|other| names(other) == own)?;
        Some(format!(
            "{} and {} both ask for {own}; give each its own names in `files`, or tell students to \
             hand in a folder or a zip named after each problem",
            other.id, problem.id
        ))
    })
}

struct Kit<'a> {
    course: &'a Course,
    homework: &'a Assignment,
    warn: &'a dyn Fn(String),
    files: BTreeMap<String, Vec<u8>>,
    given: Handout,
    /// Those of the README's table.
    rows: String,
}

impl Kit<'_> {
    /// `listing` is that of its suite's samples, with their number.
    fn add(&mut self, problem: &Problem, listing: Option<(String, usize)>) -> Result<(), Error> {
        self.put(problem, "problem.toml", problem.public_keys()?.into_bytes());
        for (name, path) in problem.public_provided()? {
            problem.refuse_private(self.course.root(), &path)?;
            let bytes = problem.read_as_given(&path, self.course.languages().is_code(&name))?;
            let name = self.put(problem, &format!("provided/{name}"), bytes);
            self.given.provided.push(name);
        }
        for (name, path) in problem.starter()? {
            problem.refuse_private(self.course.root(), &path)?;
            self.copy(problem, &format!("starter/{name}"), &path)?;
        }
        let mut samples = Vec::new();
        for sample in problem.public_samples()? {
            samples.extend(samples::shown(problem, &sample, self.course.settings().locale)?);
            for (ending, bytes) in samples::parts(problem, &sample)? {
                self.put(problem, &format!("tests/{}.{ending}", sample.name), bytes);
            }
            let [input, answer] = sample.given;
            for (path, kind) in
                [(input, "in"), (answer, "ans"), (sample.conversation, "interaction")]
            {
                if let Some(path) = path {
                    let bytes = problem.read_as_given(&path, false)?;
                    self.put(problem, &format!("tests/{}.{kind}", sample.name), bytes);
                }
            }
        }
        let has_unit_tests = listing.as_ref().is_some_and(|(_, count)| *count > 0);
        if let Some((listing, _)) = listing {
            self.put(problem, &format!("tests/{KIT_LISTING}"), listing.into_bytes());
            self.files.extend(suite::files(self.course, problem)?);
        }
        let id = &problem.id;
        if let Some(role) = problem.public_rules()?.withheld {
            (self.warn)(format!(
                "{id} needs its {role}, which is not in the kit; the students' check.py cannot judge their program"
            ));
        } else if problem.rules.suite.is_some() && !has_unit_tests {
            (self.warn)(format!(
                "{id} has no sample to check with; put a file of tests in its tests/sample/"
            ));
        } else if samples.is_empty() && !has_unit_tests {
            (self.warn)(format!(
                "{id} has no sample to check with; add one with `grader add-test {id} --sample`"
            ));
        }
        self.add_statements(problem, samples)
    }

    /// Gives the file's path in the kit.
    fn put(&mut self, problem: &Problem, name: &str, bytes: Vec<u8>) -> String {
        let path = format!("problems/{}/{name}", problem.id);
        self.files.insert(path.clone(), bytes);
        path
    }

    fn copy(&mut self, problem: &Problem, name: &str, from: &Path) -> Result<String, Error> {
        Ok(self.put(problem, name, fs::read(from).map_err(Error::io(from, "read it"))?))
    }
}
