//! The playthrough in the window: who plays it, and how real time becomes ticks.

use bevy::prelude::*;

use super::{
    Frame,
    input::{Control, Controls},
    orders::Order,
};
use crate::{
    arena::{Arena, ArenaEvent, Intent, Position, WaveClock},
    balance::Balance,
    lab::{Bot, Range},
    playthrough::{Phase, Playthrough, Step, scenario::Rehearsal},
    rules::TICK,
};

/// Seconds of play that one frame may catch up. A slower machine gets a slower game, never a different one.
const MOST_CATCH_UP: f32 = 0.1;
/// Seconds from a wave's end until its screen comes, so that the last moment is seen.
const AFTERMATH: f32 = 1.0;
/// Seconds for which a bot shows the upgrades before it takes one.
const BOT_PONDERS: f32 = 1.5;

pub enum Pilot {
    Person,
    Bot(Bot),
    /// A bot that plays behind the title.
    Attract(Bot),
    Script(Box<Rehearsal>),
    /// A person on the firing range.
    Range(Box<Range>),
}

/// It exists once there is a balance to play by.
#[derive(Resource)]
pub struct Session {
    pub play: Playthrough,
    pub pilot: Pilot,
    pub paused: bool,
    /// Seconds of play that no tick has taken yet.
    lag: f32,
    /// Seconds since the wave or the script ended.
    since_end: f32,
    /// Seconds of play in this frame.
    pub delta: f32,
}

/// What the view and the screens are told.
#[derive(Message, Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all news is events")]
pub enum News {
    /// The arena is a new one.
    WaveStarted,
    WaveCleared,
    Reloaded,
    Event(ArenaEvent),
}

pub fn plugin(app: &mut App) {
    app.add_message::<News>().add_systems(Update, advance.in_set(Frame::Play));
}

impl Session {
    pub fn new(play: Playthrough, pilot: Pilot) -> Self {
        Self { play, pilot, paused: false, lag: 0.0, since_end: 0.0, delta: 0.0 }
    }

    pub fn replace(&mut self, next: Self, news: &mut MessageWriter<News>) {
        *self = next;
        self.begin_wave(news);
    }

    pub fn arena(&self) -> &Arena {
        self.play.arena()
    }

    pub fn balance(&self) -> &Balance {
        self.play.balance()
    }

    pub fn is_attract(&self) -> bool {
        matches!(self.pilot, Pilot::Attract(_))
    }

    /// Whether ticks are still to come in this arena.
    pub fn is_live(&self) -> bool {
        match &self.pilot {
            Pilot::Script(rehearsal) => !rehearsal.is_over(),
            _ => self.play.phase() == Phase::Fighting,
        }
    }

    /// Whether the wave has ended long enough ago for its screen.
    pub fn has_settled(&self) -> bool {
        self.since_end >= AFTERMATH
    }

    /// How far the picture is from the last tick but one to the last.
    pub fn blend(&self) -> f32 {
        if self.is_live() { (self.lag / TICK).min(1.0) } else { 1.0 }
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

    fn begin_wave(&mut self, news: &mut MessageWriter<News>) {
        (self.lag, self.since_end) = (0.0, 0.0);
        news.write(News::WaveStarted);
        match self.pilot {
            Pilot::Attract(_) => {}
            Pilot::Range(_) => info!("range opened"),
            _ => info!("wave {} started", self.play.stage().wave),
        }
    }

    pub fn step(&mut self, step: Step, news: &mut MessageWriter<News>) {
        let (before, again) = (self.play.phase(), matches!(step, Step::Again));
        news.write_batch(matches!(step, Step::Reload(_)).then_some(News::Reloaded));
        self.play.step(step);
        news.write_batch(self.play.events().iter().cloned().map(News::Event));
        let phase = self.play.phase();
        match phase {
            _ if phase == before && !again => return,
            Phase::Fighting => self.begin_wave(news),
            Phase::Choosing | Phase::Won => _ = news.write(News::WaveCleared),
            Phase::Lost => {}
        }
        if self.play.is_over() && !self.is_attract() {
            let (play, result) = (&self.play, if phase == Phase::Won { "won" } else { "lost" });
            info!("run {result}: seed {}, {} ticks, checksum {:016x}", play.run().seed, play.ticks(), play.checksum());
        }
    }

    fn tick(&mut self, keys: Vec2, news: &mut MessageWriter<News>) {
        let by_hand = Step::Tick(Intent::toward(keys));
        let steps = match &mut self.pilot {
            Pilot::Person => vec![by_hand],
            Pilot::Bot(bot) | Pilot::Attract(bot) => vec![bot.next_step(&self.play)],
            Pilot::Script(rehearsal) => rehearsal.next_steps(&self.play),
            Pilot::Range(range) => range.upkeep(&self.play).into_iter().chain([by_hand]).collect(),
        };
        for step in steps {
            self.step(step, news);
        }
        match &mut self.pilot {
            Pilot::Script(rehearsal) => rehearsal.observe(&self.play),
            Pilot::Range(range) => range.observe(&self.play),
            _ => {}
        }
    }
}

fn advance(
    time: Res<Time<Real>>,
    controls: Controls,
    mut session: ResMut<Session>,
    mut news: MessageWriter<News>,
    mut orders: MessageWriter<Order>,
) {
    let session = &mut *session;
    session.delta = if session.paused { 0.0 } else { time.delta_secs().min(MOST_CATCH_UP) };
    if session.is_live() {
        session.lag += session.delta;
        while session.lag >= TICK && session.is_live() {
            session.lag -= TICK;
            session.tick(controls.clamped_axis_pair(&Control::Move), &mut news);
        }
        return;
    }
    session.since_end += session.delta;
    match session.pilot {
        Pilot::Attract(_) if session.has_settled() => _ = orders.write(Order::Title),
        Pilot::Range(_) if session.has_settled() => _ = orders.write(Order::Again),
        Pilot::Bot(_) if session.play.phase() == Phase::Choosing && session.since_end >= AFTERMATH + BOT_PONDERS => {
            session.tick(Vec2::ZERO, &mut news);
        }
        _ => {}
    }
}
