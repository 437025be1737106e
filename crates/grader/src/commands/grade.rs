//! `grader grade`.

use std::path::Path;

use clap::Args;
use rookery_class::Class;
use rookery_course::{Course, Problem};
use rookery_judge::{GradeOptions, SimilarOptions};
use rookery_report::json::Brief;
use rookery_report::text;
use rookery_results::{ProblemId, Results, Similarity, Skipped, words};

use crate::console;
use crate::exit::Exit;
use crate::flags::class::{ClassFlags, chosen_problems};
use crate::flags::output::check_place;
use crate::flags::publish::{Publish, read_brief};
use crate::flags::{CourseFlag, Judging};
use crate::shutdown::Shutdown;

/// Grade a homework, or a class on every problem
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader grade hw1\n  grader grade --submissions download.zip --report out/"
)]
pub(crate) struct Grade {
    /// One of the [assignments] in course.toml. Its report goes to reports/HOMEWORK/
    homework: Option<String>,
    /// Only these problems. With just one, files such as main.cpp are taken to answer it
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    problem: Vec<String>,
    #[command(flatten)]
    class: ClassFlags,
    /// Drop each submission's tests after its first failure; scores become lower bounds, unless the
    /// problem has groups
    #[arg(long)]
    fail_fast: bool,
    /// Find the cause of each failure, as a homework always does, and a small input that shows it
    #[arg(long)]
    explain: bool,
    /// Grade only part I of N, counted from 1; join the parts with `grader merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    publish: Publish,
    #[command(flatten)]
    judging: Judging,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("write it as 2/4: I counts from 1 to N")
}

impl Grade {
    pub(crate) fn run(mut self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open_homework(self.homework.as_deref())?;
        let baseline = self.publish.baseline()?;
        let chosen = chosen_problems(&course, &self.problem)?;
        let is_chosen = |id: &ProblemId| chosen.is_empty() || chosen.contains(id);
        let mut problems = course.problems()?;
        let mut class =
            self.class.read(&course, &problems, chosen.first().filter(|_| chosen.len() == 1))?;
        problems.retain(|problem| is_chosen(&problem.id));
        for other in class.submissions.extract_if(.., |one| !is_chosen(&one.problem)) {
            let reason = words::not_being_graded(other.problem);
            class.skipped.push(Skipped::new(other.file, Some(other.student), reason));
        }
        class.warnings.iter().for_each(console::warn);
        if !self.class.is_one_student() {
            warn_of_unanswered(&course, &problems, &class);
        }
        if let Some(homework) = &mut class.homework {
            homework.is_partial = self.class.is_one_student() || !chosen.is_empty();
            homework.sheet.take_if(|_| homework.is_partial);
        }

        let places = self.class.places(&course);
        let usual = course.assignment().map(|homework| homework.report.clone());
        let report = self.publish.report.clone().or(usual);
        report.iter().try_for_each(|dir| check_place("the report", dir, &places, &course))?;
        let secrets = places.into_iter().chain(report.clone());
        let judge = self.judging.judge(&course, shutdown, secrets.collect())?;
        let mut options = GradeOptions::default();
        (options.fail_fast, options.explain, options.shard) =
            (self.fail_fast, self.explain, self.shard);
        options.causes = course.assignment().is_some();
        let is_whole =
            self.shard.is_none() && class.homework.as_ref().is_some_and(|it| !it.is_partial);
        let similar = is_whole.then(|| {
            let mut options = SimilarOptions::default();
            (options.evidence, options.brief, options.jobs) = (true, true, self.judging.jobs);
            rookery_judge::similar(&course, &problems, &class, &[], options)
        });
        let results = console::with_progress("Grading", |listener| {
            judge.grade(&problems, class, options, listener)
        })?;
        if !results.is_partial() {
            self.publish.report = report;
        } else if self.publish.report != report && results.shard.is_none() {
            console::aside("This run is partial, so no report or upload is written.\n");
        }
        // The class's page links to this one, which so comes first. No mark waits on it.
        let news = similar
            .zip(self.publish.report.as_ref())
            .map(|(found, dir)| write_similar(found?, &results, dir));
        let baseline = baseline.or_else(|| self.stored(&course));
        let exit = self.publish.run(&results, baseline);
        match news {
            Some(Ok(news)) => console::aside(news),
            Some(Err(error)) => console::warn(format!("the work was not compared: {error:#}")),
            None => {}
        }
        Ok(exit)
    }

    /// What the last run of this homework left. If that cannot be read, the run goes on without.
    fn stored(&self, course: &Course) -> Option<Brief> {
        let homework = course.assignment()?;
        let path = self.publish.report.as_ref().unwrap_or(&homework.report).join("results.json");
        let read = path.exists().then(|| read_brief(&path))?;
        let read = read.map_err(|error| console::warn(format!("no changes are listed: {error:#}")));
        read.ok().filter(|it| it.homework().is_some_and(|own| own.id == homework.id))
    }
}

/// Writes the page, and gives what to tell the teacher.
fn write_similar(mut found: Similarity, results: &Results, dir: &Path) -> anyhow::Result<String> {
    found.add_wrong_outputs(results);
    let page = rookery_report::write_similar(&found, dir)?;
    Ok(match text::similar_in_brief(&found) {
        news if news.is_empty() => news,
        news => format!("\nSimilar work, to read in {}:\n{news}", page.display()),
    })
}

/// Usually such a problem was not set this time, and would pull down every total.
fn warn_of_unanswered(course: &Course, problems: &[Problem], class: &Class) {
    let ids = problems.iter().map(|problem| &problem.id);
    let unanswered = ids.filter(|id| class.submissions.iter().all(|one| one.problem != **id));
    let unanswered: Vec<_> = unanswered.map(ProblemId::as_str).collect();
    let homework = course.settings().assignments.last().filter(|_| class.homework.is_none());
    let or = homework
        .map(|it| format!(", or name a homework, as in `grade {}`", it.id))
        .unwrap_or_default();
    if class.submissions.is_empty() {
        console::warn(format!(
            "no submission was found; check `--submissions`, and any skipped files{or}"
        ));
    } else if !unanswered.is_empty() {
        let cure = match class.homework {
            Some(_) => "see the skipped files, or take it out of the homework's `problems`",
            None => "name the problems that were set with `--problem A,B`",
        };
        console::warn(format!(
            "nobody handed in {}, which counts as 0 in every total; {cure}{or}",
            unanswered.join(", ")
        ));
    }
}
