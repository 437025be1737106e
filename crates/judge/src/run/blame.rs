//! Whose fault it is when a conversation goes wrong.

use rookery_results::{Judgement, Verdict, words};

use crate::error::Abort;

/// What is known of both sides once they have ended.
pub(super) struct Endings {
    /// What went wrong with the program, taken by itself.
    pub(super) program: Option<Judgement>,
    /// Whether that is only that it sat idle until the wall-clock guard.
    pub(super) is_idle: bool,
    /// The Output Limit Exceeded that it earned, if it wrote too much.
    pub(super) flood: Option<Judgement>,
    /// The interactor's ruling, or how it failed.
    pub(super) interactor: Result<Judgement, Abort>,
    pub(super) interactor_hung: bool,
    /// Whether it ended without having seen the end of the program's output.
    pub(super) interactor_was_first: bool,
    /// Whether it turned the program down, which giving it part of the credit does not.
    pub(super) interactor_said_wrong: bool,
    /// Whether it failed only because the program's output ended while it was waiting for more.
    pub(super) interactor_was_cut_short: bool,
    pub(super) is_kattis: bool,
}

/// The first rule that applies decides. It is the order of problemtools and DOMjudge, with floods
/// put first, since one can wear out any interactor.
pub(super) fn blame(endings: Endings) -> Result<Judgement, Abort> {
    let Endings {
        program,
        is_idle,
        flood,
        interactor,
        interactor_hung,
        interactor_was_first,
        interactor_said_wrong,
        interactor_was_cut_short,
        is_kattis,
    } = endings;
    let program = program.map(|failure| match is_idle && !interactor_was_first {
        true => Judgement::new(Verdict::TimeLimitExceeded, words::stalled()),
        false => failure,
    });
    match (interactor, flood, program) {
        (Ok(ruling), ..) if interactor_was_first && interactor_said_wrong => Ok(ruling),
        (_, Some(flood), _) => Ok(flood),
        (Err(_), _, failure) if interactor_was_cut_short => Ok(failure.unwrap_or_else(|| {
            Judgement::new(Verdict::WrongAnswer, words::left_the_conversation())
        })),
        // testlib has no rule for this. An interactor that trips over the end of a program that
        // has already failed is careless, but the verdict is sure.
        (Err(_), _, Some(failure)) if !is_kattis && !interactor_was_first && !interactor_hung => {
            Ok(failure)
        }
        (Err(abort), ..) => Err(abort),
        (Ok(_), _, Some(failure)) => Ok(failure),
        (Ok(ruling), _, None) => Ok(ruling),
    }
}

#[cfg(test)]
mod tests {
    use rookery_results::Message;
    use rookery_results::Verdict::{
        Accepted as AC, JudgeError as JE, OutputLimitExceeded as OLE, RuntimeError as RE,
        TimeLimitExceeded as TLE, WrongAnswer as WA,
    };

    use super::*;

    #[test]
    fn either_side_ends_first_crashes_floods_or_waits() {
        // The program, the interactor, whether that was first; then testlib's and Kattis's verdicts.
        for (program, interactor, was_first, expected) in [
            ("fine", "accepts", false, [AC, AC]),
            ("fine", "accepts", true, [AC, AC]),
            ("fine", "rejects", false, [WA, WA]),
            ("fine", "halves", true, [WA, WA]),
            ("crashes", "halves", true, [RE, RE]),
            ("spins", "halves", true, [TLE, TLE]),
            ("fine", "crashes", false, [JE, JE]),
            ("fine", "hangs", false, [JE, JE]),
            ("fine", "trips", false, [WA, WA]),
            ("crashes", "trips", false, [RE, RE]),
            ("waits", "trips", false, [TLE, TLE]),
            ("crashes", "rejects", true, [WA, WA]),
            ("crashes", "rejects", false, [RE, RE]),
            ("crashes", "accepts", true, [RE, RE]),
            ("crashes", "crashes", true, [JE, JE]),
            ("crashes", "crashes", false, [RE, JE]),
            ("spins", "rejects", true, [WA, WA]),
            ("spins", "rejects", false, [TLE, TLE]),
            ("spins", "accepts", true, [TLE, TLE]),
            ("waits", "rejects", true, [WA, WA]),
            ("waits", "rejects", false, [TLE, TLE]),
            ("waits", "accepts", true, [TLE, TLE]),
            ("waits", "crashes", true, [JE, JE]),
            ("waits", "hangs", false, [JE, JE]),
            ("floods", "rejects", true, [WA, WA]),
            ("floods", "rejects", false, [OLE, OLE]),
            ("floods", "accepts", true, [OLE, OLE]),
            ("floods", "crashes", true, [OLE, OLE]),
        ] {
            for (is_kattis, expected) in [false, true].into_iter().zip(expected) {
                let judgement = |verdict| Judgement::new(verdict, Message::default());
                let blamed = blame(Endings {
                    program: (program != "fine")
                        .then(|| judgement(if program == "crashes" { RE } else { TLE })),
                    is_idle: ["waits", "floods"].contains(&program),
                    flood: (program == "floods").then(|| judgement(OLE)),
                    interactor: match interactor {
                        "accepts" => Ok(judgement(AC)),
                        "rejects" | "halves" => Ok(judgement(WA)),
                        _ => Err(Abort::JudgeError(String::new())),
                    },
                    interactor_hung: interactor == "hangs",
                    interactor_was_first: was_first,
                    interactor_said_wrong: interactor == "rejects",
                    interactor_was_cut_short: interactor == "trips",
                    is_kattis,
                });
                let (verdict, reason) =
                    blamed.map_or((JE, Message::default()), |it| (it.verdict, it.reason.text));
                let row = format!("{program}, {interactor}, {was_first}, {is_kattis}");
                assert_eq!(verdict, expected, "{row}");
                assert_eq!(
                    reason == words::stalled(),
                    (program, verdict, was_first) == ("waits", TLE, false),
                    "{row}"
                );
            }
        }
    }
}
