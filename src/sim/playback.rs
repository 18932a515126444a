//! Play, pause and step: decides how the clock's ticks move through the current history.

use std::time::Duration;

use super::clock::Clock;
use super::{AtBreakpoint, History, Motion, NextStep, Result, Speed, Steps, Watchdog};

/// If playing to a slide would take longer than 20 s, it is sped up to take at most 5 s.
const MAX_TRAVEL_TICKS: usize = 800;
const FAST_FORWARD_TICKS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    Paused,
    /// Time passes, but no action is taken for the player.
    #[default]
    Live,
    /// Play was pressed at an earlier step, so the recording is replayed to its end.
    Replaying,
    /// Play was pressed in a lab that needs no ticks, so its actions are taken one by one, slowly.
    Stepping,
    /// Plays the recording up to a slide's step, ignoring breakpoints.
    Travelling {
        to: usize,
        /// The number of steps per tick, if the playback is sped up.
        stride: Option<usize>,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    clock: Clock,
    mode: Mode,
    /// The number of ticks already spent in the delay before the next action.
    lingered: u32,
    /// Describes the breakpoint that paused the clock.
    stopped_by: Option<String>,
    /// The current animation. It plays to its end even when the clock is paused after one step.
    pub motion: Option<Motion>,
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
            Mode::Replaying | Mode::Stepping | Mode::Travelling { .. } => true,
        }
    }

    /// Whether passing time would change the picture.
    pub(crate) fn needs_time(&self, history: &History) -> bool {
        self.motion.is_some() || self.is_moving(history)
    }

    pub(crate) fn until_next_tick(&self) -> Duration {
        self.clock.until_next_tick()
    }

    /// Stops the clock and any animation.
    pub(crate) fn pause(&mut self) {
        self.enter(Mode::Paused);
        self.motion = None;
    }

    pub(crate) fn step_forward(&mut self, history: &mut History) -> Result {
        history.advance()?;
        while history.lab().has_idle_ticks()
            && history.events_at(history.step()).next().is_none()
            && history.next_step() != NextStep::Nothing
        {
            history.advance()?;
        }
        self.enter(Mode::Paused);
        self.animate_last_step(history);
        Ok(())
    }

    pub(crate) fn step_back(&mut self, history: &mut History) {
        let undone = history.step();
        history.seek(if history.lab().has_idle_ticks() {
            history.previous_event_step()
        } else {
            undone.saturating_sub(1)
        });
        self.pause();
        self.motion = Motion::of_step(history, undone).map(Motion::reversed);
    }

    /// Lets time pass, without acting for the player.
    pub(crate) fn resume(&mut self) {
        self.enter(Mode::Live);
    }

    pub(crate) fn play(&mut self, history: &mut History) {
        self.motion = None;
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

    /// Plays from the cursor to a later step of its branch, and pauses there.
    pub(crate) fn travel(&mut self, history: &mut History, to: usize) {
        // Skip the settings at the start: until they are applied, the lab shows the wrong scene.
        let is_setting = |&step: &usize| {
            history
                .tree()
                .action_at(step + 1)
                .is_some_and(|action| !action.is_move())
        };
        let from = (history.step()..to)
            .find(|step| !is_setting(step))
            .unwrap_or(to);
        history.seek(from);
        if from == to {
            return self.pause();
        }
        let ticks = history.tree().ticks_until(to) - history.tree().ticks_until(from);
        let actions = to - from - ticks;
        let duration = ticks + actions * history.lab().profile().pause_ticks as usize;
        let stride =
            (duration > MAX_TRAVEL_TICKS).then(|| (to - from).div_ceil(FAST_FORWARD_TICKS));
        self.enter(Mode::Travelling { to, stride });
    }

    pub(crate) fn is_live(&self) -> bool {
        self.mode == Mode::Live
    }

    pub(crate) fn is_travelling(&self) -> bool {
        matches!(self.mode, Mode::Travelling { .. })
    }

    /// Call this when another lab becomes the current one.
    pub(crate) fn change_history(&mut self, history: &History) {
        self.motion = None;
        if self.mode == Mode::Paused || history.step() < history.last_step() {
            self.pause();
        } else {
            self.resume();
        }
    }

    /// Records the player's steps. A move resumes the clock, but a change of setting does not.
    pub(crate) fn record(
        &mut self,
        history: &mut History,
        steps: &Steps,
        watchdog: &Watchdog,
    ) -> Result {
        history.record(steps, AtBreakpoint::Stop, watchdog)?;
        self.animate_last_step(history);
        if steps.is_move() {
            self.resume();
            self.pause_at_breakpoint(history);
        } else {
            self.stopped_by = None;
        }
        Ok(())
    }

    /// Lets `elapsed` real time pass. If the step limit is reached, it pauses and returns an error.
    pub(crate) fn pass_time(&mut self, history: &mut History, elapsed: Duration) -> Result {
        if !self.needs_time(history) {
            return Ok(());
        }
        for _ in 0..self.clock.ticks_in(elapsed) {
            self.motion = self.motion.and_then(|motion| motion.after(1));
            if let Err(error) = self.tick(history) {
                self.pause();
                return Err(error);
            }
        }
        Ok(())
    }

    fn tick(&mut self, history: &mut History) -> Result {
        if let Mode::Travelling { to, stride } = self.mode {
            self.continue_travel(history, to, stride);
            return Ok(());
        }
        if self.mode == Mode::Replaying
            && let Some(range) = history.loop_range()
            && range.to == history.step()
        {
            if self.linger(history) {
                history.seek(range.from);
                self.motion = None;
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
            (Mode::Replaying, _) => self.enter(Mode::Paused),
            (Mode::Stepping, _) => self.resume(),
            (Mode::Paused | Mode::Live | Mode::Travelling { .. }, _) => {}
        }
        Ok(())
    }

    fn continue_travel(&mut self, history: &mut History, to: usize, stride: Option<usize>) {
        if let Some(stride) = stride {
            history.seek(to.min(history.step() + stride));
        } else if history.next_step() == NextStep::RecordedTick || self.linger(history) {
            history.seek(history.step() + 1);
            self.animate_last_step(history);
        }
        // Changing a setting during playback starts a new branch, which may end before `to`.
        if history.step() >= to.min(history.last_step()) {
            self.enter(Mode::Paused);
        }
    }

    fn advance(&mut self, history: &mut History) -> Result {
        history.advance()?;
        self.animate_last_step(history);
        self.pause_at_breakpoint(history);
        Ok(())
    }

    fn animate_last_step(&mut self, history: &History) {
        self.motion = Motion::following(self.motion, history, history.step());
    }

    /// Spends one tick of the delay before an action. Returns true when the delay is over.
    fn linger(&mut self, history: &History) -> bool {
        self.lingered = (self.lingered + 1) % history.lab().profile().pause_ticks;
        self.lingered == 0
    }

    fn pause_at_breakpoint(&mut self, history: &History) {
        if let Some(reason) = history.breakpoint_here() {
            self.enter(Mode::Paused);
            self.stopped_by = Some(reason);
        }
    }

    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.lingered = 0;
        self.stopped_by = None;
    }
}
