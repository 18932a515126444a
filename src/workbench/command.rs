//! Everything that the interface can ask of the workbench.

use std::path::Path;

use super::{LabId, Workbench, files};
use crate::labs::shuffle;
use crate::sim::{Bookmark, Breakpoints, ListingKind, Next, Result, Speed};

const LEAD_IN_STEPS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// An action of the lab on show, in its text form.
    Act(String),
    /// Shows what an action would do, without recording it.
    Preview(String),
    ShowLab(LabId),
    TogglePlay,
    SetSpeed(Speed),
    Seek(usize),
    StepBack,
    StepForward,
    PreviousEvent,
    NextEvent,
    /// Starts a branch with no action, and lets time run on it.
    TakeOver,
    /// Records these actions on a new branch, and plays it.
    Demonstrate(Vec<String>),
    SwitchBranch(usize),
    DeleteBranch(usize),
    AddBookmark(Bookmark),
    RemoveBookmark(usize),
    SetBreakpoints(Breakpoints),
    SetLoop(Option<(usize, usize)>),
    SetDraft(Option<String>),
    /// Puts a script or a trace on the shelf, and starts the shuffle with it.
    Load {
        name: String,
        kind: ListingKind,
        text: String,
    },
}

impl Command {
    /// The command that loads a script or a trace from a file.
    pub(crate) fn load(path: &Path, kind: ListingKind) -> Result<Self> {
        let text = files::read_text(path, kind.longest())?
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok(Self::Load {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            kind,
            text,
        })
    }
}

impl Workbench {
    /// Whether the command runs a user's code, and so belongs in the background.
    pub(crate) fn is_costly(&self, command: &Command) -> bool {
        match command {
            Command::Act(action) => self.track().is_costly(action, &self.scripts),
            Command::Load { .. } => true,
            _ => false,
        }
    }

    pub(crate) fn execute(&mut self, command: Command) -> Result {
        self.preview = None;
        let (track, playback, scripts) = self.parts();
        match command {
            Command::Act(action) => playback.perform(track, &action, scripts)?,
            Command::Preview(action) => self.preview = Some(action),
            Command::ShowLab(lab) => self.show(lab),
            Command::TogglePlay if playback.is_moving(track) => playback.pause(),
            Command::TogglePlay => playback.play(track),
            Command::SetSpeed(speed) => playback.set_speed(speed),
            Command::Seek(step) => self.pause_at(step),
            Command::StepBack => self.pause_at(self.track().step().saturating_sub(1)),
            Command::StepForward => {
                track.advance()?;
                playback.pause();
            }
            Command::PreviousEvent => {
                let earlier = track.event_count(track.step().saturating_sub(1));
                let previous = earlier
                    .checked_sub(1)
                    .and_then(|index| track.event_step(index));
                self.pause_at(previous.unwrap_or(0));
            }
            Command::NextEvent => {
                let next = track.event_step(track.event_count(track.step()));
                self.pause_at(next.unwrap_or(usize::MAX));
            }
            Command::TakeOver => {
                if matches!(track.next(), Next::RecordedTick | Next::RecordedAction) {
                    track.start_branch()?;
                }
                playback.resume();
            }
            Command::Demonstrate(actions) => {
                let start = track.step();
                track.start_branch()?;
                actions
                    .iter()
                    .try_for_each(|action| track.perform(action, scripts, false).map(drop))?;
                // Nobody wants to watch a long wait for the first thing to happen.
                let first_event = track.event_step(track.event_count(start)).unwrap_or(start);
                track.seek(first_event.saturating_sub(LEAD_IN_STEPS).max(start));
                playback.play(track);
            }
            Command::SwitchBranch(branch) => {
                track.switch_branch(branch)?;
                playback.pause();
            }
            Command::DeleteBranch(branch) => {
                track.delete_branch(branch)?;
                playback.pause();
            }
            Command::AddBookmark(bookmark) => track.add_bookmark(bookmark)?,
            Command::RemoveBookmark(step) => track.remove_bookmark(step),
            Command::SetBreakpoints(breakpoints) => track.set_breakpoints(breakpoints),
            Command::SetLoop(range) => track.set_loop_range(range)?,
            Command::SetDraft(draft) => {
                self.draft = draft;
                self.draft_revision += 1;
            }
            Command::Load { name, kind, text } => self.load(&name, kind, &text)?,
        }
        Ok(())
    }

    pub(crate) fn pause_at(&mut self, step: usize) {
        let (track, playback, _) = self.parts();
        track.seek(step);
        playback.pause();
    }

    fn show(&mut self, lab: LabId) {
        if lab != self.lab {
            self.lab = lab;
            let (track, playback, _) = self.parts();
            playback.change_track(track);
        }
    }

    fn load(&mut self, name: &str, kind: ListingKind, text: &str) -> Result {
        let mut loaded = self.clone();
        let name = loaded.scripts.add(name, kind, text)?;
        loaded.show(LabId::Shuffle);
        let action = shuffle::Action::Load(shuffle::Program::Own(loaded.scripts.get(&name)?));
        loaded.perform(&action.to_string())?;
        // A script with a mistake stays in the editor, ready to be mended.
        if kind == ListingKind::Script && loaded.shuffle.state().trouble().is_none() {
            loaded.draft = None;
        }
        *self = loaded;
        Ok(())
    }
}
