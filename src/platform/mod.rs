//! The one seam to the machine: files, threads, wall time and the window itself.
//!
//! `native` is a desktop and `web` a browser. Both offer the same names, and the other files here
//! are shared. Nobody waits for a job: jobs are `async`, give way at every [`Progress::advance`],
//! and are polled once a frame. A [`File`] is a name and its bytes.

mod allowance;
mod chooser;
mod errand;
mod file;
mod folder;
mod guard;
mod host;
mod job;
mod kind;
mod lines;
mod memo;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod places;
mod progress;
#[cfg(target_arch = "wasm32")]
mod web;
mod write;

pub(crate) use allowance::{Stopwatch, time_limit, watch, watch_after};
pub(crate) use chooser::{Chooser, Wanted};
pub(crate) use errand::Errand;
pub(crate) use folder::Folder;
pub(crate) use guard::{KnownFile, MayReplace, Stamp, WriteError, WriteResult};
pub(crate) use host::Host;
pub(crate) use job::{Job, JobRunner};
pub(crate) use kind::FileKind;
pub(crate) use lines::for_each_line;
pub(crate) use machine::*;
pub(crate) use memo::Memo;
#[cfg(not(target_arch = "wasm32"))]
use native as machine;
pub(crate) use places::Places;
pub(crate) use progress::Progress;
#[cfg(target_arch = "wasm32")]
use web as machine;
pub(crate) use write::{write_file, write_new_file};
