//! Proving that `memory_check` reaches what a problem's own `build` makes.

use rookery_class::Program;
use rookery_results::Severity;

use super::findings::Findings;
use crate::problem::TestSet;
use crate::run::Runner;

pub(super) fn check(test_set: &TestSet<'_>, findings: &mut Findings) {
    let (problem, exercise) = (test_set.problem, &test_set.exercise);
    let is_checked = test_set.names().iter().any(|test| problem.checks_memory(Some(test)));
    if !is_checked || problem.rules.build.is_none() {
        return;
    }
    let is_native = |it: &Program| exercise.language_of(it).is_ok_and(|it| it.is_like_c());
    let models = exercise.models().unwrap_or_default().into_iter().filter(is_native);
    let mut built = models.filter_map(|it| Some((Runner::build(exercise, &it).ok()?, it.path)));
    let why = match built.next().map(|(runner, path)| (runner.prove_check(), path)) {
        Some((Ok(()), _)) => return,
        Some((Err(abort), path)) => format!("with {path}, {abort}"),
        None => "nothing shows that `memory_check` works with this build; add a solution in C or \
                 C++ to solutions/accepted/"
            .to_owned(),
    };
    findings.add_error(Severity::Fault, &problem.error_at("build", why));
}
