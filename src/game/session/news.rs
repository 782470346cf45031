//! What the view and the screens are told of each step.

use bevy::prelude::*;

use super::{Pilot, Session};
use crate::{
    arena::ArenaEvent,
    game::view::heat,
    playthrough::{Phase, timeline::Progress},
};

/// Seconds for which the game holds its breath on a great blow.
const HIT_STOP: f32 = 0.09;

/// Of a tick with more events than this, the view shows a sample, which already fills its pools.
const MOST_NEWS: usize = 2000;

#[derive(Message, Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all news is events")]
pub enum News {
    /// The arena is a new one.
    WaveStarted,
    /// The arena is at another moment of its wave.
    Jumped,
    WaveCleared,
    Reloaded,
    /// A choice between waves was made.
    Chose,
    Event(ArenaEvent),
}

impl News {
    /// Whether what the view remembers of the past no longer holds.
    pub fn is_a_cut(&self) -> bool {
        matches!(self, Self::WaveStarted | Self::Jumped)
    }
}

impl Session {
    pub(super) fn report(&mut self, progress: Progress, before: Phase, news: &mut MessageWriter<News>) {
        news.write_batch(progress.reloaded.then_some(News::Reloaded));
        if progress.began_wave {
            self.begin_wave(news);
            self.shed();
        }
        let is_between_waves = before != Phase::Fighting || self.play().phase() != Phase::Fighting;
        self.is_save_due |= progress.is_new && (progress.began_wave || progress.reloaded || is_between_waves);
        if !progress.ended_tick {
            news.write_batch(is_between_waves.then_some(News::Chose));
            return;
        }
        let play = self.timeline.play();
        let every = play.events().len().div_ceil(MOST_NEWS);
        let told =
            play.events().iter().enumerate().filter(|(index, event)| index % every == 0 || !event.is_of_the_crowd());
        news.write_batch(told.map(|(_, event)| News::Event(event.clone())));
        if play.events().iter().filter_map(ArenaEvent::hit).any(heat::is_great_blow) {
            self.held = HIT_STOP;
        }
        match &mut self.pilot {
            Pilot::Script(rehearsal) if progress.is_new => rehearsal.observe(play),
            Pilot::Range(range) if progress.is_new => range.observe(play),
            _ => {}
        }
        let ended = Some(play.phase()).filter(|&phase| phase != before);
        news.write_batch(matches!(ended, Some(Phase::Choosing | Phase::Won)).then_some(News::WaveCleared));
        if ended.is_some() && play.is_over() && !self.is_attract() {
            let result = if play.phase() == Phase::Won { "won" } else { "lost" };
            info!("run {result}: seed {}, {} ticks, checksum {:016x}", play.run().seed, play.ticks(), play.checksum());
        }
    }
}
