//! A course site's own grade sheet: whose it is, and which of its columns an upload needs.

use rookery_course::{Assignment, Stamp};
use rookery_files::Error;
use rookery_results::{Sheet, Site, StudentId};

use super::index::key;
use super::read::Table;

/// The sheet to fill, and what else it says of the students.
pub(crate) struct SiteSheet {
    pub(crate) sheet: Sheet,
    /// When their work came.
    pub(crate) times: Vec<(StudentId, Stamp)>,
    /// What the homework's column holds now.
    pub(crate) grades: Vec<(StudentId, String)>,
}

impl SiteSheet {
    /// Those of the grades that are numbers.
    pub(crate) fn points(&self) -> impl Iterator<Item = (StudentId, f64)> {
        self.grades.iter().filter_map(|(id, grade)| Some((id.clone(), number(grade)?)))
    }
}

/// Where things are in a sheet.
struct Layout<'t> {
    site: Site,
    /// The columns by which the site knows a row, and any others that it insists on.
    kept: Vec<usize>,
    /// The column of the homework's points.
    grade: usize,
    /// What the site takes for full marks, as the sheet has it.
    maximum: Option<&'t str>,
    /// The column that says when the work came.
    time: Option<usize>,
}

/// For Canvas: the headings of the columns that say who a row is.
const CANVAS: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
];
const BLACKBOARD_MARK: &str = " [Total Pts:";
const BRIGHTSPACE_MARK: &str = " Points Grade";

impl Table {
    /// `ids` has who each of its students is in the class.
    pub(crate) fn as_sheet(
        &self,
        assignment: &Assignment,
        ids: &[Option<StudentId>],
        warnings: &mut Vec<String>,
    ) -> Result<SiteSheet, Error> {
        let Layout { site, mut kept, grade, maximum, time } = self.layout(assignment)?;
        let points = assignment.points();
        if let Some(most) =
            maximum.filter(|it| number(it).is_none_or(|it| (it - points).abs() > 0.005))
        {
            return Err(self.error(format!(
                "`{}` is out of {most} on {}, and {} is worth {points} points; make them the same",
                self.columns.headings[grade],
                site.name(),
                assignment.id
            )));
        }
        // Moodle's and Brightspace's last column follows the grade.
        let column = kept.len() - usize::from(matches!(site, Site::Moodle | Site::Brightspace));
        kept.insert(column, grade);
        let (mut rows, mut times, mut grades) = (Vec::new(), Vec::new(), Vec::new());
        for ((at, student), id) in self.students.iter().zip(ids) {
            let row = &self.rows[*at];
            let Some(id) = id else {
                let message = format!(
                    "{} is not surely on the roster, and is left out of the upload; add this ID to \
                     the roster, in a `login` column if they have another",
                    student.id
                );
                warnings.push(Error::at_line(&self.path, row.line, message).to_string());
                continue;
            };
            let cell = |&column: &usize| {
                row.cell(column).filter(|_| column != grade).unwrap_or_default().to_owned()
            };
            rows.push((id.clone(), kept.iter().map(cell).collect()));
            let time = time.and_then(|column| row.cell(column)).filter(|&text| text != "-");
            grades.extend(row.cell(grade).map(|text| (id.clone(), text.to_owned())));
            times.extend(time.map(|text| (id.clone(), Stamp::of(text))));
        }
        let headings = kept.iter().map(|&at| self.columns.headings[at].clone()).collect();
        Ok(SiteSheet { sheet: Sheet { site, headings, column, rows }, times, grades })
    }

