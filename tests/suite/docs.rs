//! The manual's examples work, and its reference tables are those of the schema.
//!
//! After a change to the schema, `UPDATE_DOCS=1 cargo test docs` writes the tables again.

use std::fs;

use bevy::reflect::{NamedField, TypeInfo, Typed, attributes::CustomAttributes, enums::VariantInfo};

use crate::support::{Files, project, raw, scenario, shipped};
use headlong::{
    arena::{ArenaEvent, Setup, Species},
    balance::{Character, Enemy, Perk, Planet, Power, Status, Weapon},
    lab::{Bot, BotKind},
    playthrough::{
        Playthrough,
        scenario::{Scenario, ScenarioRunner, Script},
    },
    rules::Rules,
    run::Run,
    schema::{
        DefaultValue, IdOf, Items, Limits, SourceFile, fields_of, optional_type, variant_spellings, written_fields,
    },
};

/// Markdown for each type that is reached, once.
#[derive(Default)]
struct Reference {
    types: Vec<&'static TypeInfo>,
    written: usize,
}

fn one_line(docs: Option<&str>, of: &str) -> String {
    docs.unwrap_or_else(|| panic!("`{of}` needs a doc comment")).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Reference {
    /// What may be written for a value of this type, with its limits.
    fn allowed(&mut self, ty: &'static TypeInfo, attributes: &CustomAttributes, of: &str) -> String {
        let limits = || {
            attributes
                .get::<Limits>()
                .map(|Limits(least, most)| format!("{least} to {most}"))
                .unwrap_or_else(|| panic!("`{of}` needs limits"))
        };
        let name = ty.type_path_table().short_path();
        if let Some(inner) = optional_type(ty) {
            return format!("{}, or `None`", self.allowed(inner, attributes, of));
        }
        match (ty, name, IdOf::find(ty)) {
            (_, _, Some(id)) => format!("{} id", id.kind),
            (_, "f32", _) => limits(),
            (_, "u32", _) => format!("whole, {}", limits()),
            (_, "u64", _) => "whole, 64 bits".into(),
            (_, "Vec2", _) => format!("(x, y), each {}", limits()),
            (_, "bool", _) => "`true`, `false`".into(),
            (_, "String", _) => "text".into(),
            (_, "Srgba", _) => "colour".into(),
            (TypeInfo::List(list), ..) => {
                let Items(fewest, most) = attributes.get().copied().unwrap_or_default();
                format!("list of {fewest} to {most}: {}", self.allowed(list.item_info().unwrap(), attributes, of))
            }
            (TypeInfo::Map(map), ..) => {
                format!("map from {} to a number, {}", self.allowed(map.key_info().unwrap(), attributes, of), limits())
            }
            _ => {
                if !self.types.iter().any(|known| known.type_id() == ty.type_id()) {
                    self.types.push(ty);
                }
                let page = if self.types[..self.written].iter().any(|known| known.type_id() == ty.type_id()) {
                    "reference.md"
                } else {
                    ""
                };
                format!("[{name}]({page}#{})", name.to_lowercase())
            }
        }
    }

    fn fields(&mut self, fields: &'static [NamedField], prefix: &str) -> String {
        let row = |field: &'static NamedField| {
            let (name, ty) = (field.name(), field.type_info().unwrap());
            let default =
                field.get_attribute::<DefaultValue>().map(|default| default.0).or(optional_type(ty).map(|_| "None"));
            let default = default.map_or("required".into(), |default| format!("`{default}`"));
            format!(
                "| {prefix}`{name}` | {} | {default} | {} |\n",
                one_line(field.docs(), name),
                self.allowed(ty, field.custom_attributes(), name)
            )
        };
        written_fields(fields).into_iter().map(row).collect()
    }

    fn variant(&mut self, variant: &'static VariantInfo, name: &str) -> String {
        let meaning = one_line(variant.docs(), name);
        match variant {
            VariantInfo::Unit(_) => format!("| `{name}` | {meaning} | | |\n"),
            VariantInfo::Struct(info) => {
                format!("| `{name}(…)` | {meaning} | | |\n{}", self.fields(info.iter().as_slice(), "&emsp;"))
            }
            VariantInfo::Tuple(info) => {
                let values: Vec<String> = info
                    .iter()
                    .map(|field| self.allowed(field.type_info().unwrap(), field.custom_attributes(), name))
                    .collect();
                format!("| `{name}({})` | {meaning} | | {} |\n", vec!["…"; values.len()].join(", "), values.join("; "))
            }
        }
    }

    fn tables(&mut self, roots: &[&'static TypeInfo]) -> String {
        self.written = self.types.len();
        self.types.extend(roots);
        let (mut text, mut next) = (String::new(), self.written);
        while let Some(&ty) = self.types.get(next) {
            let rows: String = match ty {
                TypeInfo::Enum(info) => info
                    .iter()
                    .zip(variant_spellings(info))
                    .map(|(variant, name)| self.variant(variant, &name))
                    .collect(),
                _ => self.fields(fields_of(Some(ty)), ""),
            };
            text += &format!(
                "\n### {}\n\n| | Meaning | Default | Allowed |\n|---|---|---|---|\n{rows}",
                ty.type_path_table().short_path()
            );
            next += 1;
        }
        text
    }
}

fn page(name: &str) -> String {
    fs::read_to_string(project("docs").join(name)).unwrap()
}

#[test]
fn every_field_is_documented_with_its_meaning_default_and_limits() {
    let mut reference = Reference::default();
    let files = [
        Rules::type_info(),
        Weapon::type_info(),
        Power::type_info(),
        Enemy::type_info(),
        Planet::type_info(),
        Character::type_info(),
        Perk::type_info(),
        Status::type_info(),
    ];
    for (name, roots) in [("reference.md", &files[..]), ("scenarios.md", &[Script::type_info()])] {
        let text = page(name);
        let prose = text.split("\n### ").next().unwrap();
        let expected = format!("{}\n{}", prose.trim_end(), reference.tables(roots));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(project("docs").join(name), &expected).unwrap();
        }
        assert!(page(name) == expected, "docs/{name} is out of date: run `UPDATE_DOCS=1 cargo test docs`");
    }
}

