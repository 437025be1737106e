//! Many changes in one source.
//!
//! A change's *site* is the least statement that holds it and can stand in a branch of its own; or else
//! its function's body. The site becomes a chain of branches: itself, and a copy for each change. A run
//! makes the change whose number is in [`SELECTOR`]. With none, it tells on stderr which sites it reaches.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::change::{Change, applied};
use super::outline::{Outline, Role};
use crate::read::{Dialect, Grammar, Kind, UnitKind};

/// The variable of the environment.
pub const SELECTOR: &str = "ROOKERY_CHANGE";
/// A change's number is its site's times this, and its own place there. Compilers go deeper for each.
const PER_SITE: usize = 200;
const BRANCH: &str = "rookery branch ";
const REACHED: &str = "rookery site ";

pub struct Weave {
    pub text: String,
    /// For each change, its site and its number; `None` if it is left out.
    pub numbers: Vec<Option<(usize, usize)>>,
}

/// By their bytes, the outer first; each with its changes.
type Sites = BTreeMap<(usize, std::cmp::Reverse<usize>), Vec<usize>>;

pub fn can_repair(dialect: Dialect<'_>) -> bool {
    Outline::read(dialect, "").is_some()
}

/// Takes the changes in their order, as far as their copies fit in `room` bytes.
pub fn weave(
    dialect: Dialect<'_>,
    text: &str,
    changes: &[&Change],
    mut room: usize,
) -> Option<Weave> {
    let own = Outline::read(dialect, text)?;
    let (places, mut sites) = (places(&own), Sites::new());
    for (at, change) in changes.iter().enumerate() {
        let holds =
            |it: &&Range<usize>| it.start <= change.reach.start && change.reach.end <= it.end;
        let Some(site) = places.iter().filter(holds).min_by_key(|it| it.len()) else { continue };
        let known = sites.entry((site.start, std::cmp::Reverse(site.end))).or_default();
        if let Some(left) = room.checked_sub(site.len() + 40).filter(|_| known.len() + 1 < PER_SITE)
        {
            known.push(at);
            room = left;
        }
    }
    let sites: Vec<_> = sites
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|((start, end), all)| (start..end.0, all))
        .collect();
    let mut numbers = vec![None; changes.len()];
    for (site, (_, all)) in sites.iter().enumerate() {
        all.iter()
            .zip(1..)
            .for_each(|(&at, place)| numbers[at] = Some((site, site * PER_SITE + place)));
    }
    let loom = Loom { own: &own, changes, sites: &sites };
    let (before, after) = chooser(own.grammar, sites.len());
    Some(Weave { text: [before, loom.within(0..text.len(), &mut 0), after].concat(), numbers })
}

/// The bytes of all that could be a site.
fn places(own: &Outline) -> Vec<Range<usize>> {
    let code = &own.code;
    let mut unfit: FxHashSet<_> =
        own.pieces.iter().filter(|it| it.role == Role::Declaration).map(|it| it.unit).collect();
    let in_heads =
        own.pieces.iter().filter(|it| matches!(it.role, Role::Head(_))).flat_map(|head| {
            head.tokens.clone().map(|at| (head.unit, code.tokens[at].unit as usize))
        });
    unfit.extend(in_heads.filter(|(head, unit)| head != unit).map(|it| it.1));
    let each = code.units.iter().enumerate().filter(|it| !it.1.tokens.is_empty()).filter_map(
        |(at, unit)| {
            let (tokens, first) = (unit.tokens.clone(), code.word(unit.tokens.start));
            match unit.kind {
                UnitKind::Statement if own.is_python() => {
                    let is_alone = own.indent(tokens.start).is_some()
                        && (tokens.end == code.tokens.len() || own.indent(tokens.end).is_some());
                    let has_long_text = tokens.clone().any(|at| {
                        code.tokens[at].kind == Kind::Text && code.word(at).contains('\n')
                    });
                    let declares =
                        own.words(tokens.clone()).any(|it| matches!(it, "global" | "nonlocal"));
                    (is_alone && !has_long_text && !declares).then(|| own.code.bytes(tokens))
                }
                UnitKind::Statement => {
                    let is_label = matches!(first, "case" | "default" | "super")
                        || code.word(tokens.start + 1) == ":"
                        || first.starts_with('#');
                    let is_inside = code.units[unit.owner].kind == UnitKind::Function
                        && code.word_before(tokens.start) != "->";
                    (is_inside && !is_label && !unfit.contains(&at)).then(|| own.code.bytes(tokens))
                }
                UnitKind::Function if !own.is_python() => {
                    let open = own
                        .next_outside_brackets(tokens.start, "{")
                        .filter(|it| tokens.contains(it))?;
                    let calls_another = matches!(code.word(open + 1), "super" | "this")
                        && code.word(open + 2) == "(";
                    (!calls_another).then(|| own.code.bytes(open..tokens.end))
                }
                _ => None,
            }
        },
    );
    each.collect()
}

struct Loom<'a> {
    own: &'a Outline<'a>,
    changes: &'a [&'a Change],
    sites: &'a [(Range<usize>, Vec<usize>)],
}

