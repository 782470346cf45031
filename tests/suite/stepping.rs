//! Stepping, winding back and looking never change the game.

use proptest::prelude::*;

use crate::support::{balance, scenario, seeded};
use headlong::{
    arena::{Actions, Edit, Health, Identity, Intent, Position, Scalar, Serial, Setup, Shot, Snapshot, Totals},
    lab::{Bot, BotKind},
    playthrough::{
        Playthrough, Step,
        scenario::{ScenarioRunner, capture},
        timeline::{Breakpoints, EventKind, StepSize, Timeline},
    },
    run::Run,
};

const BUSY: &str = "(duration: 3, draws_at_start: 12, draws_at_end: 12, scripted: [(at: 0, enemy: \"charger\", count: 3), (at: 0, enemy: \"shooter\")])";

/// Two short, busy waves by a bot, with two reloads and an edit among its steps.
pub fn eventful_run() -> (impl Fn() -> Playthrough, Vec<Step>, u64) {
    let waves = format!("planets.azure.waves=[{BUSY}, {BUSY}]");
    let first = balance(&[&waves]);
    let start = move || Playthrough::new(first.clone(), Setup::wave(Run::first(&first, 7)));
    let (mut play, mut bot, mut steps) = (start(), Bot::new(BotKind::Skilled), Vec::new());
    while play.results().len() < 2 {
        steps.push(match steps.len() {
            100 => {
                Step::Reload(balance(&[&waves, "weapons.arc_rifle.tiers.0.cooldown=0.2", "enemies.chaser.body=Rigid"]))
            }
            130 => Step::Edit(Edit::Set {
                entity: Serial::PLAYER,
                component: "Health".into(),
                path: ".current".into(),
                value: Scalar::Number(70.0),
            }),
            290 => Step::Reload(balance(&[&waves, "planets.azure.rocks=[]"])),
            _ => bot.next_step(&play),
        });
        play.step(steps.last().unwrap().clone());
    }
    assert_eq!(play.run().waves_cleared, 2);
    (start, steps, play.checksum())
}

#[derive(Clone, Debug)]
enum Move {
    Systems(u32),
    Steps(u32),
    Back(StepSize),
    Seek(prop::sample::Index),
    CancelledSeek,
    FirstWave,
    Park,
    Look,
    ToggleBreakpoints,
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        3 => (1..45u32).prop_map(Move::Systems),
        4 => (1..90u32).prop_map(Move::Steps),
        2 => Just(Move::Back(StepSize::System)),
        1 => Just(Move::Back(StepSize::Step)),
        1 => any::<prop::sample::Index>().prop_map(Move::Seek),
        3 => prop::sample::select(vec![Move::CancelledSeek, Move::FirstWave, Move::Park, Move::Look, Move::ToggleBreakpoints]),
    ]
}

fn go(timeline: &mut Timeline, target: headlong::playthrough::timeline::Moment) {
    assert!(timeline.seek(target) || (0..100_000).any(|_| timeline.arrive(std::time::Duration::ZERO)));
    assert_eq!(timeline.now(), target);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_mix_of_steps_and_rewinds_ends_on_the_checksum_of_plain_play(moves in prop::collection::vec(any_move(), 40)) {
        let (start, steps, checksum) = eventful_run();
        let (mut timeline, mut breakpoints, mut steps) = (Timeline::new(start()), Breakpoints::default(), steps.into_iter());
        let mut run = |timeline: &mut Timeline, breakpoints: &Breakpoints, step_size| {
            if timeline.is_waiting() {
                steps.next().into_iter().for_each(|step| timeline.queue(step));
            }
            breakpoints.run(timeline, step_size).is_some()
        };
        for next in moves {
            match next {
                Move::Systems(count) => (0..count).for_each(|_| _ = run(&mut timeline, &breakpoints, StepSize::System)),
                Move::Steps(count) => (0..count).for_each(|_| _ = run(&mut timeline, &breakpoints, StepSize::Step)),
                Move::Back(step_size) => timeline.earlier(step_size).into_iter().for_each(|target| go(&mut timeline, target)),
                Move::Seek(tick) => {
                    let target = *tick.get(&timeline.ticks_of_wave());
                    go(&mut timeline, target);
                }
                Move::CancelledSeek => {
                    timeline.seek(timeline.ticks_of_wave()[0]);
                    timeline.cancel_seek();
                }
                Move::FirstWave => {
                    let target = timeline.waves().next().unwrap().0;
                    go(&mut timeline, target);
                }
                Move::Park => while !timeline.prepare_to_step_back(std::time::Duration::ZERO) {},
                Move::Look => {
                    let arena = timeline.play().arena();
                    arena.each::<(&Shot, &Position)>(|_| {});
                    std::hint::black_box((Snapshot::of(arena.world()).differences(arena.world()), arena.components(Serial::PLAYER), capture(timeline.play())));
                }
                Move::ToggleBreakpoints if breakpoints.events.is_empty() => breakpoints.events.extend(EventKind::ALL),
                Move::ToggleBreakpoints => breakpoints.events.clear(),
            }
        }
        while run(&mut timeline, &breakpoints, StepSize::Step) {}
        prop_assert_eq!((timeline.play().checksum(), timeline.diverged_at()), (checksum, None));
    }
}

