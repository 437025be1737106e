//! What a marker has chosen, which each link and form carries on.

use rookery_homework::Marked;
use rookery_results::gradebook::{Gradebook, PartMark, PartState, Row};
use rookery_results::{Marking, ProblemId, RubricPart, Student, StudentId, work_mark};

use crate::edition::Homework;
use crate::marking::{Mask, waits_for};
use crate::refusal::Refusal;
use crate::web::reply::escaped;
use crate::web::visit::Visit;

pub(super) struct Desk<'a> {
    pub(super) visit: &'a Visit,
    pub(super) homework: &'a Homework,
    pub(super) marker: &'a str,
    /// The one part that they mark; empty for all.
    pub(super) only: &'a str,
    pub(super) hides_names: bool,
    pub(super) marked: Marked,
}

/// It stands for a student in an address, and where names are hidden.
pub(super) fn handle(homework: &Homework, student: &StudentId) -> String {
    work_mark([homework.id(), student.as_str()]).split_off(1)
}

fn front_page(homework: &Homework) -> String {
    format!("/staff/homeworks/{}/marking", escaped(homework.id()))
}

pub(in crate::web) fn page_of(homework: &Homework, student: &StudentId) -> String {
    format!("{}/{}", front_page(homework), handle(homework, student))
}

impl<'a> Desk<'a> {
    pub(super) fn of(visit: &'a Visit) -> Result<Self, Refusal> {
        let (homework, only) = (visit.homework()?, visit.form.field("only"));
        let rubric = &homework.assignment().rubric;
        if !rubric.iter().any(|part| only.is_empty() || part.name.as_str() == only) {
            return Err(Refusal::not_found());
        }
        let (marker, hides_names) =
            (visit.viewer()?.person.id.as_str(), !visit.form.field("blind").is_empty());
        Ok(Self { visit, homework, marker, only, hides_names, marked: homework.ledger.marked() })
    }

    pub(super) fn key(&self) -> (&str, &str) {
        (self.homework.id(), self.marker)
    }

    pub(super) fn mask(&self, student: &Student) -> Mask {
        match self.hides_names {
            true => Mask::of(student, &self.homework.ledger.logins(&student.id)),
            false => Mask::default(),
        }
    }

    /// Those that they mark, each with its place in the rubric.
    pub(super) fn parts(&self) -> impl Iterator<Item = (usize, &'a RubricPart)> {
        let all = self.homework.assignment().rubric.iter().enumerate();
        all.filter(|(_, part)| self.only.is_empty() || part.name.as_str() == self.only)
    }

    pub(super) fn part_names(&self) -> Vec<ProblemId> {
        self.parts().map(|(_, part)| part.name.clone()).collect()
    }

    /// That of a student's page, or with none of the front page.
    pub(super) fn link(&self, student: Option<&StudentId>) -> String {
        let path =
            student.map_or_else(|| front_page(self.homework), |id| page_of(self.homework, id));
        let choices = [
            (!self.only.is_empty()).then(|| format!("only={}", escaped(self.only))),
            self.hides_names.then(|| "blind=1".to_owned()),
        ];
        match Vec::from_iter(choices.into_iter().flatten()).join("&") {
            query if query.is_empty() => path,
            query => format!("{path}?{query}"),
        }
    }

    /// The student who has this [`handle`].
    pub(super) fn student(&self, wanted: &str) -> Result<StudentId, Refusal> {
        let class = self.homework.class(&self.visit.app.store)?;
        let mut ids = class.marks.results.students.iter().map(|it| &it.id);
        ids.find(|id| handle(self.homework, id) == wanted).cloned().ok_or_else(Refusal::not_found)
    }

    pub(super) fn saved(&self, student: &StudentId, part: &RubricPart) -> Option<&Marking> {
        self.marked.saved(student).into_iter().find(|it| it.part == part.name)
    }

    /// What is saved, or else what a marker starts from: a sheet's mark for earlier work, nothing
    /// for no work, and otherwise full points.
    pub(super) fn shown(&self, student: &StudentId, mark: &PartMark) -> Marking {
        let points = match mark.state {
            PartState::Outdated(_) | PartState::NoWork => mark.earned(),
            _ => None,
        };
        let comment = points.map(|_| mark.comments().join("\n")).unwrap_or_default();
        let saved = self.saved(student, mark.part).cloned();
        saved.unwrap_or(Marking { points, comment, ..Marking::default() })
    }

    fn is_anothers(&self, marking: &Marking) -> bool {
        marking.marker != self.marker && !marking.marker.is_empty()
    }

    /// The other marker from whom this part would have to be taken over.
    pub(super) fn owner(&self, student: &StudentId, mark: &PartMark) -> Option<String> {
        match self.saved(student, mark.part) {
            Some(own) => self.is_anothers(own).then(|| own.marker.clone()),
            None if !mark.is_open() && !mark.markings.is_empty() => {
                Some(mark.markings[0].origin.clone())
            }
            None => self.visit.app.rota.holder(self.key(), student, &mark.part.name),
        }
    }

    /// Claims the next student, and gives the address of their page; with none left, of the front page.
    pub(super) fn go_on(&self, after: Option<&StudentId>) -> Result<String, Refusal> {
        let class = self.homework.class(&self.visit.app.store)?;
        let results = class.with(&self.homework.ledger.marked());
        let (gradebook, unready) = (Gradebook::new(&results), class.unready());
        let waits = |row: &&Row| {
            let is_free =
                |part| self.saved(&row.student.id, part).is_none_or(|it| !self.is_anothers(it));
            let free = self.parts().filter(|it| is_free(it.1)).map(|it| it.1.name.clone());
            !unready.contains(&row.student.id) && waits_for(row, &Vec::from_iter(free))
        };
        let waiting = gradebook.rows.iter().filter(waits).map(|row| row.student.id.clone());
        let (own, all) = ((self.homework, self.marker), (&gradebook, waiting.collect()));
        Ok(self.link(self.visit.app.rota.next(own, all, &self.part_names(), after)?.as_ref()))
    }
}

/// Points as someone types them: perhaps with a decimal comma, or the minus sign of print.
pub(super) fn typed_points(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|it: &f64| it.is_finite())
}
