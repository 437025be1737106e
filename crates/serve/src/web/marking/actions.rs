//! The marking form. Whichever button sends it, all that has been typed into it is saved too.

use axum::http::StatusCode;
use axum::response::Response;
use rookery_results::gradebook::{Gradebook, PartMark, PartState, Row};
use rookery_results::{LineComment, Marking, Message, StudentId, words};

use super::desk::{Desk, typed_points};
use super::student::page;
use crate::marking::{Change, Hand, Work, version};
use crate::refusal::Refusal;
use crate::web::reply;
use crate::web::visit::Visit;

/// The changes to one part, and the [`version`] of it that they were made on.
struct Edit<'a> {
    mark: &'a PartMark<'a>,
    seen: &'a str,
    changes: Vec<Change>,
}

pub(in crate::web) fn start(visit: &Visit) -> Result<Response, Refusal> {
    Ok(reply::redirect(&Desk::of(visit)?.go_on(None)?))
}

pub(in crate::web) fn change(visit: &Visit) -> Result<Response, Refusal> {
    let desk = Desk::of(visit)?;
    let student = desk.student(visit.param("student"))?;
    let work = Work::of(&visit.app.store, desk.homework, &student, &desk.marked)?;
    if let Err(mut refusal) = save(&desk, &student, &work) {
        refusal
            .fault
            .take()
            .into_iter()
            .for_each(|fault| refusal.lines.push(Message::verbatim(fault)));
        // The page comes back as it is now, so what was typed is shown with the reason.
        let comments = desk.parts().filter_map(|(at, part)| {
            let typed = prose(visit.form.field(&format!("comment{at}")));
            desk.saved(&student, part).is_none_or(|it| it.comment != typed).then_some(typed)
        });
        let typed = comments.chain([prose(visit.form.field("text"))]).filter(|it| !it.is_empty());
        refusal.lines.extend(typed.map(words::you_had_typed));
        return page(&Desk::of(visit)?, &student, Some(refusal));
    }
    let (rota, verb) = (&visit.app.rota, visit.form.field("do"));
    rota.claim(desk.key(), Some(&student), &desk.part_names());
    if verb == "finish" {
        rota.finished(desk.key(), &student);
    }
    Ok(reply::redirect(&match verb {
        "finish" | "skip" => desk.go_on(Some(&student))?,
        _ => desk.link(Some(&student)),
    }))
}

fn save(desk: &Desk, student: &StudentId, work: &Work) -> Result<(), Refusal> {
    let (gradebook, form) = (Gradebook::new(&work.results), &desk.visit.form);
    let row = &gradebook.rows[0];
    let conflict = |why| Refusal::new(StatusCode::CONFLICT, why);
    let edits = edits(desk, row, work)?;
    if edits.iter().all(|it| it.changes.is_empty()) {
        return Ok(());
    } else if !work.is_ready || form.field("work") != row.work.as_deref().unwrap_or_default() {
        return Err(conflict(words::work_has_changed()));
    } else if let Some(mark) = &row.work {
        desk.visit.app.store.keep_marked(mark, &work.files)?;
    }
    let is_watched = desk.homework.assignment().serving.is_published;
    let hand =
        Hand { marker: desk.marker, work: row.work.as_deref(), files: &work.files, is_watched };
    desk.homework.ledger.mark(student, |saved: &mut Vec<Marking>| {
        for Edit { mark, seen, changes } in edits.into_iter().filter(|it| !it.changes.is_empty()) {
            let known = saved.extract_if(.., |it| it.part == mark.part.name).next();
            let takes_over = matches!(changes[0], Change::TakeOver(_));
            let owner = desk.owner(student, mark).filter(|_| !takes_over);
            if version(known.as_ref()) != seen || owner.is_some() {
                let who = owner.or(known.map(|it| it.marker)).unwrap_or_else(|| "?".into());
                return Err(conflict(words::changed_meanwhile(who, &mark.part.name)));
            }
            saved.extend(
                changes.into_iter().fold(known, |known, it| hand.apply(mark.part, known, it)),
            );
        }
        Ok(())
    })?
}

