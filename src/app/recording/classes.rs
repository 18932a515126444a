//! Carries out what the marking screen asks for: it marks, opens and edits gradebooks.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::consent::{Pending, Work};
use crate::app::class_result::{ClassResult, ClassTarget};
use crate::app::frame_clock::wake_after;
use crate::app::jobs::JobResult;
use crate::app::{App, notices};
use crate::grading::gradebook::{Edit, Gradebook, GradebookStore, Review, Substitute, WithReplays};
use crate::grading::lms::FillOptions;
use crate::grading::{Class, Exercise, Folders, Rubric};
use crate::platform::{File, Folder, Progress};
use crate::sim::{Error, Result, refuse};
use crate::views::request::{ClassRequest, FilePurpose};
use crate::views::shell::marking_state::ClassView;
use crate::views::shell::{Screen, Tone};

/// The sheet and the feedback in a gradebook's folder follow its decisions after a pause this long.
const PAUSE_SECONDS: f64 = 1.5;

#[derive(Default)]
pub(super) struct Classes {
    /// What the download that is being chosen on the marking screen will be marked against.
    target: Option<ClassTarget>,
    /// A gradebook whose files lag behind its decisions, and the time of the last one.
    lagging: Option<(Folder, f64)>,
    had_focus: bool,
}

impl From<ClassResult> for JobResult {
    fn from(result: ClassResult) -> Self {
        Self::Class(Box::new(result))
    }
}

impl App {
    fn store(&self) -> GradebookStore {
        GradebookStore(self.marks_folder.clone())
    }

    pub(super) fn open_class(&self) -> Result<&ClassView> {
        let class = self.ui_state.marking.shown_class();
        class.ok_or_else(|| Error::new("no class is open: choose one first"))
    }

    /// In a lab, that is the lab's own exercise.
    pub(super) fn class_target(&self) -> Result<ClassTarget> {
        if self.ui_state.chosen_screen != Screen::Marking {
            let exercise = self.exercise_for(self.document.workbench.lab)?;
            return Ok(ClassTarget {
                exercise,
                root: None,
            });
        }
        let target = self.recording.classes.target.clone();
        target.ok_or_else(|| {
            Error::new("choose the exercise first, or Mark again for the class that is open")
        })
    }

    pub(in crate::app) fn handle_class_request(&mut self, request: ClassRequest) {
        let result = match request {
            ClassRequest::List => {
                let store = self.store();
                return self.jobs.start_in_background(async move |progress| {
                    Ok(ClassResult::Listed(store.list(progress)?).into())
                });
            }
            ClassRequest::Open(root) => return self.open_gradebook(root),
            ClassRequest::Start(name) => Exercise::classic(&name).map(|exercise| {
                self.ask_for_download(ClassTarget {
                    exercise,
                    root: None,
                });
            }),
            ClassRequest::MarkAgain => {
                self.open_class().map(|it| it.review.clone()).map(|review| {
                    self.jobs.start_modal("Opening", async move |_| {
                        let (exercise, root) = (review.open_exercise()?, Some(review.root));
                        Ok(ClassResult::ExerciseOpened(ClassTarget { exercise, root }).into())
                    });
                })
            }
            ClassRequest::Edit { edit, goes_on } => return self.edit_class(edit, goes_on),
            ClassRequest::Substitute(student, substitute) => {
                return self.ask_to_run(Work::Substitute(student, substitute));
            }
            ClassRequest::Replay(task) => return self.ask_to_run(Work::StudentsReplay(task)),
            ClassRequest::FillSheet(sheet, options) => self.fill_sheet(sheet, options),
            ClassRequest::Export(export) => return self.ask_to_run(Work::Export(export)),
        };
        if let Err(error) = result {
            self.fail(&error);
        }
    }

    pub(super) fn use_file_for_class(&mut self, purpose: FilePurpose, file: File) -> Result {
        match purpose {
            FilePurpose::Gradebook => self.open_gradebook(Folder::named(file.resolved())),
            FilePurpose::ExerciseOfClass => self.jobs.start_modal("Opening", async move |_| {
                let exercise = Exercise::open(&file)?;
                Ok(ClassResult::ExerciseOpened(ClassTarget {
                    exercise,
                    root: None,
                })
                .into())
            }),
            FilePurpose::SaveGradebook => self.ask_to_run(Work::SaveGradebook(Folder::named(file))),
            FilePurpose::CourseSheet => self.fill_sheet(file, FillOptions::default())?,
            FilePurpose::Rubric => {
                let review = &self.open_class()?.review;
                let (root, exercise) = (review.root.clone(), review.exercise.clone());
                self.jobs.start_modal("Scoring", async move |progress| {
                    let mut gradebook = Gradebook::open_existing(&root, progress)?;
                    gradebook.set_rubric(&Rubric::read(&exercise, &file)?)?;
                    Ok(opened(&gradebook))
                });
            }
            _ => {
                // A download that is dropped must not go to a gradebook that was chosen long before.
                if self.file_dialog.is_none() {
                    self.recording.classes.target = None;
                }
                self.class_target()?;
                self.ask_to_run(Work::Class(file, None));
            }
        }
        Ok(())
    }

