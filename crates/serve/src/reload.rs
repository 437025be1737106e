//! Taking up changes to the course's files.

use std::time::{Duration, Instant};

use crate::app::App;
use crate::edition::{Edition, Stamp, watched};
use crate::judging::queue_what_is_lacking;
use crate::locks::lock;

/// How often the files are looked at. A change counts once they have been still for as long.
const GLANCE: Duration = Duration::from_millis(250);
/// A course of many files is looked at for at most one part in this many of the time.
const THRIFT: u32 = 100;
/// A broken course may be waiting for a file that is not watched yet.
const RETRY: Duration = Duration::from_secs(10);

/// Reads the course again. If it is broken, the last good one stays, and the staff are told.
pub(crate) fn reload(app: &App) {
    let mut seen = lock(&app.seen);
    let earlier = app.edition();
    *seen = Stamp::of(&watched(&earlier.course));
    let read = Edition::read(earlier.course.root(), &app.options, &app.store, Some(&earlier));
    if app.is_ending() {
        return;
    }
    let broken = read.as_ref().err().map(ToString::to_string);
    let was = std::mem::replace(&mut *lock(&app.broken), broken.clone());
    let faults = read.iter().flat_map(|it| &it.faults).filter(|it| !earlier.faults.contains(it));
    for fault in faults.chain(broken.iter().filter(|_| was != broken)) {
        (app.warn)(&format!("{fault}\nUntil that is mended, the last good version stays in use."));
    }
    if let Ok(edition) = read {
        edition.warnings.difference(&earlier.warnings).for_each(|text| (app.warn)(text));
        app.publish(edition);
        queue_what_is_lacking(app).unwrap_or_else(|error| app.trouble(error.to_string()));
    }
}

/// Until the server ends.
pub(crate) fn watch(app: &App) {
    let (mut last, mut tried) = (Stamp::default(), Instant::now());
    while !app.is_ending() {
        let start = Instant::now();
        let stamp = Stamp::of(&watched(&app.edition().course));
        let pause = GLANCE.max(start.elapsed() * THRIFT).min(RETRY);
        let is_due = tried.elapsed() > RETRY && lock(&app.broken).is_some();
        if stamp == last && (is_due || stamp != *lock(&app.seen)) {
            reload(app);
            tried = Instant::now();
        }
        last = stamp;
        std::thread::sleep(pause);
    }
}
