//! The platform on a desktop: Linux, macOS or Windows.

mod chooser;
mod file;
mod folder;
mod frame_log;
mod guard;
mod kind;
mod signals;
mod system;
mod threads;
mod window;
mod writer;

pub(crate) use std::time::Instant;

pub(crate) use chooser::{Chooser, Wanted};
pub(crate) use file::File;
pub(crate) use folder::Folder;
pub(crate) use frame_log::FrameLog;
pub(crate) use guard::{KnownFile, MayReplace, Stamp, WriteError, WriteResult};
pub(crate) use kind::FileKind;
pub(crate) use signals::HeldSignals;
pub(crate) use system::{IS_MAC, Places, fresh_seed, milliseconds_since_1970};
pub(super) use system::{TIME_LIMIT_VARIABLE, chosen_time_limit, memory_in_use};
pub(super) use threads::{give_way, spawn, wait_for};
pub(crate) use threads::{map_in_parallel, run_now, with_deep_stack, worker_count};
pub(crate) use window::open_window;
pub(crate) use writer::{Destination, FileWriter, StagedFile, write_file, write_new_file};
