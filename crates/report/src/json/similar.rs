//! The document of `similar`.

use rookery_results::Similarity;
use serde::Serialize;

use super::{FORMAT_VERSION, document};
use crate::likeness::remark_on;

/// The pairs and the clusters of every problem.
pub fn similar(similarity: &Similarity) -> String {
    let (mut pairs, mut clusters) = (Vec::new(), Vec::new());
    for compared in &similarity.problems {
        let (problem, id) =
            (compared.problem.as_str(), |at: usize| compared.works[at].author.id.as_str());
        pairs.extend(compared.pairs.iter().map(|pair| Pair {
            problem,
            a: id(pair.works[0]),
            b: id(pair.works[1]),
            score: pair.score,
            flagged: pair.flagged,
            identical: pair.identical.is_some(),
            outside: compared.works[pair.works[1]].is_outside,
            remark: remark_on(pair),
        }));
        let cluster =
            |set: Vec<usize>| Cluster { problem, students: set.into_iter().map(id).collect() };
        clusters.extend(compared.clusters().into_iter().map(cluster));
    }
    document(&Document { format_version: FORMAT_VERSION, pairs, clusters })
}

#[derive(Serialize)]
struct Document<'a> {
    format_version: u64,
    pairs: Vec<Pair<'a>>,
    clusters: Vec<Cluster<'a>>,
}

#[derive(Serialize)]
struct Pair<'a> {
    problem: &'a str,
    a: &'a str,
    b: &'a str,
    score: f64,
    flagged: bool,
    identical: bool,
    outside: bool,
    remark: Option<&'static str>,
}

#[derive(Serialize)]
struct Cluster<'a> {
    problem: &'a str,
    students: Vec<&'a str>,
}
