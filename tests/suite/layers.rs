//! A module uses only those before it, and the simulation names no content.

use std::fs;

use crate::support::*;

/// Each source file of a module, without its comments.
fn code_of(module: &str) -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(project("src").join(module)).into_iter().map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let text = fs::read_to_string(file.path()).unwrap();
        (file.path().display().to_string(), text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    files.filter(|file| file.file_type().is_file()).map(read).collect()
}

fn modules() -> Vec<String> {
    let lib = fs::read_to_string(project("src/lib.rs")).unwrap();
    lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).map(String::from).collect()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let modules = modules();
    assert_eq!(modules[..2], ["schema", "rules"]);
    for (position, module) in modules.iter().enumerate() {
        for (file, code) in code_of(module) {
            for later in &modules[position + 1..] {
                let uses = ["crate::", "{", " "].iter().any(|before| code.contains(&format!("{before}{later}::")));
                assert!(!uses, "{file} uses {later}");
            }
        }
    }
}

#[test]
fn code_names_no_weapon_or_enemy() {
    let balance = shipped(&[]);
    let ids: Vec<String> = balance
        .weapons
        .ids()
        .map(|id| id.0)
        .chain(balance.enemies.ids().map(|id| id.0))
        .map(|id| format!("\"{id}\""))
        .collect();
    for (file, code) in modules().iter().flat_map(|module| code_of(module)) {
        assert!(!ids.iter().any(|id| code.contains(id)), "{file}");
    }
}
