//! Sparks, shards, rings and flashes: what the arena's events look like.

use bevy::{math::ops, prelude::*};

use super::*;
use crate::{
    arena::{ArenaEvent, Hit, Identity, Loot, Position},
    balance::Effect,
    game::{
        canvas::{Canvas, Ink},
        session::{News, Session},
        settings::Comfort,
    },
    run::Dice,
};

const MOST_SPARKS: usize = 1500;
/// Share of its speed that a spark loses, as a rate a second.
const DRAG: f32 = 4.5;

#[derive(Resource)]
pub struct Sparks {
    live: Vec<Spark>,
    /// The view's own, so that the picture takes no roll from the game.
    dice: Dice,
    /// Sparks are made only where they can be seen.
    sight: Rect,
}

impl Default for Sparks {
    fn default() -> Self {
        Self { live: Vec::new(), dice: Dice::new(0), sight: Rect::default() }
    }
}

struct Spark {
    figure: Figure,
    at: Vec2,
    velocity: Vec2,
    ink: Ink,
    /// Seconds.
    age: f32,
    life: f32,
}

enum Figure {
    /// As long as it is fast.
    Streak,
    /// Grows to this radius.
    Ring(f32),
    /// Reaches to this point.
    Beam(Vec2),
    /// The outline of a body of this radius, swelling as it fades.
    Ghost(Shape, f32),
    /// A power's emblem, rising from its user.
    Emblem(Shape),
}

impl Sparks {
    fn add(&mut self, figure: Figure, at: Vec2, velocity: Vec2, ink: Ink, life: f32) {
        if self.live.len() < MOST_SPARKS && self.sight.contains(at) {
            self.live.push(Spark { figure, at, velocity, ink, age: 0.0, life });
        }
    }

    /// Streaks that fly at up to `speed` m/s in any direction, on top of `drift`. They thin out as the pool fills.
    fn spray(&mut self, count: f32, at: Vec2, drift: Vec2, speed: f32, ink: Ink) {
        for _ in 0..(count * (1.0 - self.live.len() as f32 / MOST_SPARKS as f32)).ceil() as u32 {
            let velocity = (drift + self.dice.direction() * speed) * self.dice.between(0.3, 1.0);
            let life = self.dice.between(0.25, 0.6);
            self.add(Figure::Streak, at, velocity, ink.weight(0.022).glow(0.13, 0.35), life);
        }
    }

    fn burst(&mut self, at: Vec2, velocity: Vec2, (look, radius): (Look, f32)) {
        let ink = Ink::new(look.color);
        self.spray(6.0 + 24.0 * radius.min(2.0), at, velocity * 0.4, 8.0 + 9.0 * radius.min(2.0), ink);
        self.add(Figure::Ghost(look.shape, radius), at, velocity * 0.5, ink.whitened(0.3), 0.22);
    }

    fn hit(&mut self, hit: &Hit) {
        let multiplier = hit.steps.speed.multiplier;
        if hit.target.side() == Side::Player {
            self.spray(14.0, hit.at, hit.direction * 6.0, 9.0, Ink::new(DANGER));
            return self.add(Figure::Ring(1.8), hit.at, Vec2::ZERO, Ink::new(DANGER).weight(0.06), 0.3);
        }
        let (force, ink) = (heat::force(multiplier), Ink::new(heat::color(multiplier)));
        self.spray(1.0 + 11.0 * force * force, hit.at, hit.direction * (3.0 + 13.0 * force), 2.0 + 7.0 * force, ink);
        if heat::is_great_blow(hit) {
            self.spray(60.0, hit.at, hit.direction * 14.0, 24.0, ink);
            self.add(Figure::Ring(5.0), hit.at, Vec2::ZERO, ink.weight(0.12).glow(0.6, 0.5), 0.45);
        } else if force > 0.65 {
            self.add(Figure::Ring(1.1 * force), hit.at, Vec2::ZERO, ink, 0.2);
        }
    }

    /// What a sudden move leaves behind.
    fn motion(&mut self, effect: &Effect, at: Vec2, aim: Vec2, ink: Ink, (look, radius): (Look, f32)) {
        match *effect {
            Effect::Blink(metres) => {
                self.add(Figure::Ghost(look.shape, radius), at, -aim * 0.01, ink, 0.5);
                self.add(Figure::Ring(1.3), at + aim * metres, Vec2::ZERO, ink.weight(0.05), 0.5);
                (1..6).for_each(|step| {
                    self.add(Figure::Ring(0.12), at + aim * metres * step as f32 / 6.0, Vec2::ZERO, ink, 0.5)
                });
            }
            Effect::Dash { back, .. } => self.spray(14.0, at, aim * if back { 14.0 } else { -14.0 }, 5.0, ink),
            _ => {}
        }
    }

