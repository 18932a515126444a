//! Decides what the clock's ticks do to the history on show.

use std::time::Duration;

use super::clock::Clock;
use super::{AtBreakpoint, History, NextStep, Result, Speed, Steps, Watchdog};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    Paused,
    /// Time passes, but nothing acts in the player's place.
    #[default]
    Live,
    /// Play was pressed in the past: follow the recording to its end.
    Replaying,
    /// Play was pressed in a lab that does not need time: take its steps at a watchable pace.
    Stepping,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    clock: Clock,
    mode: Mode,
    /// Ticks spent resting before the next action.
    lingered: u32,
    /// What set off the breakpoint that paused the clock.
    stopped_by: Option<String>,
}

impl Playback {
    pub(crate) fn speed(&self) -> Speed {
        self.clock.speed
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.clock.speed = speed;
    }

    pub(crate) fn stopped_by(&self) -> Option<&str> {
        self.stopped_by.as_deref()
    }

    /// Whether passing time would change the history.
    pub(crate) fn is_moving(&self, history: &History) -> bool {
        match self.mode {
            Mode::Paused => false,
            Mode::Live => matches!(
                history.next_step(),
                NextStep::RecordedTick | NextStep::NewTick
            ),
            Mode::Replaying | Mode::Stepping => true,
        }
    }

    pub(crate) fn until_next_tick(&self) -> Duration {
        self.clock.until_next_tick()
    }

    pub(crate) fn pause(&mut self) {
        self.enter(Mode::Paused);
    }

    /// Lets time pass, without acting for the player.
    pub(crate) fn resume(&mut self) {
        self.enter(Mode::Live);
    }

    pub(crate) fn play(&mut self, history: &mut History) {
        if let Some(range) = history.loop_range()
            && !(range.from..range.to).contains(&history.step())
        {
            history.seek(range.from);
        }
        self.enter(match history.next_step() {
            NextStep::RecordedTick | NextStep::RecordedAction => Mode::Replaying,
            NextStep::NewAction => Mode::Stepping,
            NextStep::NewTick | NextStep::Nothing => Mode::Live,
        });
    }

    /// Prepares for another lab's history to be on show.
    pub(crate) fn change_history(&mut self, history: &History) {
        if self.mode == Mode::Paused || history.step() < history.last_step() {
            self.pause();
        } else {
            self.resume();
        }
    }

    /// Records what the player did. A move resumes the clock, and a setting leaves it as it is.
    pub(crate) fn record(
        &mut self,
        history: &mut History,
        steps: &Steps,
        watchdog: &Watchdog,
    ) -> Result {
        history.record(steps, AtBreakpoint::Stop, watchdog)?;
        if steps.is_move() {
            self.resume();
            self.pause_at_breakpoint(history);
        } else {
            self.stopped_by = None;
        }
        Ok(())
    }

    /// Lets `elapsed` real time pass. It fails, and pauses, only when the recording is full.
    pub(crate) fn pass_time(&mut self, history: &mut History, elapsed: Duration) -> Result {
        if !self.is_moving(history) {
            return Ok(());
        }
        for _ in 0..self.clock.ticks_in(elapsed) {
            if let Err(error) = self.tick(history) {
                self.pause();
                return Err(error);
            }
        }
        Ok(())
    }

    fn tick(&mut self, history: &mut History) -> Result {
        if self.mode == Mode::Replaying
            && let Some(range) = history.loop_range()
            && range.to == history.step()
        {
            if self.linger(history) {
                history.seek(range.from);
            }
            return Ok(());
        }
        match (self.mode, history.next_step()) {
            (Mode::Live, NextStep::RecordedTick | NextStep::NewTick)
            | (Mode::Replaying, NextStep::RecordedTick) => self.advance(history)?,
            (Mode::Replaying, NextStep::RecordedAction) | (Mode::Stepping, NextStep::NewAction) => {
                if self.linger(history) {
                    self.advance(history)?;
                }
            }
            (Mode::Replaying, _) => self.pause(),
            (Mode::Stepping, _) => self.resume(),
            (Mode::Paused | Mode::Live, _) => {}
        }
        Ok(())
    }

    fn advance(&mut self, history: &mut History) -> Result {
        history.advance()?;
        self.pause_at_breakpoint(history);
        Ok(())
    }

    /// Rests for one tick, and tells whether that was the last tick of the rest.
    fn linger(&mut self, history: &History) -> bool {
        self.lingered = (self.lingered + 1) % history.lab().profile().linger_ticks;
        self.lingered == 0
    }

    fn pause_at_breakpoint(&mut self, history: &History) {
        if let Some(reason) = history.breakpoint_here() {
            self.pause();
            self.stopped_by = Some(reason);
        }
    }

    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.lingered = 0;
        self.stopped_by = None;
    }
}
