//! Sparks, shards, rings and flashes: what the arena's events look like.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{ArenaEvent, Hit, Identity, Loot, Position, Side},
    balance::{Effect, Source},
    game::{
        canvas::{Canvas, Glyph, Ink, palette::DANGER},
        comfort::Comfort,
        session::{
            events::{PlayEvent, is_great_blow},
            pacing::Playback,
        },
        view::{Emblem, announced, attack_color, body_look, ease_out, field::drops, heat, look_of},
    },
    run::SeededRng,
};

const MOST_SPARKS: usize = 1500;
/// The rate per second at which a spark's speed decays.
const DRAG: f32 = 4.5;

/// The pool of short-lived particles.
#[derive(Resource)]
pub struct Sparks {
    live: Vec<Spark>,
    /// The view's own generator, so that the picture takes no roll from the game.
    rng: SeededRng,
    /// The area in which sparks are made: the view and a margin.
    sight: Rect,
}

impl Default for Sparks {
    fn default() -> Self {
        Self { live: Vec::new(), rng: SeededRng::new(0), sight: Rect::default() }
    }
}

struct Spark {
    figure: SparkShape,
    at: Vec2,
    velocity: Vec2,
    ink: Ink,
    /// The age in seconds.
    age: f32,
    /// The age in seconds at which the spark is gone.
    life: f32,
}

enum SparkShape {
    /// A line that is longer the faster the spark flies.
    Streak,
    /// A ring that grows to this radius in metres.
    Ring(f32),
    /// A line from the spark to this point.
    Beam(Vec2),
    /// The outline of a body of this radius, swelling as it fades.
    Ghost(Glyph, f32),
    /// The icon of a power or of loot, rising from whoever used it or picked it up.
    Emblem(Glyph),
}

impl Sparks {
    fn add(&mut self, figure: SparkShape, at: Vec2, velocity: Vec2, ink: Ink, life: f32) {
        if self.live.len() < MOST_SPARKS && self.sight.contains(at) {
            self.live.push(Spark { figure, at, velocity, ink, age: 0.0, life });
        }
    }

    /// Adds a ring that stays in place and grows to `radius` metres in about `life` seconds.
    fn ring(&mut self, at: Vec2, radius: f32, ink: Ink, life: f32) {
        self.add(SparkShape::Ring(radius), at, Vec2::ZERO, ink, life);
    }

    /// Adds an icon that rises from above `at`.
    fn emblem(&mut self, at: Vec2, look: Emblem) {
        self.add(SparkShape::Emblem(look.shape), at + Vec2::Y * 1.3, Vec2::Y * 3.0, Ink::new(look.color), 0.7);
    }

    /// Adds streaks that fly at up to `speed` m/s in any direction, on top of `drift`. A fuller pool gets fewer.
    fn spray(&mut self, count: f32, at: Vec2, drift: Vec2, speed: f32, ink: Ink) {
        for _ in 0..(count * (1.0 - self.live.len() as f32 / MOST_SPARKS as f32)).ceil() as u32 {
            let velocity = (drift + self.rng.direction() * speed) * self.rng.between(0.3, 1.0);
            let life = self.rng.between(0.25, 0.6);
            self.add(SparkShape::Streak, at, velocity, ink.weight(0.022).glow(0.13, 0.35), life);
        }
    }

    /// Adds the streaks and the fading outline of a body that bursts.
    fn burst(&mut self, at: Vec2, velocity: Vec2, (look, radius): (Emblem, f32)) {
        let ink = Ink::new(look.color);
        self.spray(6.0 + 24.0 * radius.min(2.0), at, velocity * 0.4, 8.0 + 9.0 * radius.min(2.0), ink);
        self.add(SparkShape::Ghost(look.shape, radius), at, velocity * 0.5, ink.whitened(0.3), 0.22);
    }