/// A gun that kills a weak dummy on the tenth tick.
fn shooting() -> Timeline {
    let scenario = scenario(
        r#"(player: (weapons: [(id: "test_gun")], perks: ["edge"], stats: { damage: 2 }),
            perks: [(id: "edge", name: "Edge", damage_multiplier: 2, stats: { damage: 1 })],
            bodies: [(at: (3.9, 0), health: 5, stats: { armor: 15 }), (at: (-9, 0))])"#,
    );
    let mut timeline = Timeline::new(scenario.start());
    (0..30).for_each(|_| timeline.queue(Step::Tick(Intent::default())));
    timeline
}

fn until_halted(timeline: &mut Timeline, breakpoints: &Breakpoints) -> Option<String> {
    std::iter::from_fn(|| breakpoints.run(timeline, StepSize::Step)).find_map(|(_, reason)| reason)
}

#[test]
fn breakpoints_halt_where_they_say() {
    let of = |serial| Breakpoints { selection: Some(Serial(serial)), ..Breakpoints::default() };
    for (breakpoints, reason) in [
        (Breakpoints { systems: ["rapier_step"].into(), ..of(0) }, Some("Breakpoint")),
        (Breakpoints { events: [EventKind::Hit].into(), ..of(2) }, Some("Hit in fly_shots")),
        (
            Breakpoints { events: [EventKind::Death].into(), only_selection: true, ..of(1) },
            Some("Death in despawn_dead"),
        ),
        (Breakpoints { events: [EventKind::Hit].into(), only_selection: true, ..of(2) }, None),
        (Breakpoints { events: [EventKind::Crit, EventKind::Dodge].into(), ..of(1) }, None),
        (Breakpoints { components: ["Health".into()].into(), ..of(1) }, Some("fly_shots changed Health")),
        (Breakpoints { components: ["Health".into()].into(), ..of(2) }, None),
    ] {
        let mut timeline = shooting();
        assert_eq!(until_halted(&mut timeline, &breakpoints).as_deref(), reason);
        assert!(breakpoints.systems.iter().all(|&system| system == timeline.play().arena().pipeline().next_system()));
    }
}

#[test]
fn a_step_shows_what_its_system_changed() {
    let mut timeline = shooting();
    until_halted(&mut timeline, &Breakpoints { events: [EventKind::Hit].into(), ..Breakpoints::default() });
    let before_the_hit = timeline.earlier(StepSize::System).unwrap();
    go(&mut timeline, before_the_hit);
    let mut step = |system: &str| {
        assert_eq!(timeline.play().arena().pipeline().next_system(), system);
        let before = Snapshot::of(timeline.play().arena().world());
        timeline.run(StepSize::System);
        let differences = before.differences(timeline.play().arena().world());
        differences
            .iter()
            .map(|change| format!("{:?} {}", change.serial.map(|serial| serial.0), change.what))
            .collect::<Vec<_>>()
    };
    let changes = step("fly_shots");
    for expected in [
        "Some(1) Health.current  5.0 → 0.0",
        "Some(1) Health.fate  Alive → Killed",
        "Some(3) despawned",
        "None CapUsage.effects[0]  0 → 2",
    ] {
        assert!(changes.iter().any(|change| change == expected), "{expected}: {changes:#?}");
    }
    assert!(
        !changes.iter().any(|change| change.starts_with("Some(2)") || change.contains("CapUsage.enemies")),
        "{changes:#?}"
    );
    assert_eq!(step("trigger_traps"), [""; 0]);
}

