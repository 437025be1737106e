//! Scoring every pair of a class, and deciding which stand out.

use super::channels::Channel;
use super::fingerprint::Fingerprint;

/// Each program is taken to have this much more weight, which it shares with nobody. Else two
/// programs with one rare run each, the same by chance, would score 1.
const DOUBT: f32 = 15.0;
/// How far the structure's score goes by the smaller program, so that padding hides little.
const SMALLER: f32 = 0.65;
/// The least score that stands out: in any class, above the class's usual closest match, and in
/// every class.
const LEAST: f32 = 0.3;
const ABOVE_USUAL: f32 = 0.3;
const ALWAYS: f32 = 0.75;
/// With fewer programs than this, the usual closest match could be a copy.
const SMALL_CLASS: usize = 8;
/// The shared weight, times the score, that short honest programs seldom reach by chance.
const ENOUGH: f32 = 30.0;

/// A gram that weighs less than this weighs nothing. Such grams would take most of the time.
const SLIGHT: f32 = 0.03;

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
}

/// Which programs have each gram of one channel.
struct Index {
    /// The programs of one gram after another, each in order.
    holders: Vec<u32>,
    /// By program, for each gram that later programs have too: where those lie, and its weight.
    shared: Vec<Vec<(u32, u32, f32)>>,
    /// By program, the weight of all its grams.
    totals: Vec<f32>,
}

/// Scores the pairs of `prints`, which are of different texts. The first `class` of them are the
/// class's; the rest come from outside, and are not compared with each other. Nor are those that
/// `may_share`. It keeps all pairs, or those that may stand out and each program's closest match.
pub fn rank(
    prints: &[Fingerprint],
    class: usize,
    keeps_all: bool,
    may_share: impl Fn(usize, usize) -> bool,
) -> Vec<Score> {
    let indexes = Channel::ALL.map(|channel| Index::new(prints, class, channel));
    let sizes: Vec<_> = (0..prints.len()).map(|at| Size::new(&indexes, at)).collect();
    let mut closest: Vec<Option<Score>> = vec![None; prints.len()];
    let (mut pairs, mut rows) = (Vec::new(), vec![vec![0.0; prints.len()]; CHANNELS]);
    for a in 0..class {
        for (index, row) in indexes.iter().zip(&mut rows) {
            row.fill(0.0);
            for &(from, to, weight) in &index.shared[a] {
                index.holders[from as usize..to as usize]
                    .iter()
                    .for_each(|&b| row[b as usize] += weight);
            }
        }
        for b in (a + 1..prints.len()).filter(|&b| !may_share(a, b)) {
            let (score, weight) =
                score(std::array::from_fn(|it| rows[it][b]), &sizes[a], &sizes[b]);
            let pair =
                Score { a, b, score, stands_out: score >= LEAST && score * weight >= ENOUGH };
            if keeps_all || pair.stands_out {
                pairs.push(pair);
            }
            for one in [a, b] {
                if closest[one].is_none_or(|known| known.score < score) {
                    closest[one] = Some(pair);
                }
            }
        }
    }
    let mut usual: Vec<_> = closest[..class].iter().flatten().map(|pair| pair.score).collect();
    usual.sort_by(f32::total_cmp);
    // The lower quartile, which is an honest student's even if most of the class has copied.
    let threshold = match usual.get(usual.len() / 4) {
        Some(usual) if class >= SMALL_CLASS => (usual + ABOVE_USUAL).clamp(LEAST, ALWAYS),
        _ => LEAST,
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
                let is_structure =
                    matches!(channel, Channel::Shape | Channel::Flow | Channel::Calls);
                let total = indexes[channel as usize].totals[program] + DOUBT;
                total.powf(if is_structure { -structure } else { -0.5 })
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
    let structure = (2.0 * shape + flow + calls) / 4.0;
    let surface = (2.0 * layout + text + whole) / 4.0;
    let [shape, flow, calls, _, _, layout] = shared;
    (
        structure + (1.0 - structure) * surface / 2.0,
        (2.0 * shape + flow + calls) / 4.0 + 0.3 * layout,
    )
}

impl Index {
    fn new(prints: &[Fingerprint], class: usize, channel: Channel) -> Self {
        let entries = prints.iter().enumerate().flat_map(|(at, print)| {
            print.grams[channel as usize].iter().map(move |&gram| u64::from(gram) << 32 | at as u64)
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let (shared, totals) = (vec![Vec::new(); class], vec![0.0; prints.len()]);
        let mut index = Self { holders: Vec::new(), shared, totals };
        for gram in entries.chunk_by(|a, b| a >> 32 == b >> 32) {
            let holders = gram.iter().map(|&entry| entry as u32);
            let in_class = gram.partition_point(|&entry| (entry as u32 as usize) < class);
            // Outside programs may show that a gram is common, but never make it rare.
            let weight = rarity(in_class, class).min(rarity(gram.len(), prints.len())).powi(2);
            if weight < SLIGHT {
                continue;
            }
            holders.clone().for_each(|holder| index.totals[holder as usize] += weight);
            if gram.len() > 1 {
                let (first, end) = (index.holders.len(), index.holders.len() + gram.len());
                index.holders.extend(holders.clone());
                for (at, holder) in holders.take(in_class.min(gram.len() - 1)).enumerate() {
                    index.shared[holder as usize].push((
                        (first + at + 1) as u32,
                        end as u32,
                        weight,
                    ));
                }
            }
        }
        index
    }
}

/// 1 for what two programs have, and less the more have it.
fn rarity(holders: usize, all: usize) -> f32 {
    let all = all as f32 + 1.0;
    if holders <= 2 { 1.0 } else { (all / holders as f32).ln() / (all / 2.0).ln() }
}
