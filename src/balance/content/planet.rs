//! The schema of `planets.ron`.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy::{color::Srgba, math::Vec2, reflect::Reflect};
use bevy_rapier2d::geometry::Collider;

use super::{
    ids::{EnemyId, PlanetId},
    zone::Fixture,
};
use crate::schema::{DefaultValue, Items, Limits};

/// An entry of `planets.ron`: a field, its enemies and its waves.
#[derive(Reflect, Clone, Debug)]
pub struct Planet {
    /// The id by which the command line refers to the planet.
    pub id: PlanetId,
    /// The name that a player reads.
    pub name: String,
    /// Width and height between the walls, metres. The player starts in the middle, at (0, 0).
    #[reflect(@Limits(8.0, 1000.0), @DefaultValue("(48, 30)"))]
    pub size: Vec2,
    /// How the ground is drawn.
    #[reflect(@DefaultValue("()"))]
    pub ground: Ground,
    /// The rocks, which stop bodies and shots.
    #[reflect(@DefaultValue("[]"))]
    pub rocks: Vec<Rock>,
    /// The zones that are always there, such as speed pads, bumpers and pools.
    #[reflect(@DefaultValue("[]"))]
    pub fixtures: Vec<Fixture>,
    /// The enemies that the lottery draws from.
    #[reflect(@Items(1, 256))]
    pub roster: Vec<Recruit>,
    /// The planet's waves, from 1. A wave past the list repeats the last.
    #[reflect(@Items(1, 256))]
    pub waves: Vec<Wave>,
}

/// How a planet's ground is drawn.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The colour of the floor.
    #[reflect(@DefaultValue("\"#060918\""))]
    pub color: Srgba,
    /// The colour of the pattern, walls and rocks.
    #[reflect(@DefaultValue("\"#3a5cff\""))]
    pub lines: Srgba,
    /// The pattern that the lines make.
    #[reflect(@DefaultValue("Squares"))]
    pub pattern: Pattern,
}

/// A pattern of lines on the ground.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A square lattice.
    Squares,
    /// A honeycomb.
    Hexagons,
    /// Rings and spokes round the middle.
    Rings,
}

/// An obstacle that stops bodies and shots.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Rock {
    /// A regular polygon.
    Boulder {
        /// The position of the centre in metres.
        #[reflect(@Limits(-500.0, 500.0))]
        at: Vec2,
        /// The distance from the centre to a corner in metres.
        #[reflect(@Limits(0.5, 100.0))]
        radius: f32,
        /// How many sides the boulder has.
        #[reflect(@Limits(3.0, 16.0), @DefaultValue("6"))]
        sides: u32,
        /// Degrees that the boulder is turned.
        #[reflect(@Limits(-360.0, 360.0), @DefaultValue("0"))]
        turn: f32,
    },
    /// A wall with round ends that follows a path.
    Ridge {
        /// The positions of the wall's corners in metres.
        #[reflect(@Items(2, 16), @Limits(-500.0, 500.0))]
        path: Vec<Vec2>,
        /// The thickness of the wall in metres.
        #[reflect(@Limits(0.8, 100.0), @DefaultValue("1"))]
        thickness: f32,
    },
}

/// A convex piece of terrain: all within `rounding` metres of the hull of `corners`.
#[derive(Clone, Debug)]
pub struct Slab {
    /// The corners in metres from the middle of the field. Two corners make a capsule.
    pub corners: Vec<Vec2>,
    /// The radius of a capsule in metres. It is 0 for a polygon.
    pub rounding: f32,
}

impl Slab {
    /// Gives the slab's collider, in the field's coordinates.
    pub fn collider(&self) -> Collider {
        match self.corners[..] {
            [from, to] => Collider::capsule(from, to, self.rounding),
            _ => Collider::convex_hull(&self.corners).expect("a boulder's limits keep its corners apart"),
        }
    }
}

impl Rock {
    /// Splits the rock into convex pieces: one polygon for a boulder, or a capsule for each segment of a ridge.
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
    /// The wave from which the enemy is drawn, and from which it grows.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("1"))]
    pub first_wave: u32,
    /// Multiplies the enemy's value in the lottery.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("1"))]
    pub weight: f32,
    /// How many of the enemy one draw brings.
    #[reflect(@Limits(1.0, 1000.0), @DefaultValue("1"))]
    pub pack: u32,
}

/// The length and the spawns of one wave.
#[derive(Reflect, Clone, Debug)]
pub struct Wave {
    /// The length of the wave in seconds, before difficulty.
    #[reflect(@Limits(1.0, 3600.0))]
    pub duration: f32,
    /// Draws a second as the wave starts.
    #[reflect(@Limits(0.0, 1e4))]
    pub draws_at_start: f32,
    /// Draws a second as the wave ends.
    #[reflect(@Limits(0.0, 1e4))]
    pub draws_at_end: f32,
    /// Weights that take the place of the roster's on this wave, by enemy id.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("{}"))]
    pub weights: BTreeMap<EnemyId, f32>,
    /// Spawns that do not come from the lottery.
    #[reflect(@DefaultValue("[]"))]
    pub scripted: Vec<Scripted>,
}

/// A spawn at a fixed time in a wave.
#[derive(Reflect, Clone, Debug)]
pub struct Scripted {
    /// Seconds into the wave, before difficulty stretches it.
    #[reflect(@Limits(0.0, 3600.0))]
    pub at: f32,
    /// The enemy to spawn.
    pub enemy: EnemyId,
    /// How many of the enemy come.
    #[reflect(@Limits(1.0, 1000.0), @DefaultValue("1"))]
    pub count: u32,
}

impl Planet {
    /// Gives a wave by its number, from 1. A number past the list gives the last wave.
    pub fn wave(&self, number: u32) -> &Wave {
        &self.waves[(number as usize).clamp(1, self.waves.len()) - 1]
    }

    /// Whether the enemy is on the planet's roster or in a wave's script.
    pub fn is_home_to(&self, enemy: EnemyId) -> bool {
        self.roster.iter().any(|recruit| recruit.enemy == enemy) || self.waves.iter().any(|wave| wave.brings(enemy))
    }

    /// Gives the wave from which the enemy grows, which is 1 if it is not on the roster.
    pub fn first_wave(&self, enemy: EnemyId) -> u32 {
        self.roster.iter().find(|recruit| recruit.enemy == enemy).map_or(1, |recruit| recruit.first_wave)
    }
}

impl Wave {
    /// Whether the wave's script spawns the enemy.
    pub fn brings(&self, enemy: EnemyId) -> bool {
        self.scripted.iter().any(|scripted| scripted.enemy == enemy)
    }

    /// Gives the recruit's lottery weight on this wave: the wave's own if it sets one, or else the roster's.
    pub fn weight(&self, recruit: &Recruit) -> f32 {
        self.weights.get(&recruit.enemy).copied().unwrap_or(recruit.weight)
    }
}
