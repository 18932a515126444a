//! What every lab shares: the `Lab` trait, the clock, the timeline and the random streams.
//!
//! Nothing here draws, reads a file or looks at the wall clock.

mod branch;
mod breakpoints;
mod checksum;
mod clock;
mod error;
mod lab;
mod named;
pub(crate) mod number;
mod playback;
mod random;
mod script_library;
mod table;
mod timeline;
mod track;
mod variable;
mod words;

pub(crate) use branch::Bookmark;
pub(crate) use breakpoints::Breakpoints;
pub(crate) use checksum::Checksum;
pub(crate) use clock::{Speed, TICK, TICK_SECONDS};
pub use error::Error;
pub(crate) use error::{Context, Result, refuse};
pub(crate) use lab::{Event, Lab, Order, Trigger};
pub(crate) use named::Named;
pub(crate) use playback::Playback;
pub(crate) use random::Rng;
pub(crate) use script_library::{Listing, ListingKind, ScriptLibrary};
pub(crate) use table::{Cell, Row, Table};
pub(crate) use timeline::{MAX_STEPS, Timeline};
pub(crate) use track::{Next, Track};
pub(crate) use variable::Variable;
pub(crate) use words::{Words, split_actions};
