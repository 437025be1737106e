use regex_lite::Regex;

use super::{Source, html};

/// The HTML without its paragraphs and line breaks, with each formula as its text in `⟦⟧`; and the
/// warnings.
fn page(markdown: &str) -> (String, Vec<String>) {
    let mut warnings = Vec::new();
    let mut html = html(&Source::new(markdown), "Title", &mut warnings);
    for (pattern, short) in
        [("<math[^>]*>", "⟦"), ("</math>", "⟧"), ("</?m[a-z]+[^>]*>|</?p>|\n|\u{2061}", "")]
    {
        html = Regex::new(pattern).unwrap().replace_all(&html, short).into_owned();
    }
    let warnings = warnings.iter().map(|it| format!("{}: {}", it.line.unwrap(), it.text));
    (html.replace("&lt;", "‹").replace("&gt;", "›"), warnings.collect())
}

#[track_caller]
fn shows(table: &[(&str, &str)]) {
    for (markdown, expected) in table {
        assert_eq!(page(markdown), (expected.to_string(), Vec::new()), "{markdown}");
    }
}

#[test]
fn formulas_are_drawn_however_they_are_enclosed() {
    shows(&[
        (r"$1 \le n$, $n$th, 2$\times$3", "⟦1≤n⟧, ⟦n⟧th, 2⟦×⟧3"),
        (r"$ 1 \le n $ and $ n $ and $a + b $", "⟦1≤n⟧ and ⟦n⟧ and ⟦a+b⟧"),
        (r"\(a_i\) \[x^2\] $$$n$$$ $a$$b$", "⟦ai⟧ ⟦x2⟧ ⟦n⟧ ⟦a⟧⟦b⟧"),
        ("$$\na\n+ b\n$$", "⟦a+b⟧"),
        ("> $$a\n> = b$$", "<blockquote>⟦a=b⟧</blockquote>"),
        ("**$a<b>c$** $30% x$", "<strong>⟦a‹b›c⟧</strong> ⟦30%x⟧"),
        ("<div>有$1&nbsp;&lt; n$个</div>", "<div>有⟦1‹n⟧个</div>"),
        (r"$ 0 < len $ \begin{align*}a&=b\end{align*}", "⟦0‹len⟧ ⟦a=b⟧"),
        (r"$\mbox{a\_b} \in \N$ $n \choose k$ ${a \over b}c$", "⟦a_b∈ℕ⟧ ⟦(nk)⟧ ⟦abc⟧"),
        (r"$1~000$ $a \\ b$ $a \mod b$ $\text{if$x$}$", "⟦1&nbsp;000⟧ ⟦ab⟧ ⟦amodb⟧ ⟦ifx⟧"),
        ("It costs $5, so $x$ is $5 more", "It costs $5, so ⟦x⟧ is $5 more"),
        ("![$x$](a.png)", r#"<img src="a.png" alt="$x$">"#),
    ]);
}

#[test]
fn what_only_looks_like_markup_is_text() {
    for text in [
        "$3-$7",
        "$3 or $7, and 3$-7$",
        "5 $ or 6 $, then",
        "$HOME/$USER",
        "花了$5，还剩$7",
        "a<b and b>c",
        "a<b>c, vector<int>, vector<P> and std::set<std::string>",
        "<input> <name>Bob</name>",
        "2*n*m, (a)*(b)*c and 1~5 or 7~9",
        "2**10 and 3**5, 长*宽*高, __init__",
        "A cell is '$' or '.'. Count the '$' cells.",
        "地图由 $ 和 _ 组成，其中 $ 是金币",
        "A comment starts with <!-- and runs on.",
    ] {
        let expected = text.replace('<', "‹").replace('>', "›");
        shows(&[(text, &expected), (&format!("<p>{text}</p>"), &expected)]);
    }
    shows(&[
        (r"\$a\$ \[1\] a\[i_1\] \<b> `$x$`", "$a$ [1] a[i_1] ‹b› <code>$x$</code>"),
        ("<pre>#include <stdio.h>\n$a$</pre>", "<pre>#include ‹stdio.h›$a$</pre>"),
        ("a<b>c <b>d</b><br><sup>e</sup>", "a‹b›c <b>d</b><br><sup>e</sup>"),
        ("<p>a$</p><p>b$<o:p></o:p></p>", "a$b$"),
        ("- a$\n- b$", "<ul><li>a$</li><li>b$</li></ul>"),
        ("# Old\ntext", "<h1>Old</h1>text"),
        (
            "<table border><tr><td>1</table>",
            r#"<table border=""><tbody><tr><td>1</td></tr></tbody></table>"#,
        ),
        ("[Hint]: 注意溢出\n\n[//]: # (hidden)", "[Hint]: 注意溢出"),
        ("这是**重点**内容, **a**", "这是<strong>重点</strong>内容, <strong>a</strong>"),
        (r"$\bm x \rarr \infin$ \begin{cases}a&b\end{cases}", "⟦𝒙→∞⟧ ⟦{ab⟧"),
        ("# Title\n# Input", "<h1>Input</h1>"),
        ("# Task\n# Input", "<h1>Task</h1><h1>Input</h1>"),
    ]);
}

#[test]
fn a_table_loses_nothing_to_bars() {
    for (row, cells, warns) in [
        (r"$|a| \le 7$ | 35", "⟦|a|≤7⟧;35", false),
        (r"$\|a\|$ | $a|b$", "⟦|a|⟧;⟦a|b⟧", false),
        (r"`a || b` | `c \| d`", "<code>a || b</code>;<code>c | d</code>", false),
        ("$3 | $4", "$3;$4", false),
        ("3$ | 4$", "3$;4$", false),
        ("|a| < 7 | $x$", ";a;‹ 7 | ⟦x⟧", true),
    ] {
        let (html, warnings) = page(&format!("<!--\n-->$x$\n\n| A | B |\n|-|-|\n| {row} |\n"));
        let expected = format!("<tr><td>{}</td></tr>", cells.replace(';', "</td><td>"));
        assert!(html.contains(&expected), "{html}");
        assert_eq!(warnings.iter().any(|it| it.starts_with("6: this row")), warns, "{warnings:?}");
    }
}

#[test]
fn nothing_runs_loads_or_leaves() {
    for markdown in [
        r#"<meta http-equiv="refresh" content="0;url=evil">"#,
        r#"<base href="https://evil/"><link rel="stylesheet" href="evil">"#,
        "<script>evil()</script><style>evil{}</style>",
        r#"<form action="evil"><iframe src="evil"></iframe></form>"#,
        r#"<b onclick="evil()" style="position: evil; background: url(evil)">a</b>"#,
        "[a](javascript:evil) <a href=' DATA:text/html,evil'>b</a>",
        "<svg><a href='evil'></a></svg>",
        "$a <!-- evil --> b$",
    ] {
        assert!(!page(markdown).0.contains("evil"), "{markdown}: {:?}", page(markdown));
    }
    let html =
        html(&Source::new(r"$\operatorname{<meta/http-equiv=refresh>}$"), "", &mut Vec::new());
    assert!(!html.contains("<meta"), "{html}");
    let (html, warnings) = page("</article></main>\n<iframe src=a></iframe><b style='color:red'>b");
    assert_eq!(html, r#"<b style="color:red">b</b>"#);
    assert!(warnings[0].starts_with("2: `<iframe>` is left out"), "{warnings:?}");
}

#[test]
fn deep_nesting_is_flattened_and_keeps_its_text() {
    for (markdown, tag) in [(">".repeat(1000), "<blockquote"), ("<div id=a>".repeat(1000), "<div")]
    {
        let (html, _) = page(&(markdown + "word"));
        assert!(html.contains("word") && html.matches(tag).count() == super::DEEPEST);
    }
}

#[test]
fn a_formula_that_is_too_deep_is_refused_briefly() {
    let doubling = ('a'..'n').zip('b'..).map(|(a, b)| format!(r"\def\{a}#1{{\{b}{{#1#1}}}}"));
    for tex in [
        r"\sqrt ".repeat(50_000) + "x",
        "{".repeat(50_000) + &"}".repeat(50_000),
        doubling.collect::<String>() + r"\def\n#1{#1}\a{\sqrt}x",
    ] {
        let (_, warnings) = page(&format!("\n$${tex}$$"));
        assert!(warnings[0].starts_with("2: ") && warnings[0].ends_with("split it up"));
        assert!(warnings[0].len() < 200);
    }
    let (html, warnings) = page(&format!("$${}x$$", r"\sqrt ".repeat(2000)));
    assert_eq!((&*html, warnings), ("⟦x⟧", Vec::new()));
}
