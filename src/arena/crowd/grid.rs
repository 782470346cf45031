//! A uniform grid that finds bodies by place. It serves the crowd, targeting, sweeps and explosions.
//!
//! The grid is rebuilt in each tick from a small copy of each body. Its cells cover the crowd's bounding box and are at
//! least as wide as the widest body in them, so two bodies that touch are in the same cell or in adjacent ones.
//!
//! No cell has a list of its own. A counting sort puts the crowd into one array in cell order, row by row, and `starts`
//! tells where each cell begins. Adjacent cells of a row are thus one slice of the array, called a run, and a search of
//! a rectangle reads one run for each row.
//!
//! A body is filed under the cell of its centre, and stays there when it is pushed later in the tick. A search
//! therefore widens its rectangle by the largest radius and by the furthest push.
//!
//! The player, its allies, the rigid enemies and the giants of the crowd are few and stay out of the cells. A search
//! tests all of them that are on the side that it asks for.

use std::ops::Range;

use bevy::{ecs::entity::Entities, prelude::*};

use super::separation::Separation;
use crate::arena::{
    body::{
        Body, IN_TABLES, Identity,
        ally::{Ally, PlayerSide},
        motion::{Motion, Position},
        oldest_first,
        rigid::Rigid,
    },
    identity::{Serial, Side},
    terrain::cells::{Cells, around},
};

/// The radius in metres above which a body of the crowd is a giant. Giants stay out of the cells, so that one of them
/// does not make every cell large.
const GIANT_RADIUS: f32 = 0.75;
/// The most giants that stay out of the cells. With more, all go into the cells, which grow to hold them.
const MOST_GIANTS: usize = 64;

/// The grid's copy of a body: what the crowd's systems and the searches need to know of it.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct GridBody {
    /// The body's entity.
    pub entity: Entity,
    /// The body's serial, which orders results and breaks ties.
    pub serial: Serial,
    /// The body's centre in metres, which follows the pushes of the crowd's systems.
    pub at: Vec2,
    /// How far the body walked or was thrown this tick, in metres.
    pub moved: Vec2,
    /// The velocity at which the body tries to walk, in m/s.
    pub walk: Vec2,
    /// The radius in metres.
    pub radius: f32,
}

impl GridBody {
    /// Makes a disc that belongs to no arena, for measuring a layout.
    pub fn disc(serial: u32, at: Vec2, radius: f32) -> Self {
        Self { entity: Entity::PLACEHOLDER, serial: Serial(serial), at, moved: Vec2::ZERO, walk: Vec2::ZERO, radius }
    }

    /// Gives the metres from `point` to the body's edge, which are negative inside the body.
    pub fn gap(&self, point: Vec2) -> f32 {
        self.at.distance(point) - self.radius
    }
}

/// An ally that its foes go for.
#[derive(Clone, Copy, Debug)]
pub struct Lure {
    /// The ally.
    pub body: GridBody,
    /// The ally's side.
    pub side: Side,
    /// The metres from its centre within which it draws foes.
    pub radius: f32,
}

/// Every body of the arena, indexed by place.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque)]
pub struct Grid {
    /// The player and then its allies, by serial. It is empty in a grid of bare discs.
    pub(crate) players_side: Vec<GridBody>,
    /// The allies of either side that lure, by serial.
    pub(crate) lures: Vec<Lure>,
    /// The rigid enemies by serial, then the giants of the crowd. Every search for enemies tests them all.
    pub(crate) large: Vec<GridBody>,
    /// How many of `large` are rigid.
    pub(crate) rigid_count: usize,
    /// The crowd without its giants, sorted by cell.
    pub(crate) crowd: Vec<GridBody>,
    /// The layout of the cells, which is chosen anew at each fill.
    pub(crate) cells: Cells,
    /// Where each cell's bodies start in `crowd`, and where the last cell's end.
    starts: Vec<u32>,
    /// The index in `crowd` of each body, in the order of filling. A giant's index is past the end.
    pub(crate) ranks: Vec<u32>,
    /// What separation worked out for each body of `crowd`, at the same index.
    pub(crate) separations: Vec<Separation>,
    /// The queue for depenetration: the indices in `crowd` of the bodies that may be deep in another.
    pub(crate) deep_overlaps: Vec<usize>,
    /// The largest radius in the cells, in metres.
    widest: f32,
    /// The furthest that separation has moved a body since the sort, in metres along either axis.
    pub(crate) drift: f32,
    /// The furthest that a body has been moved since separation, in metres along either axis.
    shoved: f32,
    /// The furthest that a body of the crowd walked or was thrown this tick, in metres along either axis.
    pub(crate) stride: f32,
    /// The crowd in the order of filling, kept so that its memory is reused.
    unsorted: Vec<GridBody>,
}

