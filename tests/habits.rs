//! Code written for POJ and for Windows is judged fairly.

use crate::support::{Fixture, have, result};

/// Each row: a student, the file's name, its bytes, its verdict, and words of its note.
fn check(fixture: &Fixture, rows: &[(&str, &str, Vec<u8>, &str, &str)]) {
    for (student, file, source, ..) in rows {
        fixture.submit(&format!("{student}/{file}"), source);
    }
    let results = fixture.grade(&[]);
    for (student, _, _, verdicts, words) in rows {
        let result = result(&results, student);
        assert!(verdicts.contains(result["verdict"].as_str().unwrap()), "{result:#}");
        let notes = result["notes"].to_string();
        assert!(notes.contains(words) && (notes == "[]") == words.is_empty(), "{result:#}");
    }
}

fn course() -> Fixture {
    Fixture::single("aliases = ['1321']\nmemory_limit_kib = 10000", "7\n", "7\n")
}

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

#[test]
fn old_c_and_cpp() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let text = |head: &str, body: &str| {
        format!(
            "#include <cstdio>\n{head}\nint main() {{\nint n = 0;\n{body}\nprintf(\"%d\\n\", n);\n}}\n"
        )
    };
    let cpp = |head, body| text(head, body).into_bytes();
    let read = "scanf(\"%d\", &n);";
    let guarded =
        format!("#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n{read}");
    let unguarded = format!("freopen(\"in.txt\", \"r\", stdin);\n{read}");
    let names =
        "#include <iostream>\n#include <cmath>\nusing namespace std;\nint data, size, next, y1;";
    let utf16 = format!("\u{feff}{}", text("", read).replace('\n', "\r\n"));
    // In GBK the second byte of this character is a backslash.
    let swallowed = gbk(&text("", &format!("// 誠\n{read}")));
    assert!(swallowed.windows(2).any(|pair| pair == b"\\\n"));
    check(
        &course(),
        &[
            ("guarded", "p.cpp", cpp("", &guarded), "AC", ""),
            ("unguarded", "p.cpp", cpp("", &unguarded), "WA RE", "freopen"),
            ("iostream", "p.cpp", cpp("#include <iostream>", "std::cin >> n;"), "AC", ""),
            ("gets", "p.cpp", cpp("", "char s[9]; gets(s); n = *s - '0';"), "AC", "gnu++98"),
            (
                "gets-and-cpp11",
                "p.cpp",
                cpp("", "char s[9], *p = nullptr; gets(s); n = *s - '0';"),
                "AC",
                "gnu++11",
            ),
            ("no-cstring", "p.cpp", cpp("", "memset(&n, 0, 4); n += 7;"), "AC", "old dialect"),
            ("int64", "p.cpp", cpp("", "unsigned __int64 m = 7; n = m;"), "AC", "old dialect"),
            (
                "int64-c",
                "p.c",
                b"#include <stdio.h>\nmain() { __int64 m = 7; printf(\"%lld\", m); return 0; }"
                    .into(),
                "AC",
                "`__int64`",
            ),
            (
                "names",
                "p.cpp",
                cpp(names, "cin >> data; n = data + size + next + y1;"),
                "AC",
                "old dialect",
            ),
            (
                "no-return",
                "p.cpp",
                cpp("int get(int &n) { scanf(\"%d\", &n); }", "get(n);"),
                "AC",
                "without `return`",
            ),
            (
                "no-return-yet-optimised",
                "p.cpp",
                cpp("int f(int n) { if (n) return 7; }", "#ifdef __OPTIMIZE__\nn = f(1);\n#endif"),
                "AC",
                "without `return`",
            ),
            ("i64d", "p.cpp", cpp("", "printf(\"%I64d\", 7LL); return 0;"), "PE", "%lld"),
            ("gbk", "p.cpp", swallowed, "AC", ""),
            ("utf16", "p.cpp", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(), "AC", ""),
        ],
    );
}

#[test]
fn void_main_ends_well_and_a_real_status_still_counts() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let mut rows = Vec::new();
    for (student, main, verdict, note) in [
        ("plain", "void main() { printf(\"%d\\n\", 7); }", "AC", "void main"),
        ("words", "void\nmain(int n, char *v[]) { printf(\"%d\\n\", n + 6); }", "AC", "void main"),
        (
            "again",
            "int n;\nvoid main(void) { if (n++) puts(\"7\"); else main(); }",
            "AC",
            "void main",
        ),
        ("old", "void main() { __int64 n = 7; printf(\"%lld\", n); }", "AC", "void main"),
        ("exits", "void main() { puts(\"7\"); exit(1); }", "RE", "void main"),
        ("returns", "// void main()\nint main() { puts(\"7\"); return 1; }", "RE", ""),
        ("broken", "void main() { puts(seven); }", "CE", ""),
    ] {
        for file in ["p.c", "p.cpp"] {
            let source = format!("#include <stdio.h>\n#include <stdlib.h>\n{main}\n");
            rows.push((format!("{student}-{}", &file[2..]), file, source, verdict, note));
        }
    }
    let rows = rows.iter().map(|it| (&*it.0, it.1, it.2.clone().into_bytes(), it.3, it.4));
    check(&course(), &rows.collect::<Vec<_>>());
}

