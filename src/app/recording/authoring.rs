//! Makes an exercise in the window: drafts it from a solution, tries it, saves it and packs it.

use super::consent::{Pending, Work};
use super::exports::autograder;
use crate::app::App;
use crate::app::exercise_file::ExerciseFile;
use crate::app::jobs::{Authored, JobResult};
use crate::app::output::PreparedFile;
use crate::grading::{Draft, Exercise, ExerciseReport, write_exercise};
use crate::labs::LabId;
use crate::platform::FileKind;
use crate::platform::process::ScratchFolder;
use crate::platform::{File, Folder, Progress};
use crate::runner::load_program;
use crate::sim::{Result, refuse};
use crate::trace::SourceFile;
use crate::views::request::ExerciseRequest;
use crate::views::shell::Tone;
use crate::views::shell::exercise_state::{
    Changes, DraftForm, DraftTexts, MissedChange, Outcome, RuleSamples, Trial,
};

/// A copy of the form, for a job to work on.
struct DraftCopy {
    solution: Vec<File>,
    key: &'static str,
    texts: DraftTexts,
}

impl DraftCopy {
    fn of(form: &DraftForm) -> Self {
        Self {
            solution: form.solution.clone(),
            key: form.key,
            texts: form.texts.clone(),
        }
    }

    /// Reads the solution again, because the lecturer may have fixed it.
    fn files(&self) -> Result<Vec<SourceFile>> {
        let draft = Draft {
            title: self.texts.title.clone(),
            statement: self.texts.statement.clone(),
            solution: load_program(&self.solution)?,
            key: self.key,
            pattern: self.texts.pattern.clone(),
            arguments: self.texts.arguments.clone(),
        };
        Ok(draft.files())
    }

    /// Calls `work` with the draft as an exercise. An error is returned as a mistake to show.
    fn with_exercise<T>(
        &self,
        files: &[SourceFile],
        work: impl FnOnce(&Exercise) -> Result<T>,
    ) -> Result<Result<T, Outcome>> {
        let scratch = ScratchFolder::new()?;
        let folder = scratch.folder().inner(&self.texts.name());
        write_exercise(&folder, files)?;
        let file = folder.file(Exercise::FILE_NAME);
        match Exercise::open(&file).and_then(|exercise| work(&exercise)) {
            Ok(result) => Ok(Ok(result)),
            Err(error) if error.is_cancellation() => Err(error),
            Err(error) => Ok(Err(Outcome::Mistake {
                // The scratch folder's path would mean nothing to the user.
                message: (error.to_string()).replace(&file.to_string(), Exercise::FILE_NAME),
                file: files[0].text.clone(),
            })),
        }
    }

    fn tried(&self, outcome: Outcome) -> Authored {
        Authored::Tried(outcome, Some(self.texts.clone()))
    }
}

impl App {
    pub(in crate::app) fn handle_exercise_request(&mut self, request: ExerciseRequest) {
        self.status.notice = None;
        if self.ui_state.exercise.shown_draft().is_some() {
            self.ask_to_run(Work::OnDraft(request));
        } else {
            self.read_exercise_again_for(Work::OnExercise(request));
        }
    }

    pub(super) fn ask_to_draft(&mut self, solution: Vec<File>) {
        if self.ui_state.exercise.has_edited_draft() {
            self.file_dialog = None;
            self.recording.pending = Some(Pending::ReplaceDraft(solution));
        } else {
            self.ask_to_run(Work::Draft(solution));
        }
    }

