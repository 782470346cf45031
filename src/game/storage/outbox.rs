//! Hands the player a file to pass on: a download in the browser, and a file in the Downloads folder on a desktop.

use std::path::Path;

use super::{balance_store::BalanceStore, data_folder::Storage};
use crate::{
    balance::counted,
    disk::ZIP_EXTENSION,
    record::{Bundle, EXTENSION, newest_first},
};

/// Makes part of a file's name from any text, by joining its words with hyphens.
fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect()
}

/// Writes a file into `folder` under a name that is not taken, and says where it is.
#[cfg(desktop)]
pub fn deliver(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
    let written = crate::disk::write_new(folder, name, extension, bytes);
    written.map(|path| path.display().to_string()).map_err(|error| format!("{}: {error}", folder.display()))
}

/// Downloads a file, and says where it is.
#[cfg(browser)]
pub fn deliver(_: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
    let name = format!("{name}.{extension}");
    crate::game::page::download(&name, bytes);
    Ok(format!("{name}, in your downloads"))
}

impl Storage {
    /// Delivers a zip to the Downloads folder, or to the data folder if the system refuses that.
    fn deliver_zip(&self, name: &str, bytes: &[u8]) -> Result<String, String> {
        let deliver_to = |folder| deliver(folder, &slug(name), ZIP_EXTENSION, bytes);
        deliver_to(&self.downloads).or_else(|_| deliver_to(&self.folder))
    }

    /// Makes one zip of all records, and says what is in it and where it is.
    pub fn send_runs(&self, tester: &str) -> Result<String, String> {
        let bundle = Bundle::of(&newest_first(&self.runs(), EXTENSION), tester).map_err(|error| error.to_string())?;
        if bundle.runs == 0 {
            return Err("No run has been recorded.".into());
        }
        // With the time in it, two unnamed testers' zips do not take each other's place in the designer's folder.
        let now = jiff::Zoned::now().strftime("%Y-%m-%d %H%M%S");
        let place = self.deliver_zip(&format!("headlong runs {now} {tester}"), &bundle.bytes)?;
        let contents = format!("It holds {} and {}.", counted(bundle.runs, "run"), counted(bundle.notes, "note"));
        let left_out = match bundle.left_out {
            0 => String::new(),
            count => format!("\nLeft out, as too much for one zip or as unreadable: {}.", counted(count, "run")),
        };
        Ok(format!("{place}\n{contents}{left_out}"))
    }

    /// Makes a pack of the balance with its unsaved edits, and says where it is.
    pub fn send_pack(&self, store: &BalanceStore) -> Result<String, String> {
        let editor = store.editor.as_ref().ok_or("There is no balance yet.")?;
        let balance = editor.written().map_err(|error| error.to_string())?;
        let pack = balance.raw.pack().map_err(|error| error.to_string())?;
        self.deliver_zip(&format!("balance {}", balance.rules.label), &pack)
    }

    /// Shows the folder that zips go into, in the system's file manager.
    pub fn show_downloads(&self) -> Result<(), String> {
        Self::show(&self.downloads)
    }
}
