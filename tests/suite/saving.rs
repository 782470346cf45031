//! The tuning panel's edits: validated, undone, and saved without harm to the files.

use proptest::prelude::*;

use crate::support::{Files, balance, seeded, utf16};
use headlong::{
    balance::{BalanceEditor, FILES, SaveError},
    schema::{Value, optional_type, starter, variant_starter},
};

const DAMAGE: &str = "weapons.arc_rifle.tiers.0.damage";

fn value(bench: &BalanceEditor, path: &str) -> String {
    bench.balance().sheet.get(path).unwrap().value.to_string()
}

/// Saving the edit must turn `from` into `to`, and change no other byte of any file.
#[track_caller]
fn assert_saved(path: &str, value: &str, from: &str, to: &str) {
    let (files, expected) = (Files::new(), Files::new());
    expected.replace(path.split('.').next().unwrap(), from, to);
    let mut bench = BalanceEditor::new(files.load());
    bench.edit(path, value, false).unwrap();
    bench.save(&files.folder()).unwrap();
    for (root, _) in FILES {
        assert_eq!(files.text(root), expected.text(root));
    }
    assert_eq!(std::fs::read_dir(files.folder()).unwrap().count(), FILES.len());
    assert!(bench.edits().is_empty());
}

#[test]
fn a_save_rewrites_only_the_changed_value() {
    assert_saved(DAMAGE, "12.5", "damage: 8,  cooldown: 0.9", "damage: 12.5,  cooldown: 0.9");
    assert_saved("rules.base_move_speed", "9", "base_move_speed: 7, ", "base_move_speed: 9, ");
    assert_saved("weapons.lance.name", r#""A \"long\" lance""#, "\"Lance\"", r#""A \"long\" lance""#);
}

#[test]
fn a_value_that_was_left_out_is_added_as_its_neighbours_are_laid_out() {
    assert_saved("weapons.arc_rifle.tiers.0.pellets", "3", "0.9,  range: 450)", "0.9,  range: 450, pellets: 3)");
    assert_saved("perks.afterburner.stats.armor", "2", "{ speed: 8 }", "{ speed: 8, armor: 2 }");
    assert_saved(
        "enemies.chaser.touch.cooldown",
        "2",
        "color: \"#ff4fa3\"),\n",
        "color: \"#ff4fa3\"),\n        touch: (cooldown: 2),\n",
    );
}

#[test]
fn a_value_inside_a_default_leaves_the_rest_of_the_default_alone() {
    let files = Files::new();
    files.write("rules", "(\n\tformat: 1 // no comma\n)");
    let mut bench = BalanceEditor::new(files.load());
    bench.edit("rules.difficulty.hp.scale_pd", "2", false).unwrap();
    bench.save(&files.folder()).unwrap();
    assert_eq!(
        files.text("rules"),
        "(\n\tformat: 1, // no comma\n\tdifficulty: (hp: (scale_pd: 2, scale_td: 1.1, ceiling: 1000000)),\n)"
    );
}

#[test]
fn line_ends_and_encoding_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [|text| text.into(), |text| format!("\u{feff}{text}").into(), utf16];
    for encode in encodings {
        let files = Files::new();
        files.write("rules", encode("// Größe\r\n(\r\n  format: 1,\r\n)\r\n"));
        let mut bench = BalanceEditor::new(files.load());
        bench.edit("rules.safe_time", "1", false).unwrap();
        bench.save(&files.folder()).unwrap();
        assert_eq!(
            std::fs::read(files.path("rules")).unwrap(),
            encode("// Größe\r\n(\r\n  format: 1,\r\n  safe_time: 1,\r\n)\r\n")
        );
    }
}