    fn start_authoring(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Progress) -> Result<Authored> + Send + 'static,
    ) {
        self.jobs.start_modal(title, async move |progress| {
            Ok(JobResult::Authored(Box::new(work(progress)?)))
        });
    }

    fn copy_of_draft(&self) -> Result<DraftCopy> {
        match &self.ui_state.exercise.draft {
            Some(form) => Ok(DraftCopy::of(form)),
            None => refuse!("there is no draft: choose a solution first"),
        }
    }

    pub(super) fn start_draft(&mut self, solution: Vec<File>) {
        self.recording.has_shown_sandbox_notice = true;
        self.start_authoring("Trying the solution", move |progress| {
            let draft = Draft::of(load_program(&solution)?, &progress.part())?;
            let texts = DraftTexts {
                title: draft.title.clone(),
                statement: draft.statement.clone(),
                pattern: draft.pattern.clone(),
                arguments: draft.arguments.clone(),
            };
            let copy = DraftCopy {
                solution,
                key: draft.key,
                texts: texts.clone(),
            };
            let (Ok(outcome) | Err(outcome)) =
                copy.with_exercise(&draft.files(), |it| samples(it, progress))?;
            Ok(Authored::Drafted(Box::new(DraftForm {
                solution: copy.solution,
                solution_name: draft.solution.title().to_owned(),
                key: draft.key,
                tried: texts.clone(),
                drafted: texts.clone(),
                texts,
                trial: Trial {
                    outcome,
                    is_new: false,
                },
            })))
        });
    }

    pub(super) fn work_on_draft(&mut self, request: ExerciseRequest) -> Result {
        let draft = self.copy_of_draft()?;
        self.start_authoring(job_title(request), move |progress| {
            let result =
                draft.with_exercise(&draft.files()?, |it| carry_out(request, it, progress))?;
            Ok(match result {
                Ok(Authored::Tried(outcome, _)) | Err(outcome) => draft.tried(outcome),
                Ok(other) => other,
            })
        });
        Ok(())
    }

    pub(super) fn work_on_exercise(&mut self, request: ExerciseRequest) -> Result {
        let exercise = self.opened_exercise()?.exercise.clone();
        self.start_authoring(job_title(request), move |progress| {
            carry_out(request, &exercise, progress)
        });
        Ok(())
    }

    /// Saves only a draft that can be opened again. This runs nothing.
    pub(super) fn save_draft(&mut self, folder: Folder) -> Result {
        let draft = self.copy_of_draft()?;
        self.start_authoring("Saving", move |_| {
            let files = draft.files()?;
            if let Err(mistake) = draft.with_exercise(&files, |_| Ok(()))? {
                return Ok(draft.tried(mistake));
            }
            write_exercise(&folder, &files)?;
            let saved = ExerciseFile::read(&folder.file(Exercise::FILE_NAME))?;
            Ok(Authored::Saved(Box::new(saved)))
        });
        Ok(())
    }

    pub(in crate::app) fn handle_authored(&mut self, authored: Authored) {
        let state = &mut self.ui_state.exercise;
        match authored {
            Authored::Drafted(form) => {
                (state.draft, state.shows_draft) = (Some(*form), true);
                self.status.notice = None;
                self.show_checklist(LabId::Program);
                self.ui_state.check.hide_marks();
            }
            Authored::Tried(outcome, texts) => {
                let is_new = true;
                let trial = Trial { outcome, is_new };
                if let Some((form, texts)) = state.draft.as_mut().zip(texts) {
                    (form.trial, form.tried) = (trial, texts);
                } else if let Some(exercise) = &mut state.opened {
                    exercise.trial = Some(trial);
                }
            }
            Authored::Packed(file) => self.ask_where_to_save(file),
            Authored::Saved(file) => {
                state.draft = None;
                let text = format!("Saved {}", file.path);
                self.show_exercise(*file);
                self.notify(Tone::Done, text);
            }
        }
    }
}

fn job_title(request: ExerciseRequest) -> &'static str {
    match request {
        ExerciseRequest::Samples => "Trying the solution",
        ExerciseRequest::TestRules => "Testing the rules",
        ExerciseRequest::Pack | ExerciseRequest::PackForGradescope => "Packing",
    }
}

fn carry_out(
    request: ExerciseRequest,
    exercise: &Exercise,
    progress: &Progress,
) -> Result<Authored> {
    let outcome = match request {
        ExerciseRequest::Pack => {
            return Ok(Authored::Packed(PreparedFile {
                title: "Save the exercise for students",
                name: format!("{}.exercise", exercise.name),
                kind: FileKind::Exercise,
                bytes: exercise.packed(progress)?,
                contents: "no solution and no hidden rule".to_owned(),
                notices: Vec::new(),
            }));
        }
        ExerciseRequest::PackForGradescope => {
            return autograder(exercise, progress).map(Authored::Packed);
        }
        ExerciseRequest::Samples => samples(exercise, progress)?,
        ExerciseRequest::TestRules => {
            let report = exercise.check(progress)?;
            Outcome::Report {
                rules: samples_in(&report),
                changes: Some(changes_in(report)),
            }
        }
    };
    Ok(Authored::Tried(outcome, None))
}

fn samples(exercise: &Exercise, progress: &Progress) -> Result<Outcome> {
    Ok(Outcome::Report {
        rules: samples_in(&exercise.prepared(progress)?.report_of_cases()),
        changes: None,
    })
}

fn samples_in(report: &ExerciseReport) -> Vec<RuleSamples> {
    let with_cases = report.rules.iter().filter(|rule| rule.cases > 0);
    let rules = with_cases.map(|rule| {
        let samples = rule.samples.iter().map(|sample| {
            let given = match &sample.arguments[..] {
                [] => sample.input.clone(),
                arguments => format!("{}\n{}", arguments.join(" "), sample.input),
            };
            [given, sample.expected.clone()]
        });
        RuleSamples {
            id: rule.id.clone(),
            case_count: rule.cases,
            samples: samples.collect(),
        }
    });
    rules.collect()
}

fn changes_in(report: ExerciseReport) -> Changes {
    let missed = report.missed.into_iter().map(|change| MissedChange {
        place: format!("{}, line {}", change.file, change.line),
        before: change.before,
        after: change.after,
    });
    Changes {
        tried: report.tried,
        missed: missed.collect(),
    }
}
