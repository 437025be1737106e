// ways[m] counts the placements in the rows so far that occupy exactly the columns in m.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_ascii_whitespace();
    // The closing -1 is not a usize, which ends the loop.
    while let Ok(n) = words.next().unwrap().parse::<usize>() {
        let k: u32 = words.next().unwrap().parse().unwrap();
        let mut ways = [0u32; 256];
        ways[0] = 1;
        for _ in 0..n {
            let row = words.next().unwrap().as_bytes();
            // Downwards, so that this row adds at most one piece.
            for m in (0..1usize << n).rev() {
                for c in 0..n {
                    if row[c] == b'#' && m >> c & 1 == 0 {
                        ways[m | 1 << c] += ways[m];
                    }
                }
            }
        }
        let total: u32 = (0..256usize).filter(|m| m.count_ones() == k).map(|m| ways[m]).sum();
        println!("{total}");
    }
}
