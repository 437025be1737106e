//! What the students' kit holds, and what it never does.

use std::fs;
use std::os::unix::fs::symlink;

use super::check_script::check;
use super::homework;
use crate::support::{DOUBLER, Fixture, Outcome, have, verdicts};

const HANDOUT: [&str; 3] = ["handout", "hw1", "kit"];

#[test]
fn no_canary_reaches_the_kit() {
    let fixture =
        homework("excused = ['CANARY']\n[[comments]]\nstudent = 'CANARY'\ntext = 'CANARY'");
    let programs = ["reference", "validator", "generator", "shrinker", "checker"];
    let keys = programs
        .map(|key| format!("{key} = {{ file = '{key}.sh', args = ['CANARY'] }}\n"))
        .concat();
    fixture.write(
        "problems/double/problem.toml",
        format!("# CANARY\n{keys}[[groups]]\nname = 'CANARY'\npoints = 1\ntests = ['secret/*']"),
    );
    let secrets = [
        "tests/secret/CANARY.in",
        "tests/secret/CANARY.ans",
        "tests/secret/plot.png",
        "tests/sample/notes.txt",
        "tests/samples-old/1.in",
        "tests/samples-old/1.ans",
        "solutions/accepted/a.sh",
        "solutions/accepted/a.png",
        "statement/solution.tex",
        "statement.draft.md",
        "statement.v2.md",
        "statement.my-solution.md",
        "provided/secret/c/main.c",
        "provided/secret/plot.png",
        "../other/solutions/a.png",
        "../../../outside.png",
        "editorial.md",
        "editorial.pdf",
        "../other/statement.md",
        "../../include/lib.h",
    ];
    for name in programs.map(|key| format!("{key}.sh")).into_iter().chain(secrets.map(String::from))
    {
        fixture.write(&format!("problems/double/{name}"), "# CANARY");
    }
    fixture.submit("CANARY/double.sh", "# CANARY");
    fixture.write(
        "problems/double/statement.md",
        "<!-- CANARY -->\n\nText <!-- so:\n1. CANARY\n\n-->\n![](tests/secret/plot.png) ![](solutions/accepted/a.png) ![](checker.sh)\n\
         ![](provided/secret/plot.png) ![](../other/solutions/a.png) ![](../../../outside.png) ![](linked.png)\n\
         [d](attachments/linked.png) [e](attachments/linked.c) ![](../../submissions/CANARY/a.png)\n\
         [a](reference.sh) [b](attachments/../checker.sh) [c](./attachments/tool.sh)",
    );
    for name in ["provided/data.txt", "starter/double.sh", "attachments/tool.sh"] {
        fixture.write(&format!("problems/double/{name}"), "given");
    }
    fixture.submit("CANARY/a.png", "# CANARY");
    for (link, target) in [
        ("linked.png", "../../../outside.png"),
        ("attachments/linked.png", "../../../outside.png"),
        ("attachments/linked.c", "provided/secret/c/main.c"),
        ("provided/linked.c", "provided/secret/c/main.c"),
        ("starter/linked.c", "provided/secret/c/main.c"),
    ] {
        let path = |name| fixture.path(&format!("problems/double/{name}"));
        symlink(path(target), path(link)).unwrap();
    }
    fixture
        .grader(&HANDOUT)
        .exits(0)
        .prints(&["provided files:\n  problems/double/provided/data.txt\n"])
        .complains(&[
            "`reference.sh` is not given out",
            "among the secret tests",
            "outside the course",
        ]);

    let own = [
        "attachments/tool.sh",
        "problem.toml",
        "provided/data.txt",
        "starter/double.sh",
        "statement.html",
        "tests/sample/1.ans",
        "tests/sample/1.in",
    ];
    assert_eq!(fixture.list("kit/problems/double"), own);
    assert_eq!(fixture.list("kit").len(), own.len() + 6);
    for name in fixture.list("kit") {
        let text = fixture.read(&format!("kit/{name}"));
        // The second is `# CANARY` in Base64, as a picture would have it.
        assert!(!text.contains("CANARY") && !text.contains("IyBDQU5BUl"), "{name}");
    }
    fixture.write("mine.sh", DOUBLER);
    fixture
        .grader(&["-C", "kit", "run", "double", "mine.sh"])
        .exits(2)
        .complains(&["needs its harness"]);
    if have(&["python3"]) {
        check(&fixture, &["double", "mine.sh"]).exits(2).prints(&["the teacher's harness"]);
    }
}

