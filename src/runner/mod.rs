//! Builds a student's own program with their own tools, and records it as it runs.
//!
//! Each language has a `harness`, written in that language. The harness supplies the program's
//! input, clock and random numbers, and sends steplab the reports defined in `report.rs`.

mod build;
mod cpp;
mod decoder;
mod diff;
mod drawing;
mod driver;
mod encoder;
mod failure;
mod games;
mod java;
mod load;
mod log;
mod memory;
mod pass;
mod prebuilt;
mod problem;
mod python;
mod recorder;
mod report;
mod run;
mod syntax;
mod tools;
mod variants;
mod warnings;

pub(crate) use self::build::Purpose;
pub(crate) use self::driver::{RETURNS, with_driver};
pub(crate) use self::failure::uncontrolled_randomness;
pub(crate) use self::games::{Game, Games, RunConfig, can_share_process};
pub(crate) use self::load::{
    LoadedProgram, TOOL_FOLDERS, load_program, load_with_data, load_with_paths, load_within,
    names_code, split_entry_points, with_environment,
};
pub(crate) use self::log::{Event, Log, OutputSegment, State};
pub(crate) use self::problem::{Problem, ProblemKind};
pub(crate) use self::recorder::{Recorder, no_sandbox_notice};
pub(crate) use self::syntax::{
    Calls, Clues, Edit, NamedCall, Outline, Place, likely_edits, small_edits,
};
pub(crate) use self::tools::{Requirement, requirements};
pub(crate) use self::variants::{Batch, Variants, is_safe_to_edit};
