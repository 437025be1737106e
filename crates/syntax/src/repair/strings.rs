//! Changes to what a program prints around its answers, and to the formats by which it reads.

use super::borrowing::Lender;
use super::change::Size::{Several, Slip};
use super::change::{Change, Edit};
use super::outline::{Outline, Piece};
use crate::read::Kind;

/// A string or a character, within one line.
struct Literal<'a> {
    at: usize,
    quote: &'a str,
    /// As it is written.
    body: &'a str,
    piece: &'a Piece<'a>,
}

pub(super) fn changes(own: &Outline, lenders: &[Lender]) -> Vec<Change> {
    let mine = literals(own);
    let mut lent: Vec<_> =
        lenders.iter().flat_map(|it| literals(&it.outline)).map(|it| it.body).collect();
    let uses = |body: &str| lent.iter().filter(|&&it| it == body).count();
    let mut ranked: Vec<_> = lent.iter().map(|&it| (std::cmp::Reverse(uses(it)), it)).collect();
    ranked.sort_unstable();
    lent = ranked.into_iter().map(|it| it.1).collect();
    lent.dedup();

    let mut all = Vec::new();
    for literal in &mine {
        let (body, is_char) = (literal.body, literal.quote == "'" && !own.is_python());
        let fits = |it: &&str| match is_char {
            true => it.chars().count() == 1 + usize::from(it.starts_with('\\')) && *it != "'",
            false => formats(it).len() == formats(body).len() && !it.contains(literal.quote),
        };
        let borrowed = lent.iter().copied().filter(fits).take(8).map(|it| (0.5, it.to_owned()));
        let respelt = respellings(body, &lent).into_iter().filter(|_| !is_char);
        all.extend(
            respelt.chain(borrowed).map(|(likelihood, new)| {
                Change::new(Slip, likelihood, vec![literal.edit(own, &new)])
            }),
        );
        if is_char
            && own.code.word(literal.piece.tokens.start) == "putchar"
            && literal.piece.tokens.len() == 5
        {
            let new = format!("printf(\"{} \");", body.replace('%', "%%"));
            all.push(own.change((Slip, 0.2), literal.piece.tokens.clone(), new));
        }
    }

    // One habit is often in every line that prints.
    let printed: Vec<_> = mine
        .iter()
        .filter(|it| prints(own, it.piece) && (it.quote == "\"" || own.is_python()))
        .collect();
    let is_a_prompt = |it: &&&Literal| {
        it.body.contains(' ') && formats(it.body).is_empty() && !lent.contains(&it.body)
    };
    let mut habits: Vec<Vec<_>> =
        vec![printed.iter().filter(is_a_prompt).map(|it| it.edit(own, "")).collect()];
    let ways: [fn(&str) -> String; 6] = [
        |it| bare(it, " "),
        |it| bare(it, "\\n"),
        |it| if it.ends_with("\\n") { it.into() } else { format!("{it} ") },
        |it| it.to_lowercase(),
        |it| if it.ends_with("\\n") { it.into() } else { format!("{it}\\n") },
        |it| it.replace(' ', "\\t"),
    ];
    habits.extend(ways.map(|way| {
        printed
            .iter()
            .filter(|it| way(it.body) != it.body)
            .map(|it| it.edit(own, &way(it.body)))
            .collect()
    }));
    // A right program's format may serve every one that has as many gaps.
    habits.extend(lent.iter().filter(|it| !formats(it).is_empty()).take(6).map(|new| {
        let alike = printed
            .iter()
            .filter(|it| formats(it.body).len() == formats(new).len() && it.body != *new);
        alike.map(|it| it.edit(own, new)).collect()
    }));
    let prompts = habits[0].clone();
    for (at, edits) in habits.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
        let rest = edits.iter().filter(|edit| prompts.iter().all(|it| it.range != edit.range));
        let with_prompts: Vec<_> = rest.chain(&prompts).cloned().collect();
        for (edits, likelihood) in
            [(edits, 2.0), (with_prompts, 1.0)].into_iter().filter(|it| it.0.len() > 1)
        {
            all.push(Change::new(Several, likelihood / (1 + at) as f32 + 1.0, edits));
        }
    }
    all
}

impl Literal<'_> {
    fn edit(&self, own: &Outline, body: &str) -> Edit {
        own.edit(self.at..self.at + 1, format_args!("{0}{body}{0}", self.quote))
    }
}

fn literals<'a>(own: &'a Outline) -> Vec<Literal<'a>> {
    let tokens =
        own.pieces.iter().flat_map(|piece| piece.tokens.clone().map(move |at| (piece, at)));
    let found = tokens.filter(|&(_, at)| own.code.tokens[at].kind == Kind::Text).filter_map(
        |(piece, at)| {
            let word = own.code.word(at);
            let quote = word.get(..1).filter(|it| matches!(*it, "\"" | "'"))?;
            let body = word[1..]
                .strip_suffix(quote)
                .filter(|it| !it.starts_with(quote) && !it.contains('\n'))?;
            Some(Literal { at, quote, body, piece })
        },
    );
    found.collect()
}

/// Python's `input` prints its prompt.
fn prints(own: &Outline, piece: &Piece) -> bool {
    own.words(piece.tokens.clone()).any(|it| {
        matches!(it, "printf" | "puts" | "cout" | "print" | "println" | "input" | "write")
    })
}

/// Such as `%d` and `%.2f`.
fn formats(body: &str) -> Vec<&str> {
    let starts = body.match_indices('%').map(|it| it.0).filter(|&at| !body[..at].ends_with('%'));
    let whole = starts.filter_map(|at| {
        let end =
            at + 1 + body[at + 1..].find(|c: char| !c.is_ascii_digit() && !".-+lh".contains(c))?;
        body[end..].starts_with(|c: char| "diufgescx".contains(c)).then(|| &body[at..=end])
    });
    whole.collect()
}

/// Its formats alone, and a last newline if it has one.
fn bare(body: &str, between: &str) -> String {
    let formats = formats(body);
    let end = if !formats.is_empty() && body.trim_end().ends_with("\\n") { "\\n" } else { "" };
    formats.join(between) + end
}

fn respellings(body: &str, lent: &[&str]) -> Vec<(f32, String)> {
    let mut all = vec![
        (0.7, format!("{body}\\n")),
        (0.5, format!("{body} ")),
        (0.7, bare(body, " ")),
        (0.4, bare(body, "\\n")),
        (0.4, body.trim_start().trim_start_matches("\\n").to_owned()),
        (0.4, body.trim_end().trim_end_matches("\\n").to_owned()),
        (0.3, body.replace("\\n", " ")),
        (0.3, body.replace(' ', "\\t")),
        (0.3, body.replace(' ', "  ")),
        (0.3, body.replace(' ', "")),
        (0.3, body.to_lowercase()),
    ];
    let mut others: Vec<_> = lent
        .iter()
        .flat_map(|it| formats(it))
        .chain(["%.2f", "%02d", "%f", "%d", "%lld", "%lf"])
        .collect();
    others.sort_unstable();
    others.dedup();
    for own in formats(body) {
        let is_whole = |it: &str| it.ends_with(['d', 'i', 'u']);
        let alike =
            others.iter().filter(|it| is_whole(it) == is_whole(own) && !it.ends_with(['c', 's']));
        all.extend(alike.map(|new| (0.3, body.replace(own, new))));
    }
    all
}
