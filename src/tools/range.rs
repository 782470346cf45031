//! The firing range's panel: any build, against any target, on any wave.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, DragValue, Ui},
};

use super::side_panel;
use crate::{
    arena::Trial,
    balance::{Balance, Catalog, CatalogEntry, EntryId, Hand, Held, Source},
    game::{
        input::Covered,
        screens::ui::cards,
        session::{Session, pacing::Playback, pilot::Pilot, requests::SessionRequest},
        storage::balance_store::BalanceStore,
    },
    lab::{
        DummyCourse, RangeSetup, RangeTarget,
        measuring::{Build, Measurements},
    },
    run::{Reserve, Run},
};

/// A moving dummy's first speed in m/s, which is about a chaser's.
const DUMMY_SPEED: f32 = 4.5;

/// The setup that the panel shows. `None` until the panel opens and copies the run that is being played.
#[derive(Resource, Default)]
pub struct Choices(pub Option<RangeSetup>);

/// Shows the panel. While the range is being played, any change to the setup starts it again.
pub fn show(
    mut contexts: EguiContexts,
    mut choices: ResMut<Choices>,
    store: Res<BalanceStore>,
    session: Res<Session>,
    mut covered: ResMut<Covered>,
    mut requests: MessageWriter<SessionRequest>,
) -> Result {
    let Some(balance) = store.balance() else { return Ok(()) };
    let open = if let Pilot::Range(range) = &session.pilot { Some(&range.setup) } else { None };
    let setup = choices.0.get_or_insert_with(|| {
        let run = if session.is_attract() { Run::first(balance, 1) } else { session.play().run().clone() };
        RangeSetup {
            run: Run { reserve: Reserve::default(), stop: default(), ..run },
            target: RangeTarget::Dummy(DummyCourse::Stands, DUMMY_SPEED),
        }
    });
    if let Some(open) = open {
        setup.clone_from(open);
    }
    let before = setup.clone();
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        ui.heading("Firing range");
        ui.horizontal(|ui| {
            if ui.button(if open.is_some() { "Measure again" } else { "Enter the range" }).clicked() {
                requests.write(SessionRequest::Range(Box::new(setup.clone())));
            }
            if ui.button("Play this wave with this build").clicked() {
                requests.write(SessionRequest::Play(Box::new(setup.run.clone())));
            }
        });
        if open.is_none() && !session.is_attract() {
            ui.weak("Either one leaves the run that is being played. Its save stays.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            section(ui, "Target", |ui| target(ui, balance, &mut setup.target));
            section(ui, "Build", |ui| build(ui, balance, &mut setup.run));
            section(ui, "Wave", |ui| stage(ui, balance, &mut setup.run));
        });
    });
    if open.is_some() && *setup != before {
        requests.write(SessionRequest::Range(Box::new(setup.clone())));
    }
    Ok(())
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    ui.strong(title);
    contents(ui);
}

/// Shows a menu of a catalog's entries, and gives the one that was picked.
fn pick<T: CatalogEntry>(ui: &mut Ui, shown: &str, catalog: &Catalog<T>) -> Option<T::Id> {
    let menu = egui::ComboBox::from_id_salt(T::Id::KIND).selected_text(shown).height(400.0);
    let is_clicked = |ui: &mut Ui, name: &str| ui.selectable_label(name == shown, name).clicked();
    menu.show_ui(ui, |ui| catalog.iter().filter(|entry| is_clicked(ui, entry.name())).last().map(T::id)).inner?
}

/// Shows the choice between a dummy, an enemy and a card's trials.
fn target(ui: &mut Ui, balance: &Balance, target: &mut RangeTarget) {
    let speed = if let RangeTarget::Dummy(_, speed) = *target { speed } else { DUMMY_SPEED };
    ui.horizontal_wrapped(|ui| {
        ui.label("A dummy that");
        for (course, name) in [
            (DummyCourse::Stands, "stands"),
            (DummyCourse::ClosesIn, "closes in"),
            (DummyCourse::Flees, "flees"),
            (DummyCourse::Crosses, "crosses"),
        ] {
            ui.selectable_value(target, RangeTarget::Dummy(course, speed), name);
        }
        if let RangeTarget::Dummy(DummyCourse::ClosesIn | DummyCourse::Flees | DummyCourse::Crosses, speed) = target {
            ui.add(DragValue::new(speed).range(0.5..=30.0).speed(0.05).suffix(" m/s"));
        }
    });
    ui.horizontal(|ui| {
        ui.label("or an enemy");
        let shown = if let RangeTarget::Enemy(id) = *target { balance.name_of(Source::Enemy(id)) } else { "Choose" };
        *target = pick(ui, shown, &balance.enemies).map_or(*target, RangeTarget::Enemy);
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("or as on a card");
        for trial in Trial::ALL {
            ui.selectable_value(target, RangeTarget::Trial(trial), trial.label().to_lowercase());
        }
    });
}