#[test]
fn a_hit_says_where_its_stats_came_from() {
    let mut timeline = shooting();
    while timeline.run(StepSize::Step).is_some() {}
    let lines: Vec<String> = timeline.hits()[0]
        .described(timeline.play().balance())
        .explained()
        .iter()
        .map(|(step, working)| format!("{step} {working}"))
        .collect();
    for expected in [
        "Attack damage (10 + 0 from stats) × 2 + 3 = 23",
        "Attacker's Damage: +1 Edge, +2 bonus",
        "Attacker's Perk multiplier: × 2 Edge",
        "Target's Armor: +15 bonus",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected}: {lines:#?}");
    }
}

#[test]
fn every_component_of_the_arena_is_reflected() {
    let (start, steps, _) = eventful_run();
    let mut play = start();
    steps.into_iter().for_each(|step| play.step(step));
    let mut unreflected = headlong::arena::unreflected(play.arena().world());
    unreflected.sort();
    // The balance has its own sheet, and events are listed as events.
    assert_eq!(unreflected, ["ActiveBalance", "Events"]);
}

#[test]
fn a_reload_in_the_middle_of_a_tick_waits_for_its_end() {
    let first = balance(&[]);
    let mut timeline = Timeline::new(Playthrough::new(first.clone(), Setup::wave(Run::first(&first, 1))));
    timeline.queue(Step::Tick(Intent::default()));
    timeline.run(StepSize::System);
    timeline.queue(Step::Reload(balance(&["rules.base_move_speed=9"])));
    let speeds = [StepSize::System, StepSize::Step, StepSize::Step].map(|step_size| {
        timeline.run(step_size);
        (timeline.pending().count(), timeline.play().balance().rules.base_move_speed)
    });
    assert_eq!(speeds, [(1, 7.0), (1, 7.0), (0, 9.0)]);
}

#[test]
fn an_edit_sets_a_field_but_never_a_name_or_a_wild_number() {
    let mut timeline = shooting();
    while timeline.run(StepSize::Step).is_some() {}
    for (component, path, value) in [
        ("Position", ".now.y", 4.0),
        ("Position", ".now.x", f64::NAN),
        ("Serial", ".0", 9.0),
        ("Body", ".nothing", 1.0),
    ] {
        timeline.step(Step::Edit(Edit::Set {
            entity: Serial(2),
            component: component.into(),
            path: path.into(),
            value: Scalar::Number(value),
        }));
    }
    assert_eq!(timeline.play().arena().find(Serial(2)).unwrap().get::<Position>().unwrap().now.to_array(), [-9.0, 4.0]);
}

#[test]
fn a_captured_moment_is_a_scenario_with_the_same_bodies() {
    let (start, steps, _) = eventful_run();
    let mut play = start();
    steps.into_iter().take(330).for_each(|step| play.step(step));
    let bodies = |play: &Playthrough| {
        let mut all = Vec::new();
        play.arena().each::<(&Identity, &Position, &Health, &Totals, &Actions)>(
            |(identity, position, health, totals, actions)| {
                let cooldowns: Vec<f32> = actions.iter().map(|slot| slot.cooldown.0.clamp(0.0, 1.0) as f32).collect();
                all.push((
                    identity.who.serial,
                    (identity.who.species, position.now, health.current, totals.0, cooldowns),
                ));
            },
        );
        all.sort_by_key(|body| body.0);
        all.into_iter().map(|body| body.1).collect::<Vec<_>>()
    };
    let captured = scenario(&capture(&play));
    assert!(bodies(&play).len() > 10);
    assert_eq!(bodies(&captured.start()), bodies(&play));
    assert!(ScenarioRunner::play(captured)[0].ok);
}
