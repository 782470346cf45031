//! Every body by place, rebuilt each tick. It serves the crowd, targeting, sweeps and explosions.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    field::{Cells, around},
    *,
};

/// Crowd bodies over this radius in metres stay out of the cells, while they are few, so that
/// one giant does not make every cell large.
const GIANT_RADIUS: f32 = 0.75;
const MOST_GIANTS: usize = 64;

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Occupant {
    pub entity: Entity,
    pub serial: Serial,
    pub at: Vec2,
    /// Metres that it walked or was thrown this tick.
    pub moved: Vec2,
    /// The way that it tries to walk, m/s.
    pub walk: Vec2,
    pub radius: f32,
}

impl Occupant {
    /// A disc that is no body of any arena, for measuring a layout.
    pub fn disc(serial: u32, at: Vec2, radius: f32) -> Self {
        Self { entity: Entity::PLACEHOLDER, serial: Serial(serial), at, moved: Vec2::ZERO, walk: Vec2::ZERO, radius }
    }

    /// Metres from `point` to its edge.
    pub fn gap(&self, point: Vec2) -> f32 {
        self.at.distance(point) - self.radius
    }
}

#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque)]
pub struct Grid {
    pub(super) player: Option<Occupant>,
    /// Rigid enemies, then giants of the crowd. They are few, and every search tries them all.
    pub(super) large: Vec<Occupant>,
    pub(super) rigid_count: usize,
    /// The crowd, sorted by cell.
    pub(super) crowd: Vec<Occupant>,
    pub(super) cells: Cells,
    /// Where each cell's bodies start in `crowd`, and where the last cell's end.
    starts: Vec<u32>,
    /// For each body in the order given, its place in `crowd`. A giant's is past the end.
    pub(super) ranks: Vec<u32>,
    /// For each of `crowd`, once that has been kept apart.
    pub(super) squeezes: Vec<squeeze::Squeeze>,
    /// Places in `crowd` of those that may be deep in another.
    pub(super) crushed: Vec<usize>,
    /// The largest radius in the cells.
    widest: f32,
    /// The furthest that its neighbours have pushed a body since it was sorted, and that it was shoved after that, metres.
    pub(super) drift: f32,
    shoved: f32,
    /// The furthest that a body moved this tick, metres.
    pub(super) stride: f32,
    unsorted: Vec<Occupant>,
}

type Standing<'a> = (Entity, &'a Serial, &'a Position, &'a Body, &'a Motion);

pub fn fill_grid(
    mut grid: ResMut<Grid>,
    player: Query<Standing, With<Player>>,
    rigid: Query<Standing, (With<Rigid>, Without<Player>)>,
    crowd: Query<Standing, Without<Rigid>>,
) {
    let occupant = |(entity, &serial, position, body, motion): Standing| Occupant {
        entity,
        serial,
        at: position.now,
        moved: position.now - position.before,
        walk: motion.walk,
        radius: body.radius,
    };
    grid.fill(player.iter().next().map(occupant), rigid.iter().map(occupant), crowd.iter().map(occupant));
}

impl Grid {
    pub fn fill(
        &mut self,
        player: Option<Occupant>,
        rigid: impl Iterator<Item = Occupant>,
        crowd: impl Iterator<Item = Occupant>,
    ) {
        self.player = player;
        self.large.clear();
        self.large.extend(rigid);
        self.large.sort_unstable_by_key(|body| body.serial);
        self.rigid_count = self.large.len();
        self.unsorted.clear();
        let (mut area, mut giants, mut stride, mut widest) = (Rect::EMPTY, 0, Vec2::ZERO, 0.1);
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
        (self.widest, self.drift, self.shoved, self.stride) = (widest, 0.0, 0.0, stride.max_element());
        let area = if self.unsorted.is_empty() { Rect::default() } else { area };
        self.cells = Cells::over(area, 2.0 * widest, 64 + 4 * self.unsorted.len());
        self.sort();
    }

