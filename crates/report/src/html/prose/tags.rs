//! Which angle brackets are HTML, and which are text, as in `vector<int>` or `a<b and b>c`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::Source;
use super::{DEEPEST, sanitiser};

/// Elements that need no end tag.
const OPEN_ENDED: &str = "br col dd dt hr img li p tbody td th thead tr wbr";
/// Elements that the sanitiser takes out, and that a reader would miss.
pub(super) const ACTIVE: &str =
    "audio base button embed form iframe input link meta object script style video";
/// Elements of which only the content counts.
const WRAPPERS: &str = "body head html label main nobr source svg title";

pub(super) struct HtmlTag {
    /// In lower case.
    pub(super) name: String,
    pub(super) end: usize,
    /// For a start tag, where its end tag ends.
    pub(super) closed_at: Option<usize>,
    pub(super) is_start: bool,
}

pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// By where they start. A tag has a name that HTML knows and a value for each attribute, and shows
/// by an attribute or an end tag that it is meant as one.
pub(super) fn tags(source: &Source) -> BTreeMap<usize, HtmlTag> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let attribute = r#"[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"#;
        let flag = "align|allowfullscreen|alt|border|cellpadding|cellspacing|center|class|compact|\
                    controls|hidden|noshade|nowrap|open|reversed|style|title";
        let tag = format!(r"(?i)<(/?)([a-z][\w:-]*)((?:\s+(?:{attribute}|{flag}))*\s*/?)>");
        Regex::new(&tag).expect("it is valid")
    });
    let (mut tags, mut open) = (BTreeMap::new(), HashMap::<_, Vec<_>>::new());
    for found in TAG.captures_iter(&source.text) {
        let (range, name) = (found.get(0).expect("it matched").range(), found[2].to_lowercase());
        // Word leaves tags such as `<o:p>`.
        let is_known = sanitiser::keeps(&name)
            || [ACTIVE, WRAPPERS].iter().any(|names| is_among(names, &name))
            || name.matches(':').count() == 1;
        if !is_known || source.end_of_code(range.start).is_some() {
            continue;
        }
        let is_start = found[1].is_empty();
        // `vector<P>` starts no paragraph.
        let is_a_type =
            &found[2] == "P" && source.text[..range.start].ends_with(char::is_alphabetic);
        let is_sure =
            !is_start || !found[3].trim().is_empty() || (is_among(OPEN_ENDED, &name) && !is_a_type);
        let starts =
            open.entry(if name == "p" { found[2].to_owned() } else { name.clone() }).or_default();
        if is_start && starts.len() >= DEEPEST && !is_among(OPEN_ENDED, &name) {
            continue;
        } else if is_start {
            starts.push(range.start);
        } else if let Some(start) = starts.pop() {
            tags.entry(start)
                .and_modify(|(_, tag): &mut (bool, HtmlTag)| tag.closed_at = Some(range.end));
        }
        tags.insert(
            range.start,
            (is_sure, HtmlTag { name, end: range.end, closed_at: None, is_start }),
        );
    }
    let meant = tags.into_iter().filter(|(_, (is_sure, tag))| *is_sure || tag.closed_at.is_some());
    meant.map(|(at, (_, tag))| (at, tag)).collect()
}
