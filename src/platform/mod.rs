//! The one seam to the machine: files, threads, wall time and the window itself.
//!
//! It is shaped so that a browser can stand where `native` does. Nobody waits for a job: jobs are
//! `async`, give way at every [`Progress::advance`], and are polled once a frame. A [`File`] is a
//! name and its bytes.

mod allowance;
mod job;
mod lines;
mod memo;
mod native;
mod progress;

pub(crate) use allowance::{time_limit, watch, watch_after};
pub(crate) use job::{Job, JobRunner};
pub(crate) use lines::for_each_line;
pub(crate) use memo::Memo;
pub(crate) use native::*;
pub(crate) use progress::Progress;