    /// A counting sort into cell order. Giants go to a cell past the last, and from there among the large.
    fn sort(&mut self) {
        let Self { cells, starts, unsorted, crowd, ranks, widest, .. } = self;
        starts.clear();
        starts.resize(cells.total() + 3, 0);
        ranks.clear();
        ranks.extend(unsorted.iter().map(|body| {
            let cell = if body.radius > *widest { cells.total() } else { cells.index_at(body.at) };
            starts[cell + 2] += 1;
            cell as u32
        }));
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        crowd.resize(unsorted.len(), Occupant::disc(0, Vec2::ZERO, 0.0));
        for (body, rank) in unsorted.iter().zip(ranks) {
            let next = &mut starts[*rank as usize + 1];
            (crowd[*next as usize], *rank) = (*body, *next);
            *next += 1;
        }
        self.large.extend(crowd.drain(starts[cells.total()] as usize..));
    }

    /// Widens later searches for a body that has been moved since the crowd was kept apart.
    pub(super) fn note_drift(&mut self, index: usize) {
        self.shoved = self.shoved.max((self.crowd[index].at - self.squeezes[index].at).abs().max_element());
    }

    /// The part of `crowd` that is in these columns of one row.
    #[inline]
    pub(super) fn run(&self, row: u32, first: u32, last: u32) -> Range<usize> {
        let start = |column| self.starts[self.cells.index(UVec2::new(column, row))] as usize;
        start(first)..start(last + 1)
    }

    /// The parts of `crowd` that hold every body in the cells that touches `area`.
    #[inline]
    pub(super) fn runs(&self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        let margin = self.widest + self.drift + self.shoved;
        let (low, high) = (self.cells.at(area.min - margin), self.cells.at(area.max + margin));
        (low.y..=high.y).map(move |row| self.run(row, low.x, high.x))
    }

    /// Shows every body of `side` that touches `area`, and some that do not.
    #[inline]
    pub fn candidates(&self, side: Side, area: Rect, mut show: impl FnMut(&Occupant)) {
        let (few, runs) = match side {
            Side::Player => (self.player.as_slice(), None),
            Side::Enemies => (&self.large[..], Some(self.runs(area))),
        };
        for bodies in [few].into_iter().chain(runs.into_iter().flatten().map(|run| &self.crowd[run])) {
            for body in bodies {
                show(body);
            }
        }
    }

    /// The bodies of `side` in `area` that pass `test`, oldest first.
    pub fn select(&self, side: Side, area: Rect, test: impl Fn(&Occupant) -> bool) -> Vec<Occupant> {
        let mut found = Vec::new();
        self.candidates(side, area, |body| found.extend(test(body).then_some(*body)));
        found.sort_unstable_by_key(|body| body.serial);
        found
    }

    /// The bodies of `side` that touch a circle, oldest first.
    pub fn touching(&self, side: Side, centre: Vec2, radius: f32) -> Vec<Occupant> {
        self.select(side, around(centre, radius), |body| body.gap(centre) <= radius + 1e-4)
    }

    /// The bodies of `side` that touch a line of some width, oldest first.
    pub fn along(&self, side: Side, from: Vec2, to: Vec2, width: f32) -> Vec<Occupant> {
        let (direction, length) = (to - from).normalize_and_length();
        self.select(side, Rect::from_corners(from, to).inflate(width), |body| {
            let ahead = (body.at - from).dot(direction);
            // The line has a square end, so its width adds nothing to its reach.
            let beyond = Vec2::new(
                ahead - ahead.clamp(0.0, length),
                (direction.perp_dot(body.at - from).abs() - width / 2.0).max(0.0),
            );
            ahead >= 0.0 && beyond.length() <= body.radius
        })
    }

    /// The body of `side` whose edge is nearest, within `reach` metres. Ties go to the older.
    pub fn nearest(&self, side: Side, from: Vec2, reach: f32, accept: impl Fn(&Occupant) -> bool) -> Option<Occupant> {
        let mut best: Option<(f32, Occupant)> = None;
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

    /// Each cell that holds a body, with how many.
    pub fn load(&self) -> impl Iterator<Item = (Rect, usize)> {
        let cells = self.cells.within(self.cells.area());
        let load = cells.map(|cell| {
            (around(self.cells.centre(cell), self.cells.size / 2.0), self.run(cell.y, cell.x, cell.x).len())
        });
        load.filter(|(_, count)| *count > 0)
    }
}