type GridEntry<'a> = (Entity, &'a Serial, &'a Position, &'a Body, &'a Motion);

/// Rebuilds the grid from where the bodies stand.
pub fn fill_grid(
    mut grid: ResMut<Grid>,
    players_side: Query<GridEntry, With<PlayerSide>>,
    allies: Query<(GridEntry, &Ally, &Identity)>,
    rigid: Query<GridEntry, (With<Rigid>, Without<PlayerSide>)>,
    entities: &Entities,
    crowd: Query<(Entity, (&Serial, &Position, &Body, &Motion)), (Without<Rigid>, Without<PlayerSide>)>,
) {
    let grid_body = |(entity, &serial, position, body, motion): GridEntry| GridBody {
        entity,
        serial,
        at: position.now,
        moved: position.now - position.before,
        walk: motion.walk,
        radius: body.radius,
    };
    let tables = oldest_first(entities, crowd.contiguous_iter().expect(IN_TABLES));
    let crowd = tables.into_iter().flat_map(|(rows, (serials, positions, bodies, motions))| {
        (0..rows.len()).map(move |row| (rows[row], &serials[row], &positions[row], &bodies[row], &motions[row]))
    });
    grid.fill(players_side.iter().map(grid_body), rigid.iter().map(grid_body), crowd.map(grid_body));
    grid.lures.clear();
    for (entry, ally, identity) in allies.iter().filter(|(_, ally, _)| ally.lure > 0.0) {
        grid.lures.push(Lure { body: grid_body(entry), side: identity.who.side(), radius: ally.lure });
    }
    grid.lures.sort_unstable_by_key(|lure| lure.body.serial);
}

impl Grid {
    /// Replaces the grid's bodies with these, and lays out cells that suit the crowd.
    pub fn fill(
        &mut self,
        players_side: impl IntoIterator<Item = GridBody>,
        rigid: impl Iterator<Item = GridBody>,
        crowd: impl Iterator<Item = GridBody>,
    ) {
        self.players_side.clear();
        self.players_side.extend(players_side);
        self.players_side.sort_unstable_by_key(|body| body.serial);
        self.large.clear();
        self.large.extend(rigid);
        self.large.sort_unstable_by_key(|body| body.serial);
        self.rigid_count = self.large.len();
        self.unsorted.clear();
        let mut area = Rect::EMPTY;
        let mut giants = 0;
        let mut stride = Vec2::ZERO;
        let mut widest = 0.1;
        // `crowd` is a nested iterator over nearly all bodies, for which `for_each` is faster than `for`.
        crowd.for_each(|body| {
            area = area.union_point(body.at);
            giants += usize::from(body.radius > GIANT_RADIUS);
            widest = if body.radius > widest && body.radius <= GIANT_RADIUS { body.radius } else { widest };
            stride = stride.max(body.moved.abs());
            self.unsorted.push(body);
        });
        if giants > MOST_GIANTS {
            widest = self.unsorted.iter().map(|body| body.radius).fold(widest, f32::max);
        }
        self.widest = widest;
        self.drift = 0.0;
        self.shoved = 0.0;
        self.stride = stride.max_element();
        let area = if self.unsorted.is_empty() { Rect::default() } else { area };
        // The limit on the count keeps a thinly spread crowd from paying for many empty cells.
        self.cells = Cells::over(area, 2.0 * widest, 64 + 4 * self.unsorted.len());
        self.sort();
    }

    /// Sorts the crowd by cell with a counting sort. Giants go to a cell past the last, and from there to `large`.
    fn sort(&mut self) {
        let Self { cells, starts, unsorted, crowd, ranks, widest, .. } = self;
        starts.clear();
        starts.resize(cells.total() + 3, 0);
        ranks.clear();
        // Each cell's bodies are counted at `starts[cell + 2]`. For the moment, `ranks` holds each body's cell.
        ranks.extend(unsorted.iter().map(|body| {
            let cell = if body.radius > *widest { cells.total() } else { cells.index_at(body.at) };
            starts[cell + 2] += 1;
            cell as u32
        }));
        // The running sum leaves each cell's start at `starts[cell + 1]`.
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        crowd.resize(unsorted.len(), GridBody::disc(0, Vec2::ZERO, 0.0));
        // That entry is the cell's write cursor. It ends at the next cell's start, which is what belongs there.
        for (body, rank) in unsorted.iter().zip(ranks) {
            let next = &mut starts[*rank as usize + 1];
            crowd[*next as usize] = *body;
            *rank = *next;
            *next += 1;
        }
        self.large.extend(crowd.drain(starts[cells.total()] as usize..));
    }

