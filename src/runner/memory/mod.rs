//! Turns the memory of a C or C++ program into variables and objects, with no debugger.
//!
//! The harness reports only calls and changed words. [`Symbols`] says what is where, from the debug
//! information. A [`Mirror`] keeps a copy of the memory, and decodes just the parts that changed.

mod bytes;
mod containers;
mod dwarf;
mod frame;
mod mirror;
mod objects;
mod pointers;
mod regions;
mod returns;
mod scalars;
mod symbols;
mod tag;
mod type_reader;
mod types;
mod unset_reads;
mod values;
mod variables;

pub(super) use self::dwarf::source_index;
pub(super) use self::mirror::Mirror;
pub(super) use self::symbols::Symbols;
pub(super) use self::tag::{ProbeKind, Tag};
