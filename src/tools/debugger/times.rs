//! A graph of frame and tick times.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    game::{session::Session, view::heat},
    tools::chart::{curve, plot},
};

const FRAMES: usize = 300;

/// For each of the latest frames, its time and that of its last tick, in ms.
#[derive(Resource, Default)]
pub struct Times(VecDeque<[f32; 2]>);

/// Records this frame's time and that of the latest tick.
pub fn sample(mut times: ResMut<Times>, time: Res<Time<Real>>, session: Res<Session>) {
    let tick: f32 = session.arena().pipeline().systems().map(|(_, took)| took.as_secs_f32()).sum();
    if times.0.len() == FRAMES {
        times.0.pop_front();
    }
    times.0.push_back([time.delta_secs() * 1000.0, tick * 1000.0]);
}

impl Times {
    /// Shows a chart of the frame times over one of the tick times.
    pub fn show(&self, ui: &mut Ui) {
        let half = ui.available_size() * bevy_egui::egui::vec2(1.0, 0.48);
        for (column, name, color) in [(0, "Frame", heat::color(0.9)), (1, "Tick", heat::color(2.5))] {
            let values = || self.0.iter().map(|times| times[column]);
            let mean = values().sum::<f32>() / self.0.len().max(1) as f32;
            let worst = values().fold(0.0, f32::max);
            let line =
                curve(name, color, (0..self.0.len()).map(|frame| frame as f32), |frame| self.0[frame as usize][column]);
            ui.allocate_ui(half, |ui| {
                plot(ui, &format!("{name} time in ms: mean {mean:.2}, worst {worst:.2}"), vec![line], &[])
            });
        }
    }
}
