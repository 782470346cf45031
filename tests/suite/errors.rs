//! A mistake in a file is explained where it stands, and a file as people save it reads like a clean one.

use proptest::prelude::*;

use crate::support::{Files, json, raw, run, seeded, utf16};
use headlong::schema::{MAX_FILE_BYTES, MAX_VALUES};

/// Makes one mistake, with `^` where the error must point. There must be no other error.
#[track_caller]
fn assert_located(root: &str, from: &str, to: &str, message: &str) {
    let files = Files::new();
    files.replace(root, from, to);
    let text = files.text(root);
    let before = &text[..text.find(to).unwrap() + to.find('^').unwrap()];
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    files.replace(root, to, &to.replace('^', ""));
    let errors = files.try_load().expect_err(to);
    let [error] = &errors.0[..] else { panic!("{errors}") };
    assert!(
        error.file.ends_with(&format!("{root}.ron"))
            && error.line_and_column() == place
            && error.summary().contains(message),
        "{place:?}\n{errors}"
    );
}

#[test]
fn slips_of_the_hand() {
    let clean = "damage: 8,  cooldown: 0.9,";
    for (to, message) in [
        ("damage: 8,  cooldown: ^0,9,", "`0,9` has a decimal comma"),
        ("damage: 8^%,  cooldown: 0.9,", "no `%` sign"),
        ("damage: ^8 cooldown: 0.9,", "a comma is missing"),
        ("damage: 8,  ^cooldwn: 0.9,", "did you mean `cooldown`"),
        ("damage: 8,  ^damage: 9, cooldown: 0.9,", "`damage` is repeated"),
        ("damage: ^NaN,  cooldown: 0.9,", "finite"),
        ("damage: ^inf,  cooldown: 0.9,", "finite"),
        ("damage: ^1e999,  cooldown: 0.9,", "finite"),
        ("damage: ^\"8\",  cooldown: 0.9,", "must be a number"),
        ("damage: 8,  cooldown: ^0,", "allowed: 0.001 to 3600"),
        ("damage: 8,  cooldown: 0.9, pellets: ^2.5,", "a whole number"),
    ] {
        assert_located("weapons", clean, to, message);
    }
    assert_located("weapons", "\"Lance\",", "^\"Lance,", "not closed on its line");
    assert_located("enemies", "Ability(2.5)", "^Ability(2,5)", "decimal comma");
    assert_located("planets", "(-9, 5)", "^(-9,5, 5)", "decimal comma");
    assert_located("weapons", "\"Lance\"", "^“Lance”", "straight double quotes");
    assert_located("weapons", "name: \"Lance\",", "name: \"槍\", weight: ^-1,", "out of range");
}

#[test]
fn errors_of_meaning() {
    for (root, from, to, message) in [
        ("weapons", "id: \"sabre\"", "id: ^\"lance\"", "`lance` is repeated"),
        ("weapons", "{ ranged_damage: 90 }", "{ ^ranged_damge: 90 }", "did you mean `ranged_damage`"),
        ("weapons", "{ ranged_damage: 90 }", "{ ranged_damage: 90, ^ranged_damage: 5 }", "`ranged_damage` is repeated"),
        ("weapons", "form: Thrust(", "form: ^Thurst(", "did you mean `Thrust`"),
        ("weapons", "(damage: 8,  cooldown: 0.9, ", "^(damage: 8, ", "`cooldown` is missing"),
        ("weapons", "\"#8ff6ff\"", "^\"blue\"", "a colour such as"),
        ("planets", "enemy: \"heavy\")", "enemy: ^\"hevy\")", "did you mean `heavy`"),
        ("planets", "Boulder(at: (-9, 5)", "^Boulder(at: (1, 0)", "where the player starts"),
        ("planets", "(duration: 20,", "^(weights: { chaser: 0 }, duration: 20,", "nobody to spawn"),
        ("characters", "(id: \"lance\")", "(id: \"lance\", tier: ^5)", "has no tier 5"),
        ("rules", "armor_half_at: 15", "armor_half_at: ^0", "out of range"),
        ("rules", "min_multiplier: 0.15", "min_multiplier: ^4", "above `max_multiplier`"),
        ("rules", "format: 1", "format: ^2", "update the game"),
    ] {
        assert_located(root, from, to, message);
    }
}

