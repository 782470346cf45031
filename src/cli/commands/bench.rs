//! `headlong bench`, which times the simulation, the tools and the window.

use std::path::Path;

use bevy::math::Vec2;
use serde_json::{Map, Value, json};

use crate::{
    cli::{
        args::{self, Common},
        output::{Failure, Report, num, table},
        trial::use_threads,
    },
    lab::bench::{horde::Horde, latency},
};

/// Times a reload, a seek, a step back and the recorder.
pub fn tools(common: &Common, seed: u64) -> Result<Report, Failure> {
    let figures = latency::measure(&common.load()?, seed).map_err(|error| Failure::Other(error.to_string()))?;
    let rows = figures.iter().map(|figure| [figure.what.into(), format!("{:.1}", figure.value), figure.unit.into()]);
    let json = figures.iter().map(|figure| (figure.key, figure.value)).collect();
    Ok(Report::new(table(["What", "Measured", ""], rows), json))
}

/// Times the ticks of a horde, and measures how well it is kept apart.
pub fn horde(common: &Common, args: &args::HordeArgs) -> Result<Report, Failure> {
    use_threads(args.threads)?;
    let horde = Horde::stressed(&*common.load()?, args.enemies, args.seed, args.stress).map_err(Failure::Other)?;
    let result = if args.baseline { horde.run_baseline(args.ticks) } else { horde.run(args.ticks) };
    if let Some(path) = &args.dump {
        dump(path, &result.discs)
            .map_err(|error| Failure::Other(format!("cannot write {}: {error}", path.display())))?;
    }
    let packing = result.packing();
    let mut text = format!(
        "{} enemies{}: a tick takes {} ms at the median and {} ms at p99, with {} hits in {} ticks",
        args.enemies,
        if args.baseline { " as Rapier bodies" } else { "" },
        num(result.median_ms),
        num(result.p99_ms),
        result.hits,
        args.ticks,
    );
    if let Some(packing) = packing {
        let [mean, p99] = [packing.mean_overlap, packing.p99_overlap].map(num);
        let covered = 100.0 * packing.core_density;
        text += &format!("\nOverlap: mean {mean}, p99 {p99}. The core covers {covered:.0}% of the ground.");
    }
    if let Some(motion) = result.crowd_motion {
        let [jitter, gap] = [motion.jitter_mm, motion.gap].map(num);
        text += &format!("\nJitter: {jitter} mm a tick. The nearest enemy is {gap} m from the player.");
    }
    if !result.systems.is_empty() {
        let rows = result.systems.iter().map(|(name, ms)| [name.to_string(), format!("{ms:.4}")]);
        text += &format!("\n\n{}", table(["System", "Mean ms"], rows));
    }
    let systems: Map<String, Value> = result.systems.iter().map(|(name, ms)| (name.to_string(), json!(ms))).collect();
    let json = json!({
        "enemies": result.discs.len(), "ticks": args.ticks, "baseline": args.baseline,
        "tick_ms": { "median": result.median_ms, "p99": result.p99_ms },
        "hits": result.hits, "shots": result.shots, "packing": packing, "stirring": result.crowd_motion, "systems": systems,
    });
    Ok(Report::new(text, json))
}

/// Writes each disc's centre and radius as CSV.
fn dump(path: &Path, discs: &[(Vec2, f32)]) -> csv::Result<()> {
    let mut file = csv::Writer::from_path(path)?;
    file.write_record(["x", "y", "radius"])?;
    discs.iter().try_for_each(|(at, radius)| file.serialize((at.x, at.y, radius)))?;
    Ok(file.flush()?)
}

/// Sums up the frames that `bench window` timed.
#[cfg(feature = "window")]
pub fn window(launched: std::time::Instant, laps: &[crate::game::stopwatch::Lap]) -> Result<Report, Failure> {
    /// The number of frames that are left out, because fonts, shaders and the first screen are made in them.
    const FIRST_FRAMES: usize = 3;
    let first = laps.get(FIRST_FRAMES).ok_or(Failure::Other(format!("it takes over {FIRST_FRAMES} frames")))?;
    let launch_ms = (first.ended - launched).as_secs_f32() * 1000.0;
    let laps = &laps[FIRST_FRAMES..];
    let enemies = laps.iter().map(|lap| lap.enemies).max().unwrap_or(0);
    let ms = |least: u32| {
        laps.iter().filter(|lap| lap.enemies >= least).map(|lap| lap.took.as_secs_f32() * 1000.0).collect::<Vec<_>>()
    };
    let median = crate::lab::bench::packing::quantile(&mut ms(enemies / 10 * 9), 0.5);
    let [p99, worst] = [0.99, 1.0].map(|share| crate::lab::bench::packing::quantile(&mut ms(0), share));
    let slowest = (FIRST_FRAMES..).zip(laps).max_by_key(|(_, lap)| lap.took).map_or(0, |(frame, _)| frame);
    let text = format!(
        "The first screen was drawn after {launch_ms:.0} ms. With about {enemies} enemies a frame's own work takes {} ms at the median. Over all frames, p99 is {} ms and the worst, frame {slowest}, {} ms.",
        num(median),
        num(p99),
        num(worst)
    );
    let json = json!({ "launch_ms": launch_ms, "enemies": enemies, "frame_ms": { "median": median, "p99": p99, "worst": worst } });
    Ok(Report::new(text, json))
}
