//! Watches a graphical program picture by picture, and has the rules common to all such programs.

mod controls;

use itertools::Itertools;

pub(in crate::grading) use self::controls::{Controls, NamedKey, Tolerance};
use super::rule_result::{RuleResult, begin, fault, require_no_crash, unsure};
use super::shapes::{DrawnShape, find_figures};
use crate::runner::{Game, Games, Log, OutputSegment, RunConfig};
use crate::trace::{Milestone, TracePosition};

pub(in crate::grading) const WINDOW: &str = "window";
pub(in crate::grading) const ESC: &str = "esc";
/// The harness makes each frame last at least 25 ms until a program has shown this many pictures.
/// After that, the only time that passes is the time that the program waits. See `window.cpp`.
pub(in crate::grading) const PACED_PICTURES: usize = 1000;
/// A program may poll the keyboard many times for each picture, or poll only while it waits.
const MAX_FRAMES_IN_A_TICK: usize = 60;
const TICKS_TO_CLOSE: usize = 10;

/// What the window shows at one step. If nothing new was drawn, it repeats the previous picture.
#[derive(Clone, Default)]
pub(in crate::grading) struct Tick {
    /// The frame number that the debugger shows, counted from 1. A tick may span several frames.
    pub frame: usize,
    pub size: [u16; 2],
    pub figures: Vec<DrawnShape>,
    pub milliseconds_slept: u64,
}

pub(in crate::grading) struct Screen<'a> {
    pub game: Game<'a>,
    /// Never empty.
    pub ticks: Vec<Tick>,
    /// Whether the last tick brought no picture, so that the program is only waiting for a key.
    is_waiting: bool,
}

/// The log and the pictures of a game that has finished.
#[derive(Clone)]
pub(in crate::grading) struct CapturedFrames {
    pub log: Log,
    /// Never empty.
    pub ticks: Vec<Tick>,
}

impl Tick {
    pub(in crate::grading) fn position(&self) -> TracePosition {
        TracePosition::after(self.frame, Milestone::Frame)
    }
}

impl<'a> Screen<'a> {
    /// Runs the program up to its first picture.
    pub(in crate::grading) fn open(games: &'a mut Games, seed: u64) -> RuleResult<Self> {
        let mut screen = Self {
            game: begin(games, RunConfig::seeded(seed))?,
            ticks: Vec::new(),
            is_waiting: false,
        };
        screen.record_tick(0)?;
        if screen.ticks.iter().all(|tick| tick.figures.is_empty()) {
            screen.ticks.clear();
            screen.is_waiting = false;
            screen.tick(None)?;
        }
        match screen.ticks.first() {
            Some(tick) if !tick.figures.is_empty() => Ok(screen),
            _ if screen.game.wants_line() => unsure(
                "The program asks for typed input before it draws anything, and the referee does not know what to type.",
            ),
            _ => unsure(
                "The referee saw nothing drawn. It can watch only a C++ program that draws with fssimplewindow.h.",
            ),
        }
    }

    /// Runs the program, with no key pressed, until it has shown this many ticks.
    pub(in crate::grading) fn after(
        games: &'a mut Games,
        seed: u64,
        ticks: usize,
    ) -> RuleResult<Self> {
        let mut screen = Self::open(games, seed)?;
        screen.wait(ticks.saturating_sub(1))?;
        Ok(screen)
    }

    /// Does nothing once the program has stopped drawing.
    pub(in crate::grading) fn tick(&mut self, key: Option<&NamedKey>) -> RuleResult<()> {
        let first_segment = self.game.segments.len();
        self.is_waiting &= key.is_none();
        self.game.pass_frame(key.map(|key| key.0.clone()))?;
        self.record_tick(first_segment)
    }

    /// Presses the key `times` times, and lets each press last `ticks` ticks in all.
    pub(in crate::grading) fn press(
        &mut self,
        key: &NamedKey,
        times: usize,
        ticks: usize,
    ) -> RuleResult<()> {
        (0..times * ticks).try_for_each(|tick| self.tick((tick % ticks == 0).then_some(key)))
    }

    pub(in crate::grading) fn wait(&mut self, ticks: usize) -> RuleResult<()> {
        (0..ticks).try_for_each(|_| self.tick(None))
    }

