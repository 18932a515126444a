//! The clock and the five timelines, the commands that change them, and the files that keep them.

pub(crate) mod analyses;
pub(crate) mod background;
pub(crate) mod checks;
mod command;
pub(crate) mod files;
pub(crate) mod lessons;
#[cfg(test)]
mod properties;
mod replay;
mod scene;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use command::Command;
pub(crate) use replay::{Opened, Replay};
pub(crate) use scene::Scene;
pub(crate) use state::{LabId, Workbench, fresh_seed};
