//! What every lab shares: the `Lab` trait, the clock, the timeline and the random streams.
//!
//! Nothing here draws, reads a file or looks at the wall clock.

mod branch;
mod breakpoints;
mod clock;
mod error;
mod facts;
mod lab;
mod named;
pub(crate) mod number;
mod player;
mod random;
mod shelf;
mod timeline;
mod track;
mod words;

pub(crate) use branch::Bookmark;
pub(crate) use breakpoints::Breakpoints;
pub(crate) use clock::{Speed, TICK, TICK_SECONDS};
pub use error::Error;
pub(crate) use error::{Context, Result, refuse};
pub(crate) use facts::{Cell, Checksum, Row, Table, Variable};
pub(crate) use lab::{Event, Lab, Order, Trigger};
pub(crate) use named::Named;
pub(crate) use player::Player;
pub(crate) use random::Stream;
pub(crate) use shelf::{Listing, ListingKind, Shelf};
pub(crate) use timeline::{MAX_STEPS, Timeline};
pub(crate) use track::{Next, Track};
pub(crate) use words::{Words, split_actions};
