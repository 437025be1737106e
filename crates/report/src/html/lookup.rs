//! Similar work by student: each one's closest match, flags and partners.

use std::collections::BTreeMap;

use rookery_results::{SimilarWork, Similarity, Student, StudentId};

use crate::likeness;

/// How many partners are named in a cell. The list of their cluster has them all.
const MOST_PARTNERS: usize = 6;

pub(super) struct Lookup<'a> {
    /// By ID.
    pub(super) lines: Vec<Line<'a>>,
}

pub(super) struct Line<'a> {
    pub(super) student: &'a Student,
    /// For each problem, if they have work in it.
    pub(super) cells: Vec<Option<Cell>>,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) closest: f64,
    /// Those with whom they are flagged, the most alike first.
    pub(super) partners: Vec<Partner>,
    /// How many are in their cluster.
    pub(super) cluster: usize,
}

#[derive(Clone)]
pub(super) struct Partner {
    pub(super) name: String,
    /// The pair's place among the problem's, if it is shown side by side.
    pub(super) shown: Option<usize>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(similarity: &'a Similarity) -> Self {
        let mut lines = BTreeMap::<&StudentId, Line>::new();
        for (problem, compared) in similarity.problems.iter().enumerate() {
            let works = compared.works.iter().zip(cells(compared));
            for (work, cell) in works.filter(|(work, _)| !work.is_outside) {
                let line = lines.entry(&work.author.id).or_insert_with(|| Line {
                    student: &work.author,
                    cells: vec![None; similarity.problems.len()],
                });
                // Of a student's several programs, a flagged one says most.
                let weight = |it: &Cell| (it.cluster, it.closest);
                if line.cells[problem].as_ref().is_none_or(|own| weight(own) < weight(&cell)) {
                    line.cells[problem] = Some(cell);
                }
            }
        }
        Self { lines: lines.into_values().collect() }
    }

    /// How many students have a flag.
    pub(super) fn flagged(&self) -> usize {
        self.lines.iter().filter(|line| line.flags() > 0).count()
    }

    /// The places among the lines of these works' authors, for the script.
    pub(super) fn places(&self, compared: &SimilarWork, works: &[usize]) -> String {
        let works = works.iter().map(|&at| &compared.works[at]).filter(|it| !it.is_outside);
        let places = works.filter_map(|work| {
            self.lines.binary_search_by_key(&&work.author.id, |line| &line.student.id).ok()
        });
        Vec::from_iter(places.map(|place| place.to_string())).join(" ")
    }
}

impl Line<'_> {
    /// In how many problems they are flagged.
    pub(super) fn flags(&self) -> usize {
        self.cells.iter().flatten().filter(|cell| !cell.partners.is_empty()).count()
    }
}

/// One for each work.
fn cells(compared: &SimilarWork) -> Vec<Cell> {
    let cells = compared.works.iter().map(|it| Cell { closest: it.closest, ..Cell::default() });
    let mut cells: Vec<_> = cells.collect();
    for (at, pair) in compared.pairs.iter().enumerate().filter(|(_, pair)| pair.flagged) {
        let [a, b] = pair.works;
        for (own, other) in [(a, b), (b, a)] {
            if cells[own].partners.len() < MOST_PARTNERS {
                let (name, shown) =
                    (likeness::author(compared, &other), pair.evidence.is_some().then_some(at));
                cells[own].partners.push(Partner { name, shown });
            }
        }
    }
    for set in compared.clusters() {
        set.iter().for_each(|&at| cells[at].cluster = set.len());
    }
    cells
}
