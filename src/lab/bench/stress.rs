//! What a benchmark may put on top of the plain horde.

use bevy::prelude::*;

use crate::{
    balance::{Balance, EnemyId},
    rules::TICK,
    schema::Override,
};

/// The extra loads that `bench horde` can add.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct StressOptions {
    /// Keep this many shots flying out from the player through the crowd, and back
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=50_000))]
    pub shots: u32,
    /// Set off this many explosions a tick, in a ring round the player
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=256))]
    pub blasts: u32,
    /// Start every enemy on one spot, and time the ticks from the first
    #[arg(long)]
    pub one_spot: bool,
    /// Add one enemy of the crowd with a radius of 10 m
    #[arg(long)]
    pub huge: bool,
}

impl StressOptions {
    /// Gives the overrides that add these loads. The shots and explosions are real hits that deal nothing, so the crowd
    /// stays the same size.
    pub(crate) fn overrides(self, base: &Balance) -> Vec<Override> {
        // About as long as a shot takes to go 12 m out and back to a player on the move.
        const FLIGHT_TICKS: u32 = 160;
        let action = |pellets: u32, range: u32, form: &str| {
            let emit = format!("Emit(pellets: {pellets}, spread: 360, form: {form})");
            (pellets > 0).then(|| format!("(aim: Ahead, clock: Weapon({TICK}), range: {range}, effects: [{emit}])"))
        };
        let actions = [
            action(self.shots.div_ceil(FLIGHT_TICKS).min(256), 600, "Shot(speed: 12, path: Return)"),
            action(self.blasts, 1000, "Shot(speed: 400, path: Lob), on_end: [Emit(form: Area(radius: 2.2))]"),
        ];
        let actions: Vec<String> = actions.into_iter().flatten().collect();
        let mut overrides = Vec::new();
        if !actions.is_empty() {
            let path = format!("characters.{}.actions", base.characters[0].id);
            overrides.push(Override::new(path, format!("[{}]", actions.join(", "))));
            overrides.push(Override::new("rules.caps.shots", "100000"));
        }
        let fields = [("radius", "10"), ("body", "Crowd"), ("brain", "Chase"), ("hp.base", "1e6")];
        let fields = fields.into_iter().filter(|_| self.huge);
        overrides.extend(fields.map(|(field, value)| Override::new(format!("enemies.{}.{field}", giant(base)), value)));
        overrides
    }
}

/// Gives the enemy that `--huge` enlarges, which is the balance's last.
pub(crate) fn giant(base: &Balance) -> EnemyId {
    base.enemies[base.enemies.len() - 1].id
}