    /// Gives the player's body, or `None` in a grid of bare discs.
    pub(crate) fn player(&self) -> Option<GridBody> {
        self.players_side.first().copied()
    }

    /// Widens later searches to allow for a body of `crowd` that has been moved since separation.
    pub(crate) fn note_drift(&mut self, index: usize) {
        self.shoved = self.shoved.max((self.crowd[index].at - self.separations[index].at).abs().max_element());
    }

    /// Gives the range of `crowd` that lies in one row, from column `first` to column `last` inclusive.
    #[inline]
    pub(crate) fn run(&self, row: u32, first: u32, last: u32) -> Range<usize> {
        let start = |column| self.starts[self.cells.index(UVec2::new(column, row))] as usize;
        start(first)..start(last + 1)
    }

    /// Gives a range of `crowd` for each row. Together they hold every body of `crowd` that touches `area`.
    #[inline]
    pub(crate) fn runs(&self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        let margin = self.widest + self.drift + self.shoved;
        let low = self.cells.at(area.min - margin);
        let high = self.cells.at(area.max + margin);
        (low.y..=high.y).map(move |row| self.run(row, low.x, high.x))
    }

    /// Calls `visit` with every body of `side` that touches `area`, and with some that do not.
    #[inline]
    pub fn candidates(&self, side: Side, area: Rect, mut visit: impl FnMut(&GridBody)) {
        let (few, runs) = match side {
            Side::Player => (&self.players_side[..], None),
            Side::Enemies => (&self.large[..], Some(self.runs(area))),
        };
        for bodies in [few].into_iter().chain(runs.into_iter().flatten().map(|run| &self.crowd[run])) {
            for body in bodies {
                visit(body);
            }
        }
    }

    /// Gives the bodies of `side` in or near `area` that pass `test`, oldest first.
    pub fn select(&self, side: Side, area: Rect, test: impl Fn(&GridBody) -> bool) -> Vec<GridBody> {
        let mut found = Vec::new();
        self.candidates(side, area, |body| found.extend(test(body).then_some(*body)));
        found.sort_unstable_by_key(|body| body.serial);
        found
    }

    /// Gives the bodies of `side` that touch a circle, oldest first.
    pub fn touching(&self, side: Side, centre: Vec2, radius: f32) -> Vec<GridBody> {
        self.select(side, around(centre, radius), |body| body.gap(centre) <= radius + 1e-4)
    }

    /// Gives the bodies of `side` that touch a line of some width, oldest first.
    pub fn along(&self, side: Side, from: Vec2, to: Vec2, width: f32) -> Vec<GridBody> {
        let (direction, length) = (to - from).normalize_and_length();
        self.select(side, Rect::from_corners(from, to).inflate(width), |body| {
            let ahead = (body.at - from).dot(direction);
            // The line has a square end, so its width adds nothing to its reach.
            let past_the_end = ahead - ahead.clamp(0.0, length);
            let past_the_side = (direction.perp_dot(body.at - from).abs() - width / 2.0).max(0.0);
            ahead >= 0.0 && Vec2::new(past_the_end, past_the_side).length() <= body.radius
        })
    }

    /// Gives the accepted body of `side` whose edge is nearest, within `reach` metres. Ties go to the older.
    ///
    /// The search starts one cell out and doubles its radius until no body outside it could be nearer.
    pub fn nearest(&self, side: Side, from: Vec2, reach: f32, accept: impl Fn(&GridBody) -> bool) -> Option<GridBody> {
        let mut best: Option<(f32, GridBody)> = None;
        let mut searched = self.cells.size;
        loop {
            let area = around(from, searched.min(reach));
            self.candidates(side, area, |body| {
                let gap = body.gap(from);
                let is_better = best.is_none_or(|(least, leader)| (gap, body.serial) < (least, leader.serial));
                if gap <= reach && is_better && accept(body) {
                    best = Some((gap, *body));
                }
            });
            let saw_all = side == Side::Player || area.union(self.cells.area()) == area;
            if saw_all || searched >= reach || best.is_some_and(|(gap, _)| gap <= searched) {
                return best.map(|(_, body)| body);
            }
            searched *= 2.0;
        }
    }

    /// Gives the square of each cell that holds a body, with how many it holds.
    pub fn load(&self) -> impl Iterator<Item = (Rect, usize)> {
        let cells = self.cells.within(self.cells.area());
        let square = |cell| around(self.cells.centre(cell), self.cells.size / 2.0);
        let load = cells.map(move |cell| (square(cell), self.run(cell.y, cell.x, cell.x).len()));
        load.filter(|(_, count)| *count > 0)
    }
}