/// Shows the widgets for the run's character, weapons, perks and powers.
fn build(ui: &mut Ui, balance: &Balance, run: &mut Run) {
    ui.horizontal_wrapped(|ui| {
        run.character = pick(ui, &run.character(balance).name, &balance.characters).unwrap_or(run.character);
        if run.weapons.len() < run.weapon_slots(balance) {
            run.weapons.extend(pick(ui, "Add a weapon", &balance.weapons).map(|id| Held { id, tier: 1 }));
        }
        run.perks.extend(pick(ui, "Add a perk", &balance.perks));
    });
    ui.horizontal(|ui| {
        for hand in Hand::BOTH {
            ui.label(format!("{hand:?}"));
            let shown = run.powers.get(hand).map_or("None", |id| balance.name_of(Source::Power(id)));
            if let Some(id) = ui.push_id(hand, |ui| pick(ui, shown, &balance.powers)).inner {
                run.powers = run.powers.with(hand, id);
            }
        }
    });
    // Shows one row of the build, and gives whether its item is kept.
    let item = |ui: &mut Ui, source: Source, more: &mut dyn FnMut(&mut Ui)| {
        let row = ui.horizontal(|ui| {
            let kept = !ui.small_button("Remove").clicked();
            ui.label(balance.name_of(source));
            more(ui);
            kept
        });
        row.inner
    };
    run.weapons.retain_mut(|held| {
        let tiers = balance.weapons.get(held.id).map_or(0, |weapon| weapon.tiers.len() as u32);
        item(ui, Source::Weapon(*held), &mut |ui| {
            for tier in 1..=tiers {
                ui.selectable_value(&mut held.tier, tier, tier.to_string());
            }
        })
    });
    run.perks.retain(|&perk| item(ui, Source::Perk(perk), &mut |_| {}));
}

/// Shows the widgets for the run's planet, wave, difficulty and seed.
fn stage(ui: &mut Ui, balance: &Balance, run: &mut Run) {
    let stage = &mut run.stage;
    ui.horizontal_wrapped(|ui| {
        stage.planet = pick(ui, &balance.planet(*stage).name, &balance.planets).unwrap_or(stage.planet);
        if ui.add(DragValue::new(&mut stage.wave).range(1..=10_000).speed(0.05).prefix("wave ")).changed() {
            stage.difficulty.temporary = stage.wave - 1;
        }
        ui.add(DragValue::new(&mut stage.difficulty.permanent).range(0..=1000).speed(0.05).prefix("PD "));
        ui.add(DragValue::new(&mut stage.difficulty.temporary).range(0..=10_000).speed(0.05).prefix("TD "));
        ui.add(DragValue::new(&mut run.seed).prefix("seed "));
    });
}

/// Shows the range's measured and predicted damage, whichever panel is open, so that an edit can be watched.
pub fn scoreboard(
    mut contexts: EguiContexts,
    playback: Option<Playback>,
    time: Res<Time<Real>>,
    mut measurements: ResMut<Measurements>,
) -> Result {
    let Some(playback) = playback.filter(|playback| !playback.pacing.paused) else { return Ok(()) };
    let Pilot::Range(range) = &playback.pilot else { return Ok(()) };
    let play = playback.play();
    let trial = if let RangeTarget::Trial(trial) = range.setup.target { Some(trial) } else { None };
    let on_the_card = trial.and_then(|trial| {
        measurements.get(
            play.balance(),
            &Build::of(play.balance(), &range.setup.run),
            trial,
            Some(cards::deadline(&time)),
        )
    });
    let scores = range.scores(play);
    let all = (
        scores.iter().map(|score| score.measured).sum::<f32>() + 0.0,
        scores.iter().map(|score| score.hits).sum::<u32>(),
    );
    egui::Area::new("scores".into()).anchor(Align2::LEFT_BOTTOM, [10.0, -70.0]).show(contexts.ctx_mut()?, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            egui::Grid::new("scores").min_col_width(64.0).show(ui, |ui| {
                for title in [&format!("Damage/s over {:.0} s", range.seconds()), "Measured", "Predicted", "Hits"] {
                    ui.strong(title);
                }
                ui.end_row();
                let each = scores
                    .iter()
                    .map(|score| (play.balance().name_of(score.source), (score.measured, score.hits), score.predicted));
                for (name, (measured, hits), predicted) in
                    each.chain([("All", all, on_the_card.map(|card| card.damage))])
                {
                    ui.label(name);
                    ui.monospace(format!("{measured:.1}"));
                    ui.monospace(predicted.map_or("".into(), |predicted| format!("{predicted:.1}")));
                    ui.monospace(hits.to_string());
                    ui.end_row();
                }
            });
            ui.weak(if trial.is_some() {
                "Predicted: what a card shows."
            } else {
                "Predicted: you stand still and every pellet lands."
            });
        });
    });
    Ok(())
}
