//! Reasons to halt between two systems.

use std::collections::BTreeSet;

use super::{Progress, StepSize, Timeline};
use crate::arena::{ArenaEvent, Field, Serial, Who};

/// A kind of arena event that the debugger can halt on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    /// Any hit lands.
    Hit,
    /// A critical hit lands.
    Crit,
    /// A body dodges.
    Dodge,
    /// A body dies.
    Death,
    /// A `Spawn` effect takes place.
    Hatch,
    /// A body steals points.
    Steal,
}

impl EventKind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Self; 6] = [Self::Hit, Self::Crit, Self::Dodge, Self::Death, Self::Hatch, Self::Steal];

    /// Gives the bodies that have a part in `event`, if it is of this kind.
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

/// The conditions on which the debugger halts a timeline.
#[derive(Clone, Debug, Default)]
pub struct Breakpoints {
    /// The names of the systems to halt before.
    pub systems: BTreeSet<&'static str>,
    /// The kinds of event to halt after.
    pub events: BTreeSet<EventKind>,
    /// Whether events count only if the selection has a part in them.
    pub only_selection: bool,
    /// The body that is selected in the debugger, if any.
    pub selection: Option<Serial>,
    /// The names of the selection's components to halt on when they change.
    pub components: BTreeSet<String>,
    /// Whether systems run one by one even if nothing can halt them, which is how they are timed.
    pub is_timing: bool,
}

impl Breakpoints {
    /// Gives the present values of the selection's watched components.
    fn watched(&self, timeline: &Timeline) -> Vec<(String, Vec<Field>)> {
        let selection = self.selection.filter(|_| !self.components.is_empty());
        let mut components = selection.map(|serial| timeline.play().arena().components(serial)).unwrap_or_default();
        components.retain(|(name, _)| self.components.contains(name));
        components
    }

    /// Runs the timeline by `step_size`, or by a single system if anything might halt it.
    ///
    /// Gives the progress, with the reason to halt if there is one. Gives `None` if there was nothing to run.
    pub fn run(&self, timeline: &mut Timeline, step_size: StepSize) -> Option<(Progress, Option<String>)> {
        let fault = timeline.fault().map(|(moment, fault)| {
            (moment, format!("The recorded run panicked in {}: {}", fault.system, fault.message))
        });
        let is_armed = !(self.systems.is_empty() && self.events.is_empty() && self.components.is_empty());
        let by_system = is_armed
            || self.is_timing
            || fault.as_ref().is_some_and(|(moment, _)| moment.entry == timeline.now().entry);
        let next_system = |timeline: &Timeline| timeline.play().arena().pipeline().next_system();
        let system = next_system(timeline);
        let seen = timeline.play().arena().events().len();
        let before = self.watched(timeline);
        let progress = timeline.run(if by_system { StepSize::System } else { step_size })?;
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
