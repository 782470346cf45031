//! The schema of `planets.ron`.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy::{color::Srgba, math::Vec2, reflect::Reflect};
use bevy_rapier2d::geometry::Collider;

use super::{EnemyId, PlanetId};
use crate::schema::{Items, Limits, Or};

#[derive(Reflect, Clone, Debug)]
pub struct Planet {
    /// What the command line calls it.
    pub id: PlanetId,
    /// What a player reads.
    pub name: String,
    /// Width and height between the walls, metres. The player starts in the middle, at (0, 0).
    #[reflect(@Limits(8.0, 1000.0), @Or("(48, 30)"))]
    pub size: Vec2,
    /// How the ground is drawn.
    #[reflect(@Or("()"))]
    pub ground: Ground,
    /// What stops bodies and shots.
    #[reflect(@Or("[]"))]
    pub rocks: Vec<Rock>,
    /// The enemies that the lottery draws from.
    #[reflect(@Items(1, 256))]
    pub roster: Vec<Recruit>,
    /// Its waves, from 1. A wave past the list repeats the last.
    #[reflect(@Items(1, 256))]
    pub waves: Vec<Wave>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The colour of the floor.
    #[reflect(@Or("\"#060918\""))]
    pub color: Srgba,
    /// The colour of its pattern, walls and rocks.
    #[reflect(@Or("\"#3a5cff\""))]
    pub lines: Srgba,
    /// What its lines make.
    #[reflect(@Or("Squares"))]
    pub pattern: Pattern,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A square lattice.
    Squares,
    /// A honeycomb.
    Hexagons,
    /// Rings and spokes round the middle.
    Rings,
}

#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Rock {
    /// A regular polygon.
    Boulder {
        /// Its centre, metres.
        #[reflect(@Limits(-500.0, 500.0))]
        at: Vec2,
        /// From its centre to a corner, metres.
        #[reflect(@Limits(0.5, 100.0))]
        radius: f32,
        /// How many sides it has.
        #[reflect(@Limits(3.0, 16.0), @Or("6"))]
        sides: u32,
        /// Degrees that it is turned.
        #[reflect(@Limits(-360.0, 360.0), @Or("0"))]
        turn: f32,
    },
    /// A wall with round ends that follows a path.
    Ridge {
        /// Its corners, metres.
        #[reflect(@Items(2, 16), @Limits(-500.0, 500.0))]
        path: Vec<Vec2>,
        /// Metres.
        #[reflect(@Limits(0.8, 100.0), @Or("1"))]
        thickness: f32,
    },
}

/// A convex piece of terrain: all within `rounding` metres of the hull of `corners`.
#[derive(Clone, Debug)]
pub struct Slab {
    pub corners: Vec<Vec2>,
    pub rounding: f32,
}

impl Slab {
    /// Its shape, placed in the field's own coordinates.
    pub fn collider(&self) -> Collider {
        match self.corners[..] {
            [from, to] => Collider::capsule(from, to, self.rounding),
            _ => Collider::convex_hull(&self.corners).expect("a boulder's limits keep its corners apart"),
        }
    }
}

impl Rock {
    pub fn slabs(&self) -> Vec<Slab> {
        match *self {
            Self::Boulder { at, radius, sides, turn } => {
                let corner =
                    |index| at + Vec2::from_angle(turn.to_radians() + TAU * index as f32 / sides as f32) * radius;
                vec![Slab { corners: (0..sides).map(corner).collect(), rounding: 0.0 }]
            }
            Self::Ridge { ref path, thickness } => {
                path.windows(2).map(|ends| Slab { corners: ends.to_vec(), rounding: thickness / 2.0 }).collect()
            }
        }
    }
}

/// An enemy on a planet's roster.
#[derive(Reflect, Clone, Debug)]
pub struct Recruit {
    /// The enemy.
    pub enemy: EnemyId,
    /// The wave from which it is drawn, and from which it grows.
    #[reflect(@Limits(1.0, 1e6), @Or("1"))]
    pub first_wave: u32,
    /// Multiplies its value in the lottery.
    #[reflect(@Limits(0.0, 1e6), @Or("1"))]
    pub weight: f32,
    /// How many one draw brings.
    #[reflect(@Limits(1.0, 1000.0), @Or("1"))]
    pub pack: u32,
}

#[derive(Reflect, Clone, Debug)]
pub struct Wave {
    /// Seconds, before difficulty.
    #[reflect(@Limits(1.0, 3600.0))]
    pub duration: f32,
    /// Draws a second as the wave starts.
    #[reflect(@Limits(0.0, 1e4))]
    pub draws_at_start: f32,
    /// Draws a second as it ends.
    #[reflect(@Limits(0.0, 1e4))]
    pub draws_at_end: f32,
    /// Weights that take the place of the roster's on this wave, by enemy id.
    #[reflect(@Limits(0.0, 1e6), @Or("{}"))]
    pub weights: BTreeMap<EnemyId, f32>,
    /// Spawns that do not come from the lottery.
    #[reflect(@Or("[]"))]
    pub scripted: Vec<Scripted>,
}

#[derive(Reflect, Clone, Debug)]
pub struct Scripted {
    /// Seconds into the wave, before difficulty stretches it.
    #[reflect(@Limits(0.0, 3600.0))]
    pub at: f32,
    /// The enemy.
    pub enemy: EnemyId,
    /// How many.
    #[reflect(@Limits(1.0, 1000.0), @Or("1"))]
    pub count: u32,
}

impl Planet {
    /// Waves count from 1.
    pub fn wave(&self, number: u32) -> &Wave {
        &self.waves[(number as usize).clamp(1, self.waves.len()) - 1]
    }

    /// Whether the enemy is on its roster or in a wave's script.
    pub fn is_home_to(&self, enemy: EnemyId) -> bool {
        self.roster.iter().any(|recruit| recruit.enemy == enemy) || self.waves.iter().any(|wave| wave.brings(enemy))
    }

    /// An enemy that is not on the roster grows from wave 1.
    pub fn first_wave(&self, enemy: EnemyId) -> u32 {
        self.roster.iter().find(|recruit| recruit.enemy == enemy).map_or(1, |recruit| recruit.first_wave)
    }
}

impl Wave {
    /// By its script.
    pub fn brings(&self, enemy: EnemyId) -> bool {
        self.scripted.iter().any(|scripted| scripted.enemy == enemy)
    }

    pub fn weight(&self, recruit: &Recruit) -> f32 {
        self.weights.get(&recruit.enemy).copied().unwrap_or(recruit.weight)
    }
}