#[test]
fn all_errors_come_in_one_go_in_the_compilers_style() {
    let files = Files::new();
    files.replace("weapons", "cooldown: 0.9,", "cooldown: 0,9,");
    files.replace("weapons", "pellets: 5", "pelets: 5");
    files.replace("weapons", "crit_chance: 15", "crit_chance: 15%");
    files.replace("enemies", "\"swarmer\", count", "\"swarm\", count");
    files.replace("rules", "min_multiplier: 0.15", "min_multiplier: 4");
    std::fs::remove_file(files.path("perks")).unwrap();
    let folder = files.folder();
    let check = ["check", "--balance", folder.to_str().unwrap()];
    let report = json(&check);
    assert_eq!((&report["ok"], report["errors"].as_array().unwrap().len()), (&false.into(), 6), "{report:#}");
    let output = run(&check);
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    for part in [
        "error: unknown field `pelets`",
        "weapons.ron:",
        "|         pelets: 5,",
        "|         ^^^^^^",
        "this file is missing",
    ] {
        assert!(said.contains(part), "{part}\n{said}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let files = Files::new();
    files.replace("weapons", "\"Lance\"", "\"Копьё 槍 رمح\"");
    let (clean, text) = (files.load(), files.text("weapons"));
    assert_eq!(clean.weapons[0].name, "Копьё 槍 رمح");
    let windows = text.replace('\n', "\r\n");
    let big_endian = utf16(&text).chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    let decimals = text.replace("damage: 8,", "damage: 8.0,").replace("pellets: 5", "pellets: 5.0");
    for bytes in [
        windows.clone().into_bytes(),
        format!("\u{feff}{text}").into(),
        utf16(&windows),
        big_endian,
        decimals.into(),
        text.replace('\n', "\r").into(),
    ] {
        files.write("weapons", bytes);
        assert_eq!(clean.changes(&files.load()), []);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (bytes, message) in [
        (b"[(id: \"a\", name: \"\xc9p\xe9e\")]".to_vec(), "save the file as UTF-8"),
        (vec![], "there is no value here"),
        (vec![b' '; MAX_FILE_BYTES as usize + 1], "over the limit of 4 MiB"),
        (vec![b'['; 100_000], "nest deeper than the limit"),
        (format!("[{}]", "0,".repeat(MAX_VALUES)).into(), "more than the limit"),
        (format!("[{}]", "(),".repeat(10_001)).into(), "allowed: 0 to 10000"),
        (b"[(id: \"a\", name: \"A\"".to_vec(), "not closed"),
    ] {
        let files = Files::new();
        files.write("perks", bytes);
        let errors = files.try_load().expect_err(message).to_string();
        assert!(errors.contains(message), "{errors}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_file_loads_or_has_errors_that_can_be_shown(file in 0..headlong::balance::FILES.len(), at: prop::sample::Index, cut in 0..30usize, typed in "[\\PC\n\r\t]{0,3}|[()\\[\\]{}\",:%/*#'r0-9\\\\]{0,4}") {
        let mut raw = raw(&[]);
        let source = raw.files[file].as_mut().unwrap();
        let mut letters: Vec<char> = source.text.chars().collect();
        let at = at.index(letters.len());
        letters.splice(at..(at + cut).min(letters.len()), typed.chars());
        *source = headlong::schema::SourceFile::new("mangled.ron", String::from_iter(letters));
        if let Err(errors) = headlong::balance::Balance::load(raw) {
            prop_assert!(errors.to_string().starts_with("error: "));
        }
    }
}