impl Loom<'_> {
    /// These bytes, with the sites from `next` on that lie in them.
    fn within(&self, bytes: Range<usize>, next: &mut usize) -> String {
        let (text, mut done, mut whole) = (self.own.code.text, bytes.start, String::new());
        while let Some((place, all)) = self.sites.get(*next).filter(|it| it.0.end <= bytes.end) {
            let site = *next;
            *next += 1;
            let copies =
                all.iter().map(|&at| applied(text, place.clone(), &self.changes[at].edits));
            let branches: Vec<_> =
                [self.within(place.clone(), next)].into_iter().chain(copies).collect();
            whole += &text[done..place.start];
            whole += &self.chain(
                site,
                &branches,
                text[..place.start].rsplit('\n').next().unwrap_or_default(),
            );
            done = place.end;
        }
        whole + &text[done..bytes.end]
    }

    /// Each branch begins with a line that has its number, and a last line has none.
    fn chain(&self, site: usize, branches: &[String], indent: &str) -> String {
        let pick =
            if self.own.grammar == Grammar::Java { "RookeryChange.pick" } else { "rookery_pick" };
        let mut whole = String::new();
        for (at, branch) in branches.iter().enumerate() {
            let (number, is_last) =
                (if at == 0 { 0 } else { site * PER_SITE + at }, at + 1 == branches.len());
            let test = format!("{pick}({site}) == {number}");
            whole += &if self.own.is_python() {
                let word = if at == 0 { "if" } else { "elif" };
                let deeper = branch.replace(&format!("\n{indent}"), &format!("\n{indent} "));
                format!("{word} {test}: # {BRANCH}{number}\n{indent} {deeper}\n{indent}")
            } else {
                let head = if is_last { String::new() } else { format!("if ({test})") };
                format!(
                    "\n{} {head} /* {BRANCH}{number} */ {{\n{branch}\n}}",
                    if at == 0 { "{" } else { "else" }
                )
            };
        }
        whole
            + &if self.own.is_python() {
                format!("# {BRANCH}0")
            } else {
                format!("\n}} /* {BRANCH}0 */\n")
            }
    }
}

impl Weave {
    /// The number of the change in whose copy this line lies, counted from 1.
    pub fn change_at(&self, line: usize) -> Option<usize> {
        let last = self.text.lines().take(line).filter_map(|it| it.split_once(BRANCH)).last()?;
        last.1.split(' ').next()?.parse().ok().filter(|&number| number > 0)
    }
}

/// Those of which a run with no change has told.
pub fn sites_run(stderr: &str) -> impl Iterator<Item = usize> {
    stderr.lines().filter_map(|line| line.strip_prefix(REACHED)?.parse().ok())
}

/// The code that picks, before the program and after it. That for C needs no header, whose names a
/// student may have taken.
fn chooser(grammar: Grammar, sites: usize) -> (String, String) {
    let fill = |text: &str| {
        let gaps = [
            ("SELECTOR", SELECTOR.into()),
            ("PER_SITE", PER_SITE.to_string()),
            ("REACHED", REACHED.into()),
            ("SITES", (sites + 1).to_string()),
        ];
        gaps.iter()
            .fold(text.to_owned(), |text, (gap, value): &(_, String)| text.replace(gap, value))
    };
    match grammar {
        Grammar::Python => (fill(PYTHON), String::new()),
        Grammar::Java => (String::new(), fill(JAVA)),
        _ => (fill(C), String::new()),
    }
}

const C: &str = r#"extern char *rookery_getenv(const char *) __asm__("getenv");
extern int rookery_dprintf(int, const char *, ...) __asm__("dprintf");
static int rookery_pick(int site) {
    static int chosen = -1;
    static char seen[SITES];
    const char *digit;
    if (chosen < 0)
        for (chosen = 0, digit = rookery_getenv("SELECTOR"); digit && *digit; digit++) chosen = chosen * 10 + *digit - '0';
    if (!chosen && !seen[site]) seen[site] = 1, rookery_dprintf(2, "\nREACHED%d\n", site);
    return chosen / PER_SITE == site ? chosen : 0;
}
"#;

const PYTHON: &str = r#"import os as rookery_os
def rookery_pick(site, chosen=int(rookery_os.environ.get("SELECTOR", 0)), seen=set(), write=rookery_os.write):
    if not chosen and site not in seen:
        seen.add(site), write(2, b"\nREACHED%d\n" % site)
    return chosen if chosen // PER_SITE == site else 0
"#;

const JAVA: &str = r#"
class RookeryChange {
    static final int CHOSEN = java.lang.Integer.parseInt(java.lang.System.getenv().getOrDefault("SELECTOR", "0"));
    static final boolean[] SEEN = new boolean[SITES];
    static int pick(int site) {
        if (CHOSEN == 0 && !SEEN[site]) java.lang.System.err.println("\nREACHED".concat(java.lang.Integer.toString(site)));
        SEEN[site] = true;
        return CHOSEN / PER_SITE == site ? CHOSEN : 0;
    }
}
"#;
