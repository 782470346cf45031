//! The browser's entry points, which `web/main.js` calls once the page's files are loaded.

use std::{panic, path::Path};

use bevy::{asset::AssetMetaCheck, log::LogPlugin, prelude::*};
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{
    balance::Folder,
    game::{
        self,
        launch::Launch,
        page,
        storage::{balance_store::BalanceStore, data_folder::Storage},
    },
    playthrough::timeline::StepSize,
    record::Record,
};

/// The frames that are drawn behind the loading screen, while shaders are compiled.
const HIDDEN_FRAMES: u32 = 2;

/// Has a panic shown on the page. It runs as the program is loaded.
pub fn main() {
    panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
}

/// Starts the game, with its files in the page's folders `data` and `balance`.
#[wasm_bindgen]
pub fn play(data: &str, balance: &str) {
    let mut app = App::new();
    app.add_plugins(LogPlugin { filter: "error,headlong=info".into(), ..default() });
    app.add_plugins(game::window::bevy_plugins().set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() }));
    let store = BalanceStore::open(Folder::At(balance.into()), Vec::new());
    game::add_to(&mut app, Launch::default(), Storage::new(data.into()), store);
    let is_drawn = |frames: Res<bevy::diagnostic::FrameCount>| frames.0 == HIDDEN_FRAMES;
    app.add_plugins(crate::tools::plugin).add_systems(Last, (|| page::show_game()).run_if(is_drawn)).run();
}

/// Replays one of the page's files without a picture, and gives `ok`, `ticks` and `checksum` as the command's JSON does.
#[wasm_bindgen]
pub fn replay(file: &str) -> Result<String, JsError> {
    let mut timeline = Record::open(Path::new(file))?.timeline()?;
    while timeline.run(StepSize::Step).is_some() {}
    let ok = timeline.diverged_at().is_none() && timeline.misstatement().is_none();
    let play = timeline.play();
    Ok(json!({ "ok": ok, "ticks": play.ticks(), "checksum": format!("{:016x}", play.checksum()) }).to_string())
}
