fn main() -> std::process::ExitCode {
    headlong::cli::main()
}
