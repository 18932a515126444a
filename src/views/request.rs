//! What a view may ask of the app.

use super::options::Panel;
use super::widgets::Edit;
use crate::labs::program::RecordingTask;
use crate::platform::File;
use crate::sim::Error;
use crate::trace::Answer;
use crate::workbench::lessons::Lesson;
use crate::workbench::{Command, SlideCommand};
#[cfg(not(target_arch = "wasm32"))]
use crate::{
    grading::gradebook::{Edit as ClassEdit, Substitute},
    grading::lms::FillOptions,
    platform::Folder,
};

#[derive(Debug)]
pub(crate) enum Request {
    /// For the app to pass on to the workbench.
    Command(Command),
    /// Something typed was not acceptable.
    Warn(Error),
    DismissNotice,
    /// Opens the dialog that chooses a file.
    ChooseFile(FilePurpose),
    Open(File),
    Save,
    ShowPanel(Panel),
    NewWorkbench {
        /// With none, a fresh one is drawn.
        seed: Option<u64>,
    },
    OpenLesson(Lesson),
    RefreshRecent,
    DeleteRecent,
    DiscardProgramDraft,
    CopyLink,
    Screenshot(ScreenshotOf),
    /// Checks a program's output against the current lab.
    CheckText(String),
    Run(RunRequest),
    Mark(MarkRequest),
    Exercise(ExerciseRequest),
    #[cfg(not(target_arch = "wasm32"))]
    Class(ClassRequest),
    CancelJob,
    StartPresenting,
    StopPresenting,
    Close,
}

/// Something that takes running the user's own program, from the step at the cursor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RunRequest {
    Answer(Answer),
    LinesOfFrame,
    /// From the start, with the same input, and the source as it is now in the editor or on disk.
    Again,
    /// The same, with these arguments on its command line.
    Arguments(Vec<String>),
    /// Writes the edited source to its file. This runs nothing.
    SaveSource,
}

#[derive(Debug)]
pub(crate) enum MarkRequest {
    /// The user's own program, with the files as they are now.
    Again,
    /// Goes back from Your code to the checklist that led there.
    Checklist,
    /// Ends the search for causes.
    StopSearch,
    /// Records the game that shows a broken rule.
    Replay(Box<RecordingTask>),
}

/// Something that the marking screen asks for. Most are about the class that is open there.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Debug)]
pub(crate) enum ClassRequest {
    List,
    Open(Folder),
    /// Asks for a download to mark against the classic of this name.
    Start(String),
    /// Asks for a download to mark into the open gradebook.
    MarkAgain,
    /// With `goes_on`, the next undecided rule is then selected.
    Edit {
        edit: ClassEdit,
        goes_on: bool,
    },
    /// Marks a program, and then puts it in the place of this student's.
    Substitute(usize, Substitute),
    Replay(Box<RecordingTask>),
    FillSheet(File, FillOptions),
    Export(ClassExport),
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClassExport {
    Feedback,
    MarkSheet,
    /// Gradescope's results for the selected student.
    Results,
    Autograder,
}

/// Something that takes running the solution of the exercise or the draft that is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ExerciseRequest {
    Samples,
    /// Finds the small changes to the solution that no rule catches.
    TestRules,
    Pack,
    PackForGradescope,
}

/// Why a file is being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilePurpose {
    Open,
    Save,
    /// One HTML file with steplab and the replay in it.
    Page,
    Export,
    /// A script or a trace to step through.
    UserScript,
    /// A program's output, or a folder of them.
    Check,
    MarkSheet,
    /// A program to record, or its folder.
    Source,
    /// A name for a program that was written in the editor.
    SaveSource,
    MarkProgram,
    MarkClass,
    Rubric,
    /// The exercise that a class is about to be marked against.
    ExerciseOfClass,
    Gradebook,
    /// A folder to copy the open gradebook to.
    SaveGradebook,
    /// A course system's sheet, to fill in.
    CourseSheet,
    Exercise,
    /// A program to draft an exercise from, or its folder.
    Solution,
    /// A folder for the draft.
    SaveExercise,
    /// A name for a file that has already been made.
    Prepared,
}

impl FilePurpose {
    pub(crate) fn is_to_read(self) -> bool {
        !matches!(
            self,
            Self::Save
                | Self::Page
                | Self::Export
                | Self::MarkSheet
                | Self::SaveSource
                | Self::SaveGradebook
                | Self::SaveExercise
                | Self::Prepared
        )
    }

    pub(crate) fn takes_folder(self) -> bool {
        matches!(
            self,
            Self::Check
                | Self::Source
                | Self::MarkProgram
                | Self::MarkClass
                | Self::ExerciseOfClass
                | Self::Gradebook
                | Self::SaveGradebook
                | Self::Exercise
                | Self::Solution
                | Self::SaveExercise
        )
    }

    pub(crate) fn is_for_marking(self) -> bool {
        matches!(
            self,
            Self::MarkProgram
                | Self::MarkClass
                | Self::Rubric
                | Self::ExerciseOfClass
                | Self::Gradebook
                | Self::SaveGradebook
                | Self::CourseSheet
                | Self::Exercise
                | Self::Solution
                | Self::SaveExercise
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScreenshotOf {
    Window,
    Lab,
}

/// The requests of one frame, in the order in which they were made.
#[derive(Debug, Default)]
pub(crate) struct Requests(Vec<Request>);

impl Requests {
    pub(crate) fn push(&mut self, request: Request) {
        self.0.push(request);
    }

    pub(crate) fn send(&mut self, command: Command) {
        self.push(Request::Command(command));
    }

    pub(crate) fn send_to_slides(&mut self, command: SlideCommand) {
        self.send(Command::Slides(command));
    }

    /// The value that the user gave a setting. One that was refused becomes a warning.
    pub(crate) fn accept(&mut self, edit: Option<Edit>) -> Option<f64> {
        match edit? {
            Edit::Dragging(value) | Edit::Done(value) => Some(value),
            Edit::Refused(error) => {
                self.push(Request::Warn(error));
                None
            }
        }
    }

    pub(crate) fn into_vec(self) -> Vec<Request> {
        self.0
    }
}
