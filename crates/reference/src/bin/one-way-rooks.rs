//! The reference solution of one-way-rooks.

fn main() -> std::process::ExitCode {
    rookery_reference::main("one-way-rooks", std::env::args_os().skip(1))
}
