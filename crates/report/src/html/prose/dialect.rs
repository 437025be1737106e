//! LaTeX as MathJax and KaTeX take it, in the terms that our parser knows.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Each command that it lacks, and what comes nearest.
const COMMANDS: [(&str, &str); 18] = [
    ("mbox hbox", r"\text"),
    ("emph", r"\textit"),
    ("t", r"\texttt"),
    ("bold", r"\mathbf"),
    ("mod", r"\bmod"),
    ("bm", r"\boldsymbol"),
    ("empty", r"\emptyset"),
    ("infin", r"\infty"),
    ("rarr", r"\rightarrow"),
    ("larr", r"\leftarrow"),
    ("lang", r"\langle"),
    ("rang", r"\rangle"),
    ("and", r"\land"),
    ("or", r"\lor"),
    ("textless", "<"),
    ("textgreater", ">"),
    ("tag", r"\qquad\text"),
    ("boxed tiny small normalsize large Large LARGE huge Huge", " "),
];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is valid")
}

/// `\text{if $x$}` as `\text{if }x\text{}`, since the parser takes all of a text literally.
pub(super) fn with_flat_text(tex: &str) -> String {
    static TEXT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\(?:text|mbox)\{((?:[^{}$\\]*\$[^$]+\$)+[^{}$]*)\}"));
    let flat = |found: &Captures| {
        let parts = found[1].split('$').enumerate();
        let parts = parts.map(|(at, part)| format!("{}{{{part}}}", [r"\text", ""][at % 2]));
        parts.collect::<String>()
    };
    TEXT.replace_all(tex, flat).into_owned()
}

/// Other ways to say a formula that the parser has refused, the closest first.
pub(super) fn rewordings(tex: &str) -> [String; 3] {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([A-Za-z]+|.)"));
    static INFIX: LazyLock<Regex> = LazyLock::new(|| {
        let side = r"((?:[^{}]|\{[^{}]*\})*)";
        pattern(&format!(r"\{{{side}\\(over|choose)\b{side}\}}"))
    });
    let tex = COMMAND.replace_all(tex, |found: &Captures| match &found[1] {
        set @ ("N" | "Z" | "Q" | "R") => format!(r"{{\mathbb {set}}}"),
        name => {
            let known = COMMANDS.iter().find(|it| it.0.split(' ').any(|own| own == name));
            known.map_or(&found[0], |it| it.1).to_owned()
        }
    });
    let prefix = |found: &Captures| {
        let command = if &found[2] == "over" { "frac" } else { "binom" };
        format!(r"{{\{command}{{{}}}{{{}}}}}", &found[1], &found[3])
    };
    let plain = INFIX.replace_all(&format!("{{{tex}}}"), prefix).into_owned();
    // Outside an environment, it knows no `\\` and no `&`.
    let lines = |name| format!(r"\begin{{{name}}}{tex}\end{{{name}}}");
    [plain, lines("gathered"), lines("aligned")]
}

/// The parser leaves the escapes of a text in it, and writes a `~` as the name of a blank.
pub(super) fn mend_text(mathml: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([_#%&${} ])|&amp;nbsp;"));
    let plain = |found: &Captures| found.get(1).map_or("\u{a0}", |it| it.as_str()).to_owned();
    ESCAPE.replace_all(mathml, plain).into_owned()
}
