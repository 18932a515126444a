//! Runs compilers and the programs that they build, with resource limits, in a scratch folder.

#[cfg(target_os = "linux")]
mod activity;
mod input;
mod install_folders;
mod membership;
mod output_file;
mod process_tree;
mod running;
mod sandbox;
mod scratch;
mod streams;
mod supervisor;
mod tool;

pub(crate) use self::running::{Launch, Output, Process};
#[cfg(target_os = "linux")]
pub(crate) use self::sandbox::run_if_helper;
pub(crate) use self::sandbox::{sandbox_name, why_no_sandbox};
pub(crate) use self::scratch::ScratchFolder;
pub(crate) use self::supervisor::{Ending, Usage};
pub(crate) use self::tool::{Tool, Version};
