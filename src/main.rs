#[cfg(desktop)]
fn main() -> std::process::ExitCode {
    headlong::cli::main()
}

#[cfg(browser)]
fn main() {
    headlong::web::main();
}
