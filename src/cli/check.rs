//! `headlong check`.

use serde_json::json;

use super::{Failure, Report, args::Common, output::table};
use crate::balance::{Catalog, Entry};

fn ids<T: Entry>(catalog: &Catalog<T>) -> Vec<String> {
    catalog.ids().map(|id| id.to_string()).collect()
}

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
    let mut json = json!({ "ok": true, "errors": [], "ids": {} });
    for (kind, ids) in &kinds {
        json["ids"][kind] = json!(ids);
    }
    let rows = kinds.map(|(kind, ids)| [kind.into(), ids.len().to_string(), ids.join(", ")]);
    Ok(Report::new(format!("{} is valid.\n\n{}", common.folder(), table(["Kind", "Count", "Ids"], rows)), json))
}
