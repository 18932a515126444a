//! The platform in a browser.
//!
//! Each Rust file here declares the few functions that it needs from the JavaScript file of the
//! same name in `scripts/`. `src/site` puts those and the compiled program together as a page.

mod file;
mod folder;
mod page;
mod storage;
mod system;
mod transfers;
mod turns;
mod worker;
mod workers;
mod writer;

pub(crate) use file::File;
pub(crate) use page::{Page, PageApp, PageEvent, copy_picture, open_page, share_link};
pub(super) use system::{chosen_time_limit, how_to_get_more_time, memory_in_use};
pub(crate) use system::{fresh_seed, is_mac, milliseconds_since_1970, random_number};
pub(crate) use turns::{map_in_parallel, run_now, with_deep_stack, worker_count};
pub(super) use turns::{spawn, wait_for, yield_now};
pub(crate) use web_time::Instant;
pub(crate) use worker::{serve_worker_tasks, should_use_workers};
pub(crate) use workers::delegate;
pub(crate) use writer::{Destination, FileWriter, StagedFile, commit_together};
