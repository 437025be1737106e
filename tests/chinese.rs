//! `language = "zh"`: no message that a student reads is left in English.

use std::collections::BTreeSet;
use std::fs;

use rookery_course::Languages;
use rookery_results::Locale;

use crate::support::{DOUBLER, Fixture, Outcome, have, repository};

/// Names, units and verdicts' codes.
const KEPT: &str = "AC PE WA TLE MLE OLE RE CE JE KiB MiB ms SIGSEGV check py CST double secret sample student Java JavaScript Pascal Python Rust Go sh zip";

/// The words of a page that are not code.
fn words(page: &str) -> BTreeSet<String> {
    let (mut text, mut in_code) = (String::new(), 0);
    for piece in page.split('<').skip(1) {
        let (tag, after) = piece.split_once('>').unwrap();
        let name = tag.trim_start_matches('/').split(' ').next().unwrap();
        if ["code", "samp", "script", "style"].contains(&name) {
            in_code += if tag.starts_with('/') { -1 } else { 1 };
        }
        let title = tag.split("title=\"").nth(1).unwrap_or_default();
        text += &format!(" {title} {}", if in_code == 0 { after } else { "" });
    }
    let prose: String = text.split('`').step_by(2).collect();
    let all = prose.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    all.filter(|word| !KEPT.split(' ').any(|kept| kept == *word)).map(str::to_owned).collect()
}

fn course() -> Fixture {
    let fixture = Fixture::hackable();
    let toml = fixture.read("problems/double/problem.toml");
    let groups =
        "output_limit_kib = 1\ngroups = [{ name = '全部', points = 5, tests = ['secret/*'] }]";
    fixture.write("problems/double/problem.toml", format!("title = '加倍'\n{toml}{groups}"));
    fixture.write("problems/double/statement.md", "输出两倍。");
    fixture.configure(
        "language = 'zh'\ntime_zone = 'Asia/Shanghai'\n[assignments.hw1]\ntitle = '第一周'\nproblems = { double = 10 }\n\
         due = 2026-09-21T23:59:00\nlate = { per_day = 10 }\nexcused = ['student-1']\nextensions = { student-2 = 2026-09-22 }\n\
         received = { student-2 = 2026-09-23T08:00:00, student-3 = 2026-09-25T08:00:00 }\n\
         [[comments]]\nstudent = 'student-2'\ntext = '好'\n\
         [[overrides]]\nstudent = 'student-3'\nproblem = 'double'\nscore = 50\nreason = '格式'",
    );
    fixture
}

#[test]
fn feedback_pages_are_in_chinese() {
    let fixture = course();
    let sources = [
        DOUBLER,
        "echo 0",
        "read n; echo \" $((n * 2))\"",
        "true",
        "echo 2; echo; echo 5",
        "kill -SEGV $$",
        "echo 1 >&2; exit 3",
        "while :; do :; done",
        "seq 9999",
        "read n; echo $((n % 3 * 2))",
        "if",
    ];
    for (at, source) in sources.iter().enumerate() {
        fixture.submit(&format!("student-{}/double.sh", at + 1), source);
    }
    for (name, source) in [
        ("20/double.sh", "echo 1"),
        ("20/double_2.sh", "echo 2"),
        ("21/double.pdf", ""),
        ("21/double.zip", "PK\x03\x04"),
    ] {
        fixture.submit(&format!("student-{name}"), source);
    }
    fixture.grade(&["hw1", "--explain"]);
    let pages = fixture.list("reports/hw1/feedback");
    assert_eq!(pages.len(), sources.len() + 2);
    for name in pages {
        assert_eq!(
            words(&fixture.read(&format!("reports/hw1/feedback/{name}"))),
            BTreeSet::new(),
            "{name}"
        );
    }
    assert!(words(&fixture.read("reports/hw1/index.html")).contains("Wrong"));
    fixture.grader(&["merge", "reports/hw1", "--report", "again"]).exits(0);
    assert!(fixture.read("again/feedback/student-2.html").contains("在 sample/1 上答案错误"));
    for name in fixture.list("reports/hw1/feedback") {
        let [first, again] =
            ["reports/hw1", "again"].map(|it| fixture.read(&format!("{it}/feedback/{name}")));
        assert_eq!(first, again);
    }
}

#[test]
fn the_kit_is_in_chinese() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = course();
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    assert_eq!(words(&fixture.read("kit/problems/double/statement.html")), BTreeSet::new());
    assert!(fixture.read("kit/README.md").contains("截止时间: 2026-09-21 23:59"));
    fixture.write("mine.sh", "echo 0");
    let mut check = fixture.command_of("python3");
    check.args(["kit/check.py", "double", "mine.sh"]).env("PYTHONUTF8", "1");
    Outcome::of(&mut check).exits(1).prints(&["--- 期望", "1 个样例中有 1 个未通过"]);
}

/// The build checks the messages of the code and the templates. These stand in data.
#[test]
fn every_message_of_a_language_or_of_the_kit_is_in_the_catalogue() {
    let languages = Languages::default();
    let notes = languages.iter().flat_map(|language| {
        let retries = language.retries.iter().map(|retry| &retry.note);
        retries
            .chain(language.hints.iter().map(|hint| &hint.note))
            .chain(language.meanings.values())
    });
    let notes: Vec<_> = notes.map(|note| Locale::Chinese.say(note)).collect();
    assert!(notes.len() > 50 && notes.iter().all(|note| !note.is_ascii()), "{notes:#?}");

    let script = fs::read_to_string(repository().join("crates/homework/templates/kit/check.py"));
    let script = script.unwrap();
    let calls: Vec<_> = script.split("say(").skip(2).collect();
    assert!(calls.len() > 20);
    for call in calls {
        let (id, rest) = call.strip_prefix('"').and_then(|it| it.split_once('"')).expect(call);
        for gap in Locale::Chinese.form(id).expect(id).split(['{', '}']).skip(1).step_by(2) {
            assert!(rest.lines().next().unwrap().contains(&format!("{gap}=")), "{id} lacks {gap}");
        }
    }
}
