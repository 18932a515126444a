//! The labs' histories on one clock, the commands that change them, and the files that keep them.

mod command;
mod editing;
pub(crate) mod lecture;
pub(crate) mod lessons;
mod long_work;
mod program_draft;
#[cfg(test)]
mod properties;
mod replay;
mod scene;
mod scripts;
mod sharing;
mod slide_command;
mod state;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use command::Command;
pub(crate) use program_draft::ProgramDraft;
pub(crate) use replay::{Opened, Replay, SerializableWorkbench};
pub(crate) use scene::{Scene, SceneSource};
pub(crate) use scripts::read_script;
pub(crate) use sharing::SaveOptions;
pub(crate) use slide_command::SlideCommand;
pub(crate) use state::Workbench;
