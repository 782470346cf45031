//! The playthrough in the window: who plays it, and how real time becomes ticks.

use bevy::{prelude::*, window::WindowFocused};

use super::{
    Frame, Launch,
    input::{Control, Controls},
};
use crate::{
    arena::{Arena, ArenaEvent, Intent, Position, Setup, WaveClock},
    balance::Balance,
    lab::{Bot, BotKind},
    playthrough::{Phase, Playthrough, Step, scenario::Rehearsal},
    rules::TICK,
    run::{Command, Run},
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
}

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

/// What menus and keys ask of the session.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Order {
    NewRun,
    Title,
    Pause,
    Resume,
    Choose(Command),
    Quit,
}

/// What the view is told.
#[derive(Message, Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all news is events")]
pub enum News {
    /// The arena is a new one.
    WaveStarted,
    WaveCleared,
    Event(ArenaEvent),
}

pub fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let session = if launch.skips_title { Session::new_run(launch) } else { Session::attract(launch) };
    app.insert_resource(session)
        .add_message::<Order>()
        .add_message::<News>()
        .add_systems(Startup, |session: Res<Session>, mut news: MessageWriter<News>| session.announce_wave(&mut news))
        .add_systems(Update, pause_on_lost_focus.in_set(Frame::Input))
        .add_systems(Update, (obey_orders, advance).chain().in_set(Frame::Play));
}

impl Session {
    fn new(play: Playthrough, pilot: Pilot) -> Self {
        Self { play, pilot, paused: false, lag: 0.0, since_end: 0.0, delta: 0.0 }
    }

    fn new_run(launch: &Launch) -> Self {
        if let Some(scenario) = &launch.scenario {
            let play = scenario.start();
            let rehearsal = Rehearsal::new(scenario.clone(), &play);
            return Self::new(play, Pilot::Script(Box::new(rehearsal)));
        }
        // Short enough to read out or type.
        let seed = launch.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
        let run = (launch.make_run)(&launch.balance, seed).unwrap_or_else(|_| Run::first(&launch.balance, seed));
        let pilot = launch.bot.map_or(Pilot::Person, |kind| Pilot::Bot(Bot::new(kind)));
        Self::new(Playthrough::new(launch.balance.clone(), Setup::wave(run)), pilot)
    }

    fn attract(launch: &Launch) -> Self {
        let balance = &launch.balance;
        let planet = &balance.planets[0];
        let stage = balance.stage(planet.id, planet.waves.len().div_ceil(2) as u32);
        let run = Run { stage, ..Run::first(balance, rand::random()) };
        Self::new(Playthrough::new(balance.clone(), Setup::wave(run)), Pilot::Attract(Bot::new(BotKind::Skilled)))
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

    /// Seconds from the end of `tick` to the picture.
    pub fn since(&self, tick: u32) -> f32 {
        (self.now() + 1.0 - tick as f32) * TICK
    }

    pub fn player_at(&self) -> Vec2 {
        self.arena().player::<Position>().between(self.blend())
    }

    fn announce_wave(&self, news: &mut MessageWriter<News>) {
        news.write(News::WaveStarted);
        if !self.is_attract() {
            info!("wave {} started", self.play.stage().wave);
        }
    }

    fn step(&mut self, step: Step, news: &mut MessageWriter<News>) {
        let before = self.play.phase();
        self.play.step(step);
        news.write_batch(self.play.events().iter().cloned().map(News::Event));
        let phase = self.play.phase();
        if phase == before {
            return;
        }
        if phase == Phase::Fighting {
            (self.lag, self.since_end) = (0.0, 0.0);
            self.announce_wave(news);
        } else if phase != Phase::Lost {
            news.write(News::WaveCleared);
        }
        if self.play.is_over() && !self.is_attract() {
            let (play, result) = (&self.play, if phase == Phase::Won { "won" } else { "lost" });
            info!("run {result}: seed {}, {} ticks, checksum {:016x}", play.run().seed, play.ticks(), play.checksum());
        }
    }

    fn tick(&mut self, keys: Vec2, news: &mut MessageWriter<News>) {
        let steps = match &mut self.pilot {
            Pilot::Person => vec![Step::Tick(Intent::toward(keys))],
            Pilot::Bot(bot) | Pilot::Attract(bot) => vec![bot.next_step(&self.play)],
            Pilot::Script(rehearsal) => rehearsal.next_steps(&self.play),
        };
        for step in steps {
            self.step(step, news);
        }
        if let Pilot::Script(rehearsal) = &mut self.pilot {
            rehearsal.observe(&self.play);
        }
    }
}

fn pause_on_lost_focus(
    mut changes: MessageReader<WindowFocused>,
    session: Res<Session>,
    mut orders: MessageWriter<Order>,
    mut had_focus: Local<bool>,
) {
    // A new window is told that it has no focus before it gets it.
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused)
            && !change.focused
            && matches!(session.pilot, Pilot::Person)
        {
            orders.write(Order::Pause);
        }
    }
}

fn obey_orders(
    mut orders: MessageReader<Order>,
    mut session: ResMut<Session>,
    launch: Res<Launch>,
    mut news: MessageWriter<News>,
    mut exit: MessageWriter<AppExit>,
) {
    for order in orders.read() {
        match *order {
            Order::NewRun | Order::Title => {
                *session = if *order == Order::Title { Session::attract(&launch) } else { Session::new_run(&launch) };
                session.announce_wave(&mut news);
            }
            Order::Pause if session.is_attract() || session.paused || session.play.is_over() => {}
            Order::Pause => {
                session.paused = true;
                info!("paused at tick {}", session.play.ticks());
            }
            Order::Resume => session.paused = false,
            Order::Choose(command) => session.step(Step::Choose(command), &mut news),
            Order::Quit => drop(exit.write(AppExit::Success)),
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
        Pilot::Attract(_) if session.has_settled() => drop(orders.write(Order::Title)),
        Pilot::Bot(_) if session.play.phase() == Phase::Choosing && session.since_end >= AFTERMATH + BOT_PONDERS => {
            session.tick(Vec2::ZERO, &mut news);
        }
        _ => {}
    }
}
