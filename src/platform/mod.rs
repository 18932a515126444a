//! The one seam to the machine: files, threads, wall time and the window itself.
//!
//! `native` is a desktop and `web` a browser. Both offer the same names, and the other files here
//! are shared. Nobody waits for a job: jobs are `async`, give way at every [`Progress::advance`],
//! and are polled once a frame. A [`File`] is a name and its bytes.

mod budget;
mod chooser;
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
mod progress;
mod user_paths;
#[cfg(target_arch = "wasm32")]
mod web;
mod worker_task;
mod write;

pub(crate) use budget::{Stopwatch, time_limit, watch, watch_after};
pub(crate) use chooser::{Chooser, ChooserRequest};
pub(crate) use folder::Folder;
pub(crate) use guard::{ContentHash, KnownFile, MayReplace, WriteError, WriteResult};
pub(crate) use host::Host;
pub(crate) use job::{Job, JobRunner};
pub(crate) use kind::FileKind;
pub(crate) use lines::for_each_line;
pub(crate) use machine::*;
pub(crate) use memo::Memo;
#[cfg(not(target_arch = "wasm32"))]
use native as machine;
pub(crate) use progress::Progress;
pub(crate) use user_paths::UserPaths;
#[cfg(target_arch = "wasm32")]
use web as machine;
pub(crate) use worker_task::WorkerTask;
pub(crate) use write::{write_file, write_new_file};