    /// Adds the sparks of a hit: red on the player, and on an enemy more and hotter the higher the multiplier.
    fn hit(&mut self, hit: &Hit) {
        let multiplier = hit.steps.speed.multiplier;
        if hit.target.is_player() {
            self.spray(14.0, hit.at, hit.direction * 6.0, 9.0, Ink::new(DANGER));
            return self.ring(hit.at, 1.8, Ink::new(DANGER).weight(0.06), 0.3);
        }
        let force = heat::force(multiplier);
        let ink = Ink::new(heat::color(multiplier));
        self.spray(1.0 + 11.0 * force * force, hit.at, hit.direction * (3.0 + 13.0 * force), 2.0 + 7.0 * force, ink);
        if is_great_blow(hit) {
            self.spray(60.0, hit.at, hit.direction * 14.0, 24.0, ink);
            self.ring(hit.at, 5.0, ink.weight(0.12).glow(0.6, 0.5), 0.45);
        } else if force > 0.65 {
            self.ring(hit.at, 1.1 * force, ink, 0.2);
        }
    }

    /// Adds what a blink or a dash leaves behind.
    fn motion(&mut self, effect: &Effect, at: Vec2, aim: Vec2, ink: Ink, (look, radius): (Emblem, f32)) {
        match *effect {
            Effect::Blink(metres) => {
                self.add(SparkShape::Ghost(look.shape, radius), at, -aim * 0.01, ink, 0.5);
                self.ring(at + aim * metres, 1.3, ink.weight(0.05), 0.5);
                for step in 1..6 {
                    self.ring(at + aim * metres * step as f32 / 6.0, 0.12, ink, 0.5);
                }
            }
            Effect::Dash { back, .. } => self.spray(14.0, at, aim * if back { 14.0 } else { -14.0 }, 5.0, ink),
            Effect::Emit { .. } | Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } | Effect::Die => {}
            Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Brake { .. } => {}
            Effect::Remove { .. } | Effect::Gain(_) | Effect::Plus { .. } | Effect::Push(_) | Effect::Deploy { .. } => {
            }
        }
    }

    /// Adds the sparks of one event, if it has any.
    fn event(&mut self, playback: &Playback, event: &ArenaEvent) {
        let balance = playback.balance();
        let look = |species| body_look(balance, playback.play().run(), species);
        match *event {
            ArenaEvent::Hit(ref hit) => self.hit(hit),
            ArenaEvent::Died { who, at, velocity, .. } => {
                for _ in 0..if who.is_player() { 5 } else { 1 } {
                    self.burst(at, velocity, look(who.species));
                }
            }
            ArenaEvent::Spent { who, at } => self.burst(at, Vec2::ZERO, look(who.species)),
            ArenaEvent::Dodged { at, .. } => self.ring(at, 0.8, Ink::new(Srgba::WHITE).times(0.5), 0.25),
            ArenaEvent::Applied { status, at, .. } => {
                self.spray(4.0, at, Vec2::ZERO, 5.0, Ink::new(look_of(balance, Source::Status(status)).color));
            }
            ArenaEvent::Blast { side, source, at, radius } => {
                let ink = Ink::new(attack_color(balance, side, source));
                self.ring(at, radius, ink.weight(0.06).glow(0.5, 0.4).filled(0.05, 0.0), 0.35);
                self.spray(14.0, at, Vec2::ZERO, radius.min(6.0) * 6.0, ink.whitened(0.3));
            }
            ArenaEvent::Beam { side, source, from, to, width } => {
                let ink =
                    Ink::new(attack_color(balance, side, source)).whitened(0.3).weight(width / 2.0).glow(0.5, 0.5);
                self.add(SparkShape::Beam(to), from, Vec2::ZERO, ink, 0.2);
            }
            ArenaEvent::ShotEnded { side, source, at } => {
                self.spray(2.0, at, Vec2::ZERO, 4.0, Ink::new(attack_color(balance, side, source)).times(0.5));
            }
            ArenaEvent::Blocked { at, .. } => self.spray(8.0, at, Vec2::ZERO, 9.0, Ink::new(Srgba::WHITE)),
            ArenaEvent::Used { who, source: source @ Source::Power(_), at, aim } => {
                let power = look_of(balance, source);
                self.emblem(at, power);
                for effect in balance.actions(source).iter().flat_map(|action| &action.effects) {
                    self.motion(effect, at, aim, Ink::new(power.color), look(who.species));
                }
            }
            ArenaEvent::Spawned { who, at } if announced(balance, who).is_some() => {
                self.ring(at, 4.0, Ink::new(look(who.species).0.color).weight(0.06), 0.6);
            }
            ArenaEvent::Rallied { status, at, radius } => {
                self.ring(at, radius, Ink::new(look_of(balance, Source::Status(status)).color).times(0.25), 0.7);
            }
            ArenaEvent::PickedUp { loot: loot @ (Loot::Heart | Loot::Crates(_)), at } => {
                self.emblem(at, drops::look(loot))
            }
            ArenaEvent::PickedUp { .. }
            | ArenaEvent::Stole { .. }
            | ArenaEvent::Spawned { .. }
            | ArenaEvent::Used { .. }
            | ArenaEvent::Hatched { .. }
            | ArenaEvent::Healed { .. }
            | ArenaEvent::Killed { .. }
            | ArenaEvent::PowerLanded { .. }
            | ArenaEvent::SweptUp { .. }
            | ArenaEvent::Escaped { .. } => {}
        }
    }
}