    fn record_tick(&mut self, first_segment: usize) -> RuleResult<()> {
        let has_picture = |game: &Game<'_>| {
            let latest = game.segments.last();
            latest.is_some_and(|segment| segment.picture.is_some())
        };
        for _ in 1..MAX_FRAMES_IN_A_TICK {
            if !self.is_waiting && !has_picture(&self.game) {
                self.game.pass_frame(None)?;
            }
        }
        self.is_waiting = !has_picture(&self.game);
        require_no_crash(&self.game)?;
        if self.game.is_waiting_for_key() {
            let segments = &self.game.segments[first_segment..];
            let picture = segments.last().and_then(|segment| segment.picture.as_ref());
            let new = picture.map(|picture| Tick {
                size: picture.size,
                figures: find_figures(picture),
                ..Tick::default()
            });
            // An empty picture is only flicker, so the previous picture is kept.
            let new = new.filter(|tick| !tick.figures.is_empty());
            let mut tick = new
                .or_else(|| self.ticks.last().cloned())
                .unwrap_or_default();
            tick.frame = self.game.input.frames;
            tick.milliseconds_slept = segments
                .iter()
                .map(OutputSegment::milliseconds_slept)
                .fold(0, u64::saturating_add);
            self.ticks.push(tick);
        }
        Ok(())
    }

    pub(in crate::grading) fn last(&self) -> &Tick {
        &self.ticks[self.ticks.len() - 1]
    }

    pub(in crate::grading) fn into_frames(self) -> CapturedFrames {
        CapturedFrames {
            log: self.game.into_log(),
            ticks: self.ticks,
        }
    }

    /// `moment` says when the key is pressed, such as "at the start".
    pub(in crate::grading) fn require_quit(
        mut self,
        quit: &NamedKey,
        moment: &str,
    ) -> RuleResult<()> {
        let tick = self.ticks.len();
        self.press(quit, 1, TICKS_TO_CLOSE)?;
        let problem = self.game.is_waiting_for_key().then(|| {
            format!(
                "Pressing {quit} {moment} does not end the program. {quit} should work at any time."
            )
        });
        self.into_frames().require_none(ESC, tick, [problem])
    }
}

impl CapturedFrames {
    /// The tick at this index, or the last one if the program had ended by then.
    pub(in crate::grading) fn tick(&self, index: usize) -> &Tick {
        &self.ticks[index.min(self.ticks.len() - 1)]
    }

    pub(in crate::grading) fn last(&self) -> &Tick {
        self.tick(usize::MAX)
    }

    /// The ticks up to and including this index, or all of them if there are fewer.
    pub(in crate::grading) fn up_to(&self, index: usize) -> &[Tick] {
        &self.ticks[..=index.min(self.ticks.len() - 1)]
    }

    /// A fault whose replay opens at the tick with this index.
    pub(in crate::grading) fn fault<T>(
        &self,
        rule: &'static str,
        tick: usize,
        explanation: impl Into<String>,
    ) -> RuleResult<T> {
        fault(rule, &self.log, self.tick(tick).position(), explanation)
    }

    /// Gives one fault that names all of the problems, if there are any.
    pub(in crate::grading) fn require_none(
        &self,
        rule: &'static str,
        tick: usize,
        problems: impl IntoIterator<Item = Option<String>>,
    ) -> RuleResult<()> {
        match problems.into_iter().flatten().join(" ") {
            text if text.is_empty() => Ok(()),
            text => self.fault(rule, tick, text),
        }
    }

    /// A fault if this game, in which the key was pressed, looks just like `idle`, where it was not.
    pub(in crate::grading) fn require_response(
        &self,
        rule: &'static str,
        key: &NamedKey,
        idle: &Self,
    ) -> RuleResult<()> {
        let mut pairs = self.ticks.iter().zip(&idle.ticks);
        let problem = (pairs.all(|(a, b)| a.figures == b.figures)).then(|| {
            format!("Pressing {key} changes nothing, but the exercise is played with {key}.")
        });
        self.require_none(rule, usize::MAX, [problem])
    }

    pub(in crate::grading) fn has_size(&self, [width, height]: [u16; 2]) -> RuleResult {
        match self.tick(0).size {
            size if size == [width, height] => Ok(format!("The window is {width} × {height}.")),
            [actual_width, actual_height] => self.fault(
                WINDOW,
                0,
                format!(
                    "The window is {actual_width} × {actual_height}. It should be {width} × {height}."
                ),
            ),
        }
    }
}

/// Plays a game in which no key is pressed for this many ticks after the first picture.
pub(in crate::grading) fn watch(
    games: &mut Games,
    seed: u64,
    ticks: usize,
) -> RuleResult<CapturedFrames> {
    Ok(Screen::after(games, seed, 1 + ticks)?.into_frames())
}

/// Each moment is a description, and the number of times that the action key is pressed first.
pub(in crate::grading) fn ends_on_quit(
    games: &mut Games,
    controls: &Controls,
    moments: &[(&str, usize)],
) -> RuleResult {
    for &(moment, presses) in moments {
        let mut screen = Screen::open(games, 1)?;
        screen.press(&controls.action, presses, 2)?;
        screen.require_quit(&controls.quit, moment)?;
    }
    let names = moments.iter().map(|&(moment, _)| moment).join(", and ");
    Ok(format!("{} ends the program {names}.", controls.quit))
}
