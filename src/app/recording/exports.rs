//! Makes the files that go back to a course system. Each is made from the gradebook as it is on disk,
//! and the user reads what it holds before they give it a name.

use crate::app::App;
use crate::app::class_result::ClassResult;
use crate::app::jobs::JobResult;
use crate::app::output::PreparedFile;
use crate::grading::Exercise;
use crate::grading::gradebook::{Gradebook, Review};
use crate::grading::lms::{
    Export, FillOptions, Filling, autograder_zip, feedback_zip, fill_sheet, gradescope_results,
    takes_replays,
};
use crate::grading::sheets::{for_excel, sheet_of_marks};
use crate::platform::{File, FileKind, Progress};
use crate::sim::number::counted;
use crate::sim::{Result, refuse};
use crate::views::request::ClassExport;
use crate::views::shell::marking_state::OpenQuestion;

fn prepared(export: Export, title: &'static str, name: String, kind: FileKind) -> PreparedFile {
    let Export {
        bytes,
        contents,
        notices,
    } = export;
    PreparedFile {
        title,
        name,
        kind,
        bytes,
        contents,
        notices,
    }
}

pub(super) fn autograder(exercise: &Exercise, progress: &Progress) -> Result<PreparedFile> {
    let name = format!("{}-autograder.zip", exercise.name);
    Ok(prepared(
        autograder_zip(exercise, None, progress)?,
        "Save the autograder",
        name,
        FileKind::Zip,
    ))
}

/// `folder` is the selected student's.
fn make(
    export: ClassExport,
    review: &Review,
    folder: Option<&str>,
    progress: &Progress,
) -> Result<PreparedFile> {
    let name = &review.exercise.name;
    let plain = |bytes, contents| Export {
        bytes,
        contents,
        notices: Vec::new(),
    };
    Ok(match export {
        ClassExport::Feedback => prepared(
            feedback_zip(review, progress)?,
            "Save the feedback",
            format!("{name}-feedback.zip"),
            FileKind::Zip,
        ),
        ClassExport::MarkSheet => {
            let sheet = for_excel(&sheet_of_marks(review.all_marks().into_iter())?);
            let contents = format!(
                "{}, with a column for each rule",
                counted(review.students.len(), "student")
            );
            prepared(
                plain(sheet, contents),
                "Save the mark sheet",
                "marks".to_owned(),
                FileKind::Csv,
            )
        }
        ClassExport::Results => {
            let Some(student) = review
                .students
                .iter()
                .find(|it| Some(it.folder()) == folder)
            else {
                refuse!("no student is selected");
            };
            let results = plain(
                gradescope_results(&student.marks)?,
                student.marks.score_in_words(),
            );
            prepared(
                results,
                "Save this student's results",
                "results".to_owned(),
                FileKind::Json,
            )
        }
        ClassExport::Autograder => autograder(&review.open_exercise()?, progress)?,
    })
}

impl App {
    pub(super) fn records_replays_for(&self, export: ClassExport) -> bool {
        let takes_any = |review: &Review| review.all_marks().into_iter().any(takes_replays);
        export == ClassExport::Feedback && self.open_class().is_ok_and(|it| takes_any(&it.review))
    }

    pub(super) fn export_class(&mut self, export: ClassExport) -> Result {
        let class = self.open_class()?;
        let folder = class.selected().map(|(_, it)| it.folder().to_owned());
        let (root, records_replays) = (class.review.root.clone(), self.records_replays_for(export));
        let title = if records_replays {
            "Recording the replays"
        } else {
            "Making the file"
        };
        self.jobs.start_modal(title, async move |progress| {
            let mut gradebook = Gradebook::open_existing(&root, progress)?;
            let rest = if records_replays {
                gradebook.add_replays(progress).map(|()| progress.part())?
            } else {
                progress.clone()
            };
            make(export, &gradebook.review(), folder.as_deref(), &rest).map(JobResult::Prepared)
        });
        Ok(())
    }

    pub(super) fn fill_sheet(&mut self, sheet: File, options: FillOptions) -> Result {
        let root = self.open_class()?.review.root.clone();
        self.jobs
            .start_modal("Filling in the sheet", async move |progress| {
                let review = Gradebook::open_existing(&root, progress)?.review();
                Ok(
                    match fill_sheet(&sheet, &review.exercise, &review.all_marks(), &options)? {
                        Filling::Done(export) => {
                            let name = sheet.with_suffix("-filled").name();
                            JobResult::Prepared(prepared(
                                export,
                                "Save the filled sheet",
                                name,
                                FileKind::Csv,
                            ))
                        }
                        Filling::Needs(question) => ClassResult::Question(OpenQuestion {
                            sheet,
                            options,
                            question,
                        })
                        .into(),
                    },
                )
            });
        Ok(())
    }
}
