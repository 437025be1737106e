use std::{fs, hint, process, thread};

fn depth(left: u32) -> u32 {
    if left == 0 { 0 } else { hint::black_box(depth(left - 1)) + 1 }
}

fn main() {
    fs::write("temp.txt", fs::read("/dev/stdin").unwrap()).unwrap();
    let n = fs::read_to_string("temp.txt").unwrap().trim().parse().unwrap();
    let thread = thread::Builder::new().stack_size(256 << 20).spawn(move || depth(n));
    eprintln!("debugging");
    println!("{}", depth(thread.unwrap().join().unwrap()));
    let _ = process::Command::new("pause").status();
}
