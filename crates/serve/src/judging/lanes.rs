//! A thread's life: take a job, do its next step, and say what is left.

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rookery_judge::{Error, Event, Judge, Listener};

use super::needs::{Need, item, need};
use super::steps::Step;
use crate::app::App;
use crate::edition::Edition;
use crate::locks::lock;
use crate::queue::{Class, Item, Job, Lane};

/// A judge is replaced after this many jobs, since it trims the cache only at its end.
const JOBS_OF_A_JUDGE: usize = 300;
/// How often an idle lane looks for a new edition.
const GLANCE: Duration = Duration::from_millis(500);
/// A step that fails is tried again after this, since the teacher may be halfway through an edit…
const PAUSE: Duration = Duration::from_secs(2);
/// …and after so many tries it is a Judge Error.
const TRIES: u32 = 3;

pub(crate) fn start(app: &Arc<App>) -> std::io::Result<()> {
    let behind = app.seats.background();
    // Those in the background take turns at its seats. More lanes let a short job pass a long one.
    let lanes = [
        (Lane::Verdicts, app.options.jobs.get()),
        (Lane::Scores, behind + 2),
        (Lane::Slow, behind),
        (Lane::Advice, 1),
    ];
    for lane in lanes.into_iter().flat_map(|(lane, count)| std::iter::repeat_n(lane, count)) {
        let app = Arc::clone(app);
        std::thread::Builder::new().name(format!("{lane:?}")).spawn(move || {
            if lane == Lane::Advice {
                // A search cannot be paused, so the kernel is asked to put it last. No mark rests on it.
                let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 15);
            }
            let mut carried = None;
            while !app.is_ending() {
                carried = shift(&app, &app.edition(), lane, carried);
            }
        })?;
    }
    Ok(())
}

/// Works with one judge for as long as that will do. Gives a job that was taken, and is the next's.
fn shift(app: &App, edition: &Arc<Edition>, lane: Lane, mut carried: Option<Item>) -> Option<Item> {
    let made = OnceCell::new();
    let judge = || {
        let mut options = edition.options.clone();
        options.jobs = NonZeroUsize::MIN;
        // With groups, a first failure does not end the run, so a first timeout must.
        options.give_up_after = (lane == Lane::Verdicts).then_some(Duration::from_nanos(1));
        made.get_or_init(|| Judge::new(&edition.course, options)).as_ref()
    };
    if lane == Lane::Verdicts {
        let _ = judge();
    }
    let mut jobs = 0;
    while jobs < JOBS_OF_A_JUDGE && !app.is_ending() {
        let taken = carried.take().or_else(|| app.queue.take(lane, GLANCE));
        if !Arc::ptr_eq(edition, &app.edition()) {
            return taken;
        }
        let Some(taken) = taken else { continue };
        jobs += 1;
        let seat = match (lane, taken.class) {
            (Lane::Advice, _) => None,
            (Lane::Verdicts, _) => Some(app.seats.in_front()),
            (_, Class::Score) => Some(app.seats.behind(Duration::ZERO)),
            (_, Class::Again) => Some(app.seats.behind(Duration::from_secs(3600))),
            _ => Some(app.seats.behind(Duration::from_secs(2))),
        };
        let listener = |event: Event<'_>| {
            if let (Event::Progress { .. }, Some(seat)) = (event, &seat) {
                seat.give_way();
            }
        };
        let judge = judge().map_err(|error| Error::Usage(error.to_string()));
        let work = AssertUnwindSafe(|| attend(app, edition, judge, &taken, &listener));
        let done = catch_unwind(work)
            .unwrap_or_else(|_| Err(Error::Usage("the judge has crashed".into())));
        let spent = seat.map(|it| it.used()).unwrap_or_default();
        if let Job::Attempt(number) = taken.job {
            lock(&app.live).remove(&number);
        }
        match done {
            _ if app.is_ending() => break,
            Ok(next) => app.queue.finish(&taken, spent, next),
            Err(error) => {
                let next = after_a_setback(app, edition, &taken, &error);
                app.queue.finish(&taken, spent, next);
                // This judge may remember what has since been mended.
                break;
            }
        }
    }
    None
}

/// Does the job's next step, and gives what it needs then.
fn attend(
    app: &App,
    edition: &Arc<Edition>,
    judge: Result<&Judge, Error>,
    taken: &Item,
    listener: Listener<'_>,
) -> Result<Option<Item>, Error> {
    let number = match &taken.job {
        Job::Attempt(number) => *number,
        Job::Downloads(homework, student) => {
            let Some(homework) = edition.homework(homework) else { return Ok(None) };
            return homework.ledger.judge_downloads(judge?, student, listener).map(|()| None);
        }
    };
    let Some(entry) = app.store.entry(number)? else { return Ok(None) };
    let Some(homework) = edition.homework(&entry.homework) else { return Ok(None) };
    match need(homework, &entry) {
        Some((need, class)) if class == taken.class => {
            Step { app, homework, entry: &entry }.take(need, judge?, listener)?
        }
        other => return Ok(other.map(|(_, class)| item(&entry, class))),
    }
    let (now, Some(entry)) = (app.edition(), app.store.entry(number)?) else { return Ok(None) };
    let next = now.homework(&entry.homework).and_then(|homework| need(homework, &entry));
    // A Judge Error, or a result from files that are being changed, waits for the next edition.
    let next = next.filter(|it| it.0 != Need::NewScore || !Arc::ptr_eq(edition, &now));
    Ok(next.map(|(_, class)| item(&entry, class)))
}

/// No attempt waits for ever: it gets a Judge Error, unless even that cannot be stored.
fn after_a_setback(app: &App, edition: &Edition, taken: &Item, error: &Error) -> Option<Item> {
    app.trouble(error.to_string());
    let tries = taken.setbacks.map_or(1, |(count, _)| count + 1);
    let give_up = || -> Result<(), Error> {
        let Job::Attempt(number) = taken.job else { return Ok(()) };
        let Some(entry) = app.store.entry(number)? else { return Ok(()) };
        let step =
            edition.homework(&entry.homework).map(|homework| Step { app, homework, entry: &entry });
        step.map_or(Ok(()), |step| step.give_up(error))
    };
    let setbacks = Some((tries, Instant::now() + PAUSE * tries.min(10)));
    (tries < TRIES || give_up().is_err()).then(|| Item { setbacks, ..taken.clone() })
}
