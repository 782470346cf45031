//! How real time becomes ticks, and which moment the picture shows.

use bevy::prelude::*;

use super::{AFTERMATH, News, Pilot, Session};
use crate::{
    arena::{Position, WaveClock},
    game::{hands::Hands, orders::Order, settings::Comfort},
    playthrough::timeline::Grain,
    rules::TICK,
};

/// Seconds of real time that one frame may catch up. A slower machine gets a slower game, never a different one.
const MOST_CATCH_UP: f32 = 0.1;

/// Seconds for which a bot or a replay shows a wave's summary, and then each choice.
const SUMMING_UP: f32 = 1.5;

const PONDERING: f32 = 0.5;

impl Session {
    /// Whether the wave has ended long enough ago for its screen.
    pub fn has_settled(&self) -> bool {
        self.since_end >= AFTERMATH
    }

    /// Whether a bot or a replay is still showing the wave's summary.
    pub fn is_summing_up(&self) -> bool {
        self.since_end < AFTERMATH + SUMMING_UP
    }

    /// How far the picture is from the last tick but one to the last. Halted, it is the arena as it is.
    pub fn blend(&self) -> f32 {
        if self.is_live() && self.halted.is_none() { (self.lag / TICK).min(1.0) } else { 1.0 }
    }

    /// The moment that the picture shows, in ticks of this wave.
    pub fn now(&self) -> f32 {
        self.arena().resource::<WaveClock>().tick as f32 - 1.0 + self.blend() + self.since_end / TICK
    }

    /// Seconds from the start of `tick` to the picture.
    pub fn since(&self, tick: u32) -> f32 {
        (self.now() + 1.0 - tick as f32) * TICK
    }

    pub fn player_at(&self) -> Vec2 {
        self.arena().player::<Position>().between(self.blend())
    }
}

pub fn advance(
    time: Res<Time<Real>>,
    comfort: Comfort,
    mut hands: ResMut<Hands>,
    mut session: ResMut<Session>,
    mut news: MessageWriter<News>,
    mut orders: MessageWriter<Order>,
) {
    let session = &mut *session;
    session.delta = 0.0;
    if session.paused || session.halted.is_some() || (session.is_attract() && comfort.is_calm()) {
        return;
    }
    let elapsed = time.delta_secs().min(MOST_CATCH_UP) * session.speed;
    (session.delta, session.held) = ((elapsed - session.held).max(0.0), (session.held - elapsed).max(0.0));
    if session.is_live() {
        session.lag += session.delta;
        while session.lag >= TICK && session.is_live() && session.halted.is_none() {
            session.lag -= TICK;
            if !session.tick(&mut hands, &mut news) {
                session.halted.get_or_insert("The record ends here".into());
            }
        }
        return;
    }
    session.since_end += session.delta;
    match session.pilot {
        Pilot::Attract(_) if session.has_settled() => _ = orders.write(Order::Title),
        Pilot::Range(_) if session.has_settled() => _ = orders.write(Order::Again),
        _ if session.is_summing_up() => session.pondered = 0.0,
        _ if session.pondered < PONDERING => session.pondered += session.delta,
        _ => {
            session.pondered = 0.0;
            session.run(Grain::Step, &mut hands, &mut news);
        }
    }
}
