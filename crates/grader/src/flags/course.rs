//! Finding the course.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::Args;
use rookery_course::Course;
use rookery_files::Decoder;

#[derive(Args)]
pub(crate) struct CourseFlag {
    /// The course's folder [default: the nearest one, from here up, that has problems/]
    #[arg(short = 'C', value_name = "DIR", global = true, display_order = 900)]
    directory: Option<PathBuf>,
    /// That of the course which was opened.
    #[arg(skip)]
    decoder: OnceCell<Decoder>,
}

impl CourseFlag {
    pub(crate) fn open(&self) -> anyhow::Result<Course> {
        let course =
            self.directory.as_deref().map_or_else(|| Course::find(Path::new(".")), Course::open)?;
        self.decoder.get_or_init(|| course.settings().decoder.clone());
        Ok(course)
    }

    /// The course; or with a name, as far as that homework goes.
    pub(crate) fn open_homework(&self, name: Option<&str>) -> anyhow::Result<Course> {
        let course = self.open()?;
        let Some(name) = name else { return Ok(course) };
        let id = name.trim_end_matches('/').trim_start_matches("reports/");
        let is_defined = course.settings().assignments.iter().any(|it| it.id == id);
        course.for_assignment(id).map_err(|error| match is_defined {
            true => error.into(),
            false => anyhow::anyhow!("{error}. For a download or a problem, write `--submissions {name}` or `--problem {name}`"),
        })
    }

    /// One warning about every file whose encoding the command had to guess.
    pub(crate) fn guesses(&self) -> Option<String> {
        self.decoder.get()?.warning()
    }

    /// `None` only if none was named and there is none here.
    pub(crate) fn open_if_any(&self) -> anyhow::Result<Option<Course>> {
        let here = std::env::current_dir().unwrap_or_default();
        (self.directory.is_some() || here.ancestors().any(Course::is_at))
            .then(|| self.open())
            .transpose()
    }
}
