//! What a solver may spend on one board, and how it says no.

use std::time::{Duration, Instant};

/// The most that a solver's tables may take. With the board and the program, a process stays
/// under 2 GiB.
pub(crate) const MEMORY_LIMIT: usize = 1536 << 20;

/// The wall-clock time that one call of a solver may take: 30 s by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    time: Duration,
}

impl Budget {
    /// A budget of `time` for each call that it is passed to; [`Duration::MAX`] lifts the limit.
    /// Takes O(1).
    ///
    /// ```
    /// # use {rookery_core::Budget, std::time::Duration};
    /// assert_eq!(Budget::new(Duration::from_secs(30)), Budget::default());
    /// ```
    pub const fn new(time: Duration) -> Self {
        Self { time }
    }

    pub(crate) fn start(self) -> Clock {
        Clock { started: Instant::now(), budget: self.time }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Duration::from_secs(30))
    }
}

/// Why a solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooHard {
    /// The budget ran out during the work.
    #[error("no answer within the budget of {} s", budget.as_secs_f64())]
    #[non_exhaustive]
    OutOfTime {
        /// The time allowed.
        budget: Duration,
    },
    /// The work was not started, since it would take far longer than the budget.
    #[error(
        "it would take about {} s, and the budget is {} s",
        estimate.as_secs().max(1),
        budget.as_secs_f64()
    )]
    #[non_exhaustive]
    WouldTakeTooLong {
        /// A rough forecast of the time needed.
        estimate: Duration,
        /// The time allowed.
        budget: Duration,
    },
    /// The board is past a limit that no budget lifts.
    #[error("{reason}")]
    #[non_exhaustive]
    PastLimit {
        /// The limit and how the board breaks it, in words.
        reason: String,
    },
}

/// A budget that is being spent.
pub(crate) struct Clock {
    started: Instant,
    budget: Duration,
}

impl Clock {
    pub(crate) fn check(&self) -> Result<(), TooHard> {
        if self.started.elapsed() >= self.budget {
            return Err(TooHard::OutOfTime { budget: self.budget });
        }
        Ok(())
    }

    /// Refuses work that is forecast to take `seconds`. Machines differ, so whatever is within
    /// three times the budget gets its chance.
    pub(crate) fn admit(&self, seconds: f64) -> Result<(), TooHard> {
        let estimate = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        if estimate / 3 > self.budget {
            return Err(TooHard::WouldTakeTooLong { estimate, budget: self.budget });
        }
        Ok(())
    }
}
