//! A course site's own grade sheet: whose it is, and which of its columns an upload needs.

use rookery_course::Assignment;
use rookery_files::Error;
use rookery_results::{Sheet, Site, StudentId};

use super::layout::{Layout, SiteRow, number};
use super::{blackboard, brightspace, canvas, moodle};
use crate::roster::Table;

/// The sheet to fill, and what else it says of the students.
#[derive(Debug)]
pub struct SiteSheet {
    pub sheet: Sheet,
    /// One for each of the sheet's.
    pub rows: Vec<SiteRow>,
}

impl Table {
    /// `ids` has who each of its students is in the class.
    pub(crate) fn as_sheet(
        &self,
        assignment: &Assignment,
        ids: &[Option<StudentId>],
        warnings: &mut Vec<String>,
    ) -> Result<SiteSheet, Error> {
        let Layout { site, mut kept, grade, maximum, read } = self.layout(assignment)?;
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
        let (mut rows, mut said) = (Vec::new(), Vec::new());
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
            let mut cells =
                Vec::from_iter(kept.iter().map(|&at| row.cell(at).unwrap_or_default().to_owned()));
            let grade = row.cell(grade).filter(|&text| text != "-").map(str::to_owned);
            let mut own = SiteRow { student: id.clone(), grade, ..SiteRow::default() };
            read(row, &mut own);
            cells[column] =
                own.points().map(|it| it.to_string()).or(own.grade.clone()).unwrap_or_default();
            rows.push((id.clone(), cells));
            said.push(own);
        }
        let headings = kept.iter().map(|&at| self.columns.headings[at].clone()).collect();
        Ok(SiteSheet { sheet: Sheet { site, headings, column, rows, teams: None }, rows: said })
    }

    fn layout(&self, homework: &Assignment) -> Result<Layout<'_>, Error> {
        let sites = [moodle::layout, canvas::layout, brightspace::layout, blackboard::layout];
        let found = sites.iter().find_map(|layout| layout(self, homework).transpose());
        let unknown = "this is no grade sheet of Canvas, Moodle, Blackboard or Brightspace; export it again \
                       (from Blackboard and Brightspace, in English), or name it as the `roster` instead";
        found.unwrap_or_else(|| Err(self.error(unknown.into())))
    }
}
