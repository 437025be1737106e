//! A course site's own grade sheet: whose it is, and which of its columns an upload needs.

use rookery_course::{Assignment, Stamp};
use rookery_files::Error;
use rookery_results::{Sheet, Site, StudentId};

use super::layout::{Layout, number};
use super::{blackboard, brightspace, canvas, moodle};
use crate::roster::Table;

/// The sheet to fill, and what else it says of the students.
#[derive(Debug)]
pub struct SiteSheet {
    pub sheet: Sheet,
    /// When their work came.
    pub times: Vec<(StudentId, Stamp)>,
    /// What the homework's column holds now.
    pub grades: Vec<(StudentId, String)>,
}

impl SiteSheet {
    /// Those of the grades that are numbers.
    pub fn points(&self) -> impl Iterator<Item = (StudentId, f64)> {
        self.grades.iter().filter_map(|(id, grade)| Some((id.clone(), number(grade)?)))
    }
}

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

    fn layout(&self, homework: &Assignment) -> Result<Layout<'_>, Error> {
        let sites = [moodle::layout, canvas::layout, brightspace::layout, blackboard::layout];
        let found = sites.iter().find_map(|layout| layout(self, homework).transpose());
        found.unwrap_or_else(|| Err(self.error(
"this is no grade sheet of Canvas, Moodle, Blackboard or Brightspace; export it again \
                 (from Blackboard and Brightspace, in English), or name it as the `roster` instead".into())))
    }
}
