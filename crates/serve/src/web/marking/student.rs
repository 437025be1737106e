//! The page on which one student is marked.

use std::collections::HashMap;

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_report::served::signed;
use rookery_results::gradebook::{Gradebook, PartMark, PartState, Row};
use rookery_results::{LineComment, Marking, Message, RubricItem, StudentId, Verdict, words};

use super::desk::{Desk, handle};
use super::listing::{Difference, Listing};
use super::other_files::other_files;
use super::progress::tally;
use crate::marking::{Mask, Work, followed, version};
use crate::refusal::Refusal;
use crate::web::pages::{Frame, figure};
use crate::web::reply;
use crate::web::visit::Visit;

/// Those of the items, in order. The page's own commands have other letters.
const KEYS: &str = "1234567890qwertyuiop";
const MOST_OFFERED: usize = 300;

#[derive(Template)]
#[template(path = "marking_student.html")]
struct Page<'a> {
    frame: Frame<'a>,
    desk: &'a Desk<'a>,
    row: &'a Row<'a>,
    is_ready: bool,
    errors: Vec<String>,
    tally: Message,
    previous: Option<String>,
    panels: Vec<Panel<'a>>,
    listings: Vec<Listing>,
    /// By the place of their file, and their line. Those whose line is gone have no place.
    remarks: HashMap<Option<(usize, usize)>, Vec<Said>>,
    /// Set if a part was marked on other work; empty if that is not at hand.
    differences: Option<Vec<Difference>>,
    /// The files that cannot be shown, each with the address at which it can be had, if any.
    others: Vec<(String, Option<String>)>,
    /// Earlier comments on lines, each with what it carried.
    offered: Vec<(&'a str, String)>,
}

/// One part of the rubric.
struct Panel<'a> {
    at: usize,
    mark: &'a PartMark<'a>,
    /// As it is saved, or else blank.
    marking: Marking,
    is_saved: bool,
    version: String,
    owner: Option<String>,
    earned: Option<f64>,
    state: Message,
    items: Vec<(&'a RubricItem, Option<char>)>,
}

/// A comment on a line.
struct Said {
    line: LineComment,
    item: Option<RubricItem>,
    /// The command that removes it, unless it is another's.
    removal: Option<String>,
}

pub(in crate::web) fn student(visit: &Visit) -> Result<Response, Refusal> {
    let desk = Desk::of(visit)?;
    page(&desk, &desk.student(visit.param("student"))?, None)
}

pub(super) fn page(
    desk: &Desk,
    student: &StudentId,
    refusal: Option<Refusal>,
) -> Result<Response, Refusal> {
    let (visit, homework, store) = (desk.visit, desk.homework, &desk.visit.app.store);
    let work = Work::of(store, homework, student, &desk.marked)?;
    let gradebook = Gradebook::new(&work.results);
    let row = &gradebook.rows[0];
    let mask = desk.mask(row.student);
    let mut keys = KEYS.chars();
    let panels: Vec<_> =
        desk.parts().map(|(at, _)| Panel::new(desk, row, at, &work, &mut keys)).collect();

    let seen = panels.iter().flat_map(|it| {
        [&it.marking].into_iter().chain(it.mark.markings.iter().copied().filter(|_| !it.is_saved))
    });
    let earlier = seen.filter_map(|it| it.work.as_ref()).find(|&it| Some(it) != row.work.as_ref());
    let earlier = earlier.filter(|_| work.is_ready).map(|it| store.marked(it)).transpose()?;
    let differences = earlier.map(|before| match before.is_empty() {
        true => Vec::new(),
        false => Difference::between(&before, &work.files, &mask),
    });
    let title = match (desk.hides_names, &row.student.name) {
        (true, _) => visit.say(words::hidden_student(&handle(homework, student)[..6])),
        (false, name) => format!("{student} {}", name.as_deref().unwrap_or_default()),
    };
    let (languages, class) =
        (homework.ledger.course().languages(), homework.class(store)?.with(&desk.marked));
    let errors = refusal.iter().flat_map(|it| visit.lines(it));
    let faults = desk.marked.faults.iter().filter(|_| !desk.hides_names).cloned();
    let previous = visit.app.rota.previous(desk.key()).filter(|id| id != student);
    let page = Page {
        frame: Frame::new(visit, title),
        desk,
        row,
        is_ready: work.is_ready,
        errors: errors.chain(faults).collect(),
        tally: tally(&Gradebook::new(&class), &desk.part_names()),
        previous: previous.map(|id| desk.link(Some(&id))),
        listings: work
            .files
            .iter()
            .map(|it| Listing::new(it, languages, &work.results.submissions, &mask))
            .collect(),
        remarks: remarks(&panels, &work, &mask),
        offered: offered(desk, &panels),
        panels,
        differences,
        others: other_files(desk, &work, &mask),
    };
    Ok(reply::page(refusal.map_or(StatusCode::OK, |it| it.status), &page))
}

