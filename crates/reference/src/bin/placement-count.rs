//! The reference solution of placement-count.

fn main() -> std::process::ExitCode {
    rookery_reference::main("placement-count", std::env::args_os().skip(1))
}
