//! Every student's feedback in one zip, under the names by which their course system takes it back.

use super::archive::{Archive, PLAIN};
use super::{Export, Notices};
use crate::grading::feedback::Feedback;
use crate::grading::gradebook::{Review, Student};
use crate::grading::marks::Marks;
use crate::platform::{Progress, run_now};
use crate::sim::Result;
use crate::sim::number::counted;

const MAX_REPLAY_BYTES: usize = 16 << 20;

/// Canvas shows a comment's file under the name of the student's own, so it takes only the text.
pub(crate) fn takes_replays(marks: &Marks) -> bool {
    marks.submission.system.as_deref() != Some("canvas")
}

/// What each of the student's paths starts with. `None` if the system cannot take a file for them.
fn prefix_of(student: &Student) -> Option<String> {
    let submission = &student.marks.submission;
    let name = student.marks.name_as_handed_in().replace(['/', '\\'], " ");
    let other = |kind: &str| submission.other_ids.get(kind);
    let prefix = match (submission.system.as_deref(), &submission.id) {
        (Some("canvas"), Some(id)) if name == format!("anon_{id}") => {
            format!("{name}_{}_", other("attachment")?)
        }
        (Some("canvas"), Some(id)) => format!(
            "{}_{id}_{}_",
            name.replace(|it: char| !it.is_alphabetic(), ""),
            other("attachment")?
        ),
        (Some("moodle"), Some(id)) => {
            format!("{}_{id}_assignsubmission_file_/", name.replace('_', " "))
        }
        (Some("brightspace"), Some(id)) => {
            let time = submission.time.as_ref().map(|it| format!(" - {it}"));
            format!(
                "{id}-{} - {name}{}/",
                other("assignment")?,
                time.unwrap_or_default()
            )
        }
        _ => format!("{}/", student.folder()),
    };
    // The gradebook may have come from someone else.
    (!prefix.trim_end_matches('/').contains(['/', '\\'])).then_some(prefix)
}

pub(crate) fn feedback_zip(review: &Review, progress: &Progress) -> Result<Export> {
    let (mut archive, mut notices, mut count) = (Archive::new(progress), Notices::default(), 0);
    progress.expect(review.students.len());
    for (index, student) in review.students.iter().enumerate() {
        run_now(progress.advance(1))?;
        let (marks, folder) = (&student.marks, review.root.inner(student.folder()));
        if marks.submission.is_stale {
            notices.add(
                "Left out, because they are no longer in the class",
                &marks.student,
            );
            continue;
        }
        let Some(prefix) = prefix_of(student) else {
            notices.add(
                "Left out, because they handed in no file to attach it to",
                &marks.student,
            );
            continue;
        };
        if let Some(reason) = marks.why_not_final() {
            notices.add(
                &format!("Marked as not final, because {reason}"),
                &marks.student,
            );
        }
        if student.has_edited_feedback(&review.root) {
            notices.add(
                "Their feedback file was edited by hand, and the zip does not have those edits",
                &marks.student,
            );
        }
        let replay_lines = if takes_replays(marks) {
            review.replay_lines(index)
        } else {
            &[]
        };
        let feedback = Feedback {
            exercise: &review.exercise,
            marks,
            replay_lines,
        };
        archive.add(
            &format!("{prefix}feedback.txt"),
            feedback.text().as_bytes(),
            PLAIN,
        )?;
        if takes_replays(marks) {
            archive.add(
                &format!("{prefix}feedback.html"),
                feedback.page().as_bytes(),
                PLAIN,
            )?;
        }
        for name in student.replay_names().filter(|_| !replay_lines.is_empty()) {
            let file = folder.file(name);
            if file.is_regular_file() && !file.is_symlink() {
                archive.add(
                    &format!("{prefix}{name}"),
                    &file.read_bytes(MAX_REPLAY_BYTES)?,
                    PLAIN,
                )?;
            }
        }
        count += 1;
    }
    Ok(Export {
        bytes: archive.finish()?,
        contents: format!("the feedback of {}", counted(count, "student")),
        notices: notices.sentences(),
    })
}
