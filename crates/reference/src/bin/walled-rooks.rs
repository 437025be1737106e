//! The reference solution of walled-rooks.

fn main() -> std::process::ExitCode {
    rookery_reference::main("walled-rooks", std::env::args_os().skip(1))
}
