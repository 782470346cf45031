//! `headlong play`.

use super::{
    Failure, Report,
    args::{Common, Play},
};

const WITHOUT_A_WINDOW: &str = "`headlong sim` plays without one";

#[cfg(not(feature = "window"))]
pub fn run(_: &Common, _: Play) -> Result<Report, Failure> {
    Err(Failure::Other(format!("this build has no window. {WITHOUT_A_WINDOW}")))
}

#[cfg(feature = "window")]
pub fn run(common: &Common, Play { choice, scenario }: Play) -> Result<Report, Failure> {
    use std::sync::Arc;

    use crate::{
        game::{self, Launch},
        playthrough::scenario::Scenario,
        schema::{Diagnostics, Source},
    };

    let scenario = match scenario {
        Some(file) => {
            Some(Arc::new(Scenario::load(Source::read(&file).map_err(Diagnostics::from)?, common.sources()?)?))
        }
        None => None,
    };
    let balance = scenario.as_ref().map_or_else(|| common.load(), |scenario| Ok(scenario.balance.clone()))?;
    choice.run(&balance, 0).map_err(Failure::Usage)?;
    let launch = Launch {
        balance,
        seed: choice.seed,
        bot: choice.bot,
        skips_title: scenario.is_some() || choice != Default::default(),
        scenario,
        make_run: Box::new(move |balance, seed| choice.run(balance, seed)),
    };
    let mut app = game::app(launch).map_err(|error| Failure::Other(format!("{error}. {WITHOUT_A_WINDOW}")))?;
    let failed = app.run().is_error();
    Ok(Report { text: String::new(), json: serde_json::json!({ "ok": !failed }), failed })
}