/// Moves and ages the sparks, and adds those of the frame's events.
pub fn react(
    playback: Playback,
    canvas: Res<Canvas>,
    mut play_events: MessageReader<PlayEvent>,
    mut sparks: ResMut<Sparks>,
) {
    let delta = playback.pacing.delta;
    let kept = ops::exp(-DRAG * delta);
    sparks.sight = canvas.view.inflate(8.0);
    sparks.live.retain_mut(|spark| {
        spark.at += spark.velocity * delta;
        spark.velocity *= kept;
        spark.age += delta;
        spark.age < spark.life
    });
    for played in play_events.read() {
        match played {
            PlayEvent::WaveStarted | PlayEvent::Jumped => sparks.live.clear(),
            PlayEvent::WaveCleared => playback.arena().each::<(&Identity, &Position)>(|(identity, position)| {
                if identity.who.side() == Side::Enemies {
                    let look = body_look(playback.balance(), playback.play().run(), identity.who.species);
                    sparks.burst(position.now, Vec2::ZERO, look);
                }
            }),
            PlayEvent::Reloaded | PlayEvent::Chose => {}
            PlayEvent::Arena(event) => sparks.event(&playback, event),
        }
    }
}

/// Paints the sparks, which fade with age.
pub fn paint(sparks: Res<Sparks>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    for &Spark { ref figure, at, velocity, ink, age, life } in &sparks.live {
        let share = age / life;
        let brightness = (1.0 - share * share) * 0.4.lerp(1.0, comfort.flashes());
        let ink = Ink { fill: ink.fill * comfort.flashes(), ..ink.times(brightness) };
        match *figure {
            SparkShape::Streak => canvas.line(at, at - velocity * 0.045, ink),
            SparkShape::Ring(radius) => canvas.ring(at, radius * ease_out(0.15 + share), ink.times(1.0 - share)),
            SparkShape::Beam(to) => canvas.line(at, to, ink.weight(ink.weight * (1.0 - share))),
            SparkShape::Emblem(shape) => canvas.glyph(shape, at, Vec2::X, Vec2::splat(0.42), ink),
            SparkShape::Ghost(shape, radius) => {
                let size = Vec2::splat(radius * (1.0 + 0.8 * ease_out(share)));
                let ink = ink.faded(1.0 - share).filled(0.3 * comfort.flashes(), 0.0);
                canvas.glyph(shape, at, -velocity.normalize_or(Vec2::X), size, ink);
            }
        }
    }
}
