//! The homeworks that are open, with the marks so far.

use std::io::{Cursor, Write};

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_course::Time;
use rookery_results::words;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::frame::{Frame, figure};
use crate::edition::Homework;
use crate::refusal::Refusal;
use crate::sight::Progress;
use crate::web::reply;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    frame: Frame<'a>,
    cards: Vec<Card<'a>>,
}

struct Card<'a> {
    homework: &'a Homework,
    deadline: Option<&'a Time>,
    /// Set while only the staff see it.
    opens: Option<&'a Time>,
    progress: Progress<'a>,
}

pub(in crate::web) fn home(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, mut cards) = (visit.viewer()?, Vec::new());
    for homework in viewer.served() {
        cards.push(Card {
            homework,
            deadline: homework.ledger.deadline(&viewer.person.id),
            opens: homework
                .assignment()
                .serving
                .opens
                .as_ref()
                .filter(|_| !homework.is_open(visit.now)),
            progress: viewer.progress(homework, viewer.person)?,
        });
    }
    // The one that matters is mostly the latest to have opened.
    cards.sort_by_key(|it| {
        std::cmp::Reverse(
            it.homework.assignment().serving.opens.as_ref().map(|it| it.at.timestamp()),
        )
    });
    Ok(reply::page(
        StatusCode::OK,
        &Home { frame: Frame::new(visit, visit.say(words::homeworks())), cards },
    ))
}

/// What `handout` would write.
pub(in crate::web) fn kit(visit: &Visit) -> Result<Response, Refusal> {
    let homework =
        Some(visit.homework()?).filter(|it| !it.kit.is_empty()).ok_or_else(Refusal::not_found)?;
    let pack = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &homework.kit {
            zip.start_file(format!("{}/{path}", homework.id()), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    let packed =
        homework.packed_kit.get_or_init(|| pack().expect("each path is there once").into());
    Ok(reply::download(&format!("{}.zip", homework.id()), packed.clone()))
}