#[test]
fn students_get_the_sample_that_was_meant_for_them() {
    let fixture = homework("");
    let sample =
        |end, text: &str| fixture.write(&format!("problems/double/tests/sample/1.{end}"), text);
    let hand_out = |role: &str| {
        fixture.write("problems/double/problem.toml", format!("{role} = 'judge.sh'"));
        assert!(!fixture.grader(&HANDOUT).exits(0).stderr.contains("no test"));
        fixture
            .grader(&["-C", "kit", "run", "double", "problems/double/judge.sh"])
            .exits(2)
            .complains(&[&format!("needs its {role}")]);
        let texts = fixture.list("kit").into_iter().map(|it| fixture.read(&format!("kit/{it}")));
        assert!(!texts.collect::<String>().contains("CANARY"));
        fixture.read("kit/problems/double/statement.html")
    };
    fixture.write("problems/double/judge.sh", "");
    fixture.test("double", "sample/1", "717\n", "CANARY\n");
    sample("ans.statement", "1434\n");
    let page = hand_out("checker");
    assert!(page.contains("<code>717\n") && page.contains("<code>1434\n"), "{page}");
    assert_eq!(fixture.read("kit/problems/double/tests/sample/1.ans"), "1434\n");

    sample("in", "CANARY\n");
    sample("interaction", ">ask\n<cold\n<warm\n");
    let page = hand_out("interactor");
    let turn = |name, text| page.find(&format!("{name}</figcaption><pre><code>{text}</code>"));
    assert!(turn("Output", "ask\n").unwrap() < turn("Input", "cold\nwarm\n").unwrap());
    sample("interaction", ">ask\ncold\n");
    fixture.grader(&HANDOUT).exits(2).complains(&["1.interaction:2", "start it with"]);
}

#[test]
fn a_kit_is_written_whole_or_not_at_all() {
    let fixture = homework("");
    let files = |kit: &str| {
        let read = |name: String| (fixture.read(&format!("{kit}/{name}")), name);
        fixture.list(kit).into_iter().map(read).collect::<Vec<_>>()
    };
    // No file may grow to the size of check.py.
    let on_a_full_disk = || {
        let script = "trap '' XFSZ; ulimit -f 16; exec \"$@\"";
        let mut command = fixture.command_of("sh");
        command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_grader")]).args(HANDOUT);
        Outcome::of(&mut command).exits(2).complains(&["free some space"]);
    };
    on_a_full_disk();
    assert!(!fixture.path("kit").exists());
    fixture.grader(&HANDOUT).exits(0);
    let first = files("kit");
    fixture.write("problems/double/problem.toml", "time_limit_ms = 77");
    fixture.test("double", "sample/9", "9\n", "18\n");
    on_a_full_disk();
    assert_eq!(files("kit"), first);

    // As a process leaves it that is killed while it moves the files into place.
    fixture.grader(&["handout", "hw1", "next"]).exits(0);
    for (from, to) in [(".kit.json", ".kit.next.json"), ("check.py", "check.py")] {
        fixture.write(&format!("kit/{to}"), fixture.read(&format!("next/{from}")));
    }
    fixture.write("problems/double/problem.toml", "time_limit_ms = 88");
    fixture.grader(&HANDOUT).exits(0);
    fixture.grader(&["handout", "hw1", "fresh"]).exits(0);
    assert_eq!(files("kit"), files("fresh"));
}

#[test]
fn the_grader_runs_in_the_kit_on_samples_as_they_are_judged() {
    let fixture = Fixture::hackable();
    super::define(&fixture, "");
    fixture.test("double", "sample/1", "\u{feff}1\r\n", "2\r\n");
    fixture.write("mine.sh", DOUBLER);
    fixture.grader(&HANDOUT).exits(0).complains(&["has no statement"]);
    assert_eq!(fixture.read("kit/problems/double/tests/sample/1.in"), "1\n");
    fixture
        .grader(&["-C", "kit", "run", "double", "mine.sh"])
        .exits(0)
        .prints(&["passed 1 of 1 test", "limit 200 ms"]);
}

#[test]
fn a_statement_is_one_page_with_its_formulas_pictures_limits_and_samples() {
    let fixture = homework("due = 2026-09-21T23:59:00");
    fixture
        .write("problems/double/problem.toml", "title = 'Twice <n>'\nlanguages = ['c', 'python']");
    fixture.test("double", "sample/1", "717\n", "1434\n");
    fixture.write("problems/double/my plot.png", "PNG");
    fixture.write(
        "problems/double/statement.md",
        "# Old title\r\n\r\nA vector<int> `<!--` Print $\\frac{4n}{2}$, not $\\nonsense$.\r\n\r\n| a | b |\r\n|---|---|\r\n| 1 | 2 |\r\n\r\n\
         ![plot](<my plot.png>) <img src='https://example.org/a.png'>\r\n",
    );
    fixture
        .grader(&HANDOUT)
        .exits(0)
        .complains(&["statement.md:3: the formula `\\nonsense`", "needs the network"]);
    let page = fixture.read("kit/problems/double/statement.html");
    for piece in [
        "<h1>Twice &#60;n&#62;</h1>",
        "<mfrac>",
        "vector&lt;int&gt; <code>&lt;!--</code>",
        "<td>2</td>",
        "data:image/png;base64,UE5H",
        "717",
        "1434",
        "Limits for C<td>1000 ms, 64 MiB",
        "Limits for Python 3<td>5000 ms",
        "2026-09-21 23:59 EDT",
    ] {
        assert!(page.contains(piece), "no {piece} in {page}");
    }
    assert!(!page.contains("example.org") && page.contains("Old title"));
}

