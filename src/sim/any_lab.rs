//! A lab with its type erased, so that one history and one debugger serve them all.

use std::any::Any;

use super::event_log::AnyEvents;
use super::{
    AnyAction, AtStep, Event, Events, Inspect, Lab, Profile, Result, ScriptLibrary, Steps, Table,
    Watchdog, Words, refuse,
};

/// Type-erased versions of the methods of [`Lab`]. Every lab implements this automatically.
pub(crate) trait AnyLab: Inspect {
    fn profile(&self) -> &'static Profile;
    fn checkpoint_spacing(&self) -> usize;
    fn clone_lab(&self) -> Box<dyn AnyLab>;
    fn parse_lab_action(&self, words: &Words<'_>) -> Result<Steps>;
    /// Applies the action, or one tick if `action` is `None`.
    fn take_step(&mut self, action: Option<&AnyAction>) -> Result;
    /// Takes a step and adds its events to `events`, a list made by [`AnyLab::new_event_list`].
    fn take_step_with_events(
        &mut self,
        action: Option<&AnyAction>,
        events: &mut dyn AnyEvents,
        watchdog: &Watchdog,
    ) -> Result;
    /// Ticks until an event, until the lab is idle, or `max_ticks` times. Returns the tick count.
    fn tick_until_event(&mut self, max_ticks: usize, events: &mut dyn AnyEvents) -> usize;
    fn new_event_list(&self) -> Box<dyn AnyEvents>;
    fn next_any_action(&self) -> Option<AnyAction>;
    fn new_game_action(&self) -> AnyAction;
    fn table_of<'a>(&'a self, events: Events<'a, dyn Event>) -> Table<'a>;
    #[cfg(test)]
    fn equals(&self, other: &dyn AnyLab) -> bool;
}

impl<L: Lab> AnyLab for L {
    fn profile(&self) -> &'static Profile {
        &L::PROFILE
    }

    fn checkpoint_spacing(&self) -> usize {
        L::CHECKPOINT_SPACING
    }

    fn clone_lab(&self) -> Box<dyn AnyLab> {
        Box::new(self.clone())
    }

    fn parse_lab_action(&self, words: &Words<'_>) -> Result<Steps> {
        self.parse(words)
    }

    fn take_step(&mut self, action: Option<&AnyAction>) -> Result {
        self.take_step_with_events(action, &mut Vec::<L::Event>::new(), &Watchdog::default())
    }

    fn take_step_with_events(
        &mut self,
        action: Option<&AnyAction>,
        events: &mut dyn AnyEvents,
        watchdog: &Watchdog,
    ) -> Result {
        match (action.map(AnyAction::downcast), events.downcast()) {
            (None, Some(events)) => self.tick(events),
            (Some(Some(action)), Some(events)) => {
                self.act_with_watchdog(action, events, watchdog)?;
            }
            _ => refuse!("that step belongs to another lab"),
        }
        Ok(())
    }

    fn tick_until_event(&mut self, max_ticks: usize, events: &mut dyn AnyEvents) -> usize {
        let mut ticks = 0;
        if let Some(events) = events.downcast() {
            while ticks < max_ticks && events.is_empty() && self.needs_ticks() {
                self.tick(events);
                ticks += 1;
            }
        }
        ticks
    }

    fn new_event_list(&self) -> Box<dyn AnyEvents> {
        Box::new(Vec::<L::Event>::new())
    }

    fn next_any_action(&self) -> Option<AnyAction> {
        self.next_action().map(AnyAction::new)
    }

    fn new_game_action(&self) -> AnyAction {
        AnyAction::new(L::NEW_GAME)
    }

    fn table_of<'a>(&'a self, events: Events<'a, dyn Event>) -> Table<'a> {
        let own_events = events.filter_map(|AtStep { step, value }| {
            let value = value.downcast()?;
            Some(AtStep { step, value })
        });
        self.table(Box::new(own_events))
    }

    #[cfg(test)]
    fn equals(&self, other: &dyn AnyLab) -> bool {
        other.downcast() == Some(self)
    }
}

impl dyn AnyLab {
    pub(crate) fn downcast<L: Lab>(&self) -> Option<&L> {
        let lab: &dyn Any = self;
        lab.downcast_ref()
    }

    /// Parses an action, which is either common to all labs or one of this lab's own.
    pub(crate) fn read_steps(&self, text: &str, scripts: &ScriptLibrary) -> Result<Steps> {
        let words = Words::new(text);
        match (words.verb(), self.code()) {
            ("wait", _) => {
                let ticks = words.integer(0..=u32::MAX as usize)?;
                Ok(Steps::Wait { ticks })
            }
            ("new", _) => Ok(words.without_arguments(self.new_game_action())?.into()),
            ("script", Some(code)) => Ok(code.load_action(scripts.get(words.rest)?).into()),
            _ => self.parse_lab_action(&words),
        }
    }

    /// Whether the action runs a user's code, which may take a while.
    pub(crate) fn is_costly(&self, action: &AnyAction) -> bool {
        self.code().is_some_and(|code| code.runs_users_code(action))
    }
}

impl Clone for Box<dyn AnyLab> {
    fn clone(&self) -> Self {
        self.clone_lab()
    }
}
