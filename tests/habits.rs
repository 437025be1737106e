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
                "gnu89",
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
            ("void-main", "p.cpp", b"void main() {}".into(), "CE", "int main"),
            ("gbk", "p.cpp", swallowed, "AC", ""),
            ("utf16", "p.cpp", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(), "AC", ""),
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
