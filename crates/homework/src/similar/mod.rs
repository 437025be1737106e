//! `similar`: a class in; its pairs out, the most alike first. It builds and runs nothing.

mod entries;
mod order;
mod pool;

use std::collections::HashSet;
use std::path::PathBuf;

use rookery_class::{Class, Submission, outside_work};
use rookery_course::{Course, Languages, Problem};
use rookery_judge::{Error, Event, Listener};
use rookery_results::{SimilarWork, Similarity, Skipped, SourceFile, Work};

use self::entries::{Entry, Groups, Teachers};
pub use self::order::in_order_of_likeness;
use self::pool::{Pool, scored};
use crate::places::check_place;
use crate::selection::{Selected, Selection};
use crate::stored::read_results;

/// How many pairs are listed that are neither flagged nor identical, and how many more that share a passage.
const RUNNERS_UP: usize = 10;
/// How many pairs of a problem get evidence, and how many of those may be runners-up.
const MOST_SHOWN: usize = 100;
const RUNNERS_UP_SHOWN: usize = 3;
/// More pairs than a page lists.
const BRIEF: usize = 1000;

/// How much to keep of a comparison.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// Every pair.
    all: bool,
    /// The evidence for the first pairs, which a page needs.
    evidence: bool,
    /// Only as many pairs as a page and a summary need.
    brief: bool,
}

impl Detail {
    pub(crate) const BRIEF: Self = Self { all: false, evidence: true, brief: true };
}

/// A class that has been compared. Nothing is written yet.
pub struct Compared {
    pub similarity: Similarity,
    /// Where its page belongs.
    pub report: Option<PathBuf>,
}

/// Compares the submissions to each problem, with each other and with the programs in `against`.
/// With `all`, every pair is listed. `report` is a folder for the page, in place of the homework's own.
pub fn compare(
    course: &Course,
    selection: &Selection,
    against: &[PathBuf],
    all: bool,
    report: Option<PathBuf>,
    listener: Listener<'_>,
) -> Result<Compared, Error> {
    let warn = |message: String| listener(Event::Warning(&message));
    let Selected { problems, class, .. } = selection.read(course, listener)?;
    let mut outside = Vec::new();
    for from in against {
        let (works, left_out) = outside_work(course, from, &course.problems()?)?;
        left_out.iter().for_each(|line| warn(format!("left out {line}")));
        if works.is_empty() {
            let why = "there is no source file here; give `--against` the programs to compare with";
            return Err(Error::Usage(format!("{}: {why}", from.display())));
        }
        outside.extend(works);
    }
    if class.submissions.is_empty() {
        warn("no submission was found; check `--submissions`".into());
    }
    if let Some(Skipped { file, reason, .. }) = class.skipped.first() {
        let count = class.skipped.len();
        warn(format!(
            "skipped files are not compared ({count}; `grade` lists them), such as {file}: {reason}"
        ));
    }
    let stored = course.assignment().map(|homework| &homework.report);
    let report = report.or(stored.filter(|_| selection.is_whole(course)).cloned());
    let detail = Detail { all, evidence: report.is_some(), brief: false };
    report
        .iter()
        .try_for_each(|dir| check_place("the report", dir, &selection.places(course), course))?;
    let mut similarity = similarity(course, &problems, &class, &outside, detail)?;
    let mut folders = report.iter().chain(stored.filter(|_| report.is_some()));
    folders
        .find_map(|dir| read_results(dir).ok())
        .inspect(|results| similarity.add_wrong_outputs(results));
    Ok(Compared { similarity, report })
}

pub(crate) fn similarity(
    course: &Course,
    problems: &[Problem],
    class: &Class,
    outside: &[Submission],
    detail: Detail,
) -> Result<Similarity, Error> {
    let compared =
        problems.iter().map(|it| compare_one(course.languages(), it, class, outside, detail));
    let title = course.settings().title.to_string();
    Ok(Similarity { title, problems: compared.collect::<Result<_, _>>()? })
}

fn compare_one(
    languages: &Languages,
    problem: &Problem,
    class: &Class,
    outside: &[Submission],
    options: Detail,
) -> Result<SimilarWork, Error> {
    let teachers = Teachers::read(languages, problem)?;
    let entries = Entry::all(languages, problem, &teachers, class, outside);
    let groups = Groups::new(class, &entries);
    let pools = Pool::of_each_family(&entries, &teachers);
    let mut pairs: Vec<_> = pools.values().flat_map(|it| it.pairs(&groups, options.all)).collect();
    if options.all {
        let all = (0..entries.len()).flat_map(|a| (a + 1..entries.len()).map(move |b| [a, b]));
        let apart = all.filter(|&[a, b]| {
            entries[a].family() != entries[b].family()
                && !entries[a].is_outside
                && !groups.join(a, b)
        });
        pairs.extend(apart.map(|works| scored(works, 0.0)));
    }
    pairs.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.works.cmp(&b.works)));

    let work = |entry: &Entry<'_>| Work {
        author: entry.author.clone(),
        is_outside: entry.is_outside,
        source_hash: String::new(),
        closest: 0.0,
        files: Vec::new(),
    };
    let mut works: Vec<_> = entries.iter().map(work).collect();
    for pair in &pairs {
        pair.works.iter().for_each(|&at| works[at].closest = works[at].closest.max(pair.score));
    }
    let (mut runners_up, mut with_a_passage) = (0..RUNNERS_UP, 0..RUNNERS_UP);
    pairs.retain(|pair| {
        options.all
            || pair.flagged
            || pair.identical.is_some()
            || (pair.shares_a_passage && with_a_passage.next().is_some())
            || (pair.score > 0.0 && runners_up.next().is_some())
    });

    // Two texts are shown side by side once, however many students handed in each.
    let (mut seen, mut runners_up) = (HashSet::new(), 0..RUNNERS_UP_SHOWN);
    let shown = pairs.iter_mut().filter(|pair| {
        let [a, b] = pair.works.map(|at| entries[at].key);
        options.evidence
            && pair.score > 0.0
            && !seen.contains(&(b, a))
            && seen.insert((a, b))
            && (pair.flagged
                || pair.identical.is_some()
                || pair.shares_a_passage
                || runners_up.next().is_some())
    });
    for pair in shown.take(MOST_SHOWN) {
        let pool = &pools[&entries[pair.works[0]].family()];
        pair.evidence = Some(Box::new(pool.evidence(pair.works)));
        for at in pair.works {
            works[at].source_hash = entries[at].whole.hash();
            let files = entries[at].program.files.iter();
            works[at].files = files
                .map(|it| SourceFile { name: it.name.into(), source: it.text.into() })
                .collect();
        }
    }
    let (problem, title) = (problem.id.clone(), problem.title.clone());
    let in_groups = groups.members();
    let mut compared = SimilarWork { problem, title, works, pairs, dropped: (0, 0), in_groups };
    if options.brief {
        compared.thin_out(BRIEF);
    }
    Ok(compared)
}
