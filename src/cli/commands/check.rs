//! `headlong check`, which validates the balance files.

use std::io::{self, Write};

use serde_json::json;

use crate::{
    balance::{Catalog, CatalogEntry, counted},
    cli::{
        args::Common,
        output::{Failure, Report, rendered, table},
    },
};

fn ids<T: CatalogEntry>(catalog: &Catalog<T>) -> Vec<String> {
    catalog.ids().map(|id| id.to_string()).collect()
}

/// Loads the balance, prints its warnings to standard error, and lists its ids.
pub fn run(common: &Common) -> Result<Report, Failure> {
    let balance = common.load()?;
    let kinds = [
        ("weapons", ids(&balance.weapons)),
        ("enemies", ids(&balance.enemies)),
        ("planets", ids(&balance.planets)),
        ("powers", ids(&balance.powers)),
        ("perks", ids(&balance.perks)),
        ("characters", ids(&balance.characters)),
        ("statuses", ids(&balance.statuses)),
    ];
    let warnings = balance.warnings();
    let unread = common.folder().unread_files();
    let mut json = json!({ "ok": true, "errors": [], "warnings": warnings, "unread": unread, "ids": {} });
    for (kind, ids) in &kinds {
        json["ids"][kind] = json!(ids);
    }
    let rows = kinds.map(|(kind, ids)| [kind.into(), ids.len().to_string(), ids.join(", ")]);
    let mut text = format!("{} is valid", common.folder());
    if !warnings.0.is_empty() {
        writeln!(io::stderr(), "{}\n", rendered(&warnings)).ok();
        text += &format!(", with {}", counted(warnings.0.len(), "warning"));
    }
    text += &format!(".\n\n{}", table(["Kind", "Count", "Ids"], rows));
    if !unread.is_empty() {
        text += &format!("\n\nNot part of a balance, and not read: {}", unread.join(", "));
    }
    Ok(Report::new(text, json))
}