#[test]
fn a_save_never_overwrites_the_editor() {
    let files = Files::new();
    let mut bench = BalanceEditor::new(files.load());
    bench.edit(DAMAGE, "12", false).unwrap();
    bench.edit("weapons.lance.knockback", "1", false).unwrap();
    bench.edit("rules.safe_time", "1", false).unwrap();
    files.replace("weapons", "damage: 8, ", "damage: 9, ");
    let in_the_editor = FILES.map(|(root, _)| files.text(root));
    assert!(matches!(bench.save(&files.folder()), Err(SaveError::ChangedMeanwhile(_))));
    assert_eq!(FILES.map(|(root, _)| files.text(root)), in_the_editor);

    assert_eq!(bench.rebase(files.load()), ["Arc Rifle, tier 1, damage"]);
    bench.save(&files.folder()).unwrap();
    let saved = BalanceEditor::new(files.load());
    assert_eq!([DAMAGE, "weapons.lance.knockback", "rules.safe_time"].map(|path| value(&saved, path)), ["9", "1", "1"]);
}

#[test]
fn an_edit_that_no_longer_fits_the_files_does_not_keep_them_out() {
    let files = Files::new();
    let mut bench = BalanceEditor::new(files.load());
    bench.edit("rules.velocity.min_multiplier", "2", false).unwrap();
    files.replace("rules", "max_multiplier: 3", "max_multiplier: 1");
    assert_eq!(bench.rebase(files.load()), ["Rules, velocity, min_multiplier"]);
    assert_eq!(value(&bench, "rules.velocity.max_multiplier"), "1");
}

#[test]
fn edits_are_validated_and_undone() {
    let mut bench = BalanceEditor::new(balance(&[]));
    for (to, continues) in [("9", false), ("10", true), ("11", false)] {
        bench.edit(DAMAGE, to, continues).unwrap();
    }
    assert!(
        bench
            .edit("rules.velocity.min_multiplier", "4", false)
            .unwrap_err()
            .to_string()
            .contains("above `max_multiplier`")
    );
    let steps = [BalanceEditor::undo, BalanceEditor::undo, BalanceEditor::redo];
    assert_eq!(steps.map(|step| (step(&mut bench), value(&bench, DAMAGE)).1), ["10", "8", "10"]);
    bench.edit(DAMAGE, "8", false).unwrap();
    assert!(bench.edits().is_empty());
}

#[test]
fn text_without_quotes_is_saved_with_them() {
    let files = Files::new();
    let mut bench = BalanceEditor::new(files.load());
    bench.edit("perks.thorns.about", "Ouch", false).unwrap();
    bench.save(&files.folder()).unwrap();
    assert_eq!(files.load().perks.named("thorns").unwrap().traits.about.as_deref(), Some("Ouch"));
}

#[test]
fn an_override_outlasts_a_save_and_is_not_in_it() {
    let files = Files::new();
    let raw =
        headlong::balance::Folder::At(files.folder()).read(&["rules.base_move_speed=9".parse().unwrap()]).unwrap();
    let mut bench = BalanceEditor::new(headlong::balance::Balance::load(raw).unwrap().into());
    bench.edit("rules.safe_time", "1", false).unwrap();
    bench.save(&files.folder()).unwrap();
    assert_eq!((bench.balance().rules.base_move_speed, files.load().rules.base_move_speed), (9.0, 7.0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_edits_that_the_panel_accepts_can_be_saved(picks: [(prop::sample::Index, prop::sample::Index); 6]) {
        let files = Files::new();
        let mut bench = BalanceEditor::new(files.load());
        for (row, variant) in picks {
            let balance = bench.balance().clone();
            let row = row.get(balance.sheet.rows());
            let text = match &row.value {
                Value::Number { limits, .. } => limits.1.min(3.0).to_string(),
                Value::Switch(on) => (!on).to_string(),
                Value::Choice { among, .. } => variant_starter(variant.get(among.iter().as_slice()), &balance.sheet),
                Value::Absent => starter(optional_type(row.ty).unwrap(), &Default::default(), &balance.sheet),
                _ => continue,
            };
            let edited = bench.edit(&row.path, &text, false);
            prop_assert!(edited.is_ok() || !matches!(row.value, Value::Absent), "{}", edited.unwrap_err());
        }
        let edited = bench.balance().clone();
        bench.save(&files.folder()).unwrap();
        prop_assert_eq!(edited.changes(&files.load()), []);
    }
}
