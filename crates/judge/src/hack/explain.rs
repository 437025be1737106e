//! `grade --explain`: a small failing input for a student to learn from, never a secret test.

use rookery_course::Source;

use super::HackOptions;
use super::arena::{Arena, words};
use super::search::{Fate, Search};
use crate::error::Fault;
use crate::grading::Suite;
use crate::{Error, Event, Judge, Listener, SubmissionResult};

impl Judge<'_> {
    /// Gives each result a counterexample, if one is found. The marks stand whatever happens
    /// here, so a missing or broken helper is only a warning.
    pub(crate) fn explain(
        &self,
        suite: &Suite<'_>,
        wrong: Vec<(&Source, &mut SubmissionResult)>,
        listener: Listener<'_>,
    ) -> Result<(), Error> {
        if wrong.is_empty() {
            return Ok(());
        }
        let warn =
            |why: &dyn std::fmt::Display| listener(Event::Warning(&format!("--explain: {why}")));
        let mut arena = match Arena::new(self, suite, HackOptions::default()) {
            Ok(arena) => arena,
            Err(error) => {
                warn(&error);
                return Ok(());
            }
        };
        for test in suite.tests.iter().filter(|test| !test.files.name.is_sample()) {
            arena.forbidden.insert(words(test.case().input).map_err(Fault::from)?);
        }
        let sources: Vec<&Source> = wrong.iter().map(|(source, _)| *source).collect();
        // No search starts from a failed test: what is left of a secret test is still secret.
        let searches = self.each_with_progress(&sources, listener, |source| {
            Search::new(&arena, source)?.run(None)
        })?;
        for ((_, result), search) in wrong.into_iter().zip(searches) {
            match search {
                Ok(Fate::Broken { shown, .. }) => result.counterexample = Some(shown),
                Ok(Fate::Survived { .. }) => {}
                Err(fault) => warn(&format!("{}: {fault}", result.file)),
            }
        }
        Ok(())
    }
}
