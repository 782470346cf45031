//! `headlong replay`.

use std::path::Path;

use serde_json::json;

use super::{Failure, Report, args::Replay, sim::wave_by_wave};
use crate::{
    arena::{ArenaEvent, Hit},
    balance::Balance,
    lab::WaveLine,
    playthrough::{
        WaveResult,
        timeline::{Breakpoints, Entry, Grain, Remark},
    },
    record::{Record, RecordError},
    rules::TICKS_PER_SECOND,
};

pub fn refusal(file: &Path) -> impl Fn(RecordError) -> Failure {
    move |error| Failure::Other(format!("{} {error}", file.display()))
}

fn describe(hit: &Hit, balance: &Balance) -> String {
    let steps: String = hit.explained().iter().map(|(step, working)| format!("    {step:<18} {working}\n")).collect();
    format!("{}\n{steps}", hit.headline(balance))
}

pub fn run(Replay { file, stepped, hits, at_least }: &Replay) -> Result<Report, Failure> {
    let record = Record::open(file).map_err(refusal(file))?;
    let (header, is_older) = (record.header.clone(), record.is_from_another_simulation());
    let mut timeline = record.timeline().map_err(refusal(file))?;
    let (grain, breakpoints) = (if *stepped { Grain::System } else { Grain::Step }, Breakpoints::default());
    let (mut listed, mut all_hits, mut stopped) = (String::new(), Vec::new(), None);
    while stopped.is_none()
        && let Some((progress, reason)) = breakpoints.run(&mut timeline, grain)
    {
        stopped = reason;
        let play = timeline.play();
        let landed = play.events().iter().filter(|_| *hits && progress.ended_tick).filter_map(ArenaEvent::hit);
        for hit in landed.filter(|hit| at_least.is_none_or(|least| hit.steps.damage >= least)) {
            listed +=
                &format!("On {}, wave {}, {}", play.stage().planet, play.stage().wave, describe(hit, play.balance()));
            all_hits.push(hit.clone());
        }
    }
    let (play, log) = (timeline.play(), timeline.log());
    let results: Vec<WaveResult> = log
        .iter()
        .filter_map(|entry| if let Entry::Ended(result) = entry { Some((**result).clone()) } else { None })
        .collect();
    let last_hits = timeline.hits_before_death().unwrap_or_default();
    let changes: Vec<&String> = log
        .iter()
        .filter_map(|entry| if let Entry::Reload(edition) = entry { Some(&edition.changes) } else { None })
        .flatten()
        .collect();
    let remarks: Vec<_> = timeline.remarks().map(|(_, remark)| remark).collect();
    let diverged_at = timeline.diverged_at();
    let second = diverged_at.map(|tick| tick.div_ceil(TICKS_PER_SECOND.into()));
    let checksum = format!("{:016x}", play.checksum());

    let mut parts = vec![
        listed,
        format!(
            "Seed {} under {:?}, recorded by version {} on {}.",
            header.seed, header.label, header.build, header.platform
        ),
    ];
    parts.extend((!results.is_empty()).then(|| wave_by_wave(&results.iter().map(WaveLine::of).collect::<Vec<_>>())));
    parts.push(changes.iter().map(|change| format!("Reloaded: {change}\n")).collect());
    let note = |remark: &&Remark| {
        let hits: String = remark.hits.iter().filter(|_| *hits).map(|hit| describe(hit, play.balance())).collect();
        format!(
            "Note on {}, wave {}, tick {}: {:?}\n{hits}",
            remark.stage.planet, remark.stage.wave, remark.tick, remark.text
        )
    };
    parts.push(remarks.iter().map(note).collect());
    parts.extend(timeline.rating().map(|rating| format!("Rated {} of 5 by {:?}.", rating.stars, rating.tester)));
    let last_hit = |hit: &Hit| if *hits { describe(hit, play.balance()) } else { hit.headline(play.balance()) + "\n" };
    parts.extend((!last_hits.is_empty()).then(|| {
        format!("The hits before the death, as recorded:\n{}", last_hits.iter().map(last_hit).collect::<String>())
    }));
    parts.extend(is_older.then(|| "The simulation has changed since this was recorded. Its results stand, and `play --replay` starts any of its waves.".into()));
    parts.extend(stopped.as_ref().map(|reason| format!("{reason}\nThe replay stopped just before that system.")));
    parts.extend(
        (!play.is_over() && stopped.is_none() && diverged_at.is_none())
            .then(|| format!("The record stops in wave {}, before the run's end.", play.stage().wave)),
    );
    parts.push(
        timeline
            .divergence()
            .unwrap_or(format!("The replay matches the record: {} ticks, checksum {checksum}.", play.ticks())),
    );
    let text =
        parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
    let json = json!({
        "ok": diverged_at.is_none(), "ticks": play.ticks(), "checksum": checksum, "diverged_at": second, "diverged_at_tick": diverged_at,
        "record": header, "simulation_changed": is_older, "waves": results, "reloads": changes, "last_hits": last_hits,
        "notes": remarks, "rating": timeline.rating(),
        "panic": timeline.fault().map(|(_, fault)| fault), "hits": hits.then_some(all_hits),
    });
    Ok(Report { text, json, failed: diverged_at.is_some() })
}
