//! What the debugger asks of the session: halting, stepping, winding back and taking over.

use bevy::prelude::*;

use super::{
    Frame,
    hands::Hands,
    session::{News, Pilot, Recording, Session},
    shelf::{Notice, Shelf},
};
use crate::{
    arena::{ArenaEvent, Difference, Edit, WaveClock},
    playthrough::{
        Step,
        timeline::{Grain, Moment},
    },
    rules::TICK,
};

const BY_HAND: &str = "Halted";

#[derive(Message, Clone, Debug)]
pub enum Stepping {
    Halt,
    Resume,
    System,
    Ticks(u32),
    Back(Grain),
    Seek(Moment),
    CancelSeek,
    /// Forgets the future, and gives the controls to the person, under the balance on disk.
    TakeOver,
    Edit(Edit),
}

/// What the latest step did.
#[derive(Resource, Default)]
pub struct LastStep {
    /// A system's name, or a number of ticks. Empty if there is no step to show.
    pub what: String,
    pub differences: Vec<Difference>,
    pub events: Vec<ArenaEvent>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Stepping>()
        .init_resource::<LastStep>()
        .add_systems(Update, (obey, follow_seek).chain().after(super::session::Advance).in_set(Frame::Play));
}

impl Session {
    /// Makes the present the end of the timeline. What is dropped stays in its own record, and a new one begins.
    pub fn take_over(&mut self, shelf: &Shelf, news: &mut MessageWriter<News>, notices: &mut MessageWriter<Notice>) {
        let is_replay = matches!(self.pilot, Pilot::Replay);
        if self.timeline.log().len() > self.timeline.now().entry + 1 || is_replay {
            self.stop_recording();
        }
        if !self.timeline.branch() && !is_replay {
            return;
        }
        if !matches!(self.pilot, Pilot::Range(_) | Pilot::Attract(_)) {
            self.stop_recording();
            notices.write(Notice::new("You have the controls from here, in a new record"));
            (self.pilot, self.recording, self.is_save_due) =
                (Pilot::Person, Recording::Wanted { took_over: true }, true);
        }
        if let Some(balance) = shelf.balance().filter(|_| !matches!(self.pilot, Pilot::Range(_))) {
            self.reload(balance, news, notices);
        }
    }

    fn log_position(&self) {
        let arena = self.arena();
        let (pipeline, tick) = (arena.pipeline(), arena.resource::<WaveClock>().tick);
        info!("halted at tick {tick}, cursor {}, before {}", pipeline.cursor(), pipeline.next_system());
    }

    fn step_system(&mut self, hands: &mut Hands, news: &mut MessageWriter<News>) -> LastStep {
        let (arena, mut is_same_arena) = (self.arena(), true);
        let (what, seen, before) = (arena.pipeline().next_system().into(), arena.events().len(), arena.snapshot());
        // Choices, edits and reloads on the way are not systems.
        while let Some(progress) = self.run(Grain::System, hands, news) {
            is_same_arena &= !progress.began_wave;
            if progress.ended_tick || self.timeline.now().system > 0 {
                let (events, differences) =
                    (self.play().events_since(seen, progress.ended_tick).into(), self.arena().differences(before));
                return if is_same_arena { LastStep { what, differences, events } } else { LastStep::default() };
            }
        }
        LastStep::default()
    }

    fn step_ticks(&mut self, count: u32, hands: &mut Hands, news: &mut MessageWriter<News>) -> LastStep {
        let (before, wave) = (self.arena().snapshot(), self.play().run().waves_cleared);
        let (mut events, mut done) = (Vec::new(), 0);
        self.halted = None;
        while done < count && self.tick(hands, news) {
            events.extend_from_slice(self.play().events());
            done += 1;
        }
        self.delta = done as f32 * TICK;
        let differences =
            if self.play().run().waves_cleared == wave { self.arena().differences(before) } else { Vec::new() };
        LastStep { what: if done == 1 { "1 tick".into() } else { format!("{done} ticks") }, differences, events }
    }
}

fn obey(
    mut requests: MessageReader<Stepping>,
    mut session: ResMut<Session>,
    mut last: ResMut<LastStep>,
    (mut hands, shelf): (ResMut<Hands>, Res<Shelf>),
    mut news: MessageWriter<News>,
    mut notices: MessageWriter<Notice>,
) {
    let hands = &mut *hands;
    for request in requests.read() {
        if !matches!(request, Stepping::Back(_) | Stepping::Seek(_)) {
            session.timeline.cancel_seek();
        }
        (session.paused, session.halted) = (false, Some(BY_HAND.into()));
        match *request {
            Stepping::Halt | Stepping::CancelSeek => {}
            Stepping::Resume => (session.halted, *last) = (None, LastStep::default()),
            Stepping::System => *last = session.step_system(hands, &mut news),
            Stepping::Ticks(count) => {
                *last = session.step_ticks(count, hands, &mut news);
                session.halted.get_or_insert(BY_HAND.into());
            }
            Stepping::Back(grain) => {
                *last = LastStep::default();
                if session.timeline.earlier(grain).is_some_and(|moment| session.timeline.seek(moment)) {
                    session.jumped(&mut news);
                }
            }
            Stepping::Seek(moment) => {
                *last = LastStep::default();
                if session.timeline.seek(moment) {
                    session.jumped(&mut news);
                }
            }
            Stepping::TakeOver => {
                session.take_over(&shelf, &mut news, &mut notices);
                if let Pilot::Bot(_) = session.pilot {
                    // Its record says that a bot played, so the person's play goes into another.
                    session.stop_recording();
                    session.recording = Recording::Wanted { took_over: true };
                }
                if let Pilot::Bot(_) | Pilot::Script(_) = session.pilot {
                    session.pilot = Pilot::Person;
                }
                session.halted = None;
                info!("took over the controls");
            }
            Stepping::Edit(ref edit) => {
                session.take_over(&shelf, &mut news, &mut notices);
                session.step(Step::Edit(edit.clone()), &mut news);
            }
        }
        session.take_pending(&mut news);
        if session.halted.is_some() && session.timeline.seek_progress().is_none() {
            session.log_position();
        }
    }
}

fn follow_seek(mut session: ResMut<Session>, mut news: MessageWriter<News>) {
    if session.timeline.arrive(false) {
        session.jumped(&mut news);
        session.log_position();
    }
    if session.halted.is_some() {
        session.timeline.prepare_to_step_back();
    }
}
