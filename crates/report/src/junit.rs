//! JUnit XML, as CI servers read it.

use std::io::{self, Write};
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use rookery_results::gradebook::{Cell, Gradebook, Row, Status};
use rookery_results::{Locale, Message, Results, Verdict};

use crate::view::{ProblemView, SubmissionView, TestRow};
use crate::{show, standing, text};

type Xml<'a> = Writer<&'a mut dyn Write>;

struct Case {
    name: String,
    time: Option<Duration>,
    /// `None` if it passed.
    outcome: Option<Outcome>,
}

enum Outcome {
    Skipped(&'static str),
    /// With the message, and the evidence.
    Failed(Verdict, String, String),
}

/// A suite for each student and problem, and a case for each test.
///
/// It is for the teacher: it quotes secret tests.
pub fn junit(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let gradebook = Gradebook::new(results);
    // The cases are made twice, since a large class has no room for them all.
    let all = gradebook.cells().flat_map(|(_, cell)| cases(&ProblemView::for_teacher(cell)));
    let [tests, _, errors, failures] = count(all);
    let mut xml = Writer::new_with_indent(out, b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attribute(("name", &*show::title(results)))
        .with_attributes([("tests", &*tests), ("failures", &failures), ("errors", &errors)])
        .write_inner_content(|xml| {
            gradebook.rows.iter().try_for_each(|row| {
                let mut cells = row.cells.iter().filter(|it| it.mark.status != Status::NotInShard);
                cells.try_for_each(|cell| write_suite(xml, row, cell))
            })
        })?;
    xml.get_mut().write_all(b"\n")
}

/// The tests; and of those the skipped, the Judge Errors and the failures.
fn count(cases: impl IntoIterator<Item = impl std::borrow::Borrow<Case>>) -> [String; 4] {
    let mut counts = [0; 4];
    for case in cases {
        counts[0] += 1;
        match case.borrow().outcome {
            None => {}
            Some(Outcome::Skipped(_)) => counts[1] += 1,
            Some(Outcome::Failed(Verdict::JudgeError, ..)) => counts[2] += 1,
            Some(Outcome::Failed(..)) => counts[3] += 1,
        }
    }
    counts.map(|count| count.to_string())
}

fn write_suite(xml: &mut Xml, row: &Row, cell: &Cell) -> io::Result<()> {
    let view = ProblemView::for_teacher(cell);
    let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
    // GitLab drops a case whose class and name were seen before, so the class names both.
    let class = show::line(format_args!("{}/{}", row.student.id, view.problem.id));
    let file = view.submission.as_ref().map(|submission| show::line(submission.file));
    let cases = cases(&view);
    let [tests, skipped, errors, failures] = count(&cases);
    let time = seconds(cases.iter().filter_map(|case| case.time).sum());
    xml.create_element("testsuite")
        .with_attributes([("name", &*class), ("tests", &tests), ("disabled", &skipped)])
        .with_attributes([("errors", &*errors), ("failures", &failures), ("time", &time)])
        .write_inner_content(|xml| {
            xml.create_element("properties").write_inner_content(|xml| {
                properties(row, &view).try_for_each(|(name, value)| {
                    let pair = [("name", &*name), ("value", &show::line(value))];
                    xml.create_element("property").with_attributes(pair).write_empty().map(drop)
                })
            })?;
            for Case { name, time, outcome } in &cases {
                xml.create_element("testcase")
                    .with_attributes([("name", &**name), ("classname", &class)])
                    .with_attributes(time.map(seconds).as_deref().map(|time| ("time", time)))
                    .with_attributes(file.as_deref().map(|file| ("file", file)))
                    .write_inner_content(|xml| outcome.iter().try_for_each(|it| it.write(xml)))?;
            }
            Ok(())
        })
        .map(drop)
}

fn properties(row: &Row, view: &ProblemView) -> impl Iterator<Item = (String, String)> {
    let (score, submission) = (view.mark.score, view.submission.as_ref());
    let own = [
        ("verdict", Some(view.mark.status.code().to_owned())),
        ("score", score.map(|score| score.value.to_string())),
        ("lower_bound", score.filter(|score| score.lower_bound).map(|_| "true".into())),
        ("points", submission.and_then(|it| show::points(it.groups))),
        ("cause", submission.and_then(|it| Some(show::cause(it.cause.as_ref()?, Locale::English)))),
        ("override", show::override_note(view.mark).map(|note| note.to_string())),
    ];
    let homework = standing::fields(row).into_iter().filter(|(_, value)| !value.is_empty());
    let homework = homework.filter(|_| row.lateness.is_some());
    let homework = homework.chain(row.is_excused.then(|| ("excused", "true".into())));
    let homework = homework.chain((!row.held.is_empty()).then(|| ("held", "true".into())));
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    own.chain(homework.map(|(name, value)| (format!("homework.{name}"), value)))
}

fn cases(view: &ProblemView) -> Vec<Case> {
    let whole = |name: &str, outcome| Case { name: name.into(), time: None, outcome };
    let Some((submission, verdict)) = view.submission.as_ref().zip(view.mark.status.verdict())
    else {
        return vec![whole("(submission)", Some(Outcome::Skipped("missing")))];
    };
    let build = failure(verdict, &submission.reason, show::block(submission.compiler_output));
    let build = build.filter(|_| submission.failed_on.is_none());
    let tests = submission.tests.iter().map(|test| case(test, submission));
    build.map(|it| whole("(build)", Some(it))).into_iter().chain(tests).collect()
}

fn case(test: &TestRow, submission: &SubmissionView) -> Case {
    let name = show::line(test.name);
    let Some(run) = &test.detail else {
        let outcome = Some(Outcome::Skipped("not run after the first failure"));
        return Case { name, time: None, outcome };
    };
    // One diff a submission keeps a large class within GitLab's 30 MB.
    let first = submission.failed_on == Some(test.name);
    let evidence = if first { text::plain_evidence(run, Locale::English) } else { String::new() };
    Case { name, time: Some(run.cpu), outcome: failure(run.verdict, &run.message, evidence) }
}

fn failure(verdict: Verdict, reason: &Message, evidence: String) -> Option<Outcome> {
    let colon = if reason.is_empty() { "" } else { ": " };
    let message = || show::line(format_args!("{}{colon}{reason}", verdict.name()));
    (verdict != Verdict::Accepted).then(|| Outcome::Failed(verdict, message(), evidence))
}

impl Outcome {
    fn write(&self, xml: &mut Xml) -> io::Result<()> {
        match self {
            Self::Skipped(why) => {
                xml.create_element("skipped").with_attribute(("message", *why)).write_empty()
            }
            // GitLab shows the text and ignores the attribute, so the text repeats it.
            Self::Failed(verdict, message, evidence) => xml
                .create_element(if *verdict == Verdict::JudgeError { "error" } else { "failure" })
                .with_attributes([("message", &**message), ("type", verdict.code())])
                .write_text_content(BytesText::new(format!("{message}\n{evidence}").trim_end())),
        }
        .map(drop)
    }
}
