//! Which of a student's homeworks `drop_lowest` leaves out.
//!
//! The lowest share is not always the best to lose: 4 of 10 costs less than 50 of 100. The best
//! choice is found by Dinkelbach's method: drop what lies furthest below the present total, in
//! points, and repeat while that raises the total.

/// A homework that counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counted {
    /// Its place in the term.
    pub(super) at: usize,
    pub(super) earned: f64,
    /// Above 0.
    pub(super) most: f64,
    pub(super) must_count: bool,
}

/// Below this, two sums of points are the same.
const NOISE: f64 = 1e-9;

/// Up to `count` of them, but never all, and the share of the points that the rest then earn.
pub(super) fn best_to_drop(all: &[Counted], count: usize) -> (Vec<Counted>, f64) {
    let share_without = |dropped: &[Counted]| {
        let kept = all.iter().filter(|it| dropped.iter().all(|other| other.at != it.at));
        let (earned, most) = kept.fold((0.0, 0.0), |sum, it| (sum.0 + it.earned, sum.1 + it.most));
        earned / most
    };
    let mut share = share_without(&[]);
    loop {
        let surplus = |it: &Counted| it.earned - share * it.most;
        let mut dropped = all.to_vec();
        dropped.retain(|it| !it.must_count && surplus(it) < NOISE);
        dropped.sort_by(|a, b| surplus(a).total_cmp(&surplus(b)).then(b.most.total_cmp(&a.most)));
        dropped.truncate(count.min(all.len() - 1));
        let better = share_without(&dropped);
        if better < share + NOISE {
            return (dropped, better);
        }
        share = better;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn no_other_choice_totals_more(
            marks in prop::collection::vec((0..=12u8, 1..=20u8, prop::bool::weighted(0.2)), 1..8),
            count in 0..4usize,
        ) {
            let all = marks.iter().enumerate().map(|(at, &(tenths, most, must_count))| {
                let most = f64::from(most);
                Counted { at, earned: f64::from(tenths) * most / 10.0, most, must_count }
            });
            let all: Vec<_> = all.collect();
            let choices = (0..(1usize << all.len()) - 1).filter(|set| {
                set.count_ones() as usize <= count
                    && all.iter().all(|it| !it.must_count || set >> it.at & 1 == 0)
            });
            let best = choices.map(|set| {
                let kept = || all.iter().filter(|it| set >> it.at & 1 == 0);
                kept().map(|it| it.earned).sum::<f64>() / kept().map(|it| it.most).sum::<f64>()
            });
            let (dropped, share) = best_to_drop(&all, count);
            prop_assert!((share - best.fold(0.0, f64::max)).abs() < 1e-6);
            prop_assert!(dropped.len() <= count && dropped.iter().all(|it| !it.must_count));
        }
    }
}
