//! The interface to the operating system or browser: files, threads, wall time and the window.
//!
//! `native` implements it for the desktop and `web` for the browser. Both export the same names,
//! and the other files here are shared. The interface never blocks on a job: jobs are `async`,
//! yield at every [`Progress::advance`], and are polled once per frame.

mod budget;
mod chooser;
mod file;
mod file_kind;
mod folder;
mod host;
mod job;
mod lines;
mod memo;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod overwrite;
mod progress;
mod user_paths;
#[cfg(target_arch = "wasm32")]
mod web;
mod worker_task;
mod write;

pub(crate) use budget::{Stopwatch, resume_watchdog, time_limit, watchdog};
pub(crate) use chooser::{Chooser, ChooserRequest};
pub(crate) use file_kind::FileKind;
pub(crate) use folder::Folder;
pub(crate) use host::Host;
pub(crate) use job::{Job, JobRunner};
pub(crate) use lines::for_each_line;
pub(crate) use machine::*;
pub(crate) use memo::Memo;
#[cfg(not(target_arch = "wasm32"))]
use native as machine;
pub(crate) use overwrite::{ContentHash, KnownFile, MayReplace, WriteError, WriteResult};
pub(crate) use progress::Progress;
pub(crate) use user_paths::UserPaths;
#[cfg(target_arch = "wasm32")]
use web as machine;
pub(crate) use worker_task::WorkerTask;
pub(crate) use write::{write_file, write_new_file};
