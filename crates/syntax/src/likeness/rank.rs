//! Scoring every pair of a class, and deciding which stand out.

use super::channels::Channel;
use super::families::Families;
use super::fingerprint::Fingerprint;
use super::index::Index;

/// Each program is taken to have this much more weight, which it shares with nobody. Else two
/// programs with one rare run each, the same by chance, would score 1.
const DOUBT: f32 = 6.0;
/// How far the structure's score goes by the smaller program, so that padding hides little.
const SMALLER: f32 = 0.65;
/// A passage of this many tokens that only two programs have scores 1/2, whatever else they hold.
const HALF_A_COPY: f32 = 200.0;
/// One of this many is worth a look, although neither program runs it.
const LONG_PASSAGE: usize = 60;

/// The least score that stands out: in any class, above the class's usual closest match, and in
/// every class.
const LEAST: f32 = 0.28;
const ABOVE_USUAL: f32 = 0.05;
const ALWAYS: f32 = 0.6;
/// With fewer programs than this, the usual closest match could be a copy.
const SMALL_CLASS: usize = 8;
/// The shared weight that short honest programs seldom reach by chance.
const ENOUGH: f32 = 22.0;
/// A small class does not show what is common. With n programs, the least score and weight are
/// 1 + this / n times as high, within a bound.
const FEW: f32 = 16.0;
const MOST_CAUTION: f32 = 2.5;

const CHANNELS: usize = Channel::ALL.len();

/// How alike two programs are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The index of one program.
    pub a: usize,
    /// That of the other, which is greater.
    pub b: usize,
    /// From 0 to 1.
    pub score: f32,
    /// Whether they are far more alike than their class, over enough code to mean something.
    pub stands_out: bool,
    /// Whether they have a long passage, live or dead, that no other program has.
    pub shares_a_passage: bool,
    /// Whether they differ only in their spacing.
    pub is_respaced: bool,
}

/// Scores the pairs of `prints`, which are of different texts. The first `class` of them are the
/// class's; the rest come from outside, and are not compared with each other. Nor are those that
/// `may_share`. It keeps all pairs, or those that may be remarkable and each program's closest match.
pub fn rank(
    prints: &[Fingerprint],
    class: usize,
    keeps_all: bool,
    may_share: impl Fn(usize, usize) -> bool,
) -> Vec<Score> {
    let families = Families::new(prints);
    let indexes = Channel::ALL.map(|channel| Index::new(prints, class, &families, channel));
    let sizes: Vec<_> = (0..prints.len()).map(|at| Size::new(&indexes, at)).collect();
    let caution = (1.0 + FEW / families.among(0..prints.len() as u32) as f32).min(MOST_CAUTION);
    let (least, enough) = (LEAST * caution, ENOUGH * caution);
    let mut closest: Vec<Option<Score>> = vec![None; prints.len()];
    // By program, its closest match outside its family.
    let mut usual: Vec<Option<f32>> = vec![None; prints.len()];
    let (mut pairs, mut rows) = (Vec::new(), vec![vec![0.0; prints.len()]; CHANNELS]);
    for a in 0..class {
        indexes.iter().zip(&mut rows).for_each(|(index, row)| index.weights(a, row));
        let live = indexes[Channel::Shape as usize].passages(a, &prints[a].normal_order);
        let written = indexes[Channel::Whole as usize].passages(a, &prints[a].written_order);
        for b in (a + 1..prints.len()).filter(|&b| !may_share(a, b)) {
            let (share, weight) =
                score(std::array::from_fn(|it| rows[it][b]), &sizes[a], &sizes[b]);
            let score = share.max(live[b] as f32 / (live[b] as f32 + HALF_A_COPY));
            let pair = Score {
                a,
                b,
                score,
                stands_out: score >= least && weight >= enough,
                shares_a_passage: live[b].max(written[b]) >= LONG_PASSAGE,
                is_respaced: prints[a].words_alone == prints[b].words_alone,
            };
            if keeps_all || pair.stands_out || pair.shares_a_passage || pair.is_respaced {
                pairs.push(pair);
            }
            for one in [a, b] {
                if closest[one].is_none_or(|known| known.score < score) {
                    closest[one] = Some(pair);
                }
                if usual[one] < Some(score) && !families.joins(a, b) {
                    usual[one] = Some(score);
                }
            }
        }
    }
    let mut usual: Vec<_> = usual[..class].iter().flatten().collect();
    usual.sort_by(|a, b| a.total_cmp(b));
    // The lower quartile, which is an honest student's even if most of the class has copied.
    let threshold = match usual.get(usual.len() / 4) {
        Some(&usual) if class >= SMALL_CLASS => (usual + ABOVE_USUAL).min(ALWAYS),
        _ => 0.0,
    };
    pairs.extend(closest.into_iter().flatten());
    pairs.sort_by_key(|pair| (pair.a, pair.b));
    pairs.dedup();
    pairs.iter_mut().for_each(|pair| pair.stands_out &= pair.score >= threshold);
    pairs
}

/// By channel, the powers of a program's weight by which what it shares is multiplied.
struct Size {
    as_smaller: [f32; CHANNELS],
    as_larger: [f32; CHANNELS],
}

impl Size {
    fn new(indexes: &[Index; CHANNELS], program: usize) -> Self {
        let powers = |structure: f32| {
            Channel::ALL.map(|channel| {
                let total = indexes[channel as usize].totals[program] + DOUBT;
                total.powf(if channel.is_structure() { -structure } else { -0.5 })
            })
        };
        Self { as_smaller: powers(SMALLER), as_larger: powers(1.0 - SMALLER) }
    }
}

/// The score, and the weight of evidence behind it. No disguise touches the structure, so that
/// alone can make a high score. The surface can only add to it.
fn score(shared: [f32; CHANNELS], a: &Size, b: &Size) -> (f32, f32) {
    let [shape, flow, calls, whole, text, layout] = std::array::from_fn(|it| {
        shared[it] * (a.as_smaller[it] * b.as_larger[it]).max(b.as_smaller[it] * a.as_larger[it])
    });
    let structure = (4.0 * shape + flow + calls) / 6.0;
    // Honest programs share a little of their surface, by habit and in templates.
    let surface = ((6.0 * layout + 2.0 * whole + text) / 9.0).powf(1.35);
    let [shape, flow, calls, _, _, layout] = shared;
    (structure + (1.0 - structure) * surface, (4.0 * shape + flow + calls) / 6.0 + 0.3 * layout)
}