    fn event(&mut self, session: &Session, event: &ArenaEvent) {
        let balance = session.balance();
        let look = |species| body_look(balance, session.play().run(), species);
        match *event {
            ArenaEvent::Hit(ref hit) => self.hit(hit),
            ArenaEvent::Died { who, at, velocity, .. } => {
                for _ in 0..if who.side() == Side::Player { 5 } else { 1 } {
                    self.burst(at, velocity, look(who.species));
                }
            }
            ArenaEvent::Spent { who, at } => self.burst(at, Vec2::ZERO, look(who.species)),
            ArenaEvent::Dodged { at, .. } => {
                self.add(Figure::Ring(0.8), at, Vec2::ZERO, Ink::new(Srgba::WHITE).times(0.5), 0.25)
            }
            ArenaEvent::Applied { status, at, .. } => {
                self.spray(4.0, at, Vec2::ZERO, 5.0, Ink::new(look_of(balance, Giver::Status(status)).color));
            }
            ArenaEvent::Blast { side, giver, at, radius } => {
                let ink = Ink::new(attack_color(balance, side, giver));
                self.add(Figure::Ring(radius), at, Vec2::ZERO, ink.weight(0.06).glow(0.5, 0.4).filled(0.05, 0.0), 0.35);
                self.spray(14.0, at, Vec2::ZERO, radius.min(6.0) * 6.0, ink.whitened(0.3));
            }
            ArenaEvent::Beam { side, giver, from, to, width } => {
                let ink = Ink::new(attack_color(balance, side, giver)).whitened(0.3).weight(width / 2.0).glow(0.5, 0.5);
                self.add(Figure::Beam(to), from, Vec2::ZERO, ink, 0.2);
            }
            ArenaEvent::ShotEnded { side, giver, at } => {
                self.spray(2.0, at, Vec2::ZERO, 4.0, Ink::new(attack_color(balance, side, giver)).times(0.5));
            }
            ArenaEvent::Blocked { at, .. } => self.spray(8.0, at, Vec2::ZERO, 9.0, Ink::new(Srgba::WHITE)),
            ArenaEvent::Used { who, giver: giver @ Giver::Power(_), at, aim } => {
                let power = look_of(balance, giver);
                self.add(Figure::Emblem(power.shape), at + Vec2::Y * 1.3, Vec2::Y * 3.0, Ink::new(power.color), 0.7);
                for effect in balance.actions(giver).iter().flat_map(|action| &action.effects) {
                    self.motion(effect, at, aim, Ink::new(power.color), look(who.species));
                }
            }
            ArenaEvent::Spawned { who, at } if announced(balance, who).is_some() => {
                self.add(Figure::Ring(4.0), at, Vec2::ZERO, Ink::new(look(who.species).0.color).weight(0.06), 0.6);
            }
            ArenaEvent::Rallied { status, at, radius } => {
                self.add(
                    Figure::Ring(radius),
                    at,
                    Vec2::ZERO,
                    Ink::new(look_of(balance, Giver::Status(status)).color).times(0.25),
                    0.7,
                );
            }
            ArenaEvent::PickedUp { loot: loot @ (Loot::Heart | Loot::Crates(_)), at } => {
                let Look { shape, color } = super::drops::look(loot);
                self.add(Figure::Emblem(shape), at + Vec2::Y * 1.3, Vec2::Y * 3.0, Ink::new(color), 0.7);
            }
            ArenaEvent::PickedUp { .. }
            | ArenaEvent::Stole { .. }
            | ArenaEvent::Spawned { .. }
            | ArenaEvent::Used { .. }
            | ArenaEvent::Hatched { .. } => {}
        }
    }
}

pub fn react(session: Res<Session>, canvas: Res<Canvas>, mut news: MessageReader<News>, mut sparks: ResMut<Sparks>) {
    let (delta, kept) = (session.delta, ops::exp(-DRAG * session.delta));
    sparks.sight = canvas.view.inflate(8.0);
    sparks.live.retain_mut(|spark| {
        spark.at += spark.velocity * delta;
        spark.velocity *= kept;
        spark.age += delta;
        spark.age < spark.life
    });
    for news in news.read() {
        match news {
            News::WaveStarted | News::Jumped => sparks.live.clear(),
            News::WaveCleared => session.arena().each::<(&Identity, &Position)>(|(identity, position)| {
                if identity.who.side() == Side::Enemies {
                    sparks.burst(
                        position.now,
                        Vec2::ZERO,
                        body_look(session.balance(), session.play().run(), identity.who.species),
                    );
                }
            }),
            News::Reloaded | News::Chose => {}
            News::Event(event) => sparks.event(&session, event),
        }
    }
}

pub fn paint(sparks: Res<Sparks>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    for &Spark { ref figure, at, velocity, ink, age, life } in &sparks.live {
        let share = age / life;
        let ink = Ink {
            fill: ink.fill * comfort.flashes(),
            ..ink.times((1.0 - share * share) * 0.4.lerp(1.0, comfort.flashes()))
        };
        match *figure {
            Figure::Streak => canvas.line(at, at - velocity * 0.045, ink),
            Figure::Ring(radius) => canvas.ring(at, radius * ease_out(0.15 + share), ink.times(1.0 - share)),
            Figure::Beam(to) => canvas.line(at, to, ink.weight(ink.weight * (1.0 - share))),
            Figure::Emblem(shape) => canvas.glyph(shape, at, Vec2::X, Vec2::splat(0.42), ink),
            Figure::Ghost(shape, radius) => {
                let size = Vec2::splat(radius * (1.0 + 0.8 * ease_out(share)));
                canvas.glyph(
                    shape,
                    at,
                    -velocity.normalize_or(Vec2::X),
                    size,
                    ink.faded(1.0 - share).filled(0.3 * comfort.flashes(), 0.0),
                );
            }
        }
    }
}