fn edits<'a>(desk: &'a Desk, row: &'a Row<'a>, work: &Work) -> Result<Vec<Edit<'a>>, Refusal> {
    let (form, student) = (&desk.visit.form, &row.student.id);
    let mut command = form.field("do").splitn(3, ' ');
    let [verb, target, rest] = [(); 3].map(|()| command.next().unwrap_or_default());
    let mut on_a_line = if verb == "fields" { None } else { line_comment(desk, work)? };
    let previous = desk.visit.app.rota.previous(desk.key());
    let mut edits = Vec::new();
    for (at, part) in desk.parts() {
        let (mark, saved, is_target) =
            (&row.parts[at], desk.saved(student, part), target == at.to_string());
        let field = |name: &str| form.field(&format!("{name}{at}"));
        // A form has no fields for a part that is another's.
        if field("seen").is_empty() {
            let change = Change::TakeOver(mark.earned().filter(|_| !mark.markings.is_empty()));
            edits.extend((verb == "take" && is_target).then(|| Edit {
                mark,
                seen: rest,
                changes: vec![change],
            }));
            continue;
        }
        let points = Some(field("points").trim()).filter(|it| !it.is_empty()).map(|text| {
            let points = typed_points(text).filter(|it| (0.0..=part.points).contains(it));
            points.ok_or_else(|| unfit(words::points_out_of_range(text, part.points)))
        });
        let (points, comment) = (points.transpose()?, prose(field("comment")));
        let shown = desk.shown(student, mark);
        let is_same = (shown.points, &shown.comment) == (points, &comment);
        let mut changes = Vec::new();
        changes.extend(on_a_line.take_if(|it| it.0 == at).map(|it| Change::AddLine(it.1)));
        let is_begun = saved.is_some() || !is_same || !changes.is_empty();
        let waits = matches!(mark.state, PartState::Unmarked | PartState::Outdated(_));
        changes.extend(match verb {
            "item" if is_target => {
                Some(Change::Toggle(part.item(rest).ok_or_else(Refusal::bad_request)?.id.clone()))
            }
            "remove" if is_target => rest.parse().ok().map(Change::RemoveLine),
            "clear" if is_target => Some(Change::Clear),
            "copy" if !is_begun => {
                previous.as_ref().and_then(|id| desk.saved(id, part)).cloned().map(Change::Copy)
            }
            "finish" if is_begun || waits => Some(Change::Finish),
            _ => None,
        });
        if !is_same || !changes.is_empty() {
            changes.insert(0, Change::Fields(points, comment));
        }
        edits.push(Edit { mark, seen: field("seen"), changes });
    }
    on_a_line.map_or(Ok(edits), |_| Err(Refusal::bad_request()))
}

/// The one that has been typed, if any, with the place of its part.
fn line_comment(desk: &Desk, work: &Work) -> Result<Option<(usize, LineComment)>, Refusal> {
    let form = &desk.visit.form;
    let (at, item) = form.field("carries").split_once(' ').unwrap_or_default();
    let text = prose(form.field("text"));
    if text.is_empty() && item.is_empty() {
        return Ok(None);
    }
    let (at, part) =
        desk.parts().find(|it| it.0.to_string() == at).ok_or_else(Refusal::bad_request)?;
    let item =
        (!item.is_empty()).then(|| part.item(item).ok_or_else(Refusal::bad_request)).transpose()?;
    let comment = || {
        let file = work.files.get(form.field("file").parse::<usize>().ok()?)?;
        let line = form.field("line").trim().parse::<usize>().ok()?;
        let code = LineComment::excerpt(file.text.lines().nth(line.checked_sub(1)?)?).to_owned();
        let (problem, item) = (file.problem.clone(), item.map(|it| it.id.clone()));
        Some(LineComment { problem, file: file.name.clone(), line, code, text, item })
    };
    comment().map(|it| Some((at, it))).ok_or_else(|| unfit(words::choose_a_line()))
}

fn prose(typed: &str) -> String {
    typed.trim().replace("\r\n", "\n")
}

fn unfit(why: Message) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, why)
}
