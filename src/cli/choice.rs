//! Turns options into a balance, a stage or a run.

use std::sync::Arc;

use super::{
    args::{Common, RunChoice, StageChoice},
    output::Failure,
};
use crate::{
    balance::{Balance, Folder, Planet, RawBalance, Stage},
    lab::{Arm, BotKind},
    run::{Pin, Run},
};

impl Common {
    /// Gives the folder that `--balance` names, or else the default one.
    pub fn folder(&self) -> Folder {
        self.balance.clone().map_or_else(Folder::find, Folder::At)
    }

    /// Gives the folder that `--data-dir` names, or else the platform's, if it has one.
    pub fn data_folder(&self) -> Option<std::path::PathBuf> {
        self.data_dir.clone().or_else(crate::record::default_data_folder)
    }

    /// Reads the balance files with the `--set` overrides, without validating them.
    pub fn raw(&self) -> Result<RawBalance, Failure> {
        Ok(self.folder().read(&self.set)?)
    }

    /// Reads and validates the balance.
    pub fn load(&self) -> Result<Arc<Balance>, Failure> {
        Ok(Arc::new(Balance::load(self.raw()?)?))
    }
}

fn planet<'a>(balance: &'a Balance, id: &Option<String>) -> Result<&'a Planet, String> {
    id.as_ref().map_or(Ok(&balance.planets[0]), |id| balance.planets.named(id))
}

impl StageChoice {
    /// Gives the planet that `--planet` names, or else the first.
    pub fn planet<'a>(&self, balance: &'a Balance) -> Result<&'a Planet, Failure> {
        planet(balance, &self.planet).map_err(Failure::Usage)
    }

    /// Gives the stage of that wave, with `--pd` and `--td` in place of its own difficulty.
    pub fn stage(&self, balance: &Balance, planet: &Planet, wave: u32) -> Stage {
        let mut stage = balance.stage(planet.id, wave);
        stage.difficulty.permanent = self.pd.unwrap_or(stage.difficulty.permanent);
        stage.difficulty.temporary = self.td.unwrap_or(stage.difficulty.temporary);
        stage
    }
}

impl RunChoice {
    /// Makes the chosen run with this seed, or says which option does not suit the balance.
    pub fn run(&self, balance: &Balance, seed: u64) -> Result<Run, String> {
        let character =
            self.character.as_ref().map_or(Ok(&balance.characters[0]), |id| balance.characters.named(id))?;
        let stage = balance.stage(planet(balance, &self.planet)?.id, self.wave.unwrap_or(1));
        let mut run = Run::new(seed, character, stage).at_difficulty(self.difficulty.unwrap_or(0));
        for pin in &self.pin {
            run.pin(Pin::parse(balance, pin)?);
        }
        match run.weapon_slots(balance) {
            slots if run.weapons.len() > slots => {
                Err(format!("--pin makes {} weapons, and there are {slots} slots", run.weapons.len()))
            }
            _ => Ok(run),
        }
    }

    /// Makes the arm that a batch plays. The defaults are seed 1 and the skilled bot.
    pub fn arm(&self, balance: Arc<Balance>) -> Result<Arm, Failure> {
        let run = self.run(&balance, self.seed.unwrap_or(1)).map_err(Failure::Usage)?;
        Ok(Arm { balance, run, bot: self.bot.unwrap_or(BotKind::Skilled) })
    }
}
