//! The platform on a desktop: Linux, macOS or Windows.

mod chooser;
mod file;
mod folder;
mod frame_log;
mod lock;
mod output_log;
pub(crate) mod process;
mod signals;
mod system;
mod threads;
mod window;
mod writer;

pub(crate) use std::time::Instant;

pub(crate) use file::File;
pub(crate) use frame_log::FrameLog;
pub(crate) use lock::FileLock;
pub(crate) use output_log::OutputLog;
pub(crate) use signals::DeferredSignals;
pub(crate) use system::chosen_time_limit;
pub(crate) use system::{fresh_seed, is_mac, milliseconds_since_1970, own_program, random_number};
pub(super) use system::{how_to_get_more_time, memory_in_use};
pub(crate) use threads::{
    delegate, map_in_parallel, run_now, should_use_workers, sleep, with_deep_stack, worker_count,
};
pub(super) use threads::{spawn, wait_for, yield_now};
pub(crate) use window::{copy_picture, open_window, share_link};
pub(crate) use writer::{Destination, FileWriter, StagedFile, commit_together};
