//! Watches a graphical program picture by picture, and has the rules common to all such programs.

use itertools::Itertools;

use super::rule_result::{RuleResult, begin, fault, require_no_crash, unsure};
use super::shapes::{DrawnShape, find_figures};
use crate::runner::{Game, Games, Log, OutputSegment, RunConfig};
use crate::trace::{Key, Milestone, TracePosition};

pub(in crate::grading) const WINDOW: &str = "window";
pub(in crate::grading) const ESC: &str = "esc";
/// A program may poll the keyboard several times for each picture, or poll only while it waits.
const MAX_FRAMES_IN_A_TICK: usize = 3;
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
}

/// The log and the pictures of a game that has finished.
#[derive(Clone)]
pub(in crate::grading) struct CapturedFrames {
    pub log: Log,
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
        };
        screen.record_tick(0)?;
        if screen.ticks.iter().all(|tick| tick.figures.is_empty()) {
            screen.ticks.clear();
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

    /// Does nothing once the program has stopped drawing.
    pub(in crate::grading) fn tick(&mut self, key: Option<Key>) -> RuleResult<()> {
        let first_segment = self.game.segments.len();
        self.game.pass_frame(key)?;
        self.record_tick(first_segment)
    }

    pub(in crate::grading) fn wait(&mut self, ticks: usize) -> RuleResult<()> {
        (0..ticks).try_for_each(|_| self.tick(None))
    }

    fn record_tick(&mut self, first_segment: usize) -> RuleResult<()> {
        for _ in 1..MAX_FRAMES_IN_A_TICK {
            let latest = self.game.segments.last();
            if latest.is_some_and(|segment| segment.picture.is_none()) {
                self.game.pass_frame(None)?;
            }
        }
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

    pub(in crate::grading) fn require_size(&self, [width, height]: [u16; 2]) -> RuleResult<()> {
        match self.last().size {
            size if size == [width, height] => Ok(()),
            [actual_width, actual_height] => fault(
                WINDOW,
                &self.game,
                self.last().position(),
                format!(
                    "The window is {actual_width} × {actual_height}. It should be {width} × {height}."
                ),
            ),
        }
    }

    pub(in crate::grading) fn into_frames(self) -> CapturedFrames {
        CapturedFrames {
            log: self.game.into_log(),
            ticks: self.ticks,
        }
    }
}

pub(in crate::grading) fn has_size(games: &mut Games, [width, height]: [u16; 2]) -> RuleResult {
    Screen::open(games, 1)?.require_size([width, height])?;
    Ok(format!("The window is {width} × {height}."))
}

/// Each moment is a description, and the number of times that Space is pressed before Esc.
pub(in crate::grading) fn ends_on_esc(games: &mut Games, moments: &[(&str, usize)]) -> RuleResult {
    for &(moment, presses) in moments {
        let mut screen = Screen::open(games, 1)?;
        for _ in 0..presses {
            screen.tick(Some(Key::space()))?;
            screen.wait(1)?;
        }
        screen.tick(Some(Key::esc()))?;
        let position = screen.last().position();
        screen.wait(TICKS_TO_CLOSE)?;
        if screen.game.is_waiting_for_key() {
            let explanation = format!(
                "Pressing Esc {moment} does not end the program. Esc should work at any time."
            );
            return fault(ESC, &screen.game, position, explanation);
        }
    }
    let names = moments.iter().map(|&(moment, _)| moment).join(", and ");
    Ok(format!("Esc ends the program {names}."))
}
