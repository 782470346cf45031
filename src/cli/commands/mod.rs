//! One file for each command. Each takes its parsed options, and gives a `Report` or a `Failure` for `cli` to print.

pub mod bench;
pub mod bench_sound;
pub mod check;
pub mod compare;
pub mod explain;
pub mod init;
pub mod pack;
pub mod play;
pub mod rank;
pub mod replay;
pub mod report;
pub mod scenario;
pub mod sim;
pub mod sweep;