#[test]
fn c23() {
    if !have(&["gcc"]) {
        return;
    }
    let c = |body: &str| format!("#include <stdio.h>\n{body}\n").into_bytes();
    let words = "int main() { bool a = true; int *p = nullptr; static_assert(1); if (a && !p) puts(\"7\"); }";
    check(
        &course(),
        &[
            ("words", "p.c", c(words), "AC", "C23"),
            ("digits", "p.c", c("int main() { printf(\"%d\", 7'000 / 1000); }"), "AC", "C23"),
            (
                "auto",
                "p.c",
                c("int main() { auto x = 3.5; printf(\"%d\", (int)(2 * x)); }"),
                "AC",
                "C23",
            ),
            (
                "void",
                "p.c",
                c("void main() { bool a = true; printf(\"%d\", a + 6); }"),
                "AC",
                "C23",
            ),
            (
                "own",
                "p.c",
                c("typedef int bool;\nint main() { bool a = 7; printf(\"%d\", a); }"),
                "AC",
                "",
            ),
        ],
    );
}

#[test]
fn names_that_windows_leaves_free() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let cpp = |head: &str, body: &str| {
        let start = "#include <bits/stdc++.h>\nusing namespace std;";
        format!("{start}\n{head}\nint main() {{ ios::sync_with_stdio(false); {body} }}")
            .into_bytes()
    };
    let globals = "int link[9], read[9], write, pipe, y1, kill, index; typedef long long ulong;";
    let body = "cin >> read[0]; usleep(1); auto [a, b] = pair(read[0], link[1]); cout << a + b; cout.write(\"\\n\", 1);";
    let linked = "#include <iostream>\nint read[9], write[9];\n\
                  int main() { std::ios::sync_with_stdio(false); std::cin >> *read; std::cout << *read; }";
    let list = "struct link { int n; link *next; };\nlink *head;";
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint random = 3, select = 4;\n\
             int main() { printf(\"%d\", random + select); }";
    check(
        &course(),
        &[
            ("globals", "p.cpp", cpp(globals, body), "AC", "Linux's headers"),
            ("list", "p.cpp", cpp(list, "head = new link{7}; cout << head->n;"), "AC", "Linux's"),
            ("c", "p.c", c.into(), "AC", "Linux's headers"),
            ("linked", "p.cpp", linked.into(), "AC", ""),
        ],
    );
}

#[test]
fn python_in_any_encoding() {
    if !have(&["python3"]) {
        return;
    }
    let source = "print(input() if '棋盘' == '\\u68cb\\u76d8' else 0)  # 棋盘\n";
    check(
        &course(),
        &[
            ("gbk", "p.py", gbk(source), "AC", ""),
            ("declared", "p.py", gbk(&format!("# coding: gbk\n{source}")), "AC", ""),
            ("bom", "p.py", format!("\u{feff}{source}").into(), "AC", ""),
        ],
    );
}

#[test]
fn java_under_any_name_twice() {
    if !have(&["javac", "java"]) {
        return;
    }
    let class = |head: &str| {
        format!(
            "{head} {{ public static void main(String[] a) {{ System.out.println(7); }} }} // 棋盘"
        )
    };
    let rows = [
        ("named", "1321.java", class("public class Foo").into(), "AC", ""),
        ("package", "1321.java", gbk(&class("package poj.a;\npublic class 棋盘")), "AC", ""),
    ];
    let fixture = course();
    check(&fixture, &rows);
    fixture.test("p", "secret/2", "8\n", "7\n");
    check(&fixture, &rows);
}

/// Programs that GCC 12 accepts with a warning at most, and GCC 14 and later refuse.
fn lax_c() -> Vec<(&'static str, &'static str, Vec<u8>, &'static str, &'static str)> {
    let rows = [
        (
            "comparator",
            "#include <stdlib.h>\nint by(const int *a, const int *b) { return *a - *b; }",
            "qsort(&n, 1, 4, by);",
        ),
        ("no-stdlib", "", "n = atoi(\"7\");"),
        ("gets", "", "char s[9]; gets(s); n = *s - '0';"),
        ("implicit-int", "seven() { return 7; }", "n = seven();"),
    ];
    let row = |(student, head, body)| {
        let main = format!(
            "int main() {{ int n = 7; for (int i = 0; i < 1; i++) {{ {body} }} printf(\"%d\\n\", n); }}"
        );
        (
            student,
            "p.c",
            format!("#include <stdio.h>\n{head}\n{main}").into_bytes(),
            "AC",
            "-fpermissive",
        )
    };
    rows.map(row).to_vec()
}

#[test]
fn ordinary_c_passes_a_compiler_as_strict_as_gcc_14() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = course();
    let errors = [
        "implicit-function-declaration",
        "implicit-int",
        "incompatible-pointer-types",
        "int-conversion",
    ];
    let errors = errors.map(|name| format!("-Werror={name}")).join(" ");
    fixture.script(
        "strict",
        &format!(
            "case \"$*\" in *-fpermissive*) exec gcc \"$@\" ;; esac\nexec gcc {errors} \"$@\""
        ),
    );
    fixture.configure(
        "[languages.c]\nbuild = ['./strict', '{flags}', '-o', 'main', '{source}', '-lm']",
    );
    check(&fixture, &lax_c());
}

