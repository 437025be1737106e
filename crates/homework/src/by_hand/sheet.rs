//! A marker's own sheet: a row for each student, and a column for each part.

use std::path::Path;

use rookery_class::{SheetRow, read_rows};
use rookery_course::{Assignment, Course, fold, nearest};
use rookery_files::Error;
use rookery_report::ALREADY_MARKED;
use rookery_results::{Marking, RubricPart};

use super::said::{Entry, Said, origin};

/// A sheet that is wrong on every row is told of by its first few.
const MOST_FAULTS: usize = 20;

struct Columns<'a> {
    student: usize,
    parts: Vec<(usize, &'a RubricPart)>,
    comment: Option<usize>,
    work: Option<usize>,
    /// Whether each has a heading.
    are_headed: Vec<bool>,
}

pub(super) fn read(course: &Course, homework: &Assignment, path: &Path) -> Result<Said, Error> {
    let mut said = Said::default();
    let rows = read_rows(path, &course.settings().decoder, &mut said.warnings)?;
    let is_heading = |row: &SheetRow| row.cells.iter().any(|cell| fold(cell) == "student");
    let Some(top) = rows.iter().position(is_heading) else {
        let names = Vec::from_iter(homework.rubric.iter().map(|it| it.name.as_str())).join(",");
        let why =
            format!("no column is headed `student`; start with the line `student,{names},comment`");
        return Err(Error::at_line(path, rows.first().map_or(1, |row| row.line), why));
    };
    let at_the_top = |why: String| Error::at_line(path, rows[top].line, why);
    let (columns, unread) = Columns::find(&rows[top], &homework.rubric).map_err(at_the_top)?;
    let unread = unread
        .iter()
        .map(|it| format!("the column `{it}` is not read; only `comment` reaches the student"));
    said.warnings.extend(unread.map(|why| at_the_top(why).to_string()));
    let marker = path.file_stem().unwrap_or_default().to_string_lossy();
    for row in rows[top + 1..].iter().filter(|row| row.cells != rows[top].cells) {
        let origin = format!("{}:{}", origin(course, path), row.line);
        match columns
            .entry(row, Marking { origin, marker: marker.to_string(), ..Marking::default() })
        {
            Ok(entry) => said.entries.extend(entry),
            Err(_) if said.faults.len() == MOST_FAULTS => break,
            Err(why) => said.faults.push(Error::at_line(path, row.line, why).to_string()),
        }
    }
    Ok(said)
}

