//! Judging the programs under `solutions/`, for `verify` and `import`.

use rookery_class::Program;
use rookery_course::Solution;
use rookery_results::SubmissionResult;

use crate::error::Error;
use crate::event::Listener;
use crate::problem::TestSet;
use crate::schedule::judge_files;

/// One of the teacher's solutions, judged under the present limits.
pub(super) struct Judged {
    pub(super) solution: Solution,
    pub(super) program: Program,
    pub(super) result: SubmissionResult,
}

pub(super) fn judge_solutions(
    test_set: &TestSet<'_>,
    read: Vec<(Solution, Program)>,
    listener: Listener<'_>,
) -> Result<Vec<Judged>, Error> {
    let results = judge_files(test_set, read.iter().map(|(_, program)| program), listener)?;
    let judged = |((solution, program), result)| Judged { solution, program, result };
    Ok(read.into_iter().zip(results).map(judged).collect())
}

impl Judged {
    /// The N of a `score: N` comment on the first line, of any of its files.
    pub(super) fn stated_score(&self) -> Option<f64> {
        let texts = std::iter::once(&*self.program.main().source.text).chain(self.program.texts());
        texts.filter_map(|text| text.lines().next()).find_map(|line| {
            let after = line.to_lowercase().split_once("score:")?.1.trim_start().to_owned();
            let number = after.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
            number.trim_end_matches('.').parse().ok()
        })
    }
}
