//! Reasons to halt between two systems.

use std::collections::BTreeSet;

use super::*;
use crate::arena::{ArenaEvent, Field, Serial, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    Hit,
    Crit,
    Dodge,
    Death,
    Hatch,
    Steal,
}

impl Happening {
    pub const ALL: [Self; 6] = [Self::Hit, Self::Crit, Self::Dodge, Self::Death, Self::Hatch, Self::Steal];

    /// Who has a part in `event`, if it is of this kind.
    fn parties(self, event: &ArenaEvent) -> Option<[Who; 2]> {
        match (self, event) {
            (Self::Hit, ArenaEvent::Hit(hit)) => Some([hit.attacker, hit.target]),
            (Self::Crit, ArenaEvent::Hit(hit)) if hit.steps.crit => Some([hit.attacker, hit.target]),
            (Self::Steal, ArenaEvent::Stole { thief, victim, .. }) => Some([*thief, *victim]),
            (Self::Dodge, ArenaEvent::Dodged { attacker, target, .. }) => Some([*attacker, *target]),
            (Self::Death, ArenaEvent::Died { who, .. }) | (Self::Hatch, ArenaEvent::Hatched { who, .. }) => {
                Some([*who; 2])
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Breakpoints {
    /// Systems to halt before.
    pub systems: BTreeSet<&'static str>,
    pub events: BTreeSet<Happening>,
    /// Whether events count only if the selection has a part in them.
    pub only_selection: bool,
    pub selection: Option<Serial>,
    /// Components of the selection to halt on a change of.
    pub components: BTreeSet<String>,
    /// Systems run one by one even if nothing can halt them, which is how they are timed.
    pub is_timing: bool,
}

impl Breakpoints {
    fn watched(&self, timeline: &Timeline) -> Vec<(String, Vec<Field>)> {
        let selection = self.selection.filter(|_| !self.components.is_empty());
        let mut components = selection.map(|serial| timeline.play().arena().components(serial)).unwrap_or_default();
        components.retain(|(name, _)| self.components.contains(name));
        components
    }

    /// Runs the timeline by `grain`, or by a single system if anything might halt it. Gives the reason if something does.
    pub fn run(&self, timeline: &mut Timeline, grain: Grain) -> Option<(Progress, Option<String>)> {
        let fault = timeline.fault().map(|(moment, fault)| {
            (moment, format!("The recorded run panicked in {}: {}", fault.system, fault.message))
        });
        let is_armed = !(self.systems.is_empty() && self.events.is_empty() && self.components.is_empty());
        let is_close = is_armed
            || self.is_timing
            || fault.as_ref().is_some_and(|(moment, _)| moment.entry == timeline.now().entry);
        let next_system = |timeline: &Timeline| timeline.play().arena().pipeline().next_system();
        let (system, seen, before) =
            (next_system(timeline), timeline.play().arena().events().len(), self.watched(timeline));
        let progress = timeline.run(if is_close { Grain::System } else { grain })?;
        let play = timeline.play();
        let events = play.events_since(seen, progress.ended_tick);
        let concerns =
            |parties: [Who; 2]| !self.only_selection || parties.iter().any(|who| Some(who.serial) == self.selection);
        let happened =
            self.events.iter().find(|kind| events.iter().any(|event| kind.parties(event).is_some_and(concerns)));
        let after = self.watched(timeline);
        let changed = before.iter().find(|component| !after.contains(component)).filter(|_| !progress.began_wave);
        let reason = [
            fault.filter(|(moment, _)| *moment == timeline.now()).map(|(_, reason)| reason),
            happened.map(|kind| format!("{kind:?} in {system}")),
            changed.map(|(name, _)| format!("{system} changed {name}")),
            self.systems.get(next_system(timeline)).filter(|&&next| next != system).map(|_| "Breakpoint".into()),
        ];
        Some((progress, reason.into_iter().flatten().next()))
    }
}
