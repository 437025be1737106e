//! Giving up on a program that keeps running out of time.

use std::time::Duration;

use rookery_results::{Judgement, Verdict};

/// Drops the tests after the one at which its timeouts, of `limit` each, add up to `patience`.
/// Says whether there were any to drop.
///
/// Going by the tests' order, and not by the clock, gives the same mark on every machine.
pub(super) fn give_up(
    patience: Duration,
    limit: Duration,
    judged: &[Option<&Judgement>],
    wanted: &mut [bool],
) -> bool {
    let (mut lost, mut has_dropped) = (Duration::ZERO, false);
    for (judgement, is_wanted) in judged.iter().zip(wanted).filter(|(_, it)| **it) {
        if !lost.is_zero() && lost >= patience {
            (*is_wanted, has_dropped) = (false, true);
        } else if judgement.is_some_and(|it| it.verdict == Verdict::TimeLimitExceeded) {
            lost += limit;
        }
    }
    has_dropped
}

#[cfg(test)]
mod tests {
    use rookery_results::Message;

    use super::*;

    #[test]
    fn only_timeouts_use_up_the_patience_and_in_the_order_of_the_tests() {
        for (seconds, verdicts, kept) in [
            (4, "TT???", 2),
            (5, "TT???", 5),
            (4, "TWWTW", 4),
            (4, "?T?TT", 4),
            (4, "WWWTT", 5),
            (0, "WT???", 2),
        ] {
            let judged = verdicts.chars().map(|letter| match letter {
                'T' => Some(Judgement::new(Verdict::TimeLimitExceeded, Message::default())),
                'W' => Some(Judgement::new(Verdict::WrongAnswer, Message::default())),
                _ => None,
            });
            let judged: Vec<_> = judged.collect();
            let judged: Vec<_> = judged.iter().map(Option::as_ref).collect();
            let ([patience, limit], mut wanted) =
                ([seconds, 2].map(Duration::from_secs), [true; 5]);
            assert_eq!(give_up(patience, limit, &judged, &mut wanted), kept < 5, "{verdicts}");
            assert_eq!(wanted, [0, 1, 2, 3, 4].map(|test| test < kept), "{verdicts}");
        }
    }
}
