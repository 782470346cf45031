//! The firing range's panel: any build, against any target, on any wave.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, DragValue, Ui},
};

use super::side_panel;
use crate::{
    balance::{Balance, Catalog, Entry, EntryId, Giver, Hand, Held},
    game::{
        orders::Order,
        session::{Pilot, Session},
        shelf::Shelf,
        view::camera::Covered,
    },
    lab::{Course, Drill, Target},
    run::{Reserve, Run},
};

/// m/s, about a chaser's.
const DUMMY_SPEED: f32 = 4.5;

/// What the panel shows until the range is entered. It starts as the run that is being played.
#[derive(Resource, Default)]
pub struct Choices(pub Option<Drill>);

pub fn show(
    mut contexts: EguiContexts,
    mut choices: ResMut<Choices>,
    shelf: Res<Shelf>,
    session: Res<Session>,
    mut covered: ResMut<Covered>,
    mut orders: MessageWriter<Order>,
) -> Result {
    let Some(balance) = shelf.balance() else { return Ok(()) };
    let open = if let Pilot::Range(range) = &session.pilot { Some(&range.drill) } else { None };
    let drill = choices.0.get_or_insert_with(|| {
        let run = if session.is_attract() { Run::first(balance, 1) } else { session.play().run().clone() };
        Drill {
            run: Run { reserve: Reserve::default(), stop: default(), ..run },
            target: Target::Dummy(Course::Stands, DUMMY_SPEED),
        }
    });
    open.inspect(|open| drill.clone_from(open));
    let before = drill.clone();
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        ui.heading("Firing range");
        ui.horizontal(|ui| {
            let enter = ui.button(if open.is_some() { "Measure again" } else { "Enter the range" });
            orders.write_batch(enter.clicked().then(|| Order::Range(Box::new(drill.clone()))));
            orders.write_batch(
                ui.button("Play this wave with this build").clicked().then(|| Order::Play(Box::new(drill.run.clone()))),
            );
        });
        if open.is_none() && !session.is_attract() {
            ui.weak("Either one leaves the run that is being played. Its save stays.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            section(ui, "Target", |ui| target(ui, balance, &mut drill.target));
            section(ui, "Build", |ui| build(ui, balance, &mut drill.run));
            section(ui, "Wave", |ui| stage(ui, balance, &mut drill.run));
        });
    });
    orders.write_batch((open.is_some() && *drill != before).then(|| Order::Range(Box::new(drill.clone()))));
    Ok(())
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    ui.strong(title);
    contents(ui);
}

/// A menu of a catalog's entries. Gives the one that was picked.
fn pick<T: Entry>(ui: &mut Ui, shown: &str, catalog: &Catalog<T>) -> Option<T::Id> {
    let menu = egui::ComboBox::from_id_salt(T::Id::KIND).selected_text(shown).height(400.0);
    menu.show_ui(ui, |ui| {
        catalog
            .iter()
            .filter(|entry| ui.selectable_label(entry.name() == shown, entry.name()).clicked())
            .last()
            .map(T::id)
    })
    .inner?
}

fn target(ui: &mut Ui, balance: &Balance, target: &mut Target) {
    let speed = if let Target::Dummy(_, speed) = *target { speed } else { DUMMY_SPEED };
    ui.horizontal_wrapped(|ui| {
        ui.label("A dummy that");
        for (course, name) in [
            (Course::Stands, "stands"),
            (Course::ClosesIn, "closes in"),
            (Course::Flees, "flees"),
            (Course::Crosses, "crosses"),
        ] {
            ui.selectable_value(target, Target::Dummy(course, speed), name);
        }
        if let Target::Dummy(Course::ClosesIn | Course::Flees | Course::Crosses, speed) = target {
            ui.add(DragValue::new(speed).range(0.5..=30.0).speed(0.05).suffix(" m/s"));
        }
    });
    ui.horizontal(|ui| {
        ui.label("or an enemy");
        let shown = if let Target::Enemy(id) = *target { balance.name_of(Giver::Enemy(id)) } else { "Choose" };
        *target = pick(ui, shown, &balance.enemies).map_or(*target, Target::Enemy);
    });
}

fn build(ui: &mut Ui, balance: &Balance, run: &mut Run) {
    ui.horizontal_wrapped(|ui| {
        run.character = pick(ui, &run.character(balance).name, &balance.characters).unwrap_or(run.character);
        if run.weapons.len() < balance.rules.weapon_slots as usize {
            run.weapons.extend(pick(ui, "Add a weapon", &balance.weapons).map(|id| Held { id, tier: 1 }));
        }
        run.perks.extend(pick(ui, "Add a perk", &balance.perks));
    });
    ui.horizontal(|ui| {
        for hand in Hand::BOTH {
            ui.label(format!("{hand:?}"));
            let shown = run.powers.get(hand).map_or("None", |id| balance.name_of(Giver::Power(id)));
            run.powers = ui
                .push_id(hand, |ui| pick(ui, shown, &balance.powers))
                .inner
                .map_or(run.powers, |id| run.powers.with(hand, id));
        }
    });
    let item = |ui: &mut Ui, giver: Giver, more: &mut dyn FnMut(&mut Ui)| {
        let row = ui.horizontal(|ui| {
            let kept = !ui.small_button("Remove").clicked();
            ui.label(balance.name_of(giver));
            more(ui);
            kept
        });
        row.inner
    };
    run.weapons.retain_mut(|held| {
        let tiers = balance.weapons.get(held.id).map_or(0, |weapon| weapon.tiers.len() as u32);
        item(ui, Giver::Weapon(*held), &mut |ui| {
            (1..=tiers).for_each(|tier| _ = ui.selectable_value(&mut held.tier, tier, tier.to_string()))
        })
    });
    run.perks.retain(|&perk| item(ui, Giver::Perk(perk), &mut |_| {}));
}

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

/// Stays up on the range whichever panel is open, so that an edit can be watched.
pub fn scoreboard(mut contexts: EguiContexts, session: Option<Res<Session>>) -> Result {
    let Some((Pilot::Range(range), play)) =
        session.as_ref().filter(|session| !session.paused).map(|session| (&session.pilot, session.play()))
    else {
        return Ok(());
    };
    egui::Area::new("scores".into()).anchor(Align2::LEFT_BOTTOM, [10.0, -70.0]).show(contexts.ctx_mut()?, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            egui::Grid::new("scores").min_col_width(64.0).show(ui, |ui| {
                for title in [&format!("Damage/s over {:.0} s", range.seconds()), "Measured", "Predicted", "Hits"] {
                    ui.strong(title);
                }
                ui.end_row();
                for score in range.scores(play) {
                    ui.label(play.balance().name_of(score.giver));
                    ui.monospace(format!("{:.1}", score.measured));
                    ui.monospace(score.predicted.map_or("".into(), |predicted| format!("{predicted:.1}")));
                    ui.monospace(score.hits.to_string());
                    ui.end_row();
                }
            });
            ui.weak("Predicted: you stand still and every pellet lands.");
        });
    });
    Ok(())
}