    fn layout(&self, assignment: &Assignment) -> Result<Layout<'_>, Error> {
        let headings = &self.columns.headings;
        // In the order that the site wants, whatever theirs is here.
        let headed = |known: &[&str]| -> Vec<_> {
            known
                .iter()
                .filter_map(|name| headings.iter().position(|it| key(it) == *name))
                .collect()
        };
        let between = |at: usize, start: &str| {
            let (_, rest) = headings[at].split_once(start)?;
            rest.split([' ', '>', ']']).find(|word| word.contains(char::is_numeric))
        };
        if self.columns.participant.is_some() {
            self.moodle()
        } else if self.columns.canvas_account.is_some()
            || headed(&["sisloginid", "section"]).len() == 2
        {
            let grade = self.grade_column(assignment, |heading| {
                let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
                id.parse::<u64>().is_ok().then_some(title)
            })?;
            let most = self.rows.iter().find(|row| row.cell(0) == Some("Points Possible"));
            let maximum = most.and_then(|row| row.cell(grade));
            Ok(Layout { site: Site::Canvas, kept: headed(&CANVAS), grade, maximum, time: None })
        } else if !headed(&["endoflineindicator"]).is_empty() {
            let grade =
                self.grade_column(assignment, |it| Some(it.rsplit_once(BRIGHTSPACE_MARK)?.0))?;
            let kept = headed(&["orgdefinedid", "username", "endoflineindicator"]);
            let maximum = between(grade, "MaxPoints:");
            Ok(Layout { site: Site::Brightspace, kept, grade, maximum, time: None })
        } else if !headed(&["username"]).is_empty()
            && headings.iter().any(|it| it.contains(BLACKBOARD_MARK))
        {
            let grade =
                self.grade_column(assignment, |it| Some(it.rsplit_once(BLACKBOARD_MARK)?.0))?;
            let kept = headed(&["lastname", "firstname", "username"]);
            let maximum = between(grade, BLACKBOARD_MARK);
            Ok(Layout { site: Site::Blackboard, kept, grade, maximum, time: None })
        } else {
            Err(self.error(
                "this is no grade sheet of Canvas, Moodle, Blackboard or Brightspace; export it again \
                 (from Blackboard and Brightspace, in English), or name it as the `roster` instead"
                    .into(),
            ))
        }
    }

    /// The headings are in the teacher's language, but their order is fixed: the grade, its maximum,
    /// and later two that end in brackets, on when the work and the grade last changed.
    fn moodle(&self) -> Result<Layout<'_>, Error> {
        let headings = &self.columns.headings;
        let headed = |name: &str| headings.iter().position(|heading| key(heading) == name);
        let cells = |at: usize| self.students.iter().map(move |(row, _)| self.rows[*row].cell(at));
        let bracketed: Vec<_> =
            (2..headings.len()).filter(|&at| headings[at].ends_with([')', '）'])).collect();
        let (time, changed) = match (headed("lastmodifiedgrade"), &bracketed[..]) {
            (Some(changed), _) => (headed("lastmodifiedsubmission"), Some(changed)),
            (None, &[.., time, changed]) => (Some(time), Some(changed)),
            _ => (None, None),
        };
        let is_constant = |&at: &usize| {
            let first = cells(at).next().flatten();
            first.and_then(number).is_some() && cells(at).all(|cell| cell == first)
        };
        let most = headed("maximumgrade").or_else(|| (3..time?).rfind(is_constant));
        let grade = headed("grade").filter(|_| headed("scale").is_none()).or(most.map(|at| at - 1));
        let (Some(grade), Some(changed)) = (grade, changed) else {
            return Err(self.error(
                "this worksheet lacks a grade in points or `Last modified (grade)`; have Moodle grade \
                 the assignment in points, and download the worksheet again"
                    .into(),
            ));
        };
        let maximum = most.and_then(|at| cells(at).flatten().next());
        let kept = [0, 1, changed].into_iter().filter(|&at| at != grade).collect();
        Ok(Layout { site: Site::Moodle, kept, grade, maximum, time })
    }

    /// `title` gives the title in a heading, if it is that of a column of grades.
    fn grade_column(
        &self,
        assignment: &Assignment,
        title: impl Fn(&str) -> Option<&str>,
    ) -> Result<usize, Error> {
        let headings = self.columns.headings.iter().enumerate();
        let all: Vec<_> = headings.filter_map(|(at, it)| Some((at, it, title(it)?))).collect();
        let wanted = assignment
            .column
            .as_ref()
            .map_or(vec![&assignment.title, &assignment.id], |it| vec![it]);
        let squeezed = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        let named = |name: &&String| -> Vec<_> {
            let fits = |it: &&(_, &String, &str)| {
                [it.1, it.2].iter().any(|own| squeezed(own) == squeezed(name))
            };
            all.iter().filter(fits).collect()
        };
        let (fault, choices) = match wanted.iter().map(named).find(|found| !found.is_empty()) {
            Some(found) if found.len() == 1 => return Ok(found[0].0),
            Some(found) => ("several columns are", found.iter().map(|it| it.1.as_str()).collect()),
            None => ("no column is", all.iter().map(|it| it.2).collect::<Vec<_>>()),
        };
        let cure = match &choices[..] {
            [] => "make the assignment on the site, and export the sheet again".to_owned(),
            _ => format!("set the homework's `column` to one of: {}", choices.join(", ")),
        };
        Err(self.error(format!("{fault} called `{}`; {cure}", wanted[0])))
    }

    fn error(&self, message: String) -> Error {
        let headings = self.rows.iter().find(|row| row.cells == self.columns.headings);
        Error::at_line(&self.path, headings.map_or(1, |row| row.line), message)
    }
}

/// With a decimal point or a decimal comma. A comma before three last digits marks thousands.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) =
        text.rsplit_once(['.', ',']).filter(|it| it.1.len() != 3).unwrap_or((text, "0"));
    format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()
}