    fn ask_for_download(&mut self, target: ClassTarget) {
        let is_again = target.root.is_some();
        self.recording.classes.target = Some(target);
        let earlier = self
            .open_class()
            .ok()
            .filter(|_| is_again)
            .map(|it| File::new(&it.review.class.path));
        self.open_file_dialog(FilePurpose::MarkClass);
        if let Some((dialog, download)) =
            self.file_dialog.as_mut().zip(earlier.filter(File::exists))
        {
            dialog.set_file(download);
        }
    }

    fn open_gradebook(&mut self, root: Folder) {
        let store = self.store();
        self.jobs.start_modal("Opening", async move |progress| {
            let gradebook = Gradebook::open_existing(&root, progress)?;
            store.remember(&root)?;
            Ok(opened(&gradebook))
        });
    }

    pub(super) fn mark_class(&mut self, name: File, folders: Option<Folders>) -> Result {
        let (ClassTarget { exercise, root }, store) = (self.class_target()?, self.store());
        self.jobs
            .start_modal("Marking the class", async move |progress| {
                let class = Class::open(&name, folders)?;
                if let Some(question) = class.question {
                    return Ok(ClassResult::Ambiguous(name, question).into());
                }
                // A mistake in the exercise must not change a gradebook's rules.
                let prepared = exercise.prepared(&progress.part())?;
                let root = root.unwrap_or_else(|| store.root_for(&exercise, &class.info.path));
                let gradebook = Gradebook::open(&root, &exercise, progress)?;
                let review = mark_into(gradebook, &class, &prepared, progress)?;
                let result = if progress.is_cancelled() {
                    ClassResult::Marked
                } else {
                    ClassResult::MarkedAll
                };
                Ok(result(review).into())
            });
        Ok(())
    }

    pub(super) fn mark_substitute(&mut self, student: usize, substitute: Substitute) -> Result {
        let review = self.open_class()?.review.clone();
        let Some(folder) = review
            .students
            .get(student)
            .map(|it| it.folder().to_owned())
        else {
            refuse!("that student is no longer there");
        };
        self.jobs.start_modal("Marking", async move |progress| {
            let exercise = review.open_exercise()?;
            let mut gradebook = Gradebook::open_existing(&review.root, progress)?;
            gradebook.mark_substitute(&folder, &substitute.program.sources, &exercise, progress)?;
            Ok(ClassResult::SubstituteMarked(gradebook.review(), folder, substitute).into())
        });
        Ok(())
    }

    pub(super) fn save_gradebook(&mut self, folder: Folder) -> Result {
        let (root, store) = (self.open_class()?.review.root.clone(), self.store());
        self.jobs
            .start_modal("Recording the replays", async move |progress| {
                folder.create()?;
                let folder = Folder::named(folder.file("").resolved());
                let mut gradebook =
                    Gradebook::open_existing(&root, progress)?.copy_to(&folder, progress)?;
                store.remember(&folder)?;
                // The copy is whole without them, and the marker must go on in it and not in the old one.
                match gradebook.add_replays(progress) {
                    Err(error) if error.is_cancellation() => {
                        return Ok(ClassResult::Marked(gradebook.review()).into());
                    }
                    result => result?,
                }
                let notice = format!(
                    "Saved {folder}, with the replays. Your decisions now go there. {}",
                    gradebook.notices().join(" ")
                );
                Ok(ClassResult::Opened(gradebook.review(), notice).into())
            });
        Ok(())
    }

    fn edit_class(&mut self, edit: Edit, goes_on: bool) {
        let Some(class) = &mut self.ui_state.marking.class else {
            return;
        };
        let is_new = !matches!(edit, Edit::Undo | Edit::Redo);
        let was_open = class.summary.undecided > 0;
        match class.review.edit(edit) {
            Ok(edited) => {
                class.follow_edit(&edited, goes_on);
                self.recording.classes.lagging = Some((class.review.root.clone(), self.ctx.time()));
                notices::dismiss_warning(&mut self.status);
                if was_open && class.summary.undecided == 0 {
                    self.notify(
                        Tone::Done,
                        "Everyone is decided. The grades and the feedback are under Send back."
                            .to_owned(),
                    );
                }
            }
            Err(error) if is_new => self.fail(&Error::new(format!("Not saved: {error}"))),
            Err(error) => self.warn(&error),
        }
    }

