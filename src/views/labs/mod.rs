//! A view of each lab. It owns the lab's keys, charts, analyses and half-typed text.

mod any_view;
mod cannon;
mod context;
mod exp;
mod list;
mod memory;
mod movement;
mod pig;
mod program;
mod reading;
mod shuffle;
mod view;

pub(crate) use self::any_view::{AnyLabView, Part};
pub(crate) use self::context::{Beside, Invitation, ViewEnvironment};
pub(crate) use self::reading::Reading;
pub(crate) use self::view::{CheckInput, GalleryScene};

// This does not compile unless it names exactly the labs of the list in `labs/mod.rs`.
list::list_of_views! {
    Exp => exp::ExpView,
    Pig => pig::PigView,
    Memory => memory::MemoryView,
    Shuffle => shuffle::ShuffleView,
    Cannon => cannon::CannonView,
    Program => program::ProgramView,
}
