//! Draws packs of enemies from the planet's roster, at a rate that changes evenly over the wave.

use bevy::prelude::*;

use super::marks::MarkPlacer;
use crate::{
    arena::{
        bargain::Bargain,
        clock::WaveClock,
        setup::{ActiveBalance, Setup},
    },
    balance::{Balance, EnemyId, Stage},
    rules::TICKS_PER_SECOND,
    run::{RngStream, Run, SeededRng},
};

/// The state of the wave's random draws of enemies.
#[derive(Resource, Reflect, Clone, Debug)]
pub struct Lottery {
    /// What a draw can bring.
    pub lots: Vec<Lot>,
    rng: SeededRng,
    /// The fraction of the next draw that has built up.
    due: f64,
}

/// One kind of enemy in the lottery.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Lot {
    /// The kind of enemy.
    pub enemy: EnemyId,
    /// How many arrive together from one draw.
    pub pack: u32,
    /// The chance in percent that a draw picks this lot.
    pub share: f32,
    /// How many draws have picked this lot in this wave.
    pub drawn: u32,
}

impl Lottery {
    /// Makes the lottery for the wave that `run` is at.
    pub fn new(balance: &Balance, run: &Run) -> Self {
        let mut lottery = Self { lots: Vec::new(), rng: run.rng(RngStream::Lottery), due: 0.0 };
        lottery.weigh(balance, run.stage);
        lottery
    }

    /// Takes the lots and their shares from `balance`, and keeps each enemy's count of draws.
    pub(crate) fn weigh(&mut self, balance: &Balance, stage: Stage) {
        let drawn = |enemy| self.lots.iter().find(|lot| lot.enemy == enemy).map_or(0, |lot| lot.drawn);
        let mut lots = Vec::new();
        for (recruit, share) in balance.shares(balance.planet(stage), stage.wave) {
            lots.push(Lot { enemy: recruit.enemy, pack: recruit.pack, share, drawn: drawn(recruit.enemy) });
        }
        self.lots = lots;
    }

    /// Gives a number that stands for the state of the lottery's rolls, for the checksum.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.rng.peek()
    }
}

/// Makes the draws that are due in this tick, and marks a pack for each.
pub fn draw_lottery(
    mut lottery: ResMut<Lottery>,
    setup: Res<Setup>,
    (clock, bargain): (Res<WaveClock>, Res<Bargain>),
    balance: Res<ActiveBalance>,
    mut placer: MarkPlacer,
) {
    if !setup.spawning {
        return;
    }
    let lottery = &mut *lottery;
    let wave = balance.planet(setup.run.stage).wave(setup.run.stage.wave);
    let draws_per_second = wave.draws_at_start.lerp(wave.draws_at_end, clock.progress()) * bargain.draws;
    lottery.due += f64::from(draws_per_second) / f64::from(TICKS_PER_SECOND);
    while lottery.due >= 1.0 {
        lottery.due -= 1.0;
        // The number of rolls needed to find a place depends on the player, so each draw has a generator of its own.
        let mut rng = lottery.rng.fork();
        let Some(drawn) = rng.pick(&lottery.lots, |lot| lot.share) else { continue };
        let lot = &mut lottery.lots[drawn];
        lot.drawn += 1;
        placer.mark(lot.enemy, lot.pack, None, &mut rng);
    }
}
