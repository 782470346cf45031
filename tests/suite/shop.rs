//! No command between waves, and no save or load, makes or loses points or items.

use std::{collections::BTreeMap, sync::Arc};

use proptest::prelude::*;

use crate::support::{Files, balance, one_planet, seeded, stats};
use headlong::{
    arena::{Intent, Setup},
    balance::{Balance, Held},
    playthrough::{Phase, Playthrough, Step},
    record::{Save, Stored},
    run::{Command, Refusal, Run, StopPhase, Ware},
};

const STILL: &str = "(duration: 1, draws_at_start: 0.001, draws_at_end: 0.001)";
/// Round figures, so that the test can do the sums for itself.
const PRICES: &str =
    "rules.shop=(price_per_tier: 2, inflation: 50, sell_share: 0.5, reroll: 10, reroll_step: 4, bans: 4)";

/// Two weapons at 20 points and three perks at 40, so that merges, limits and an empty pool come often.
fn small_balance() -> Arc<Balance> {
    let files = Files::new();
    let weapon = |id| {
        format!(r#"(id: "{id}", name: "{id}", price: 20, form: Beam(), cooldown: 1, range: 1, tiers: [(), (), ()])"#)
    };
    files.write("weapons", format!("[{}, {}]", weapon("a"), weapon("b")));
    let perk = |(id, limit)| format!(r#"(id: "{id}", name: "{id}", price: 40, limit: {limit}, stats: {{ luck: 9 }})"#);
    files.write("perks", format!("[{}]", [("x", 1), ("y", 2), ("z", 99)].map(perk).join(", ")));
    files.write("characters", r#"[(id: "c", name: "C", stats: { max_hp: 9 }, weapons: [(id: "a")])]"#);
    let sets = [PRICES, "rules.weapon_slots=3", "rules.points.interest=0", &one_planet(&[STILL; 40])]
        .map(|set| set.parse().unwrap());
    Arc::new(Balance::load(headlong::balance::Folder::At(files.folder()).read(&sets).unwrap()).unwrap())
}

fn finish_wave(play: &mut Playthrough) {
    while play.phase() == Phase::Fighting {
        play.step(Step::Tick(Intent::default()));
    }
}

/// At the stop after wave 1.
fn stop(balance: &Arc<Balance>, change: impl FnOnce(&mut Run)) -> Playthrough {
    let mut run = Run::first(balance, 1);
    change(&mut run);
    let mut play = Playthrough::new(balance.clone(), Setup::wave(run));
    finish_wave(&mut play);
    play
}

fn quit_and_continue(play: &Playthrough) -> Playthrough {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("run.hlsave");
    Save { label: String::new(), checkpoint: play.checkpoint().unwrap() }.write(&path).unwrap();
    Playthrough::resume(play.balance().clone(), Save::read(&path).unwrap().checkpoint)
}

/// How many of its first tier a thing is made of.
fn units(ware: Ware) -> i64 {
    if let Ware::Weapon(held) = ware { 1 << (held.tier - 1) } else { 1 }
}

fn base_price(ware: Ware) -> f32 {
    if let Ware::Weapon(_) = ware { 20.0 * units(ware) as f32 } else { 40.0 }
}

fn held(run: &Run) -> Vec<Ware> {
    run.weapons.iter().copied().map(Ware::Weapon).chain(run.perks.iter().copied().map(Ware::Perk)).collect()
}

/// All that a run has, as the test expects it.
#[derive(Debug, PartialEq)]
struct Books {
    points: f32,
    goods: BTreeMap<String, i64>,
    crates: u32,
    /// Taken and due together.
    levels: u32,
    /// The ids that are banned, in order.
    banned: Vec<String>,
}

impl Books {
    fn of(play: &Playthrough) -> Self {
        let run = play.run();
        let levels = run.boosts.len() as u32 + run.levels_due(play.balance());
        let banned = run.banned.iter().map(|ware| ware.source().id().to_string()).collect();
        let mut books = Self { points: run.points, goods: BTreeMap::new(), crates: run.crates, levels, banned };
        held(run).into_iter().for_each(|ware| books.add(ware, 1));
        books
    }

    fn add(&mut self, ware: Ware, count: i64) {
        *self.goods.entry(ware.source().id().to_string()).or_default() += count * units(ware);
        self.goods.retain(|_, units| *units != 0);
    }

    /// For a command that `run` obeys.
    fn enter(&mut self, run: &Run, command: Command, rerolls: &mut u32) {
        let inflated = |base: f32, waves: u32| base * (1.0 + 0.5 * waves as f32);
        match command {
            Command::Buy(position) => {
                let offer = run.stop.offers[position].unwrap();
                self.points -= inflated(base_price(offer.ware), offer.drawn_after);
                self.add(offer.ware, 1);
            }
            Command::Sell(ware) => {
                self.points += base_price(ware) / 2.0;
                self.add(ware, -1);
            }
            Command::Reroll
                if run.stop_phase() == StopPhase::LevelUp || run.stop.offers.iter().any(Option::is_some) =>
            {
                self.points -= inflated(10.0 + 4.0 * *rerolls as f32, run.waves_cleared);
                *rerolls += 1;
            }
            Command::Keep => {
                self.crates -= 1;
                self.add(Ware::Perk(run.stop.prize.unwrap()), 1);
            }
            Command::Scrap => (self.crates, self.points) = (self.crates - 1, self.points + 20.0),
            Command::Ban(position) => {
                self.banned.push(run.stop.offers[position].unwrap().ware.source().id().to_string())
            }
            Command::NextWave => *rerolls = 0,
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
enum Move {
    Do(Command),
    Sell(prop::sample::Index),
    Merge(prop::sample::Index),
    Quit,
    QuitInTheWave,
}

fn any_move() -> impl Strategy<Value = Move> {
    let at = |command: fn(usize) -> Command| (0..5usize).prop_map(move |position| Move::Do(command(position)));
    let unheld = Ware::Weapon(Held { id: "b".into(), tier: 3 });
    prop_oneof![
        8 => at(Command::Buy),
        2 => at(Command::Lock),
        3 => at(Command::Ban),
        4 => at(Command::Boost),
        4 => Just(Move::Do(Command::Reroll)),
        3 => prop::sample::select(vec![Command::Keep, Command::Scrap, Command::NextWave, Command::GoOn, Command::Sell(unheld)]).prop_map(Move::Do),
        1 => any::<prop::sample::Index>().prop_map(Move::Sell),
        2 => any::<prop::sample::Index>().prop_map(Move::Merge),
        3 => Just(Move::Quit),
        1 => Just(Move::QuitInTheWave),
    ]
}

#[test]
fn random_commands_with_saves_and_loads_keep_the_books() {
    let balance = small_balance();
    let cases = (
        any::<u64>(),
        prop::sample::select(vec![0.0, 150.0, 9000.0]),
        0..400u32,
        0..3u32,
        prop::collection::vec(any_move(), 90),
    );
    let seen = std::cell::RefCell::new(std::collections::BTreeSet::new());
    let see = |what: &'static str, it_is: bool| seen.borrow_mut().extend(it_is.then_some(what));
    let outcome =
        proptest::test_runner::TestRunner::new(seeded(60)).run(&cases, |(seed, points, experience, crates, moves)| {
            let mut play = stop(&balance, |run| {
                (run.seed, run.points, run.experience, run.crates) = (seed, points, experience as f32, crates)
            });
            let (mut books, mut rerolls) = (Books::of(&play), 0);
            see("several level-ups at once", play.run().levels_due(&balance) > 2);
            for next in moves {
                let before = play.run().clone();
                let pick = |index: prop::sample::Index| {
                    Some(held(&before)).filter(|all| !all.is_empty()).map(|all| *index.get(&all))
                };
                let command = match next {
                    Move::Do(command) => Some(command),
                    Move::Sell(index) => pick(index).map(Command::Sell),
                    Move::Merge(index) => pick(index).map(Command::Merge),
                    Move::QuitInTheWave => Some(Command::NextWave),
                    Move::Quit => None,
                };
                let Some(command) = command else {
                    play = quit_and_continue(&play);
                    prop_assert_eq!(play.run(), &before, "quitting undid or drew something");
                    see("quitting after a reroll", rerolls > 0);
                    continue;
                };
                let verdict = before.after(&balance, command);
                play.step(Step::Choose(command));
                match verdict {
                    Ok(_) => books.enter(&before, command, &mut rerolls),
                    Err(_) => prop_assert_eq!(play.run(), &before, "a refused command changed something"),
                }
                if matches!(next, Move::QuitInTheWave) {
                    play = quit_and_continue(&play);
                }
                finish_wave(&mut play);
                let run = play.run();
                prop_assert_eq!(&Books::of(&play), &books, "after {:?}", command);
                prop_assert!(run.points >= 0.0 && run.weapons.len() <= 3 && books.banned.len() <= 4);
                prop_assert!(run.count(Ware::Perk("x".into())) <= 1 && run.count(Ware::Perk("y".into())) <= 2);
                for offer in run.stop.offers.iter().flatten() {
                    prop_assert!(!books.banned.contains(&offer.ware.source().id().to_string()), "{offer:?} is banned");
                }
                see("a draw after a ban", command == Command::Reroll && verdict.is_ok() && !books.banned.is_empty());
                see("a ban too many", verdict == Err(Refusal::NoBans));
                if matches!(command, Command::Reroll | Command::NextWave) {
                    for (old, new) in before
                        .stop
                        .offers
                        .iter()
                        .zip(&run.stop.offers)
                        .filter(|(old, _)| old.is_some_and(|old| old.is_locked))
                    {
                        prop_assert_eq!(old, new, "a locked offer changed");
                        see("a lock carried into the next wave", command == Command::NextWave);
                    }
                }
                see(
                    "an empty pool",
                    verdict == Err(Refusal::NothingToDraw) && before.stop.offers.iter().all(Option::is_none),
                );
                see("a full set of slots", verdict == Err(Refusal::SlotsFull));
                see(
                    "a purchase that merges",
                    matches!(command, Command::Buy(_))
                        && verdict.is_ok()
                        && run.perks == before.perks
                        && run.weapons.len() == before.weapons.len(),
                );
            }
            Ok(())
        });
    outcome.unwrap();
    assert_eq!(seen.borrow().len(), 8, "the cases met only {seen:?}");
}

#[test]
fn a_reroll_after_loading_an_older_save_draws_the_same() {
    let mut play = stop(&balance(&[&one_planet(&[STILL; 2])]), |run| run.points = 100.0);
    let (mut other, first) = (quit_and_continue(&play), play.run().stop.offers.clone());
    [&mut play, &mut other].into_iter().for_each(|play| play.step(Step::Choose(Command::Reroll)));
    assert!(play.run() == other.run() && play.run().stop.offers != first);
}

#[test]
fn three_levels_are_taken_one_by_one_before_the_shop() {
    // 25 + 45 + 65 is 135.
    let balance = balance(&[
        "rules.levels=(first: 25, step: 20, boosts: { armor: 2 })",
        "rules.rarity=[]",
        &one_planet(&[STILL; 2]),
    ]);
    let mut play = stop(&balance, |run| run.experience = 135.0);
    for _ in 0..3 {
        assert_eq!(play.run().stop_phase(), StopPhase::LevelUp);
        play.step(Step::Choose(Command::Boost(0)));
    }
    assert_eq!((play.run().stop_phase(), play.run().stats(&balance).armor), (StopPhase::Shop, 6.0));
}

#[test]
fn after_the_win_the_run_goes_round_again_and_grows_harder() {
    let mut play = stop(&balance(&[&one_planet(&[STILL; 2])]), |_| {});
    let mut met = Vec::new();
    for _ in 0..4 {
        if play.phase() == Phase::Won {
            play.step(Step::Choose(Command::GoOn));
        }
        play.step(Step::Choose(Command::NextWave));
        let stage = play.stage();
        finish_wave(&mut play);
        met.push((stage.wave, stage.difficulty.permanent, stage.difficulty.temporary, play.phase() == Phase::Won));
    }
    assert_eq!(met, [(2, 0, 1, true), (1, 1, 0, false), (2, 1, 2, false), (1, 2, 0, false)]);
}

#[test]
fn luck_raises_the_chance_of_a_tier_up_to_its_most() {
    let balance = balance(&["rules.rarity=[(after: 1, per_wave: 10, most: 50), (after: 3, per_wave: 5, most: 50)]"]);
    let tier = |roll, waves, luck| balance.rules.tier_for(roll, waves, &stats(&[(headlong::rules::Stat::Luck, luck)]));
    assert_eq!([tier(0.0, 1, 0.0), tier(4.9, 4, 0.0), tier(5.1, 4, 0.0), tier(30.1, 4, 0.0)], [1, 3, 2, 1]);
    assert_eq!([tier(9.9, 4, 100.0), tier(49.9, 4, 100.0), tier(50.1, 4, 100.0)], [3, 2, 1]);
}