    pub(in crate::app) fn handle_class_result(&mut self, result: ClassResult) {
        match result {
            ClassResult::Listed(gradebooks) => self.ui_state.marking.gradebooks = Some(gradebooks),
            ClassResult::ExerciseOpened(target) => self.ask_for_download(target),
            ClassResult::Ambiguous(name, question) => {
                self.recording.pending = Some(Pending::Folders(name, question));
            }
            ClassResult::Opened(review, notice) => {
                self.show_class(review);
                if !notice.is_empty() {
                    self.notify(Tone::Done, notice.trim().to_owned());
                }
            }
            ClassResult::Marked(review) => {
                // After Cancel, the dialog that chose the class is still open.
                self.file_dialog = None;
                self.show_class(review);
            }
            ClassResult::MarkedAll(review) => {
                self.search_class_causes(review.clone());
                self.handle_class_result(ClassResult::Marked(review));
            }
            ClassResult::Reloaded(mut review) => {
                let class = self.ui_state.marking.class.as_mut();
                if let Some(class) =
                    class.filter(|it| it.review.root == review.root && !self.jobs.is_busy())
                    && review.catch_up().is_ok()
                {
                    class.replace(review);
                }
            }
            ClassResult::SubstituteMarked(review, folder, substitute) => {
                let student = review.students.iter().position(|it| it.folder() == folder);
                self.show_class(review);
                if let Some(student) = student {
                    self.edit_class(Edit::Substitute(student, Some(substitute)), false);
                }
                if let Some(class) = &mut self.ui_state.marking.class {
                    class.follow_substitute();
                }
            }
            ClassResult::Question(question) => self.ui_state.marking.question = Some(question),
            ClassResult::WrittenOut(notices) if notices.is_empty() => {}
            ClassResult::WrittenOut(notices) => self.notify(Tone::Warning, notices.join(" ")),
        }
    }

    fn show_class(&mut self, review: Review) {
        self.write_out_decisions();
        self.status.notice = None;
        self.ui_state.marking.show_class(review);
        self.return_to_class();
        self.ctx.memory_mut(egui::Memory::stop_text_input);
    }

    /// Leaves a student's replay, or whatever else is on screen, for the open class.
    pub(in crate::app) fn return_to_class(&mut self) {
        self.return_to_own_document();
        self.ui_state.chosen_screen = Screen::Marking;
        self.ui_state.marking.show_class_again();
    }

    /// Call once a frame.
    pub(in crate::app) fn update_class(&mut self) {
        if let Some((_, since)) = self.recording.classes.lagging {
            match since + PAUSE_SECONDS - self.ctx.time() {
                ..=0.0 => self.write_out_decisions(),
                seconds => wake_after(&self.ctx, Duration::from_secs_f64(seconds)),
            }
        }
        // The user may have been at the command line, and marked or decided there.
        let has_focus = self.ctx.input(|input| input.focused);
        if !std::mem::replace(&mut self.recording.classes.had_focus, has_focus)
            && has_focus
            && let Ok(root) = self.open_class().map(|it| it.review.root.clone())
        {
            self.jobs.start_in_background(async move |progress| {
                Ok(
                    ClassResult::Reloaded(Gradebook::open_existing(&root, progress)?.review())
                        .into(),
                )
            });
        }
    }

    /// Brings the sheet and the feedback in the gradebook's folder up to date.
    pub(in crate::app) fn write_out_decisions(&mut self) {
        if let Some((root, _)) = self.recording.classes.lagging.take() {
            self.jobs.start_in_background(async move |progress| {
                let gradebook = Gradebook::open_existing(&root, progress)?;
                Ok(ClassResult::WrittenOut(gradebook.kept_files().cloned().collect()).into())
            });
        }
    }
}

fn opened(gradebook: &Gradebook) -> JobResult {
    let notices: Vec<_> = gradebook.kept_files().cloned().collect();
    ClassResult::Opened(gradebook.review(), notices.join(" ")).into()
}

/// If the user cancels, this still returns the students who were already marked.
fn mark_into(
    mut gradebook: Gradebook,
    class: &Class,
    exercise: &Exercise,
    progress: &Progress,
) -> Result<Review> {
    let rows = gradebook.rows_for(&class.info, class.students())?;
    let shared = Mutex::new(&mut gradebook);
    let result = class.mark(exercise, progress, |index, marks, recorder| {
        let marked = rows[index].complete(marks, exercise, WithReplays::No, recorder, progress)?;
        let mut gradebook = shared.lock().unwrap_or_else(PoisonError::into_inner);
        gradebook.put(&rows[index], marked).map(drop)
    });
    gradebook.commit()?;
    match result {
        Err(error) if !error.is_cancellation() || gradebook.student_count() == 0 => Err(error),
        _ => Ok(gradebook.review()),
    }
}