#[test]
fn old_c_keeps_its_implicit_return_and_newer_cpp_builds() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let c = |head: &str, value: &str| {
        let main = format!(
            "int main() {{ for (int i = 0; i < 1; i++) printf(\"%d\\n\", (int){value}); }}"
        );
        format!("#include <stdio.h>\n{head}\n{main}").into_bytes()
    };
    check(
        &course(),
        &[
            ("y1", "p.c", c("#include <math.h>\n__int64 y1 = 7;", "y1"), "AC", "`y1`"),
            ("getline", "p.c", c("int getline(int n) { return n; }", "getline(7)"), "AC", "`y1`"),
            (
                "restrict",
                "p.c",
                b"int restrict = 0; main() { puts(\"7\"); return 0; }".into(),
                "AC",
                "gnu89",
            ),
            ("cstdint", "p.cpp", c("uint64_t n = 7;", "n"), "AC", "<cstdint>"),
            ("cpp20", "p.cpp", c("#include <bit>", "std::popcount(127u)"), "AC", "as C++20"),
            (
                "requires",
                "p.cpp",
                c(
                    "template <class T> struct A { T f() requires true { return 7; } };",
                    "A<int>().f()",
                ),
                "AC",
                "as C++20",
            ),
            (
                "cpp23",
                "p.cpp",
                c("#include <utility>\nenum class E { N = 7 };", "std::to_underlying(E::N)"),
                "AC",
                "as C++23",
            ),
            ("tmpfile", "p.c", c("", "(fputs(\"x\", tmpfile()), 7)"), "RE", "`tmpfile`"),
        ],
    );
}

#[test]
fn python_with_threads_and_long_integers() {
    if !have(&["python3"]) {
        return;
    }
    let thread =
        "import threading\nt = threading.Thread(target=lambda: [][1])\nt.start(); t.join()\n";
    let pool = "from multiprocessing.pool import ThreadPool\nprint(ThreadPool(1).apply(int, '7'))";
    let long = format!("print(len(str({} + int('1' * 5000))) - 4993)", "1".repeat(5000));
    check(
        &Fixture::single("", "7\n", "7\n"),
        &[
            ("dead-thread", "p.py", thread.into(), "RE", ""),
            ("dead-thread-but-right", "p.py", format!("{thread}print(7)").into(), "AC", ""),
            ("pool", "p.py", pool.into(), "RE", "`ThreadPool`"),
            ("long", "p.py", long.into(), "AC", ""),
        ],
    );
}

#[test]
fn java_with_one_large_array_a_dead_thread_or_a_helper_named_main() {
    if !have(&["javac", "java"]) {
        return;
    }
    let class = |head: &str, body: &str| {
        format!("{head} class A {{ public static void main(String[] x) {{ {body} }} }}")
            .into_bytes()
    };
    let array =
        "int[] t = new int[60000000]; java.util.Arrays.fill(t, 7); System.out.println(t[9]);";
    let helper = "class Solver { void main() { System.out.println(7); } }";
    check(
        &Fixture::single("memory_limit_kib = 262144\ntime_limit_ms = 5000", "7\n", "7\n"),
        &[
            ("array", "p.java", class("", array), "AC", ""),
            ("helper", "p.java", class(helper, "new Solver().main();"), "AC", ""),
            ("thread", "p.java", class("", "new Thread(() -> x[0].length()).start();"), "RE", ""),
        ],
    );
}

#[test]
fn pascals_crt_is_named() {
    if have(&["fpc"]) {
        let source = "uses sysutils, Crt;\nvar n: longint;\nbegin clrscr; readln(n); writeln(n); readln; writeln(n) end.";
        check(&course(), &[("crt", "p.pas", source.into(), "WA", "`uses crt`")]);
    }
}
