//! Decides what the clock's ticks do to the track on show.

use std::time::Duration;

use super::clock::Clock;
use super::{Next, Result, ScriptLibrary, Speed, Track};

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

    /// Whether passing time would change the track.
    pub(crate) fn is_moving(&self, track: &dyn Track) -> bool {
        match self.mode {
            Mode::Paused => false,
            Mode::Live => matches!(track.next(), Next::RecordedTick | Next::NewTick),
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

    pub(crate) fn play(&mut self, track: &mut dyn Track) {
        if let Some((from, _)) = track
            .loop_range()
            .filter(|&(from, to)| !(from..to).contains(&track.step()))
        {
            track.seek(from);
        }
        self.enter(match track.next() {
            Next::RecordedTick | Next::RecordedAction => Mode::Replaying,
            Next::NewAction => Mode::Stepping,
            Next::NewTick | Next::Nothing => Mode::Live,
        });
    }

    /// Prepares for another track to be on show.
    pub(crate) fn change_track(&mut self, track: &dyn Track) {
        if self.mode == Mode::Paused || track.step() < track.steps() {
            self.pause();
        } else {
            self.resume();
        }
    }

    pub(crate) fn perform(
        &mut self,
        track: &mut dyn Track,
        action: &str,
        scripts: &ScriptLibrary,
    ) -> Result {
        if track.perform(action, scripts, true)? {
            self.resume();
            self.heed_breakpoints(track);
        } else {
            self.stopped_by = None;
        }
        Ok(())
    }

    /// Lets `elapsed` real time pass. It fails, and pauses, only when the recording is full.
    pub(crate) fn pass_time(&mut self, track: &mut dyn Track, elapsed: Duration) -> Result {
        if self.is_moving(track) {
            for _ in 0..self.clock.ticks_in(elapsed) {
                self.tick(track).inspect_err(|_| self.pause())?;
            }
        }
        Ok(())
    }

    fn tick(&mut self, track: &mut dyn Track) -> Result {
        let loop_start = track
            .loop_range()
            .filter(|&(_, to)| to == track.step())
            .map(|(from, _)| from);
        match (self.mode, track.next(), loop_start) {
            (Mode::Replaying, _, Some(from)) => {
                if self.has_lingered(track) {
                    track.seek(from);
                }
            }
            (Mode::Live, Next::RecordedTick | Next::NewTick, _)
            | (Mode::Replaying, Next::RecordedTick, _) => {
                self.advance(track)?;
            }
            (Mode::Replaying, Next::RecordedAction, _) | (Mode::Stepping, Next::NewAction, _) => {
                if self.has_lingered(track) {
                    self.advance(track)?;
                }
            }
            (Mode::Replaying, ..) => self.pause(),
            (Mode::Stepping, ..) => self.resume(),
            (Mode::Paused | Mode::Live, ..) => {}
        }
        Ok(())
    }

    fn advance(&mut self, track: &mut dyn Track) -> Result {
        track.advance()?;
        self.heed_breakpoints(track);
        Ok(())
    }

    fn has_lingered(&mut self, track: &dyn Track) -> bool {
        self.lingered = (self.lingered + 1) % track.linger_ticks();
        self.lingered == 0
    }

    fn heed_breakpoints(&mut self, track: &dyn Track) {
        if let Some(reason) = track.breakpoint_here() {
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
