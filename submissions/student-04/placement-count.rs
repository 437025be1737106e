use std::io::stdin;

fn count(rows: &[String], k: i32, used: u8) -> u64 {
    match rows.split_first() {
        _ if k == 0 => 1,
        None => 0,
        Some((row, rest)) => {
            let free = row.match_indices('#').map(|(j, _)| 1u8 << j).filter(|bit| used & bit == 0);
            count(rest, k, used) + free.map(|bit| count(rest, k - 1, used | bit)).sum::<u64>()
        }
    }
}

fn main() {
    let mut lines = stdin().lines().map(Result::unwrap);
    while let Some(header) = lines.next().filter(|line| line != "-1 -1") {
        let (n, k) = header.split_once(' ').unwrap();
        let rows: Vec<String> = lines.by_ref().take(n.parse().unwrap()).collect();
        println!("{}", count(&rows, k.parse().unwrap(), 0));
    }
}
