//! The labs' histories on one clock, the commands that change them, and the files that keep them.

mod command;
pub(crate) mod lecture;
mod lecturing;
pub(crate) mod lessons;
mod listings;
mod long_work;
#[cfg(test)]
mod properties;
mod replay;
mod scene;
mod sharing;
mod state;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use command::Command;
pub(crate) use lecturing::SlideCommand;
pub(crate) use listings::read_listing;
pub(crate) use replay::{Opened, Portable, Replay};
pub(crate) use scene::{Scene, SceneSource};
pub(crate) use sharing::SaveOptions;
pub(crate) use state::Workbench;
