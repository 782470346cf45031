//! Whom a wave's draws bring, and when.

use bevy::prelude::*;

use super::{spawning::Marker, *};
use crate::{
    balance::{EnemyId, Stage},
    rules::TICKS_PER_SECOND,
    run::{Dice, Run, Stream},
};

#[derive(Resource, Reflect, Clone, Debug)]
pub struct Lottery {
    pub lots: Vec<Lot>,
    dice: Dice,
    /// The part of a draw that has built up.
    due: f64,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Lot {
    pub enemy: EnemyId,
    pub pack: u32,
    /// Percent.
    pub share: f32,
    pub drawn: u32,
}

impl Lottery {
    pub fn new(balance: &Balance, run: &Run) -> Self {
        let mut lottery = Self { lots: Vec::new(), dice: run.dice(Stream::Lottery), due: 0.0 };
        lottery.weigh(balance, run.stage);
        lottery
    }

    /// Takes the shares from `balance`, and keeps the count of draws.
    pub(super) fn weigh(&mut self, balance: &Balance, stage: Stage) {
        let drawn = |enemy| self.lots.iter().find(|lot| lot.enemy == enemy).map_or(0, |lot| lot.drawn);
        let shares = balance.shares(balance.planet(stage), stage.wave).into_iter();
        self.lots = shares
            .map(|(recruit, share)| Lot {
                enemy: recruit.enemy,
                pack: recruit.pack,
                share,
                drawn: drawn(recruit.enemy),
            })
            .collect();
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.dice.peek()
    }
}

pub fn draw_lottery(
    mut lottery: ResMut<Lottery>,
    setup: Res<Setup>,
    clock: Res<WaveClock>,
    book: Res<Book>,
    mut marker: Marker,
) {
    if !setup.spawning {
        return;
    }
    let lottery = &mut *lottery;
    let wave = book.planet(setup.run.stage).wave(setup.run.stage.wave);
    lottery.due +=
        f64::from(wave.draws_at_start.lerp(wave.draws_at_end, clock.progress())) / f64::from(TICKS_PER_SECOND);
    while lottery.due >= 1.0 {
        lottery.due -= 1.0;
        // How long a place takes to find depends on the player. The draws must not.
        let mut dice = lottery.dice.fork();
        let Some(drawn) = dice.pick(&lottery.lots, |lot| lot.share) else { continue };
        let lot = &mut lottery.lots[drawn];
        lot.drawn += 1;
        marker.mark(lot.enemy, lot.pack, None, &mut dice);
    }
}
