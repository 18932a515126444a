//! What every lab shares: the `Lab` trait, the clock, the history and the random numbers.
//!
//! Nothing here draws, reads a file, starts a thread or looks at the wall clock.

mod action;
mod action_log;
mod any_lab;
mod branch;
mod breakpoints;
mod checksum;
mod clock;
mod code;
mod error;
mod event;
mod event_log;
mod history;
mod lab;
mod line_map;
mod motion;
mod named;
pub(crate) mod number;
mod playback;
mod random;
mod relay;
mod script_library;
mod step_list;
mod table;
mod text;
mod tree;
mod variable;
mod watchdog;
mod words;

pub(crate) use action::{Action, AnyAction, MAX_STEPS, StepBatch, Steps, text_of};
pub(crate) use any_lab::AnyLab;
pub(crate) use breakpoints::Breakpoints;
pub(crate) use checksum::Checksum;
pub(crate) use clock::{Speed, TICK, TICK_SECONDS};
pub(crate) use code::{MAX_COST, Mistake, RunsCode};
pub use error::Error;
pub(crate) use error::{Context, Result, refuse};
pub(crate) use event::{Event, Events, Trigger};
pub(crate) use history::{AtBreakpoint, History, LoopRange, NextStep};
pub(crate) use lab::{Inspect, Lab, Profile};
pub(crate) use line_map::LineMap;
pub(crate) use motion::{MOVE_TICKS, Motion, WIN_TICKS};
pub(crate) use named::{Named, is_name, label_for, one_of, stored_by_name};
pub(crate) use playback::Playback;
pub(crate) use random::Rng;
pub(crate) use relay::{Relay, pack, unpack};
pub(crate) use script_library::{ScriptKind, ScriptLibrary, UserScript};
pub(crate) use step_list::AtStep;
pub(crate) use table::{Cell, Row, Table};
pub(crate) use text::escape_controls;
pub(crate) use tree::Renumbering;
pub(crate) use variable::{Secrets, Variable};
pub(crate) use watchdog::Watchdog;
pub(crate) use words::{Words, split_actions};
