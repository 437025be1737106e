//! Taking an attempt, or refusing it at once.

use axum::http::StatusCode;
use bytesize::ByteSize;
use rookery_class::{UploadedFile, read_upload};
use rookery_course::Problem;
use rookery_files::archive::is_archive_extension;
use rookery_files::extension;
use rookery_results::{Message, words};

use crate::edition::Homework;
use crate::queue::{Class, Item, Job};
use crate::refusal::Refusal;
use crate::sight::Viewer;
use crate::store::{Entry, NewAttempt};

const MOST_FILES: usize = 100;
/// Each may unpack to many times its size.
const MOST_ARCHIVES: usize = 2;
/// Of one student's, how many may be without a first result.
const MOST_WAITING: usize = 10;
/// Past this in one homework, a student can still send a source, but no large archive.
const QUOTA: ByteSize = ByteSize::mib(64);
const ALWAYS_TAKEN: ByteSize = ByteSize::kib(64);
const MOST_REASONS: usize = 10;

/// Gives the attempt's number, once it is safely stored. Its time is the viewer's.
pub(crate) fn submit(
    viewer: Viewer,
    homework: &Homework,
    problem: &Problem,
    files: &[UploadedFile],
) -> Result<i64, Refusal> {
    let Viewer { app, edition, person, now } = viewer;
    let archives = files.iter().filter(|it| is_archive_extension(&extension(it.name()))).count();
    if files.is_empty() {
        return Err(unfit([words::send_a_file()]));
    } else if files.len() > MOST_FILES || archives > MOST_ARCHIVES {
        return Err(unfit([words::too_many_uploads(MOST_FILES, MOST_ARCHIVES)]));
    }
    let read = read_upload(problem, homework.ledger.course().languages(), "", files);
    let program = match read.map_err(unread)? {
        Ok(program) => program,
        Err(reasons) if reasons.is_empty() => return Err(unfit([words::send_a_file()])),
        Err(reasons) => {
            let each = reasons.into_iter().take(MOST_REASONS);
            return Err(unfit(each.map(|(file, why)| words::because(file, why))));
        }
    };
    if let Some(why) = edition.inspector.misfit(problem, &program) {
        return Err(unfit([why]));
    }
    let new = NewAttempt {
        homework: homework.id(),
        problem: &problem.id,
        student: &person.id,
        is_trial: person.is_staff,
        received: now,
        files,
    };
    let ids = homework.ledger.ids_of(&person.id);
    let number = app.store.add(&new, ids, |earlier| admit(viewer, homework, &new, earlier))??;
    app.queue.push([Item::new(Job::Attempt(number), &person.id, Class::Verdict)]);
    Ok(number)
}

/// An upload is unpacked among the temporary files, whose disk may be the full one.
fn unread(error: rookery_files::Error) -> Refusal {
    let disk = rustix::fs::statvfs(std::env::temp_dir());
    let is_full = disk.is_ok_and(|it| it.f_bavail.saturating_mul(it.f_frsize) < QUOTA.as_u64());
    if is_full { Refusal::no_room(error) } else { error.into() }
}

fn unfit(reasons: impl IntoIterator<Item = Message>) -> Refusal {
    let mut refusal = Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, words::cannot_be_judged());
    refusal.lines.extend(reasons);
    refusal
}

fn admit(
    viewer: Viewer,
    homework: &Homework,
    new: &NewAttempt,
    earlier: &[Entry],
) -> Result<(), Refusal> {
    // Those at a problem that the homework no longer has are never judged.
    let own = || earlier.iter().filter(|it| homework.assignment().has(it.attempt.problem.as_str()));
    let left = viewer.attempts_left(homework, (viewer.person, new.problem), earlier);
    let size: u64 = new.files.iter().map(|it| it.bytes.len() as u64).sum();
    if let Some(most) = homework.assignment().serving.attempts.filter(|_| left == Some(0)) {
        Err(Refusal::new(StatusCode::FORBIDDEN, words::no_attempts_left(most)))
    } else if own().filter(|it| it.is_waiting()).count() >= MOST_WAITING {
        Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, words::too_many_waiting(MOST_WAITING)))
    } else if size > ALWAYS_TAKEN.as_u64()
        && own().map(|it| it.bytes).sum::<u64>() + size > QUOTA.as_u64()
    {
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, words::over_quota(QUOTA, ALWAYS_TAKEN)))
    } else {
        Ok(())
    }
}
