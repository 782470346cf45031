//! The words that make builds, between waves and through saves, reloads and replays. The cookbook has them in the arena.

use std::sync::Arc;

use bevy::math::Vec2;
use proptest::{prelude::*, sample::select};

use crate::support::{Files, assert_near, one_planet, scenario, seeded};
use headlong::{
    arena::{Ally, DamageBySource, Intent, Placed, Serial, Setup, Totals, Trial},
    balance::{Balance, Folder, Held, Source},
    lab::measuring::{Build, Measurements, card},
    playthrough::{
        Phase, Playthrough, Step,
        timeline::{StepSize, Timeline},
    },
    record::{Save, Stored},
    rules::Stat,
    run::{Command, Offer, Pace, Refusal, Run, Setting, Ware},
};

const WEAPONS: &str = r#"weapons: [
    (id: "pistol", name: "Pistol", tags: ["gun"], price: 20, form: Shot(), cooldown: 1, range: 400, damage: 10, tiers: [(), ()],
     evolves: (with: "p", into: "cannon")),
    (id: "cannon", name: "Cannon", weight: 0, form: Shot(), tiers: [(cooldown: 1, range: 400)]),
]"#;

/// A balance with the perk "p", and a run at its first shop that has the perk and 1,000 points.
fn with_perk(fields: &str) -> (Arc<Balance>, Run) {
    let ron = format!(
        r#"(set: ["rules.shop=(inflation: 0, reroll: 10)"], {WEAPONS}, perks: [(id: "p", name: "P", price: 40, {fields})])"#
    );
    let scenario = scenario(&ron);
    let mut run = Run { perks: vec!["p".into()], points: 1000.0, ..scenario.start().run().clone() };
    run.restock(&scenario.balance);
    (scenario.balance, run)
}

fn pistol(tier: u32) -> Ware {
    Ware::Weapon(Held { id: "pistol".into(), tier })
}

fn offer(ware: Ware) -> Offer {
    Offer { ware, drawn_after: 0, is_locked: false }
}

fn card(balance: &Balance) -> Vec<String> {
    balance.describe_traits(&balance.perks.get("p".into()).unwrap().traits).into_iter().map(|line| line.0).collect()
}

#[test]
fn bargains_change_prices_offers_and_slots() {
    let (balance, mut run) = with_perk("stats: { prices: -25, reroll_price: 50, offers: 1, weapon_slots: -5 }");
    assert_eq!((offer(pistol(1)).price(&balance, &run), run.reroll_price(&balance)), (15.0, 15.0));
    assert_eq!(run.stop.offers.iter().flatten().count(), 5);
    run.add(pistol(1));
    assert_eq!(run.with(&balance, pistol(2)), Err(Refusal::SlotsFull));
}

#[test]
fn no_discount_lets_a_ware_sell_for_more_than_it_cost() {
    let (balance, run) = with_perk("stats: { prices: -100, offers: 99 }");
    assert_eq!((offer(pistol(1)).price(&balance, &run), pistol(1).refund(&balance)), (10.0, 10.0));
    assert_eq!(run.stop.offers.len(), 6);
}

