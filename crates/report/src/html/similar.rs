//! What the page of similar work shows.

use askama::Template;
use rookery_results::{Evidence, SimilarPair, SimilarWork, Similarity};

use super::charts::{self, Bar};
use super::lookup::Lookup;
use super::{ROWS, render};
use crate::likeness;

/// These bound the page. A file's further lines, and a problem's further pairs, are counted.
const MOST_LINES: usize = 2000;
const MOST_PAIRS: usize = 300;
/// How many colours the passages go through.
const COLOURS: usize = 5;

#[derive(Template)]
#[template(path = "similar.html")]
struct Page<'a> {
    similarity: &'a Similarity,
    lookup: Lookup<'a>,
}

/// One line of a program, and the passage that it is in.
struct Line<'a> {
    text: &'a str,
    passage: Option<usize>,
    /// The passages that start on it, each with its number of lines.
    starts: Vec<(usize, usize)>,
}

/// The teacher's page.
pub(crate) fn similar(similarity: &Similarity) -> String {
    render(&Page { similarity, lookup: Lookup::new(similarity) })
}

fn distribution(compared: &SimilarWork) -> Vec<Bar> {
    let mut closest: Vec<_> = compared.works.iter().map(|work| (work.closest, false)).collect();
    compared.clusters().into_iter().flatten().for_each(|at| closest[at].1 = true);
    closest.truncate(compared.works.partition_point(|work| !work.is_outside));
    charts::likeness(&closest)
}

/// The pairs that get a row, by their places, and how many do not. Those with evidence always do.
fn rows(compared: &SimilarWork) -> (Vec<(usize, &SimilarPair)>, usize) {
    let mut plain = 0..MOST_PAIRS;
    let has_a_row = |(_, it): &(usize, &SimilarPair)| {
        it.evidence.is_some() || (it.identical.is_none() && plain.next().is_some())
    };
    let rows: Vec<_> = compared.pairs.iter().enumerate().filter(has_a_row).collect();
    let left = compared.pairs.len() + compared.dropped.0 - rows.len();
    (rows, left)
}

/// The lines of one file of one side, and how many more it has.
fn lines<'a>(
    text: &'a str,
    evidence: &Evidence,
    side: &usize,
    file: &usize,
) -> (Vec<Line<'a>>, usize) {
    let mut all = text.lines();
    let line = |text| Line { text, passage: None, starts: Vec::new() };
    let mut lines: Vec<_> = all.by_ref().take(MOST_LINES).map(line).collect();
    for (passage, own) in evidence.passages.iter().map(|it| it[*side]).enumerate() {
        let within = lines.iter_mut().take(own.last).skip(own.first - 1).enumerate();
        for (at, line) in within.filter(|_| own.file == *file) {
            line.passage.get_or_insert(passage);
            line.starts.extend((at == 0).then_some((passage, own.last + 1 - own.first)));
        }
    }
    (lines, all.count())
}

fn colour(passage: &usize) -> usize {
    passage % COLOURS
}

/// Each kind of evidence that there is, under its heading.
fn citations(evidence: &Evidence) -> Vec<(&'static str, Vec<String>)> {
    let tests = evidence.wrong_outputs.iter().map(ToString::to_string).collect();
    let all = [
        ("Rare names", evidence.names.clone()),
        ("The same comments", evidence.comments.clone()),
        ("The same strings", evidence.strings.clone()),
        ("The same wrong output on", tests),
    ];
    all.into_iter().filter(|(_, cited)| !cited.is_empty()).collect()
}