impl<'a> Columns<'a> {
    /// Also gives the headings that it does not know.
    fn find<'r>(
        row: &'r SheetRow,
        rubric: &'a [RubricPart],
    ) -> Result<(Self, Vec<&'r str>), String> {
        let mut known = Vec::new();
        let mut headed = |name: &str| {
            let all = (0..row.cells.len()).filter(|&at| heads(&row.cells[at], name));
            match Vec::from_iter(all)[..] {
                [] => Ok(None),
                [only] => Ok(Some(only)).inspect(|_| known.push(only)),
                _ => Err(format!("two columns are headed `{name}`; keep one")),
            }
        };
        let (student, work) = (headed("student")?.unwrap_or_default(), headed("work")?);
        let comment = headed("comment")?.map_or_else(|| headed("comments"), |at| Ok(Some(at)))?;
        let (_, mut parts, mut absent) = (headed("name")?, Vec::new(), Vec::new());
        for part in rubric {
            match headed(part.name.as_str())? {
                Some(at) => parts.push((at, part)),
                None => absent.push(part.name.as_str()),
            }
        }
        for &(at, part) in &parts {
            let most = stated_points(&row.cells[at])
                .filter(|_| fold(&row.cells[at]) != fold(part.name.as_str()));
            if let Some((_, most)) = most.filter(|it| it.1 != part.points) {
                let (name, own) = (&part.name, part.points);
                return Err(format!(
                    "{name} is out of {own}, and here of {most}; mend the rubric, or this column"
                ));
            }
        }
        let unread = (0..row.cells.len()).filter(|at| !known.contains(at));
        let unread: Vec<_> = unread.filter_map(|at| row.cell(at)).collect();
        if parts.is_empty() {
            let near =
                unread.iter().find_map(|it| Some((it, nearest(it, absent.iter().copied())?)));
            return Err(match near {
                Some((given, near)) => {
                    format!("the rubric has no part `{given}`; did you mean `{near}`?")
                }
                None => format!("no column is a part's; head one with `{}`", absent.join("` or `")),
            });
        }
        let are_headed = row.cells.iter().map(|cell| !cell.is_empty()).collect();
        Ok((Self { student, parts, comment, work, are_headed }, unread))
    }

    /// `None` for a row that marks nothing.
    fn entry(&self, row: &SheetRow, blank: Marking) -> Result<Option<Entry>, String> {
        let comment = self.comment.and_then(|at| row.cell(at)).unwrap_or_default();
        // Both are what is left of `17,5`, or of a comment, with no quotes around it.
        let is_stray = |at: &usize| !self.are_headed.get(*at).is_some_and(|&it| it);
        let stray = (0..row.cells.len()).filter(is_stray).find_map(|at| row.cell(at));
        let figure = Some(comment).filter(|it| it.parse::<u8>().is_ok());
        if let Some(cell) = stray.or(figure) {
            let place = if stray.is_some() { "has no heading" } else { "stands as the comment" };
            return Err(format!(
                "`{cell}` {place}; if it is the end of the cell before, put that in quotes"
            ));
        }
        let mut markings = Vec::new();
        for &(at, part) in &self.parts {
            let Some(cell) = row.cell(at).filter(|&it| it != ALREADY_MARKED) else { continue };
            let Some(points) = points(cell, part.points) else {
                let (name, most) = (&part.name, part.points);
                return Err(format!(
                    "`{cell}` is no mark for {name}; give the points earned, from 0 to {most}"
                ));
            };
            // Excel stores the 85% that it shows as 0.85.
            let is_a_share =
                points > 0.0 && points < 1.0 && part.points >= 5.0 && !cell.contains('/');
            if is_a_share {
                let most = part.points;
                return Err(format!(
                    "`{cell}` may be a percentage; give the points earned, or write `{cell}/{most}`"
                ));
            }
            markings.push(Marking {
                part: part.name.clone(),
                is_done: true,
                work: self.work.and_then(|at| row.cell(at)).map(str::to_lowercase),
                points: Some(points),
                comment: comment.to_owned(),
                ..blank.clone()
            });
        }
        match row.cell(self.student) {
            _ if markings.is_empty() && comment.is_empty() => Ok(None),
            None => Err("this row names no student; fill that in, or remove the row".into()),
            _ if markings.is_empty() => {
                Err("this comment would reach nobody; give the points beside it, or take it out"
                    .into())
            }
            Some(student) => Ok(Some(Entry { student: student.into(), line: row.line, markings })),
        }
    }
}

/// A heading may say what its part is out of.
fn heads(cell: &str, name: &str) -> bool {
    fold(cell) == fold(name) || stated_points(cell).is_some_and(|it| fold(it.0) == fold(name))
}

/// Of `style (20)` or `style /20`: the name and the points.
fn stated_points(heading: &str) -> Option<(&str, f64)> {
    let (name, most) = heading.trim_end_matches([')', '）']).rsplit_once(['(', '（', '/'])?;
    Some((name.trim_end_matches(['(', '（', ' ']), number(most)?))
}

fn points(cell: &str, most: f64) -> Option<f64> {
    let (earned, of) = cell.split_once('/').map_or((cell, Some(most)), |it| (it.0, number(it.1)));
    number(earned).filter(|&it| it <= most && of == Some(most))
}

/// With a decimal point or comma, in narrow or wide digits. It has no sign.
fn number(text: &str) -> Option<f64> {
    let narrow = |c: char| match c {
        '0'..='9' => Some(c),
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10),
        '.' | ',' | '．' | '，' | '。' => Some('.'),
        _ => None,
    };
    text.trim().chars().map(narrow).collect::<Option<String>>()?.parse().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_is_points_or_nothing() {
        for (cell, right) in [
            ("17.5", Some(17.5)),
            ("17,5", Some(17.5)),
            ("１７．５", Some(17.5)),
            ("0", Some(0.0)),
            ("15 / 20", Some(15.0)),
            ("15/10", None),
            ("20.01", None),
            ("-4", None),
            ("80%", None),
            ("NaN", None),
            ("1e1", None),
            ("1.000,5", None),
        ] {
            assert_eq!(super::points(cell, 20.0), right, "{cell}");
        }
    }
}
