//! The gradebook as a spreadsheet opens it.

use rookery_results::gradebook::{Cell, Gradebook, Score, Status};
use rookery_results::{Results, Verdict};

use crate::spreadsheet::{for_excel, student, text};
use crate::{show, standing};

/// A row per student: ID, name, a score per problem, the total and notes; then the judged points
/// of each group, and in a homework the parts by hand, the lateness and the points.
///
/// It is written for Excel: it starts with a byte-order mark, no text can act as a formula, and an
/// ID such as `007` keeps its digits.
pub fn csv(results: &Results) -> String {
    let mut headings = vec!["student".into(), "name".into()];
    headings.extend(results.problems.iter().map(|problem| text(problem.id.as_str())));
    headings.extend(["total".into(), "notes".into()]);
    for problem in &results.problems {
        headings
            .extend(problem.groups.iter().map(|group| text(&format!("{}: {group}", problem.id))));
    }
    headings.extend(results.rubric().iter().map(|part| text(part.name.as_str())));
    let gradebook = Gradebook::new(results);
    let standing = |row| standing::fields(row).into_iter().filter(|_| results.homework.is_some());
    headings.extend(gradebook.rows.iter().take(1).flat_map(standing).map(|it| it.0.into()));
    let mut records = vec![headings];

    let number = |score: Option<Score>| show::or_blank(score.map(|it| it.value));
    for row in gradebook.covered() {
        let mut record = student(row.student);
        record.extend(row.cells.iter().map(|cell| number(cell.mark.score)));
        let mut notes: Vec<_> = row.cells.iter().filter_map(note).collect();
        // One of these may be the work that seems to be missing.
        let skipped = results
            .skipped
            .iter()
            .filter(|file| file.student.as_ref() == Some(&row.student.id))
            .count();
        if skipped > 0 && row.cells.iter().any(|cell| cell.mark.status == Status::Missing) {
            notes.push(format!("{} skipped", show::count(skipped, "file")));
        }
        notes.extend(row.is_excused.then(|| "excused".into()));
        notes.extend(row.overridden.map(|reason| format!("total overridden: {reason}")));
        notes.extend(row.held.iter().map(|doubt| format!("held: {}", doubt.text)));
        record.extend([number(row.total), text(&notes.join(" | "))]);
        record.extend(row.cells.iter().flat_map(earned));
        record.extend(row.parts.iter().map(|it| show::or_blank(it.earned())));
        record.extend(standing(row).map(|it| it.1));
        records.push(record);
    }
    for_excel(&records)
}

/// A field for each of the problem's groups.
fn earned(cell: &Cell) -> Vec<String> {
    let field = |name: &String| match cell.submission {
        Some(submission) => {
            submission.groups.iter().find(|it| it.name == *name).map(|it| it.earned)
        }
        None => (cell.mark.status == Status::Missing).then_some(0.0),
    };
    cell.problem.groups.iter().map(|name| show::or_blank(field(name))).collect()
}

/// What a bare number cannot say.
fn note(Cell { problem, mark, .. }: &Cell) -> Option<String> {
    let status = match mark.status {
        Status::Missing => Some("missing"),
        Status::NotInShard => Some("not in this shard"),
        Status::Judged(Verdict::JudgeError) => Some("Judge Error"),
        Status::Judged(_) => mark.score.is_some_and(|it| it.lower_bound).then_some("lower bound"),
    };
    let overridden = show::override_note(*mark).map(|note| note.to_string());
    let words: Vec<_> = status.map(String::from).into_iter().chain(overridden).collect();
    (!words.is_empty()).then(|| format!("{}: {}", problem.id, words.join(", ")))
}
