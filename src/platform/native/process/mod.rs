//! Other programs: compilers, and what they build. Each runs within limits, in a scratch folder.

mod family;
mod keeper;
mod running;
mod sandbox;
mod scratch;
mod tool;

pub(crate) use self::keeper::Ending;
pub(crate) use self::running::{Launch, Output, Process};
#[cfg(target_os = "linux")]
pub(crate) use self::sandbox::run_if_helper;
pub(crate) use self::sandbox::why_no_sandbox;
pub(crate) use self::scratch::Scratch;
pub(crate) use self::tool::Tool;
