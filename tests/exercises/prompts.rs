//! `prompts = true`: programs that ask for their input.

use super::assert_judged;
use crate::support::{Fixture, have, isolates, result, verdicts};

const PROMPTS: &str = "prompts = true\n";

/// Two values on one line, and then one on each of `count` lines, each of which has an answer.
fn scaling(count: usize) -> Fixture {
    let values = || (1..=count).map(|it| it * 3);
    let input: String = values().map(|it| format!("{it}\n")).collect();
    let answer: String = values().map(|it| format!("{}\n", it * 2)).collect();
    Fixture::single(PROMPTS, &format!("{count} 2\n{input}"), &answer)
}

fn parity() -> Fixture {
    let fixture = Fixture::single(PROMPTS, "4\n", "even\n");
    fixture.test("p", "secret/1", "7001\n", "odd\n");
    fixture
}

const PARITY: &str = "if [ $((n % 2)) = 0 ]; then echo even; else echo odd; fi";

const IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int n, k, x;
    printf("How many? "); scanf("%d", &n);
    printf("Times: "); scanf("%d", &k);
    for (int i = 1; i <= n; i++) { printf("Number %d: ", i); scanf("%d", &x); printf("%d\n", x * k); }
    printf("Press Enter to exit");
    while (getchar() != '\n') {}
    while (getchar() != '\n') {}
}"#;

#[track_caller]
fn assert_all_pass(tools: &[&str], programs: &[(&str, &str)]) {
    if !have(tools) {
        return;
    }
    let fixture = scaling(12).for_tools(tools);
    for (index, (extension, source)) in programs.iter().enumerate() {
        fixture.submit(&format!("student-{index:02}/p.{extension}"), source);
    }
    let results = fixture.grade(&[]);
    assert_eq!(
        Vec::from_iter(verdicts(&results).into_values()),
        vec!["AC"; programs.len()],
        "{results:#}"
    );
}

#[test]
fn c_and_cpp_need_not_flush() {
    let cpp = |first: &str| {
        format!(
            "#include <iostream>\nusing namespace std;\nint main() {{ {first} int n, k, x;
             cout << \"n: \"; cin >> n; cout << \"k\\n\"; cin >> k;
             while (cout << \"Next: \", cin >> x) cout << x * k << '\\n'; }}"
        )
    };
    let (synced, apart) = (cpp(""), cpp("ios::sync_with_stdio(false);"));
    assert_all_pass(&["gcc", "g++"], &[("c", IN_C), ("cpp", &synced), ("cpp", &apart)]);
}

#[test]
fn python_may_ask_or_read_to_the_end() {
    let asks = "n, k = map(int, input('n and k: ').split())
for i in range(n):\n    print(int(input(f'{i + 1}) ')) * k)\ninput('Press Enter to exit')";
    let reads =
        "import sys\nprint('Numbers: ', end='')\n_, k, *all = map(int, sys.stdin.read().split())
for x in all:\n    print(x * k)\ninput('Done')";
    let silent = "_, k, *all = map(int, open(0).read().split())\nfor x in all:\n    print(x * k)";
    assert_all_pass(&["python3"], &[("py", asks), ("py", reads), ("py", silent)]);
}

#[test]
fn java_may_ask_in_whole_lines() {
    let java = |body: &str| {
        format!(
            "import java.io.*; import java.util.*;
             public class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
    };
    let scanner = java(
        r#"Scanner in = new Scanner(System.in);
        System.out.println("Welcome\n\nHow many"); int n = in.nextInt();
        System.out.println("Factor"); int k = in.nextInt();
        while (n-- > 0) { System.out.println("Next"); System.out.println(in.nextInt() * k); }"#,
    );
    let reader = java(
        r#"BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.print("n k> "); String[] both = in.readLine().split(" ");
        for (int n = Integer.parseInt(both[0]); n > 0; n--) {
            System.out.print("x> ");
            System.out.println(new Scanner(System.in).nextInt() * Integer.parseInt(both[1]));
        }"#,
    );
    assert_all_pass(&["javac", "java"], &[("java", &scanner), ("java", &reader)]);
}

#[test]
fn csharp_may_ask() {
    let source = r#"using System; class P { static void Main() {
        Console.Write("n k: "); var both = Console.ReadLine().Split();
        for (int n = int.Parse(both[0]); n > 0; n--) {
            Console.Write("x: "); Console.WriteLine(int.Parse(Console.ReadLine()) * int.Parse(both[1]));
        }
        Console.WriteLine("Press Enter to exit"); Console.ReadLine(); } }"#;
    assert_all_pass(&["mcs", "mono"], &[("cs", source)]);
}

#[test]
fn go_may_ask() {
    let source = r#"package main
import "fmt"
func main() {
    var n, k, x int
    fmt.Print("n: "); fmt.Scan(&n); fmt.Print("k: "); fmt.Scan(&k)
    for ; n > 0; n-- { fmt.Println("x?"); fmt.Scan(&x); fmt.Println(x * k) }
}"#;
    assert_all_pass(&["go"], &[("go", source)]);
}

