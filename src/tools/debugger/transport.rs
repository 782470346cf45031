//! Halting, stepping, speed and the timeline.

use bevy_egui::egui::{self, DragValue, Slider, Ui};

use crate::{
    arena::WaveClock,
    game::{
        canvas::palette::GOLD,
        session::{
            Session,
            debugging::{DebugRequest, DebugState},
            pacing::Pacing,
            pilot::Pilot,
        },
    },
    playthrough::{Step, timeline::StepSize},
    rules::TICKS_PER_SECOND,
    tools::style::{self, ERROR},
};

/// The state of the controls at the top of the debugger.
pub struct Transport {
    /// How many ticks the Run button steps.
    many: u32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { many: TICKS_PER_SECOND }
    }
}

impl Transport {
    /// Shows the controls, the timeline and the status line, and gives the requests that were made with them.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        state: &DebugState,
        pacing: &mut Pacing,
    ) -> Vec<DebugRequest> {
        let mut requests = Vec::new();
        let mut button = |ui: &mut Ui, label: &str, hint: &str, request| {
            requests.extend(ui.button(label).on_hover_text(hint).clicked().then_some(request))
        };
        ui.horizontal(|ui| {
            ui.heading("Debugger");
            match state.halted {
                Some(_) => button(ui, "Resume", "F6", DebugRequest::Resume),
                None => button(ui, "Pause", "F6", DebugRequest::Halt),
            }
            ui.add(Slider::new(&mut pacing.speed, 0.1..=8.0).logarithmic(true).max_decimals(1).prefix("× "));
            if !session.is_person_in_control() {
                let hint = "F7: play on from here, in a new record and under the balance on disk";
                button(ui, "Take over", hint, DebugRequest::TakeOver);
            }
        });
        ui.horizontal(|ui| {
            button(ui, "« Tick", "Shift+F10", DebugRequest::Back(StepSize::Step));
            button(ui, "‹ System", "Shift+F11", DebugRequest::Back(StepSize::System));
            button(ui, "System ›", "F11", DebugRequest::System);
            button(ui, "Tick »", "F10", DebugRequest::Ticks(1));
            button(ui, "Run", "Step this many ticks", DebugRequest::Ticks(self.many));
            ui.add(DragValue::new(&mut self.many).range(1..=3600).suffix(" ticks"));
        });
        requests.extend(timeline(ui, session));
        requests.extend(status(ui, session, state));
        requests
    }
}

/// Shows a menu of the waves and a slider over the wave's ticks, and gives a request to seek if either was moved.
fn timeline(ui: &mut Ui, session: &Session) -> Option<DebugRequest> {
    let timeline = &session.timeline;
    let heading = session.timeline.heading();
    let moments = timeline.ticks_of_wave();
    let mut target = None;
    ui.horizontal(|ui| {
        let current = timeline.waves().take_while(|(start, _)| *start <= heading).last();
        let shown = current.map_or(String::new(), |(_, wave)| format!("Wave {}", wave.checkpoint.setup.run.stage.wave));
        egui::ComboBox::from_id_salt("wave").width(76.0).selected_text(shown).show_ui(ui, |ui| {
            for (start, wave) in timeline.waves() {
                let stage = wave.checkpoint.setup.run.stage;
                let is_current = current.is_some_and(|(at, _)| at == start);
                if ui.selectable_label(is_current, format!("{}, wave {}", stage.planet, stage.wave)).clicked() {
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
    target.map(DebugRequest::Seek)
}

/// Shows where the game is and any warning, or a seek's progress. Gives a request if the seek was cancelled.
fn status(ui: &mut Ui, session: &Session, state: &DebugState) -> Option<DebugRequest> {
    let timeline = &session.timeline;
    let arena = session.arena();
    if let Some(progress) = timeline.seek_progress() {
        let row = ui.horizontal(|ui| {
            let cancelled = ui.small_button("Cancel").clicked();
            ui.add(egui::ProgressBar::new(progress).text("Playing the wave again"));
            cancelled
        });
        return row.inner.then_some(DebugRequest::CancelSeek);
    }
    let tick = arena.resource::<WaveClock>().tick;
    let pipeline = arena.pipeline();
    let place = if pipeline.cursor() == 0 {
        format!("after tick {tick}")
    } else {
        format!("in tick {tick}, before {}", pipeline.next_system())
    };
    let mode = match (&state.halted, &session.pilot) {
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
    let pending = pending.collect::<Vec<_>>().join(", ");
    let (warning, color) = if pending.is_empty() {
        timeline.divergence().map(|text| (text, ERROR)).unwrap_or_default()
    } else {
        (format!("Pending until a tick ends in the present: {pending}"), style::color(GOLD))
    };
    ui.add(egui::Label::new(egui::RichText::new(warning).size(11.0).color(color)).truncate());
    None
}
