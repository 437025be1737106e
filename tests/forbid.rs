//! `forbid`, through the commands. What counts as a use is tested in the syntax crate.

use crate::support::{DOUBLER, Fixture, Outcome, have, result, verdicts};

const IMPORTS: &str = "import math as m\nprint(m.gcd(*map(int, input().split())))\n";
const WRITES: &str = "# not math.gcd\ndef gcd(a, b): return gcd(b, a % b) if b else a\n\
                      print(gcd(*map(int, input().split())))\n";

fn gcd(keys: &str) -> Fixture {
    Fixture::single(&format!("forbid = ['goto', 'math.gcd']\n{keys}"), "4 6\n", "2\n")
}

#[test]
fn a_use_is_a_compile_error_that_names_the_rule_and_the_line() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("", "4 6\n", "2\n");
    fixture.submit("student-01/p.py", IMPORTS);
    fixture.submit("student-02/p.py", WRITES);
    assert_eq!(result(&fixture.grade(&[]), "student-01")["verdict"], "AC");
    // The cache holds that verdict, which the new rule must overturn.
    fixture.write("problems/p/problem.toml", "forbid = ['goto', 'math.gcd()']");
    fixture.configure("language = 'zh'");
    let results = fixture.grade(&["--report", "out"]);
    assert_eq!(verdicts(&results), [("student-01", "CE"), ("student-02", "AC")].into());
    let refused = result(&results, "student-01");
    assert_eq!(refused["message"], "line 2 uses `math.gcd`, which this problem forbids");
    assert_eq!(refused["score"], 0.0);
    assert!(fixture.read("out/feedback/student-01.html").contains("第 2 行使用了本题禁止的"));
}

#[test]
fn only_the_students_own_files_are_held_to_it() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = gcd("files = ['*.py']\nreference = 'right.py'");
    let driver = "import math, mine\nassert math.gcd(1, 1)\nprint(mine.gcd(4, 6))\n";
    let cheat = "\nfrom math import gcd\n";
    fixture.write("problems/p/provided/main.py", driver);
    fixture.write("problems/p/right.py", IMPORTS);
    fixture.submit("student-01/p/mine.py", "def gcd(a, b): return 2\n");
    fixture.submit("student-01/p/main.py", driver);
    fixture.submit("student-02/p/mine.py", "from more import gcd\n");
    fixture.submit("student-02/p/more.py", cheat);
    let results = fixture.grade(&[]);
    assert_eq!(verdicts(&results), [("student-01", "AC"), ("student-02", "CE")].into());
    let message = "line 2 of more.py uses `math.gcd`, which this problem forbids";
    assert_eq!(result(&results, "student-02")["message"], message);
    fixture.grader(&["verify"]).exits(0);
}

#[test]
fn the_starters_own_use_is_not_held_against_a_student() {
    let fixture = Fixture::doubling("forbid = ['test']");
    let given = "test -n given\n";
    fixture.write("problems/double/starter/double.sh", given);
    fixture.submit("student-01/double.sh", format!("{given}{DOUBLER}"));
    fixture.submit("student-02/double.sh", format!("{given}test -n mine\n{DOUBLER}"));
    assert_eq!(verdicts(&fixture.grade(&[])), [("student-01", "AC"), ("student-02", "CE")].into());
}

#[test]
fn verify_fails_an_accepted_solution_that_breaks_a_rule() {
    let fixture = Fixture::doubling("forbid = ['expr']");
    fixture.write("problems/double/solutions/accepted/a.sh", format!("# no expr\n{DOUBLER}"));
    fixture.grader(&["verify"]).exits(0);
    fixture.write("problems/double/solutions/accepted/b.sh", "read n\nexec expr $n + $n");
    fixture.grader(&["verify"]).exits(1).prints(&["b.sh", "line 2 uses `expr`"]);
}

#[test]
fn a_rule_that_could_match_nothing_is_refused() {
    for rule in ["sort, sorted", "", "%", "import math"] {
        let fixture = Fixture::doubling(&format!("title = 'Double'\nforbid = ['goto', '{rule}']"));
        fixture.grader(&["grade"]).exits(2).complains(&["problem.toml:2", "give each by itself"]);
    }
}

#[test]
fn the_kit_lists_the_rules_and_enforces_them() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = gcd("");
    fixture.configure("[assignments.hw1]\nproblems = { p = 10 }");
    fixture.write("mine.py", IMPORTS);
    fixture.grader(&["handout", "hw1", "../kit"]).exits(0);
    let page = fixture.read("../kit/problems/p/statement.html");
    assert!(page.contains("Do not use<td><code>goto</code>, <code>math.gcd</code>"), "{page}");
    fixture.grader(&["-C", "../kit", "run", "p", "mine.py"]).exits(1).prints(&["line 2 uses"]);
    Outcome::of(fixture.command_of("python3").args(["../kit/check.py", "p", "mine.py"]))
        .prints(&["the judge refuses goto, math.gcd, which check.py does not look for"]);
}
