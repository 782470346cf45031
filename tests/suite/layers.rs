//! A module uses only those before it, only one layer of the window touches files, and the simulation names no content.

use std::{fs, path::Path};

use crate::support::{project, shipped};

/// Each source file of a module, with its depth below that module's parent and its code without comments.
fn code_of(module: &Path) -> Vec<(String, usize, String)> {
    let root = if module.is_dir() { module.into() } else { module.with_extension("rs") };
    let read = |file: walkdir::DirEntry| {
        let text = fs::read_to_string(file.path()).unwrap();
        let depth = file.depth() + usize::from(file.file_name() != "mod.rs");
        (
            file.path().display().to_string(),
            depth,
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect(),
        )
    };
    walkdir::WalkDir::new(root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|file| file.file_type().is_file())
        .map(read)
        .collect()
}

/// The modules that a file declares, in its order.
fn modules(file: &str) -> Vec<String> {
    let text = fs::read_to_string(project(file)).unwrap();
    text.lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .map(String::from)
        .collect()
}

/// Every path in `code` that starts at `crate` or `super`, with the braces of a `use` spelled out.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let mut all = Vec::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        let mut open = Vec::new();
        let mut path = Vec::new();
        for piece in code[start..].split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            let (word, mark) = piece.split_at(piece.len() - piece.chars().last().map_or(0, char::len_utf8));
            path.extend((!word.is_empty()).then_some(word));
            match mark {
                ":" => continue,
                "{" if word.is_empty() => open.push(path.len()),
                _ if open.is_empty() => break,
                "," | "}" => {
                    all.push(path.clone());
                    path.truncate(*open.last().unwrap());
                    open.truncate(open.len() - usize::from(mark == "}"));
                }
                _ => {}
            }
        }
        all.push(path);
    }
    all
}

#[test]
fn a_module_uses_only_those_before_it() {
    for (folder, list, prefix) in [
        ("src", "lib.rs", &["crate"][..]),
        ("src/arena", "mod.rs", &["crate", "arena"]),
        ("src/game", "mod.rs", &["crate", "game"]),
    ] {
        let layers = modules(&format!("{folder}/{list}"));
        let mut uses = 0;
        for (position, layer) in layers.iter().enumerate() {
            for (file, depth, code) in code_of(&project(folder).join(layer)) {
                for path in paths(&code) {
                    let Some(&[used, ..]) = path.strip_prefix(prefix).or(path.strip_prefix(&vec!["super"; depth][..]))
                    else {
                        continue;
                    };
                    // A name that is not a layer is the parent's own, and the parent stands above them all.
                    assert!(layers[..=position].iter().any(|lower| lower == used), "{file} uses {}", path.join("::"));
                    uses += 1;
                }
            }
        }
        assert!(uses > 100, "only {uses} uses were found in {folder}");
    }
}

#[test]
fn no_module_imports_all_of_another() {
    for (file, _, code) in code_of(&project("src")) {
        assert!(!code.contains("super::*"), "{file}");
    }
}

#[test]
fn every_public_item_has_a_doc_comment() {
    let mut bare = Vec::new();
    for (file, ..) in code_of(&project("src")) {
        let mut is_documented = false;
        let mut open_brackets = 0;
        for (number, line) in (1..).zip(fs::read_to_string(&file).unwrap().lines().map(str::trim)) {
            if line.starts_with("#[") || open_brackets > 0 {
                is_documented |= line.starts_with("#[doc");
                open_brackets = open_brackets + line.matches('[').count() - line.matches(']').count();
                continue;
            }
            let is_an_item = ["pub ", "pub("].iter().any(|start| line.starts_with(start))
                && !line.contains(" use ")
                && !line.contains(" mod ");
            if is_an_item && !is_documented {
                bare.push(format!("{file}:{number}"));
            }
            is_documented = line.starts_with("///");
        }
    }
    assert!(bare.is_empty(), "{bare:#?}");
}

#[test]
fn in_the_window_only_storage_touches_a_path_or_a_file() {
    for layer in modules("src/game/mod.rs").iter().filter(|layer| *layer != "storage") {
        for (file, _, code) in code_of(&project("src/game").join(layer)) {
            for word in ["path::", "PathBuf", "fs::", ".exists()", ".path()"] {
                assert!(!code.contains(word), "{file} has `{word}`");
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
    for (file, _, code) in code_of(&project("src")) {
        assert!(!ids.iter().any(|id| code.contains(id)), "{file}");
    }
}
