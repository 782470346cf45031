//! All of RON is read, and what `ron`'s own printer writes reads the same under each of its options.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;

use crate::support::{Files, balance, raw, scenario};
use headlong::{balance::BalanceEditor, playthrough::scenario::Scenario, schema::SourceFile};

#[test]
fn every_spelling_of_a_number_is_read() {
    let spellings = [
        (".5", 0.5),
        ("30.", 30.0),
        ("+.5e1", 5.0),
        ("3.e1", 30.0),
        ("0x10", 16.0),
        ("0x1f32", 7986.0),
        ("0o17", 15.0),
        ("0b1_01", 5.0),
        ("1_000.2_5", 1000.25),
        ("7u8", 7.0),
        ("0.9f32", 0.9),
        ("2f64", 2.0),
        ("25E-1", 2.5),
    ];
    for (written, value) in spellings {
        let balance = balance(&[&format!("rules.armor_half_at={written}")]);
        assert_eq!(balance.sheet.get("rules.armor_half_at").unwrap().value.to_string(), value.to_string(), "{written}");
    }
}

#[test]
fn every_spelling_of_text_and_comments_is_read() {
    for (written, label) in [
        (r##"r#"50% "off": 1,5 // (["#"##, r#"50% "off": 1,5 // (["#),
        (r#"r"C:\""#, r"C:\"),
        (r###########"r##########"a"##########"###########, "a"),
        ("\"one \\\r\n    line\"", "one line"),
        (r#""\xc3\xa9\u{69cd}\"""#, "é槍\""),
        (r#"/* 5% /* "nested" ( */ "1,5 */ "a""#, "a"),
    ] {
        let files = Files::new();
        files.write("rules", format!("#![enable(implicit_some)]\nRules(format: 1, r#label: {written})"));
        assert_eq!(files.load().rules.label, label);
    }
}

#[test]
fn a_seed_is_never_rounded() {
    for seed in ["18_446_744_073_709_551_557", "0xffff_ffff_ffff_ffc5", "18446744073709551557u64"] {
        assert_eq!(scenario(&format!("(seed: {seed})")).script.seed, 18_446_744_073_709_551_557);
    }
    for seed in ["18446744073709551616", "9007199254740997.0"] {
        let errors = Scenario::load(SourceFile::new("s.ron", format!("(seed: {seed})")), raw(&[])).err().expect(seed);
        assert!(errors.to_string().contains("up to 64 bits"), "{errors}");
    }
}

#[derive(Serialize)]
struct Script {
    about: &'static str,
    seed: u64,
    player: Lead,
    bodies: Vec<Extra>,
    enemies: Vec<Enemy>,
}

#[derive(Serialize)]
struct Lead {
    health: Option<f32>,
    aura: Option<f32>,
    stats: BTreeMap<&'static str, f32>,
}

#[derive(Serialize)]
struct Extra {
    at: Vec2,
    course: Option<Vec2>,
}

#[derive(Serialize)]
struct Enemy {
    id: &'static str,
    name: &'static str,
    hp: Growth,
    brain: Brain,
    touch: Option<Touch>,
}

#[derive(Serialize)]
struct Growth {
    base: u32,
}

#[derive(Serialize)]
enum Brain {
    KeepAway(f64),
}

#[derive(Serialize)]
struct Touch {
    cooldown: f32,
    on_hit: Vec<Effect>,
}

#[derive(Serialize)]
enum Effect {
    Die,
    Brake { radius: f32 },
}

#[test]
fn what_rons_printer_writes_is_read_under_each_of_its_options() {
    let script = Script {
        about: r##"It's 5% "off" #"# \ 1,5 槍"##,
        seed: u64::MAX - 2,
        player: Lead { health: Some(0.9), aura: None, stats: [("armor", -1e-7)].into() },
        bodies: vec![Extra { at: Vec2::new(3.0, -0.1), course: Some(Vec2::Y) }],
        enemies: vec![Enemy {
            id: "e",
            name: "E",
            hp: Growth { base: 7 },
            brain: Brain::KeepAway(2.5),
            touch: Some(Touch { cooldown: 2.0, on_hit: vec![Effect::Brake { radius: 1.0 }, Effect::Die] }),
        }],
    };
    let options: [fn(PrettyConfig) -> PrettyConfig; 16] = [
        |config| config.depth_limit(1),
        |config| config.new_line("\r\n"),
        |config| config.indentor("\t"),
        |config| config.separator(""),
        |config| config.struct_names(true),
        |config| config.separate_tuple_members(true),
        |config| config.enumerate_arrays(true),
        |config| config.compact_arrays(true),
        |config| config.escape_strings(false),
        |config| config.compact_structs(true),
        |config| config.compact_maps(true),
        |config| config.number_suffixes(true),
        |config| config.extensions(Extensions::IMPLICIT_SOME),
        |config| config.extensions(Extensions::UNWRAP_NEWTYPES),
        |config| config.extensions(Extensions::UNWRAP_VARIANT_NEWTYPES),
        |config| config.extensions(Extensions::EXPLICIT_STRUCT_NAMES),
    ];
    let plain = scenario(&ron::to_string(&script).unwrap());
    assert_eq!((&*plain.script.about, plain.script.player.start.health), (script.about, Some(0.9)));
    let all = options.iter().fold(PrettyConfig::new(), |config, option| option(config));
    for config in options.iter().map(|option| option(PrettyConfig::new())).chain([all]) {
        let text = ron::ser::to_string_pretty(&script, config).unwrap();
        let read = scenario(&text);
        assert_eq!((plain.balance.changes(&read.balance), read.script.seed), (vec![], script.seed), "{text}");
        assert!(read.balance.warnings().0.is_empty(), "{text}");
    }
}

#[test]
fn an_edit_is_saved_into_a_file_with_struct_names_and_some() {
    let files = Files::new();
    files.append("perks", r#"Perk(id: "p", name: r"P", limit: Some(0x2)),"#);
    let mut bench = BalanceEditor::new(files.load());
    bench.edit("perks.p.price", "5", false).unwrap();
    bench.save(&files.folder()).unwrap();
    assert!(files.text("perks").contains(r#"Perk(id: "p", name: r"P", limit: Some(0x2), price: 5),"#));
}
