//! A source with feedback as a comment at its end, which leaves the program as it was.

use rookery_files::extension;
use rookery_results::printable;

/// The comment comes last, so that the numbers of the lines still hold.
pub(super) fn commented(name: &str, source: &str, text: &str) -> String {
    let kind = extension(name);
    let sign = match kind.as_str() {
        "py" | "py3" | "pl" | "rb" | "sh" | "r" | "jl" => "#",
        "hs" | "lua" | "sql" => "--",
        _ => "//",
    };
    let line = |line: &str| {
        // Some languages end a line at a carriage return or at U+2028, and some refuse a NUL.
        let mut line = format!("{sign} {}", printable(line.as_bytes(), usize::MAX));
        line.truncate(line.trim_end().len());
        if kind == "java" {
            line = without_unicode_escapes(&line);
        }
        // C would join the next line to this one. `??/` is its other spelling of a backslash.
        if line.ends_with('\\') || line.ends_with("??/") {
            line = format!("{line} {sign}");
        }
        line + "\n"
    };
    format!("{}\n\n{}", source.trim_end(), text.lines().map(line).collect::<String>())
}

/// Java reads a `u` after an odd number of backslashes as an escape, even in a comment.
fn without_unicode_escapes(line: &str) -> String {
    let (mut safe, mut is_escaped) = (String::new(), false);
    for c in line.chars() {
        if is_escaped && c == 'u' {
            safe.push('\\');
        }
        is_escaped = c == '\\' && !is_escaped;
        safe.push(c);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::commented;

    #[test]
    fn no_text_gets_out_of_the_comment() {
        for (name, text, comment) in [
            ("A.java", r"C:\users \\u \\\u000a", r"// C:\\users \\u \\\\u000a"),
            ("A.java", "\u{202e}", r"// \\u{202e}"),
            ("a.c", r"C:\users\ ", r"// C:\users\ //"),
            ("a.cpp", "what??/", "// what??/ //"),
            ("a.py", "a\rb\0", r"# a\rb\x00"),
            ("a.js", "a\u{2028}b\n\nc", "// a\\u{2028}b\n//\n// c"),
        ] {
            assert_eq!(commented(name, "code\n", text), format!("code\n\n{comment}\n"));
        }
    }
}
