//! Searches for the causes of faults in the background, once their verdicts are on screen.

use crate::app::App;
use crate::app::class_result::ClassResult;
use crate::app::frame_clock::wake_after;
use crate::app::jobs::{MarkingTarget, PROGRESS_INTERVAL};
use crate::grading::Exercise;
use crate::grading::gradebook::{Gradebook, Review, find_causes};
use crate::grading::marks::Marks;
use crate::platform::Progress;

pub(super) enum Searched {
    Own(MarkingTarget, Box<Marks>),
    Class(Box<Review>),
}

impl App {
    pub(super) fn search_own_causes(
        &mut self,
        target: MarkingTarget,
        exercise: Exercise,
        mut marks: Marks,
    ) {
        self.status.search = None;
        self.recording.search = exercise.lacks_causes(&marks).then(|| {
            self.jobs.runner.start(async move |progress| {
                exercise
                    .prepared(&progress.part())?
                    .find_causes(&mut marks, progress)?;
                Ok(Searched::Own(target, Box::new(marks)))
            })
        });
    }

    /// The gradebook is locked only to read the marks, and to store what was found.
    pub(super) fn search_class_causes(&mut self, review: Review) {
        self.recording.search = Some(self.jobs.runner.start(async move |progress| {
            let exercise = review.open_exercise()?.prepared(&progress.part())?;
            let mut students = Gradebook::open_existing(&review.root, &progress.part())?
                .marks_without_causes(&exercise);
            let searched = find_causes(&exercise, &mut students, progress);
            // After Stop, the students who were finished keep their causes.
            let mut gradebook = Gradebook::open_existing(&review.root, &Progress::default())?;
            gradebook.put_causes(
                students
                    .iter()
                    .map(|(folder, marks)| (folder.as_str(), marks)),
            )?;
            match searched {
                Err(error) if !error.is_cancellation() => Err(error),
                _ => Ok(Searched::Class(Box::new(gradebook.review()))),
            }
        }));
    }

    pub(super) fn stop_search(&mut self) {
        self.recording
            .search
            .iter()
            .for_each(|it| it.progress().cancel());
    }

    /// Call once a frame.
    pub(super) fn update_search(&mut self) {
        let Some(job) = &self.recording.search else {
            return;
        };
        wake_after(&self.ctx, PROGRESS_INTERVAL * 4);
        self.status.search = (!job.progress().is_cancelled()).then(|| job.progress().fraction());
        // A reloaded class is dropped while another job is at work.
        let Some(result) = (!self.jobs.is_busy()).then(|| job.poll()).flatten() else {
            return;
        };
        (self.recording.search, self.status.search) = (None, None);
        self.ctx.request_repaint();
        match result {
            Ok(Searched::Own(target, searched)) if target == self.target(target.lab) => {
                let own = self.ui_state.check_of(target.lab).own.as_mut();
                own.filter(|it| it.sources == searched.sources)
                    .into_iter()
                    .for_each(|it| it.copy_causes(&searched));
            }
            Ok(Searched::Class(review)) => self.handle_class_result(ClassResult::Reloaded(*review)),
            Err(error) if !error.is_cancellation() => self.warn(&error),
            Ok(Searched::Own(..)) | Err(_) => {}
        }
    }
}