#[test]
fn the_shop_leans_to_a_tag_or_rules_it_out() {
    let pistols_offered = |weight: f32| {
        let (balance, run) = with_perk(&format!(r#"leanings: [(tag: "gun", weight: {weight})]"#));
        let has_one = |seed: &u64| {
            let mut run = Run { seed: *seed, stop: Default::default(), ..run.clone() };
            run.restock(&balance);
            run.stop.offers[0].is_some_and(|offer| offer.ware.entry() == pistol(1))
        };
        ((0..200).filter(has_one).count(), run.with(&balance, pistol(1)).err())
    };
    assert_eq!(pistols_offered(0.0), (0, Some(Refusal::Forbidden)));
    assert!(pistols_offered(1.0).0 < 30 && pistols_offered(1000.0).0 > 185);
}

#[test]
fn purchases_rerolls_and_level_ups_set_off_gains_that_go_with_a_sale() {
    let (balance, mut run) = with_perk(
        "actions: [(when: On(Purchase), every: 2, effects: [Gain({ luck: 5 })]), (when: On(Reroll), effects: [Mint(3)]),
            (when: On(LevelUp), effects: [Gain({ enemy_points: 1 })])]",
    );
    for luck in [0.0, 5.0, 5.0, 10.0] {
        run.stop.offers[0] = Some(offer(pistol(1)));
        run.obey(&balance, Command::Buy(0)).unwrap();
        assert_eq!(run.stats(&balance).luck, luck);
    }
    run.obey(&balance, Command::Reroll).unwrap();
    assert_eq!(run.points, 1000.0 - 4.0 * 20.0 - 10.0 + 3.0);
    run.experience = balance.rules.levels.first;
    run.restock(&balance);
    run.obey(&balance, Command::Boost(0)).unwrap();
    assert_eq!(run.stats(&balance).enemy_points, 1.0);
    run.obey(&balance, Command::Sell(Ware::Perk("p".into()))).unwrap();
    assert!(run.gains.is_empty());
}

#[test]
fn an_evolution_takes_the_top_tier_and_uses_up_the_perk_but_not_its_gains() {
    let (balance, mut run) = with_perk("actions: [(when: On(Reroll), effects: [Gain({ armor: 2 })])]");
    run.obey(&balance, Command::Reroll).unwrap();
    [pistol(1), pistol(2), pistol(2)].into_iter().for_each(|ware| run.add(ware));
    assert_eq!(run.obey(&balance, Command::Evolve(pistol(1))), Err(Refusal::CannotEvolve));
    run.obey(&balance, Command::Evolve(pistol(2))).unwrap();
    let cannon = Held { id: "cannon".into(), tier: 1 };
    assert_eq!((run.weapons[1], run.perks.len(), run.gains[0].source), (cannon, 0, Source::Weapon(cannon)));
    assert_eq!(run.obey(&balance, Command::Evolve(pistol(2))), Err(Refusal::CannotEvolve));
}

#[test]
fn the_estimate_counts_links_and_bonuses_for_a_tag() {
    let (balance, mut run) =
        with_perk(r#"only_for: "gun", stats: { pellets: 1 }, links: [(stat: damage, gains: 1, of: Pace)]"#);
    run.add(pistol(1));
    let damage = |pace| run.estimate(&balance, pace, Setting::Trial).damage;
    assert_near(damage(Pace::Standing), 2.0 * 10.0);
    // Both pellets fly 3° off the aim, and carry that much of the 7 m/s.
    let speed = 20.0 + 7.0 * bevy::math::ops::cos(3.0_f32.to_radians());
    assert_near(damage(Pace::Charging), 2.0 * 17.0 * speed * speed / 400.0);
}

#[test]
fn a_card_says_what_each_word_does_and_whose_health_it_means() {
    let (balance, _) = with_perk(
        r#"about: "It hums.", tags: ["gun"], links: [(stat: armor, gains: 1, per: 5, of: Stat(speed), at_most: 12)], actions: [
            (when: On(Hit), aim: Ahead, only_if: [HealthBelow(50)], only_if_other: [HealthBelow(20)], effects: [Heal(2)]),
            (when: On(WaveEnd), effects: [Gain({ damage: 1 })]),
            (when: On(Hurt), aim: Ahead, on: Other, every: 2, effects: [Gain({ armor: -5 })]),
            (when: On(Reroll), effects: [Plus(gains: 2, per: 50, of: Points), Mint(0)])]"#,
    );
    assert_eq!(
        card(&balance),
        [
            "It hums.",
            "Gun",
            "On a hit, with own health under 50%, with the foe's health under 20%: heals 2",
            "After each wave: gains +1 Damage for good",
            "When hurt, every 2nd time: gives the foe -5 Armor for good",
            "On a paid reroll: adds 2 points for each 50 points held and drops points",
            "+1 Armor for each 5% Speed, up to 12",
        ]
    );
}

#[test]
fn words_that_cannot_work_are_warned_of() {
    for (fields, warning) in [
        (r#"only_for: "gnu""#, "no entry has the tag `gnu`"),
        (r#"links: [(stat: armor, gains: 1, of: Held("guns"))]"#, "did you mean `gun`"),
        ("actions: [(when: On(WaveEnd), effects: [Heal(5)])]", "does nothing between waves"),
        ("actions: [(when: On(Dodge), only_if: [MultiplierAbove(1)], effects: [Heal(5)])]", "no hit to ask"),
        ("actions: [(when: On(Pickup), aim: Ahead, only_if_other: [Boss], effects: [Heal(5)])]", "no other party"),
        ("actions: [(when: On(Hit), effects: [Heal(5), Plus(gains: 1, of: Pace)])]", "adds to nothing"),
        ("actions: [(when: On(Hit), effects: [Plus(gains: 1, of: Pace), Gain({ luck: 1 })])]", "adds to nothing"),
        ("actions: [(when: On(Hit), damage: 5, effects: [Damage(1)])]", "hurts its own user"),
        (
            r#"actions: [(when: On(Hit), only_if: [AtLeast(Stacks("rush"), 2)], effects: [Heal(1)])]"#,
            "has fewer stacks",
        ),
        (r#"only_for: "gun", stats: { armor: 3 }"#, "goes by Armor"),
        ("links: [(stat: weapon_slots, gains: 1, of: WavesCleared)]", "do not count for weapon slots"),
    ] {
        let warnings = with_perk(fields).0.warnings().to_string();
        assert!(warnings.contains(warning), "{fields}: {warnings}");
    }
}

#[test]
fn an_error_names_the_word_that_was_left_out() {
    for (fields, help) in [
        ("actions: [(when: Kill, effects: [Heal(1)])]", "`On(Kill)`"),
        ("links: [(stat: armor, gains: 1, of: speed)]", "`Stat(speed)`"),
        ("actions: [(when: On(Kill), effects: [Zone(radius: 1)])]", "`Emit(form: Zone(…))`"),
        ("actions: [(when: On(Kill), effects: [Gain(damage: 1)])]", "Gain({ … })"),
        ("look: (shape: Lines([(0, 1), (1, 0)]))", "a list of lines"),
    ] {
        let files = Files::new();
        files.append("perks", &format!(r#"(id: "p", name: "P", {fields})"#));
        let errors = files.try_load().unwrap_err().to_string();
        assert!(errors.contains(help), "{errors}");
    }
}

#[test]
fn a_sets_bonus_counts_as_a_stack_and_self_harm_as_damage_taken() {
    let scenario = scenario(
        r#"(statuses: [(id: "duet", name: "Duet", set: (tag: "t", pieces: 2))], player: (perks: ["p", "p"]),
            perks: [(id: "p", name: "P", tags: ["t"], actions: [(clock: Weapon(9), aim: Ahead, only_if: [Has("duet")], damage: 7, effects: [Damage(1)])])])"#,
    );
    let mut play = scenario.start();
    play.step(Step::Tick(Intent::default()));
    let taken = &play.arena().resource::<DamageBySource>().taken;
    assert_eq!((taken[0].source, taken[0].damage), (Source::Perk("p".into()), 14.0));
}

#[test]
fn links_that_name_each_other_are_read_once() {
    let (balance, run) = with_perk(
        "stats: { armor: 2, speed: 10 }, links: [(stat: armor, gains: 1, of: Stat(speed)), (stat: speed, gains: 3, of: Stat(armor)),
            (stat: luck, gains: 1, of: Pace)]",
    );
    let mut play = Playthrough::new(balance, Setup { spawning: false, ..Setup::wave(run) });
    (0..30).for_each(|_| play.step(Step::Tick(Intent::default())));
    let stats = play.arena().player::<Totals>();
    assert_eq!((stats.armor, stats.speed), (12.0, 16.0));
}

#[test]
fn the_debugger_shows_a_stats_sources_and_a_bodys_stacks() {
    let scenario = scenario(
        r#"(statuses: [(id: "s", name: "Plated", max_stacks: 5, stats: { armor: 2 })],
            perks: [(id: "p", name: "Keel", links: [(stat: armor, gains: 1, per: 5, of: Stat(speed))])],
            player: (perks: ["p"], stats: { speed: 20 }, statuses: [(status: "s", seconds: 9, stacks: 3)]))"#,
    );
    let fields = scenario.start().arena().components(Serial::PLAYER).into_iter().flat_map(|(_, fields)| fields);
    let shown: Vec<String> = fields.map(|field| format!("{} {}", field.path, field.text)).collect();
    for end in ["stacks 3", "armor +6 s, +4 p"] {
        assert!(shown.iter().any(|line| line.ends_with(end)), "{end} in {shown:?}");
    }
}

fn list(item: impl Strategy<Value = String>, sizes: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    prop::collection::vec(item, sizes).prop_map(|items| format!("[{}]", items.join(", ")))
}

fn one_of(words: &'static str) -> impl Strategy<Value = String> {
    select(words.split('|').map(|word| word.trim().to_string()).collect::<Vec<_>>())
}

fn stat_and_number() -> impl Strategy<Value = (&'static str, String)> {
    (select(Stat::ALL).prop_map(Stat::key), one_of("1 | 3 | 50 | -2 | -150 | 1e6 | -1e6"))
}

fn quantity() -> impl Strategy<Value = String> {
    one_of(
        r#"Stat(max_hp) | Stat(speed) | Pace | Health | MissingHealth | Points | Stacks("s") | Held("t") | FoesWithin(30) | WavesCleared"#,
    )
}

fn condition() -> impl Strategy<Value = String> {
    prop_oneof![
        one_of(
            r#"Chance(50) | HealthBelow(99) | Has("s") | Tagged("t") | Boss | By("t") | MultiplierAbove(1) | FoeWithin(5)"#
        ),
        quantity().prop_map(|of| format!("AtLeast({of}, 1)")),
        quantity().prop_map(|of| format!("Below({of}, 9)")),
    ]
}

fn effect() -> impl Strategy<Value = String> {
    let plain = prop_oneof![
        3 => one_of(r#"Damage(1) | Heal(5) | Mint(2) | Refill(1) | Apply(status: "s", seconds: 9, stacks: 3) | Remove(status: "s", stacks: 1)
            | Remove(status: "s") | Rally(radius: 9, status: "s", seconds: 1) | Blink(2) | Spawn(enemy: "e") | Brake(radius: 3)
            | Push(-9) | Deploy(ally: "a", count: 2, at_most: 3, lure: 5) | Deploy(ally: "a", count: 64, seconds: 0.3) | Deploy(ally: "e")"#),
        1 => stat_and_number().prop_map(|(stat, number)| format!("Gain({{ {stat}: {number} }})")),
        1 => (quantity(), stat_and_number(), one_of("User | Other"))
            .prop_map(|(of, (_, gains), whose)| format!("Plus(gains: {gains}, of: {of}, whose: {whose})")),
    ];
    plain.prop_recursive(2, 6, 3, |inner| {
        let form = one_of("Shot() | Area(radius: 5) | Beam() | Sweep() | Thrust() | Trap(arm: 0) | Zone(radius: 4, every: 0, way: Inward)
 | Zone(radius: 9, affects: All, follows: true, way: Reflected)");
        (form, list(inner, 1..3)).prop_map(|(form, on_hit)| format!("Emit(form: {form}, on_hit: {on_hit})"))
    })
}

fn traits() -> impl Strategy<Value = String> {
    let when = one_of(
        "Ready | Ready | On(Hit) | On(Hurt) | On(Kill) | On(Death) | On(Attack) | On(WallStruck) | On(SharpTurn) | On(NearMiss)
        | On(Spared) | On(WaveStart) | On(WaveEnd) | On(Purchase) | On(Reroll) | On(LevelUp)",
    );
    let action = (
        when,
        one_of("User | User | Other"),
        list(condition(), 0..2),
        list(condition(), 0..2),
        1..3,
        list(effect(), 1..4),
    );
    let action = action.prop_map(|(when, on, own, other, every, effects)| {
        format!("(when: {when}, on: {on}, only_if: {own}, only_if_other: {other}, every: {every}, clock: Weapon(0.1), damage: 3, effects: {effects})")
    });
    let link = (stat_and_number(), quantity())
        .prop_map(|((stat, gains), of)| format!("(stat: {stat}, gains: {gains}, of: {of})"));
    (stat_and_number(), list(link, 0..3), list(action, 1..4), one_of(r#"None | None | "t""#), one_of("[] | [] | [Undying]")).prop_map(
        |((stat, number), links, actions, only_for, quirks)| {
            format!(r#"tags: ["t"], stats: {{ {stat}: {number} }}, links: {links}, actions: {actions}, only_for: {only_for}, quirks: {quirks}"#)
        },
    )
}

/// The next step of a player who zigzags, rerolls once and buys what comes first.
fn next_step(play: &Playthrough, number: u32) -> Step {
    match (play.phase(), number % 4) {
        (Phase::Fighting, _) => Step::Tick(Intent::toward(if number / 25 % 3 == 2 { Vec2::NEG_X } else { Vec2::X })),
        (_, turn) => {
            Step::Choose([Command::Boost(0), Command::Reroll, Command::Buy(0), Command::NextWave][turn as usize])
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_words_survive_a_replay_a_rewind_a_reload_and_a_save(all in prop::collection::vec(traits(), 6), brain in one_of("Still | Chase | Follow(2) | Orbit()"), on_hit in list(effect(), 1..3)) {
        let files = Files::new();
        files.append("perks", &format!(r#"(id: "p", name: "P", {})"#, all[0]));
        files.append("statuses", &format!(r#"(id: "s", name: "S", max_stacks: 1000, burns: 0.1, damage_multiplier: 2, {}),"#, all[1]));
        files.append("statuses", &format!(r#"(id: "b", name: "B", set: (tag: "t", pieces: 2), {})"#, all[2]));
        files.append("enemies", &format!(r#"(id: "e", name: "E", hp: (base: 30), damage: (base: 1), {}),"#, all[3]));
        files.append("enemies", &format!(r#"(id: "a", name: "A", hp: (base: 9), brain: {brain}, {})"#, all[5]));
        files.append("weapons", &format!(r#"(id: "w", name: "W", form: Shot(), tiers: [(damage: 9, cooldown: 0.2, range: 400)], {})"#, all[4]));
        let wave = "(duration: 1.5, draws_at_start: 4, draws_at_end: 4)";
        let fixtures = format!("planets.azure.fixtures=[(at: (3, 0), radius: 2, affects: All, on_hit: {on_hit})]");
        let sets = ["rules.caps=(enemies: 40, shots: 60, effects_per_tick: 300, allies: 12)", &one_planet(&[wave; 9]), &fixtures, "characters.runner.stats.max_hp=900"];
        let load = || Arc::new(Balance::load(Folder::At(files.folder()).read(&sets.map(|set| set.parse().unwrap())).unwrap()).unwrap());
        let balance = load();
        let weapons = vec![Held { id: "w".into(), tier: 1 }];
        let run = Run { perks: vec!["p".into(); 2], weapons, points: 500.0, ..Run::first(&balance, 1) };
        let placed = [Vec2::X, Vec2::NEG_X, Vec2::ONE].map(|way| Placed::at("e".into(), way * 2.0)).into();
        let start = || Playthrough::new(balance.clone(), Setup { placed: Vec::clone(&placed), ..Setup::wave(run.clone()) });

        let (mut timeline, mut reloaded, mut loaded) = (Timeline::new(start()), start(), start());
        let mut middle = None;
        for number in 0..220 {
            let step = next_step(timeline.play(), number);
            timeline.step(step.clone());
            reloaded.step(step.clone());
            loaded.step(step);
            if number == 60 {
                middle = Some((timeline.now(), timeline.play().checksum()));
                let held = |play: &Playthrough| {
                    let stacks: Vec<u32> = play.arena().player::<headlong::arena::Statuses>().iter().map(|active| active.stacks).collect();
                    let mut allies = Vec::new();
                    play.arena().each::<(&Serial, &Ally)>(|(&serial, ally)| allies.push((serial, ally.ticks_left)));
                    allies.sort();
                    (stacks, allies, play.arena().gains().to_vec(), play.arena().reserve().counts)
                };
                reloaded.step(Step::Reload(load()));
                prop_assert_eq!(held(&reloaded), held(timeline.play()));
            }
            if let Some(checkpoint) = loaded.checkpoint().filter(|checkpoint| checkpoint.is_choosing) {
                let path = files.folder().join("run.hlsave");
                Save { label: String::new(), checkpoint }.write(&path).unwrap();
                loaded = Playthrough::resume(balance.clone(), Save::read(&path).unwrap().checkpoint);
            }
            let stats = timeline.play().arena().player::<Totals>();
            prop_assert!(Stat::ALL.iter().all(|&stat| stats[stat].is_finite()), "{stats:?}");
        }
        let lines = [Ware::Perk("p".into()), Ware::Weapon(run.weapons[0])].map(|ware| card::ware(&balance, &run, ware).len());
        prop_assert!(lines[0] > 0 && lines[1] > 0 && balance.warnings().0.len() <= 200);
        let measured = Measurements::default().now(&balance, &Build::of(&balance, &run), Trial::Crowd);
        prop_assert!(measured.damage.is_finite() && !run.estimate(&balance, Pace::Charging, Setting::Wave).damage.is_nan());
        prop_assert_eq!(loaded.run(), timeline.play().run());
        let mut replay = Timeline::replay(timeline.log().to_vec()).unwrap();
        while replay.run(StepSize::Step).is_some() {}
        prop_assert_eq!((replay.diverged_at(), replay.play().checksum()), (None, timeline.play().checksum()));
        let (moment, checksum) = middle.unwrap();
        timeline.go_to(moment);
        prop_assert_eq!(timeline.play().checksum(), checksum);
    }
}