#[test]
fn rust_may_ask() {
    let source = r#"fn ask(what: &str) -> Vec<i64> {
        println!("{what}");
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        line.split_whitespace().map(|it| it.parse().unwrap()).collect()
    }
    fn main() { let both = ask("n and k"); for _ in 0..both[0] { println!("{}", ask("x")[0] * both[1]); } }"#;
    assert_all_pass(&["rustc"], &[("rs", source)]);
}

#[test]
fn pascal_may_ask() {
    let source = "var n, k, x, i: longint; begin write('n: '); read(n); write('k: '); readln(k);
        for i := 1 to n do begin write('x: '); readln(x); writeln(x * k) end;
        writeln('Press Enter'); readln end.";
    assert_all_pass(&["fpc"], &[("pas", source)]);
}

#[test]
fn node_may_ask_with_readline_or_take_each_line_as_data() {
    let awaits = "const rl = require('readline').createInterface({input: process.stdin, output: process.stdout});
        const ask = (what) => new Promise((done) => rl.question(what, done));
        (async () => {
            const [n, k] = (await ask('n k: ')).split(' ').map(Number);
            await new Promise((done) => setTimeout(done, 30));
            for (let i = 0; i < n; i++) console.log(await ask('x: ') * k);
            await ask('Press Enter to exit');
            rl.close();
        })();";
    let data = "let k; console.log('Go on');
        process.stdin.on('data', (line) => k ? console.log(line * k) : k = `${line}`.split(' ')[1]);";
    assert_all_pass(&["node"], &[("js", awaits), ("js", data)]);
}

#[test]
fn every_level_sees_each_kind_of_wait() {
    if !have(&["gcc"]) {
        return;
    }
    let polls = r#"#include <poll.h>
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
            struct pollfd in = {0, POLLIN};
            int n, k, x;
            FILE *keys = fopen("/dev/stdin", "r"), *screen = fopen("/dev/stdout", "w");
            fputs("n k\n", screen); fflush(screen); poll(&in, 1, -1); fscanf(keys, "%d %d", &n, &k);
            while (n--) { usleep(3000); puts("x"); fscanf(keys, "%d", &x); printf("%d\n", x * k); }
        }"#;
    let fixture = scaling(3);
    fixture.write("problems/p/problem.toml", "prompts = true\ntime_limit_ms = 200\n");
    fixture.submit("AC-asks/p.c", IN_C);
    fixture.submit("AC-polls/p.c", polls);
    for level in ["namespaces", "landlock", "user", "none"].into_iter().filter(|it| isolates(it)) {
        let results = fixture.grade(&["--isolation", level, "--no-cache"]);
        assert_judged(&results, &[("AC-asks", ""), ("AC-polls", "")]);
    }
}

#[test]
fn thousands_of_waits_cost_no_time_and_every_byte_arrives() {
    let long = format!("a\x04\x16\x03\x7f\x15\x13{}z", "x y".repeat(3000));
    let text = format!("{long}\n{}end", "ab\n".repeat(3000));
    let fixture =
        Fixture::single("prompts = true\ntime_limit_ms = 200\nraw_tests = true\n", &text, &text);
    let source =
        r#"while printf 'Line: '; IFS= read -r line; do printf '%s\n' "$line"; done; echo "$line""#;
    fixture.submit("AC/p.sh", source);
    assert_judged(&fixture.grade(&[]), &[("AC", "")]);
}

#[test]
fn guesses_wrong_answers_and_extra_text_fail() {
    let fixture = parity();
    for (student, source) in [
        ("AC-asks", format!("echo 'even or odd?'; read n; {PARITY}")),
        ("WA-wrong", "printf 'n: '; read n; echo odd".into()),
        ("WA-both", "read n; echo even; echo odd".into()),
        ("WA-as-prompts", "read n; echo even; read x; echo odd; read x; true".into()),
        ("WA-as-one-prompt", "read n; echo even; echo odd; read x; true".into()),
        ("WA-before", "echo even; read n; echo odd".into()),
        ("WA-with-marks", "read n; printf 'even: '; read x; printf 'odd: '; read x; true".into()),
        ("WA-debug", format!("printf 'n: '; read n; echo \"n is $n\"; {PARITY}")),
        ("WA-two-faced", "if [ -t 1 ]; then echo even; else echo odd; fi".into()),
        ("RE-fails", format!("printf 'n: '; read n; {PARITY}; exit 3")),
    ] {
        fixture.submit(&format!("{student}/p.sh"), source);
    }
    let results = fixture.grade(&[]);
    for (student, verdict) in verdicts(&results) {
        assert!(student.starts_with(verdict), "{:#}", result(&results, student));
    }
    for student in ["WA-both", "WA-as-prompts", "WA-as-one-prompt", "WA-before", "WA-with-marks"] {
        assert_eq!(result(&results, student)["score"].as_f64(), Some(0.0), "{student}");
    }
}

