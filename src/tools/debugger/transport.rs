//! Halting, stepping, speed and the timeline.

use bevy_egui::egui::{self, DragValue, Slider, Ui};

use crate::{
    arena::WaveClock,
    game::{
        screens::widgets::GOLD,
        session::{Pilot, Session},
        stepping::Stepping,
    },
    playthrough::{Step, timeline::Grain},
    rules::TICKS_PER_SECOND,
    tools::style::{self, ERROR},
};

pub struct Transport {
    /// How many ticks the long step takes.
    many: u32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { many: TICKS_PER_SECOND }
    }
}

impl Transport {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Vec<Stepping> {
        let mut requests = Vec::new();
        let mut button = |ui: &mut Ui, label: &str, hint: &str, request| {
            requests.extend(ui.button(label).on_hover_text(hint).clicked().then_some(request))
        };
        ui.horizontal(|ui| {
            ui.heading("Debugger");
            match session.halted {
                Some(_) => button(ui, "Resume", "F6", Stepping::Resume),
                None => button(ui, "Pause", "F6", Stepping::Halt),
            }
            ui.add(Slider::new(&mut session.speed, 0.1..=8.0).logarithmic(true).max_decimals(1).prefix("× "));
            if !session.is_in_hand() {
                button(
                    ui,
                    "Take over",
                    "F7: play on from here, in a new record and under the balance on disk",
                    Stepping::TakeOver,
                );
            }
        });
        ui.horizontal(|ui| {
            button(ui, "« Tick", "Shift+F10", Stepping::Back(Grain::Step));
            button(ui, "‹ System", "Shift+F11", Stepping::Back(Grain::System));
            button(ui, "System ›", "F11", Stepping::System);
            button(ui, "Tick »", "F10", Stepping::Ticks(1));
            button(ui, "Run", "Step this many ticks", Stepping::Ticks(self.many));
            ui.add(DragValue::new(&mut self.many).range(1..=3600).suffix(" ticks"));
        });
        requests.extend(timeline(ui, session));
        requests.extend(status(ui, session));
        requests
    }
}

fn timeline(ui: &mut Ui, session: &Session) -> Option<Stepping> {
    let (timeline, heading) = (&session.timeline, session.timeline.heading());
    let (moments, mut target) = (timeline.ticks_of_wave(), None);
    ui.horizontal(|ui| {
        let current = timeline.waves().take_while(|(start, _)| *start <= heading).last();
        let shown = current.map_or(String::new(), |(_, wave)| format!("Wave {}", wave.checkpoint.setup.run.stage.wave));
        egui::ComboBox::from_id_salt("wave").width(76.0).selected_text(shown).show_ui(ui, |ui| {
            for (start, wave) in timeline.waves() {
                let stage = wave.checkpoint.setup.run.stage;
                if ui
                    .selectable_label(
                        current.is_some_and(|(at, _)| at == start),
                        format!("{}, wave {}", stage.planet, stage.wave),
                    )
                    .clicked()
                {
                    target = Some(start);
                }
            }
        });
        let before = moments.partition_point(|moment| moment.entry < heading.entry);
        let mut tick = before;
        ui.spacing_mut().slider_width = ui.available_width() - 90.0;
        let slider = Slider::new(&mut tick, 0..=moments.len().saturating_sub(1))
            .clamping(egui::SliderClamping::Edits)
            .smart_aim(false)
            .trailing_fill(true);
        if ui.add(slider.update_while_editing(false).prefix("after ")).changed() && tick != before {
            target = moments.get(tick).copied();
        }
    });
    target.map(Stepping::Seek)
}

fn status(ui: &mut Ui, session: &Session) -> Option<Stepping> {
    let (timeline, arena) = (&session.timeline, session.arena());
    if let Some(progress) = timeline.seek_progress() {
        let row = ui.horizontal(|ui| {
            let cancelled = ui.small_button("Cancel").clicked();
            ui.add(egui::ProgressBar::new(progress).text("Playing the wave again"));
            cancelled
        });
        return row.inner.then_some(Stepping::CancelSeek);
    }
    let (tick, pipeline) = (arena.resource::<WaveClock>().tick, arena.pipeline());
    let place = if pipeline.cursor() == 0 {
        format!("after tick {tick}")
    } else {
        format!("in tick {tick}, before {}", pipeline.next_system())
    };
    let mode = match (&session.halted, &session.pilot) {
        (Some(reason), _) => reason.as_str(),
        (None, Pilot::Replay) => "Replaying a record",
        (None, _) if timeline.upcoming().is_some() => "Replaying the past",
        (None, _) => "Running",
    };
    ui.label(format!("{mode}, {place}"));
    let pending = timeline.pending().filter_map(|step| match step {
        Step::Reload(_) => Some("a reload"),
        Step::Edit(_) => Some("an edit"),
        _ => None,
    });
    // The line is always there, so that the panel below it does not move.
    let pending = pending
        .map(String::from)
        .reduce(|all, next| format!("{all}, {next}"))
        .map(|what| format!("Pending until a tick ends in the present: {what}"));
    let warning = pending
        .map(|text| (text, style::color(GOLD)))
        .or(timeline.divergence().map(|text| (text, ERROR)))
        .unwrap_or_default();
    ui.add(egui::Label::new(egui::RichText::new(warning.0).size(11.0).color(warning.1)).truncate());
    None
}
