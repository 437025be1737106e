//! Polygon's packages, as far as they need nothing run.

use rookery_files::Error;
use rookery_results::Scoring;

use crate::package::{Files, Import};
use crate::support::assert_error;

const WORDS: &str = "<checker name='std::wcmp.cpp'/>";

fn import(tests: &str, groups: &str, assets: &str) -> Result<Import, Error> {
    import_with(tests, groups, assets, &[])
}

fn import_with(tests: &str, groups: &str, assets: &str, more: &Files) -> Result<Import, Error> {
    let manifest = format!(
        "<problem short-name='plus'><names><name language='english' value='A plus B'/></names>
         <judging><testset name='tests'><time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
         <input-path-pattern>tests/%02d.in</input-path-pattern>
         <answer-path-pattern>tests/%02d.a</answer-path-pattern>
         <tests>{tests}</tests><groups>{groups}</groups></testset></judging>
         <assets>{assets}</assets></problem>"
    );
    let files = [("problem.xml", &*manifest), ("check.cpp", "#include \"testlib.h\"")];
    Import::with_tests(&[&files, more].concat(), "tests/01 tests/02 tests/03 tests/04", "a")
}

#[test]
fn a_full_package_without_points_is_all_or_nothing() {
    let import = import("<test sample='true'/><test cmd='gen 1'/>", "", WORDS).unwrap();
    let problem = import.problem();
    assert_eq!((&*import.all[0].id, &*problem.title), ("plus", "A plus B"));
    assert_eq!(
        (problem.rules.limits.time.as_millis(), problem.rules.limits.memory.as_mib()),
        (1500, 256.0)
    );
    assert_eq!((problem.scoring, problem.rules.checker), (Scoring::AllOrNothing, None));
    assert_eq!(import.tests(), ["sample/01: 01\n -> yes\n", "secret/02: 02\n -> yes\n"]);
}

#[test]
fn an_example_stands_in_for_an_answer_that_a_checker_reads() {
    let manifest = "<problem short-name='plus'><judging><testset name='tests'>
         <input-path-pattern>tests/%02d.in</input-path-pattern>
         <answer-path-pattern>tests/%02d.a</answer-path-pattern>
         <tests><test sample='true'/></tests></testset></judging>
         <assets><checker><source path='check.cpp'/></checker></assets></problem>";
    let files = [
        ("problem.xml", manifest),
        ("check.cpp", "int main() {}"),
        ("statement-sections/english/example.01.a", "shown"),
    ];
    let import = Import::with_tests(&files, "tests/01", "a").unwrap();
    assert_eq!(import.read("tests/sample/01.ans.statement"), "shown");
}

#[test]
fn groups_keep_their_policies_and_dependencies() {
    let tests = "<test group='a' points='10'/><test group='a' points='10'/>
        <test group='b' points='30'/><test group='b' points='50'/>";
    let groups = "<group name='a' points-policy='complete-group'/>
        <group name='b' points-policy='each-test'><dependencies><dependency group='a'/></dependencies></group>";
    let import = import(tests, groups, WORDS).unwrap();
    assert_eq!(["01", "03", "04"].map(|failed| import.score(failed)), [0.0, 70.0, 50.0]);
}

#[test]
fn what_is_missing_or_would_be_lost_is_named() {
    let own = "<checker><source path='check.cpp'/></checker>";
    assert_error(import("<test/>", "", own), Some(6), "include/");
    let second = "<test/></tests></testset><testset name='more'><tests><test cmd='gen 9'/>";
    assert_error(import(second, "", WORDS), Some(5), "tests that the main one lacks");
    let unanswered = "<test/>".repeat(4) + "<test cmd='gen 5'/>";
    assert_error(import(&unanswered, "", WORDS), Some(5), "no generator for `gen 5`");
}

#[test]
fn a_statement_is_kept_in_whichever_form_it_has() {
    let tex = r"\begin{problem}{A {\it plus} B}{standard input}{standard output}{1 second}{256 megabytes}
        Add $a$ and $b$. \InputFile Two numbers. \OutputFile Their sum.
        \Examples \begin{example}\exmp{1 2}{3}\end{example} \Notes It fits. \end{problem}";
    let files =
        [("statements/english/problem.tex", tex), ("statements/chinese/problem.tex", "求和")];
    let import = import_with("<test/>", "", WORDS, &files).unwrap();
    assert_eq!(
        import.read("statement.md"),
        "# A plus B\n\nAdd $a$ and $b$.\n\n## Input\n\nTwo numbers.\n\n## Output\n\nTheir sum.\n\n\
         ## Notes\n\nIt fits.\n"
    );
    assert!(import.read("statement.zh.md").contains("求和"));
    let import =
        import_with("<test/>", "", WORDS, &[("statements/.pdf/english/problem.pdf", "%PDF")])
            .unwrap();
    assert!(import.read("statement.md").contains("(statement/pdf-english-problem.pdf)"));
    assert_eq!(import.read("statement/pdf-english-problem.pdf"), "%PDF");
}