impl<'a> Panel<'a> {
    fn new(
        desk: &Desk,
        row: &'a Row<'a>,
        at: usize,
        work: &Work,
        keys: &mut impl Iterator<Item = char>,
    ) -> Self {
        let (mark, student) = (&row.parts[at], &row.student.id);
        let saved = desk.saved(student, mark.part);
        let said = |it: &&Marking| format!("{} ({})", mark.part.earned(it), it.marker);
        let state = match mark.state {
            _ if saved.is_some_and(|it| !it.is_done) => words::draft(),
            PartState::Earned(_) => words::marked_by(&mark.markings[0].marker),
            PartState::Outdated(_) => words::marked_on_other_work(),
            PartState::Disputed => {
                words::markers_disagree(Vec::from_iter(mark.markings.iter().map(said)).join(", "))
            }
            PartState::NoWork => words::no_submission(),
            PartState::Unmarked | PartState::Withheld => words::not_marked_yet(),
        };
        Self {
            at,
            mark,
            marking: followed(desk.shown(student, mark), &work.files),
            is_saved: saved.is_some(),
            version: version(saved),
            owner: desk.owner(student, mark),
            earned: match (saved, mark.state) {
                (Some(own), _) => Some(mark.part.earned(own)),
                (None, PartState::Unmarked) => Some(mark.part.points),
                (None, _) => mark.earned(),
            },
            state,
            items: mark.part.items.iter().map(|item| (item, keys.next())).collect(),
        }
    }
}

impl Page<'_> {
    fn said_at(&self, file: &usize, line: &usize) -> &[Said] {
        self.remarks.get(&Some((*file, *line))).map_or(&[], |it| it)
    }

    fn unplaced(&self) -> &[Said] {
        self.remarks.get(&None).map_or(&[], |it| it)
    }

    fn own_panels(&self) -> Vec<&Panel<'_>> {
        self.panels.iter().filter(|it| it.owner.is_none()).collect()
    }
}

fn remarks(
    panels: &[Panel],
    work: &Work,
    mask: &Mask,
) -> HashMap<Option<(usize, usize)>, Vec<Said>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for panel in panels {
        for (number, line) in panel.marking.lines.iter().enumerate() {
            let file = work.files.iter().position(|it| {
                let text = it.text.lines().nth(line.line.wrapping_sub(1));
                (&it.problem, &it.name) == (&line.problem, &line.file)
                    && text.is_some_and(|it| line.is_of(it))
            });
            all.entry(file.map(|file| (file, line.line))).or_default().push(Said {
                item: line.item.as_ref().and_then(|id| panel.mark.part.item(id)).cloned(),
                line: LineComment { code: mask.over(&line.code), ..line.clone() },
                removal: panel.owner.is_none().then(|| format!("remove {} {number}", panel.at)),
            });
        }
    }
    all
}

/// Every marker's, the most used first.
fn offered<'a>(desk: &'a Desk, panels: &[Panel]) -> Vec<(&'a str, String)> {
    let mut uses = HashMap::<_, usize>::new();
    for marking in desk.marked.markings.values().flatten() {
        let Some(panel) =
            panels.iter().find(|it| it.owner.is_none() && it.mark.part.name == marking.part)
        else {
            continue;
        };
        for line in marking.lines.iter().filter(|it| !it.text.is_empty()) {
            let carries = format!("{} {}", panel.at, line.item.as_deref().unwrap_or_default());
            *uses.entry((&*line.text, carries)).or_default() += 1;
        }
    }
    let mut all: Vec<_> = uses.into_iter().collect();
    all.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let mut texts = std::collections::HashSet::new();
    all.into_iter().map(|it| it.0).filter(|it| texts.insert(it.0)).take(MOST_OFFERED).collect()
}

fn passed(submission: &rookery_results::SubmissionResult) -> Message {
    let tests = &submission.tests;
    words::tests_passed(
        tests.iter().filter(|it| it.verdict == Verdict::Accepted).count(),
        tests.len(),
    )
}
