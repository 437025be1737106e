use std::io::stdin;

// Bit j of `blocked` is column j, and bit n is the current row.
fn best(cells: &[u8], n: usize, p: usize, mut blocked: u8) -> u32 {
    let lines = 1 << n | 1 << (p % n);
    if p % n == 0 {
        blocked &= !(1 << n);
    }
    match cells.get(p) {
        None => 0,
        Some(b'X') => best(cells, n, p + 1, blocked & !lines),
        _ if blocked & lines != 0 => best(cells, n, p + 1, blocked),
        _ => best(cells, n, p + 1, blocked).max(1 + best(cells, n, p + 1, blocked | lines)),
    }
}

fn main() {
    let mut lines = stdin().lines().map(Result::unwrap).skip(1);
    while let Some(header) = lines.next() {
        let n = header.parse().unwrap();
        let cells: String = lines.by_ref().take(n).collect();
        println!("{}", best(cells.as_bytes(), n, 0, 0));
    }
}