#[test]
fn a_failure_is_shown_as_a_conversation_and_a_secret_one_is_not() {
    let fixture = parity();
    let wrong = fixture.submit("student-01/p.sh", "printf 'Number: '; read n; echo \"$n\"");
    fixture.grader(&["run", "p", wrong.to_str().unwrap()]).exits(1).prints(&[
        "without its prompts, line 1: expected \"even\", got \"4\"",
        "prompt 1 | Number:",
        "input 2 | 4",
        "program 3 | 4",
    ]);
    fixture.grader(&["grade", "--report", "out"]).exits(0);
    let page = fixture.read("out/feedback/student-01.html");
    assert!(page.contains("<th>prompt<th>1<td>Number:") && !page.contains("7001"), "{page}");
}

#[test]
fn the_rules_of_comparison_apply_to_what_is_left() {
    let keys = "prompts = true\ncompare = 'tokens'\nignore_case = true\nfloat_tolerance = 0.01\n";
    let fixture = Fixture::single(keys, "1\n", "Area 3.14\n");
    fixture.submit(
        "AC/p.sh",
        "printf 'r: '; read r; echo ' AREA'; echo 3.1416; echo Bye; read x; true",
    );
    fixture.submit("WA/p.sh", "printf 'r: '; read r; echo Area 3.3");
    assert_judged(&fixture.grade(&[]), &[("AC", ""), ("WA", "3.3")]);
}

#[test]
fn a_new_answer_changes_what_counts_as_a_prompt_despite_the_cache() {
    let fixture = Fixture::single(PROMPTS, "4\n", "even\n");
    fixture.submit("student-01/p.sh", "read n; echo even; echo odd; read x; true");
    fixture.test("p", "secret/1", "6\n", "even\n");
    let on_two = || {
        [0, 1].map(|at| result(&fixture.grade(&[]), "student-01")["tests"][at]["verdict"].clone())
    };
    assert_eq!(on_two(), ["AC", "AC"]);
    // The sample's verdict must not tell that a secret answer has the word.
    fixture.test("p", "secret/2", "7\n", "odd\n");
    assert_eq!(on_two(), ["AC", "WA"]);
}

#[test]
fn a_reference_that_prompts_gives_clean_answers() {
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", "prompts = true\nreference = 'r.sh'\n");
    fixture.write("problems/p/r.sh", "echo First; read a; echo Second; read b; echo $a meets $b");
    fixture.write("input", "Ann\nBob\n");
    let unsure = fixture.grader(&["add-test", "p", "input"]);
    unsure.complains(&["\"Second\" and then waits", "--answer"]);
    fixture.write("answer", "Ann meets Bob\n");
    fixture.grader(&["add-test", "p", "input", "--answer", "answer", "--sample"]).exits(0);
    fixture.write("input", "Cy\nDi\n");
    fixture.grader(&["add-test", "p", "input", "--name", "new"]).exits(0);
    assert_eq!(fixture.read("problems/p/tests/secret/new.ans"), "Cy meets Di\n");
    fixture.grader(&["verify", "p"]).exits(0);
    fixture.write("problems/p/tests/secret/new.ans", "Di meets Cy\n");
    fixture.grader(&["verify", "p"]).exits(1).prints(&["does not match this answer"]);
}

#[test]
fn keys_that_cannot_go_with_it_are_refused() {
    for (key, value) in
        [("interactor", "x.sh"), ("checker", "x.sh"), ("input_file", "in"), ("output_file", "out")]
    {
        let fixture = Fixture::single(&format!("{key} = '{value}'\n{PROMPTS}"), "1\n", "1\n");
        let program = fixture.write("problems/p/x.sh", "true");
        let refusal = fixture.grader(&["run", "p", program.to_str().unwrap()]).exits(2);
        refusal.complains(&["problem.toml:2", &format!("drop this key or `{key}`")]);
    }
}

#[test]
fn grade_suggests_the_key_to_a_class_that_prompts() {
    let fixture = Fixture::doubling("");
    for (student, prompt) in ["Number: ", "Enter n: ", "Go on: "].iter().enumerate() {
        let source = format!("printf '{prompt}'; read n; echo $((n * 2)); echo Goodbye");
        fixture.submit(&format!("student-0{student}/double.sh"), source);
    }
    let advice = "3 of 3 submissions print the right answer with extra text";
    fixture.grader(&["grade"]).exits(0).prints(&["Worth a look", advice, "`prompts = true`"]);
    fixture.write("problems/double/problem.toml", PROMPTS);
    assert!(!fixture.grader(&["grade"]).exits(0).stdout.contains(advice));
}