#[test]
fn each_recipe_of_the_cookbook_is_a_scenario_that_fails_without_it() {
    let folder = headlong::disk::Tree::default().list(&project("assets/scenarios/cookbook"));
    let mut expected = page("cookbook.md").split("\n### ").next().unwrap().trim_end().to_string() + "\n";
    for file in folder {
        let text = fs::read_to_string(&file.path).unwrap();
        let (recipe, rest) =
            text.split_once("// The recipe.\n").unwrap().1.split_once("    // It fails with --set ").unwrap();
        let whole = scenario(&text);
        assert!(whole.balance.warnings().0.is_empty(), "{}", whole.balance.warnings());
        let without = Scenario::load(SourceFile::new("recipe", &text), raw(&[rest.lines().next().unwrap()]));
        let without = without.unwrap_or_else(|errors| panic!("{errors}"));
        assert!(ScenarioRunner::play(without).iter().any(|verdict| !verdict.ok), "{:?} passes without it", file.path);
        let recipe: String = recipe.lines().map(|line| format!("{}\n", &line[4..])).collect();
        let title =
            headlong::balance::capitalised(&file.path.file_stem().unwrap().to_string_lossy()[3..].replace('_', " "));
        expected += &format!("\n### {title}\n\n{}\n\n```ron\n{recipe}```\n", whole.script.about);
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(project("docs/cookbook.md"), &expected).unwrap();
    }
    assert!(page("cookbook.md") == expected, "docs/cookbook.md is out of date: run `UPDATE_DOCS=1 cargo test docs`");
}

fn examples(name: &str) -> Vec<String> {
    page(name).split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_string()).collect()
}

#[test]
fn the_walk_through_adds_a_boomerang_and_an_enemy_and_hardens_a_wave() {
    let files = Files::of(&shipped(&[]).raw);
    let [weapon, in_hand, enemy, recruit, wave, ..] = &examples("balance.md")[..] else {
        panic!("the walk-through has five steps")
    };
    let line = |root: &str, with: &str| files.text(root).lines().find(|line| line.contains(with)).unwrap().to_string();
    files.append("weapons", weapon);
    files.replace("characters", &line("characters", "weapons:"), in_hand);
    files.append("enemies", enemy);
    files.replace("planets", "roster: [", &format!("roster: [{recruit}"));
    files.replace("planets", &line("planets", "duration: 25"), wave);
    let balance = files.load();
    let run = Run { stage: balance.stage("azure".into(), 2), ..Run::first(&balance, 1) };
    let (mut play, mut bot) = (Playthrough::new(balance, Setup::wave(run)), Bot::new(BotKind::Skilled));
    let boomerang_hits_a_wasp = |event: &ArenaEvent| matches!(event, ArenaEvent::Hit(hit) if hit.source.id().as_str() == "boomerang" && hit.target.species == Species::Enemy("wasp".into()));
    assert!((0..1500).any(|_| {
        play.step(bot.next_step(&play));
        play.events().iter().any(boomerang_hits_a_wasp)
    }));
}

#[test]
fn the_scenario_example_passes() {
    let verdicts = ScenarioRunner::play(scenario(&examples("scenarios.md")[0]));
    assert!(verdicts.len() == 3 && verdicts.iter().all(|verdict| verdict.ok), "{verdicts:?}");
}

#[test]
fn the_thirty_first_power_needs_only_ron() {
    let verdicts = ScenarioRunner::play(scenario(&format!(
        r#"(powers: [{}], player: (character: "test_adept", powers: (up: "nova"), cooldowns: [1]),
            bodies: [(enemy: "test_rival", at: (-2, 2))], script: [(act: Press(Up))], expect: [(that: Purse("player"), is: 90)])"#,
        examples("powers.md")[0],
    )));
    assert!(verdicts[0].ok, "{verdicts:?}");
}
