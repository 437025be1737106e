// A rook uses up one row segment and one column segment: find a maximum matching between them.
const MAX: usize = 18; // six lines of at most three segments

fn augment(crosses: &[u32], row: usize, partner: &mut [Option<usize>], seen: &mut u32) -> bool {
    for column in 0..MAX {
        if (crosses[row] & !*seen) >> column & 1 == 0 {
            continue;
        }
        *seen |= 1 << column;
        if partner[column].map_or(true, |other| augment(crosses, other, partner, seen)) {
            partner[column] = Some(row);
            return true;
        }
    }
    false
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace().skip(1);
    while let Some(word) = words.next() {
        let n: usize = word.parse().unwrap();
        let (mut crosses, mut segment, mut above) = ([0u32; MAX], [0; 6], &b"XXXXXX"[..]);
        let (mut rows, mut columns) = (0, 0);
        for _ in 0..n {
            let line = words.next().unwrap().as_bytes();
            for c in (0..n).filter(|&c| line[c] == b'.') {
                if c == 0 || line[c - 1] == b'X' {
                    rows += 1;
                }
                if above[c] == b'X' {
                    segment[c] = columns;
                    columns += 1;
                }
                crosses[rows - 1] |= 1 << segment[c];
            }
            above = line;
        }
        let mut partner = [None; MAX];
        let rooks = (0..rows).filter(|&row| augment(&crosses, row, &mut partner, &mut 0)).count();
        println!("{rooks}");
    }
}
