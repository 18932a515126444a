//! Builds a student's own program with their own tools, and records it as it runs.
//!
//! Each language's folder holds its `harness`: source in that language, which gives the program its
//! input, clock and random numbers, and sends the reports of `report.rs`.

mod build;
mod cpp;
mod drawing;
mod failure;
mod gather;
mod java;
mod python;
mod recorder;
mod report;
mod run;
mod take;
mod tape;

pub(crate) use self::gather::{Gathered, gather};
pub(crate) use self::recorder::{Recorder, UNCONFINED_NOTICE};
