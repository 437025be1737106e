//! The words in which every format speaks of similar work.

use std::borrow::Borrow;

use rookery_results::{Identical, SimilarPair, SimilarWork};

use crate::show;

pub(crate) const CAUTION: &str = "This is evidence to read, not a finding: honest work can be \
    alike, and a copy can be missed. No mark depends on it, and no student sees it.";

/// How many of a set's members are named in a line.
const MOST_NAMED: usize = 12;

pub(crate) fn remark(identical: &Identical) -> &'static str {
    match identical {
        Identical::Telling => "identical",
        Identical::Short => "identical, but too short to mean much",
        Identical::Given => "identical, but with no code of their own",
    }
}

/// What there is to say of a pair that is not flagged.
pub(crate) fn remark_on(pair: &SimilarPair) -> Option<&'static str> {
    let passage = pair.shares_a_passage.then_some("a long passage is theirs alone");
    pair.identical.as_ref().map(remark).or(passage).filter(|_| !pair.flagged)
}

/// Whether a pair is flagged, and whether it is identical.
pub(crate) fn standing(pair: &SimilarPair) -> String {
    let words = [
        pair.flagged.then_some("flagged"),
        pair.identical.as_ref().map(remark).or(remark_on(pair)),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A score that reads 1.00 only if it is 1.
pub(crate) fn figure(score: impl Borrow<f64>) -> String {
    let score = *score.borrow();
    format!("{:.2}", if score < 1.0 { score.min(0.99) } else { score })
}

pub(crate) fn author(compared: &SimilarWork, at: &usize) -> String {
    show::student(&compared.works[*at].author)
}

pub(crate) fn few_authors(compared: &SimilarWork, set: &[usize]) -> String {
    let named = set.iter().take(MOST_NAMED).map(|at| author(compared, at));
    let more = (set.len() > MOST_NAMED).then(|| format!("and {} more", set.len() - MOST_NAMED));
    named.chain(more).collect::<Vec<_>>().join(", ")
}

/// What was compared, and what came of it.
pub(crate) fn summary(compared: &SimilarWork) -> String {
    let outside = compared.works.iter().filter(|work| work.is_outside).count();
    let mut text = show::count(compared.works.len() - outside, "submission");
    if outside > 0 {
        text += &format!(" and {outside} from outside");
    }
    text += &match compared.pairs.iter().filter(|pair| pair.flagged).count() + compared.dropped.1 {
        0 => "; no pair is flagged".to_owned(),
        flagged => {
            let clusters = show::count(compared.clusters().len(), "cluster");
            format!("; {} in {clusters}", show::count(flagged, "flagged pair"))
        }
    };
    if compared.in_groups > 0 {
        text += &format!("; {} students are not compared with their own group", compared.in_groups);
    }
    text
}