#[test]
fn a_new_kit_takes_away_what_is_no_longer_given_and_keeps_what_the_teacher_changed() {
    let fixture = homework("[assignments.hw2]\nproblems = { double = 1 }");
    fixture.test("double", "sample/9", "9\n", "18\n");
    fixture.write("kit/.git/HEAD", "");
    fixture.grader(&HANDOUT).exits(0);
    fixture.write("kit/README.md", "Mine");
    for name in ["9.in", "9.ans"] {
        let path = |folder| fixture.path(&format!("problems/double/tests/{folder}/{name}"));
        fs::rename(path("sample"), path("secret")).unwrap();
    }
    fixture.test("double", "sample/1", "4\n", "8\n");
    fixture.grader(&HANDOUT).exits(0).complains(&["README.md is not as the last kit had it"]);
    assert_eq!(fixture.list("kit/problems/double/tests"), ["sample/1.ans", "sample/1.in"]);
    assert_eq!(fixture.read("kit/problems/double/tests/sample/1.in"), "4\n");
    assert_eq!(fixture.read("kit/README.md"), "Mine");

    for (id, dir, words) in [
        ("hw2", "kit", "the kit of hw1"),
        ("hw1", ".", "which students would get too"),
        ("hw1", "problems/kit", "part of the problems"),
        ("hw1", "submissions/kit", "read as a student"),
    ] {
        fixture.grader(&["handout", id, dir]).exits(2).complains(&[words]);
    }
}

#[test]
fn a_kit_that_is_handed_in_counts_only_for_what_the_student_wrote() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.grader(&["new", "total", "--kind", "function"]).exits(0);
    fixture.configure("[assignments.hw1]\nproblems = { total = 1 }");
    let right = fixture.read("problems/total/reference.py");
    fixture.grader(&HANDOUT).exits(0);
    for (student, own) in [
        ("AC-folder", "total/solution.py"),
        ("AC-loose", "total.py"),
        ("AC-in-place", "problems/total/starter/solution.py"),
        ("idle", "README.md"),
    ] {
        for name in fixture.list("kit") {
            fixture.submit(&format!("{student}/{name}"), fixture.read(&format!("kit/{name}")));
        }
        fixture.submit(&format!("{student}/{own}"), &right);
    }
    fixture.write("kit/solution.py", &right);
    let check = Outcome::of(fixture.command_of("python3").arg("kit/check.py"));
    check.exits(0).prints(&["total: it passes the samples"]);
    fixture.submit("AC-beside/total.py", &right);
    fixture.submit("AC-beside/solution.py", fixture.read("problems/total/starter/solution.py"));
    let results = fixture.grade(&["hw1"]);
    let expected = ["AC-beside", "AC-folder", "AC-in-place", "AC-loose"].map(|it| (it, "AC"));
    assert_eq!(verdicts(&results), expected.into());
    assert_eq!(results["skipped"].as_array().unwrap().len(), 1, "{results:#}");
}

#[test]
fn feedback_quotes_no_file_of_a_sample_that_another_stands_in_for() {
    let fixture = Fixture::single("checker = 'check.sh'", "jury-input\n", "jury-answer\n");
    fixture.write("problems/p/check.sh", "echo \"expected $(cat \"$3\")\" >&2; exit 1");
    fixture.submit("student-01/p.sh", "echo own-$((1 + 1))");
    let is_quoted = || {
        fixture.grade(&["--report", "out"]);
        let pages = fixture.list("out").into_iter().filter(|it| it.contains("student-01"));
        let text: String = pages.map(|page| fixture.read(&format!("out/{page}"))).collect();
        ["jury-input", "jury-answer", "own-2"].map(|words| text.contains(words))
    };
    assert_eq!(is_quoted(), [true, true, true]);
    fixture.write("problems/p/tests/sample/1.out.download", "any\n");
    assert_eq!(is_quoted(), [true, false, true]);
    fixture.write("problems/p/tests/sample/1.ans.statement", "any\n");
    assert_eq!(is_quoted(), [true, false, true]);
    fixture.write("problems/p/tests/sample/1.in.statement", "any\n");
    assert_eq!(is_quoted(), [false, false, true]);
}

#[test]
fn a_link_gives_away_no_secret_file() {
    for target in ["../tests/secret", "../solutions/accepted/right.sh", "../check.sh"] {
        let fixture = homework("");
        fixture.write("problems/double/problem.toml", "checker = 'check.sh'");
        for name in ["check.sh", "solutions/accepted/right.sh", "starter/double.sh"] {
            fixture.write(&format!("problems/double/{name}"), "true");
        }
        fixture.grader(&["handout", "hw1", "kit"]).exits(0);
        std::os::unix::fs::symlink(target, fixture.path("problems/double/starter/link")).unwrap();
        fixture
            .grader(&["handout", "hw1", "kit"])
            .exits(2)
            .complains(&["starter/link", "remove it"]);
    }
}
