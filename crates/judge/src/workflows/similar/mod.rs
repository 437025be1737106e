//! `similar`: a class in; its pairs out, the most alike first. It builds and runs nothing.

mod entries;
mod pool;

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;

use rookery_class::{Class, OutsideWork};
use rookery_course::{Course, Languages, Problem};
use rookery_results::{SimilarPair, SimilarWork, Similarity, SourceFile, Work};

use self::entries::{Entry, Groups, Teachers};
use self::pool::Pool;
use crate::error::Error;

/// How many pairs are listed that are neither flagged nor identical.
const RUNNERS_UP: usize = 10;
/// How many pairs of a problem get evidence, and how many of those may be runners-up.
const MOST_SHOWN: usize = 100;
const RUNNERS_UP_SHOWN: usize = 3;
/// More pairs than a page lists.
const BRIEF: usize = 1000;

/// How to compare a class.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimilarOptions {
    /// List every pair.
    pub all: bool,
    /// Gather the evidence for the first pairs, which a page needs.
    pub evidence: bool,
    /// Keep only as many pairs as a page and a summary need.
    pub brief: bool,
    /// How many files to read at once; by default one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// Compares the class's submissions to each problem, with each other and with `outside`.
pub fn similar(
    course: &Course,
    problems: &[Problem],
    class: &Class,
    outside: &[OutsideWork],
    options: SimilarOptions,
) -> Result<Similarity, Error> {
    let languages = course.languages();
    let compared = problems.iter().map(|it| compare(languages, it, class, outside, options));
    let title = &course.settings().title;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.jobs.map_or(0, usize::from));
    let threads =
        threads.build().map_err(|error| Error::Usage(format!("cannot start a thread: {error}")))?;
    Ok(Similarity {
        title: title.to_string(),
        problems: threads.install(|| compared.collect::<Result<_, _>>())?,
    })
}

fn compare(
    languages: &Languages,
    problem: &Problem,
    class: &Class,
    outside: &[OutsideWork],
    options: SimilarOptions,
) -> Result<SimilarWork, Error> {
    let teachers = Teachers::read(languages, problem)?;
    let entries = Entry::all(languages, problem, &teachers, class, outside);
    let groups = Groups::new(class, &entries);
    // What is rare differs by language, so each is a class of its own.
    let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, entry) in entries.iter().enumerate() {
        families.entry(entry.family()).or_default().push(at);
    }

    let pools: Vec<_> =
        families.values().map(|members| Pool::new(&entries, members, &teachers)).collect();
    let mut pairs: Vec<_> =
        pools.iter().flat_map(|pool| pool.pairs(&groups, options.all)).collect();
    if options.all {
        let all = (0..entries.len()).flat_map(|a| (a + 1..entries.len()).map(move |b| [a, b]));
        let apart = all.filter(|&[a, b]| {
            entries[a].family() != entries[b].family()
                && !entries[a].is_outside
                && !groups.join(a, b)
        });
        let unlike = |works| SimilarPair {
            works,
            score: 0.0,
            flagged: false,
            identical: None,
            evidence: None,
        };
        pairs.extend(apart.map(unlike));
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
    let mut runners_up = 0..RUNNERS_UP;
    pairs.retain(|pair| {
        options.all
            || pair.flagged
            || pair.identical.is_some()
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
            && (pair.flagged || pair.identical.is_some() || runners_up.next().is_some())
    });
    for pair in shown.take(MOST_SHOWN) {
        pair.evidence = pools.iter().find_map(|pool| pool.evidence(pair.works)).map(Box::new);
        for at in pair.works {
            works[at].source_hash.clone_from(&entries[at].source.hash);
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
