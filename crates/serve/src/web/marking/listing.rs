//! A student's files as a marker reads them, and how they differ from those that were marked.

use rookery_course::Languages;
use rookery_results::SubmissionResult;
use rookery_syntax::{Colour, colours};
use similar::{ChangeTag, TextDiff};

use crate::marking::Mask;
use crate::store::WorkFile;

pub(super) struct Listing {
    pub(super) label: String,
    /// Of each line, the pieces of its text with their CSS classes.
    pub(super) lines: Vec<Vec<(&'static str, String)>>,
    /// The line of its program's cause.
    pub(super) bug: Option<usize>,
}

pub(super) struct Difference {
    pub(super) label: String,
    /// Each with its CSS class and its sign.
    pub(super) lines: Vec<(&'static str, &'static str, String)>,
}

fn label(file: &WorkFile, mask: &Mask) -> String {
    let name = mask.file_name(&file.name);
    file.problem.as_ref().map_or(name.clone(), |problem| format!("{problem}: {name}"))
}

impl Listing {
    /// A name is hidden in comments and strings. In code it may well be a word of the language.
    pub(super) fn new(
        file: &WorkFile,
        languages: &Languages,
        judged: &[SubmissionResult],
        mask: &Mask,
    ) -> Self {
        let language = languages
            .of_file(&file.name)
            .or_else(|| languages.usual().rfind(|it| it.is_header(&file.name)));
        let (text, mut done) = (&file.text, 0);
        let mut lines = vec![Vec::new()];
        let mut put = |class, piece: &str| {
            for (at, part) in piece.split('\n').enumerate() {
                lines.extend((at > 0).then(Vec::new));
                let (last, part) = (lines.len() - 1, part.trim_end_matches('\r'));
                lines[last].extend((!part.is_empty()).then(|| (class, part.to_owned())));
            }
        };
        for (range, colour) in language.map(|it| colours(it.dialect(), text)).unwrap_or_default() {
            put("", &text[done..range.start]);
            done = range.end;
            match colour {
                Colour::Comment => put("comment", &mask.over(&text[range])),
                Colour::Text => put("string", &mask.over(&text[range])),
                Colour::Keyword => put("keyword", &text[range]),
                Colour::Number => put("number", &mask.over(&text[range])),
            }
        }
        put("", &if language.is_some() { text[done..].to_owned() } else { mask.over(text) });
        lines.truncate(text.lines().count());
        let own = judged.iter().find(|it| Some(&it.problem) == file.problem.as_ref());
        let place =
            own.and_then(|it| it.cause.as_ref()?.place.as_ref()).filter(|it| it.0 == file.name);
        Self { label: label(file, mask), lines, bug: place.map(|it| it.1 as usize) }
    }
}

impl Difference {
    /// A problem's only file is compared with its earlier one, whatever their names.
    pub(super) fn between(before: &[WorkFile], now: &[WorkFile], mask: &Mask) -> Vec<Self> {
        let is_alone = |it: &WorkFile| {
            [before, now]
                .iter()
                .all(|all| all.iter().filter(|own| own.problem == it.problem).count() == 1)
        };
        let are_one = |a: &WorkFile, b: &WorkFile| {
            a.problem == b.problem && (a.name == b.name || is_alone(a))
        };
        let earlier = |file| before.iter().find(|it| are_one(it, file)).map_or("", |it| &it.text);
        let gone = before.iter().filter(|old| now.iter().all(|it| !are_one(old, it)));
        let all = now
            .iter()
            .map(|it| (it, earlier(it), &*it.text))
            .chain(gone.map(|it| (it, &*it.text, "")));
        let changed = all.filter(|(_, old, new)| old != new).map(|(file, old, new)| {
            let diff = TextDiff::configure()
                .timeout(std::time::Duration::from_secs(1))
                .diff_lines(old, new);
            let mut lines = Vec::new();
            for group in diff.grouped_ops(2) {
                lines.extend((!lines.is_empty()).then(|| ("", "…", String::new())));
                lines.extend(group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
                    let (class, sign) = match change.tag() {
                        ChangeTag::Equal => ("", ""),
                        ChangeTag::Delete => ("got", "−"),
                        ChangeTag::Insert => ("expected", "+"),
                    };
                    (class, sign, mask.over(change.value().trim_end()))
                }));
            }
            Self { label: label(file, mask), lines }
        });
        changed.collect()
    }
}
