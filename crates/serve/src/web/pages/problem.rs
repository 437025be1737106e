//! A problem's statement, the form that hands in an answer, and the earlier attempts.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_class::UploadedFile;
use rookery_course::{Counts, Language, Problem, Time};
use rookery_homework::Cost;
use rookery_report::served::{statement_text, statement_title};
use rookery_results::gradebook::lateness::late_by;
use rookery_results::{Message, StatementVersion, words};

use super::frame::{Frame, figure};
use crate::edition::Homework;
use crate::refusal::Refusal;
use crate::sight::ProblemProgress;
use crate::submitting;
use crate::web::reply;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "problem.html")]
struct Page<'a> {
    frame: Frame<'a>,
    homework: &'a Homework,
    own: ProblemProgress<'a>,
    is_sealed: bool,
    deadline: Option<&'a Time>,
    /// What being late costs, and whether it is late now.
    lateness: Vec<Message>,
    is_late: bool,
    counting: Message,
    statement: &'a str,
    /// The statement's, as HTML.
    title: Option<&'a str>,
    /// The statement in each language.
    versions: Vec<StatementVersion>,
    /// Those in which code can be pasted. None, where the problem needs several files.
    languages: Vec<&'a Language>,
    /// What was sent and refused.
    language: &'a str,
    code: String,
    errors: Vec<String>,
}

pub(in crate::web) fn problem(visit: &Visit) -> Result<Response, Refusal> {
    page(visit, None, None)
}

/// A statement in another language, or a file of the kit that a statement links to.
pub(in crate::web) fn given_file(visit: &Visit) -> Result<Response, Refusal> {
    let (homework, problem) = visit.problem()?;
    let path = format!("problems/{}/{}", problem.id, visit.param("file"));
    match homework.kit.get(&path).ok_or_else(Refusal::not_found)? {
        _ if homework.statements.contains(&path) => page(visit, Some(&path), None),
        bytes => Ok(reply::download(&path, bytes.clone())),
    }
}

pub(in crate::web) fn submit(visit: &Visit) -> Result<Response, Refusal> {
    let (homework, problem) = visit.problem()?;
    let (code, files) = (visit.form.field("code"), &visit.form.files);
    let taken = match (code.trim().is_empty(), files.is_empty()) {
        (true, _) => submitting::submit(visit.viewer()?, homework, problem, files),
        (false, false) => {
            Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, words::paste_or_choose()))
        }
        (false, true) => {
            let mut languages = for_pasting(homework, problem).into_iter();
            let language = languages.find(|it| it.id == visit.form.field("language"));
            let name = language.map(|it| name_for_pasted(problem, it));
            let name = name.ok_or_else(|| {
                Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, words::choose_a_language())
            });
            name.and_then(|name| {
                submitting::submit(
                    visit.viewer()?,
                    homework,
                    problem,
                    &[UploadedFile::new(&name, code.into())],
                )
            })
        }
    };
    match taken {
        Ok(number) => Ok(reply::redirect(&format!("/attempts/{number}"))),
        // The page comes back with their code in it, whoever is at fault.
        Err(mut refusal) => {
            refusal.fault.take().into_iter().for_each(|fault| visit.app.trouble(fault));
            page(visit, None, Some(refusal))
        }
    }
}

fn for_pasting<'a>(homework: &'a Homework, problem: &Problem) -> Vec<&'a Language> {
    let mut languages = problem.allowed(homework.ledger.course().languages()).unwrap_or_default();
    let names: Vec<_> = problem.rules.files.iter().flat_map(|list| list.names()).collect();
    languages.retain(|it| match names[..] {
        [] => !it.extensions.is_empty(),
        [only] => it.is_code(only),
        _ => false,
    });
    languages
}

fn name_for_pasted(problem: &Problem, language: &Language) -> String {
    let asked = problem.rules.files.iter().flat_map(|list| list.names()).next();
    asked.map_or_else(|| format!("{}.{}", problem.id, language.extensions[0]), str::to_owned)
}

fn page(
    visit: &Visit,
    statement: Option<&str>,
    refusal: Option<Refusal>,
) -> Result<Response, Refusal> {
    let (viewer, (homework, problem)) = (visit.viewer()?, visit.problem()?);
    let progress = viewer.progress(homework, viewer.person)?;
    let own = progress.problems.into_iter().find(|it| it.problem.id == problem.id);
    let folder = format!("problems/{}/", problem.id);
    let versions: Vec<_> =
        homework.statements.iter().filter_map(|it| it.strip_prefix(&folder)).collect();
    let path =
        statement.map(str::to_owned).or(versions.first().map(|name| format!("{folder}{name}")));
    let text = path.and_then(|path| str::from_utf8(homework.kit.get(&path)?).ok());
    let (deadline, cost) = (
        homework.ledger.deadline(&viewer.person.id),
        homework.ledger.cost(&viewer.person.id, visit.now),
    );
    let page = Page {
        frame: Frame::new(visit, &problem.title),
        homework,
        own: own.ok_or_else(Refusal::not_found)?,
        is_sealed: progress.is_sealed,
        deadline,
        lateness: if deadline.is_some() { lateness(homework, &cost) } else { Vec::new() },
        is_late: cost.days > 0,
        counting: match homework.assignment().serving.counts {
            Counts::Best if !homework.assignment().rubric.is_empty() => words::best_is_marked(),
            Counts::Best => words::best_counts(),
            Counts::Last => words::last_counts(),
        },
        statement: statement_text(text.unwrap_or_default()),
        title: text.and_then(statement_title),
        versions: StatementVersion::all(&versions, homework.ledger.course().settings().locale),
        languages: for_pasting(homework, problem),
        language: visit.form.field("language"),
        code: visit.form.field("code").replace("\r\n", "\n"),
        errors: refusal.iter().flat_map(|it| visit.lines(it)).collect(),
    };
    Ok(reply::page(refusal.map_or(StatusCode::OK, |it| it.status), &page))
}

/// What an attempt would cost now; before the deadline, what a late one will.
fn lateness(homework: &Homework, cost: &Cost) -> Vec<Message> {
    let rule = homework.assignment().late;
    let figures = [
        (rule.flat > 0.0).then(|| words::late_flat(rule.flat)),
        (rule.per_day > 0.0).then(|| words::late_daily(rule.per_day)),
    ];
    match (cost.days, rule.max_days) {
        (0, Some(0)) => vec![words::late_not_taken()],
        (0, most) => figures.into_iter().chain([most.map(words::late_until)]).flatten().collect(),
        (days, _) if rule.is_past(days) => vec![words::past_counting()],
        (days, _) => {
            let days = late_by(days).unwrap_or_default();
            let penalty = (cost.penalty * 100.0).round() / 100.0;
            vec![
                words::deadline_passed(),
                days,
                if penalty > 0.0 { words::would_cost(penalty) } else { words::no_penalty() },
            ]
        }
    }
}
