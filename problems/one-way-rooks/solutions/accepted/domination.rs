// A piece needs the segment that it attacks to itself, and the crossing segment unattacked. So the
// unattacked segments must dominate the graph of crossings, and each other segment holds a piece.

/// The fewest segments that dominate those in `left`. One of them is near the first in `left`.
fn fewest(near: &[u64], left: u64) -> usize {
    if left == 0 {
        return 0;
    }
    let (mut choices, mut best) = (near[left.trailing_zeros() as usize], near.len());
    while choices != 0 {
        best = best.min(1 + fewest(near, left & !near[choices.trailing_zeros() as usize]));
        choices &= choices - 1;
    }
    best
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace().skip(1);
    while let Some(word) = words.next() {
        let n: usize = word.parse().unwrap();
        // For each segment: itself and those that cross it.
        let mut near: Vec<u64> = Vec::new();
        let (mut across, mut down, mut above) = (0, [0; 6], &b"XXXXXX"[..]);
        for _ in 0..n {
            let line = words.next().unwrap().as_bytes();
            for c in (0..n).filter(|&c| line[c] == b'.') {
                if c == 0 || line[c - 1] == b'X' {
                    across = near.len();
                    near.push(1 << across);
                }
                if above[c] == b'X' {
                    down[c] = near.len();
                    near.push(1 << down[c]);
                }
                near[across] |= 1 << down[c];
                near[down[c]] |= 1 << across;
            }
            above = line;
        }
        println!("{}", near.len() - fewest(&near, (1 << near.len()) - 1));
    }
}
