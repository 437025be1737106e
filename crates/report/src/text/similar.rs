//! The pairs of `similar`.

use rookery_results::{SimilarPair, SimilarWork, Similarity};

use super::page::{BOLD, DIM, DOUBTFUL, PLAIN, Page, plain, span};
use crate::likeness::{CAUTION, author, few_authors, figure, remark, standing, summary};

/// More pairs than this are left to the page and the JSON.
const MOST_PAIRS: usize = 30;
/// How many of a problem's clusters follow a grading.
const MOST_IN_BRIEF: usize = 8;

/// Each problem's clusters and pairs; with `all`, however many those are.
pub fn similar(similarity: &Similarity, all: bool) -> String {
    let mut page = Page::default();
    for compared in &similarity.problems {
        sets(&mut page, compared, usize::MAX);
        let row = |pair: &SimilarPair| {
            let [a, b] = pair.works.map(|at| plain(author(compared, &at)));
            let style = if pair.flagged { DOUBTFUL } else { DIM };
            vec![plain(figure(pair.score)), a, span(DIM, "~"), b, span(style, standing(pair))]
        };
        let listed = compared.pairs.iter().filter(|it| all || it.flagged || it.identical.is_none());
        let mut listed = listed.map(row);
        page.table(2, listed.by_ref().take(if all { usize::MAX } else { MOST_PAIRS }).collect());
        if let more @ 1.. = listed.count() {
            page.line(2, span(DIM, format_args!("({more} more; `--format json` has them all)")));
        }
        page.gap();
    }
    page.line(0, span(DIM, CAUTION));
    page.coloured()
}

/// The problems that have flagged or identical work, in a few lines each; else nothing.
pub fn similar_in_brief(similarity: &Similarity) -> String {
    let mut page = Page::default();
    let has_news =
        |it: &&SimilarWork| it.pairs.iter().any(|it| it.flagged || it.identical.is_some());
    similarity
        .problems
        .iter()
        .filter(has_news)
        .for_each(|compared| sets(&mut page, compared, MOST_IN_BRIEF));
    page.coloured()
}

fn sets(page: &mut Page, compared: &SimilarWork, most: usize) {
    page.line(0, span(BOLD, &compared.problem).and(PLAIN, format_args!(": {}", summary(compared))));
    let clusters = compared.clusters().into_iter().map(|set| (span(DOUBTFUL, "alike"), set));
    let excused = compared.excused().into_iter().map(|(why, set)| (span(DIM, remark(&why)), set));
    let mut all = clusters.chain(excused);
    for (label, set) in all.by_ref().take(most) {
        page.line(2, label.and(PLAIN, format_args!(": {}", few_authors(compared, &set))));
    }
    if let more @ 1.. = all.count() {
        page.line(2, span(DIM, format_args!("({more} more)")));
    }
}
