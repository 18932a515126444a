//! The views of the labs. A view owns its lab's keys, charts, cached analyses and text fields.

mod animation;
mod any_view;
mod cannon;
mod context;
mod exp;
mod list;
mod measurement;
mod memory;
mod pig;
mod program;
mod shuffle;
mod view;

pub(crate) use self::any_view::{AnyLabView, Part};
pub(crate) use self::context::{Interaction, Neighbour, ViewEnvironment, with_tooltip};
pub(crate) use self::measurement::Measurement;
pub(crate) use self::view::{COVER_SIZE, CheckInput, Code, GalleryScene};

/// Whether the lab has no exercise of its own, and its Check panel opens any.
pub(crate) fn opens_exercises(lab: crate::labs::LabId) -> bool {
    lab == crate::labs::LabId::Program
}

// This list must name the same labs as the list in `labs/mod.rs`, or it does not compile.
list::list_of_views! {
    Exp => exp::ExpView,
    Pig => pig::PigView,
    Memory => memory::MemoryView,
    Shuffle => shuffle::ShuffleView,
    Cannon => cannon::CannonView,
    Program => program::ProgramView,
}
