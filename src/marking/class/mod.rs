//! A class: a folder or a zip of submissions, marked on all cores.

mod bundle;
mod names;
#[cfg(test)]
mod tests;
mod unpack;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use self::bundle::Bundle;
use self::names::{Submission, is_zip, submissions_in};
use super::choice::Choice;
use super::{Entry, Marker};
use crate::labs::LabId;
use crate::platform::{File, Folder, Progress, map_in_parallel, run_now, worker_count};
use crate::programs::Recorder;
use crate::sim::number::grouped;
use crate::sim::{Context, Result, refuse};
use crate::workbench::marks::Marks;

const MOST_STUDENTS: usize = 5_000;

pub(crate) struct Class {
    bundle: Bundle,
    submissions: Vec<Submission>,
}

pub(super) fn is_container(name: &File) -> bool {
    Folder::at(name).is_some() || is_zip(&name.name())
}

/// Takes the whole of a folder or a zip for one student's.
pub(super) fn choose_in(name: &File, lab: LabId) -> Result<Choice> {
    let bundle = Bundle::open(name)?;
    unpack::choose(&bundle, &unpack::all_files_of(&bundle, ""), lab).at(|| name)
}

impl Class {
    pub(crate) fn open(name: &File) -> Result<Self> {
        let bundle = Bundle::open(name)?;
        let submissions = submissions_in(&bundle.paths);
        if submissions.is_empty() {
            refuse!(
                "{name} holds no submissions: give a folder or a zip with a source, a folder or a zip for each student"
            );
        }
        if submissions.len() > MOST_STUDENTS {
            refuse!(
                "{name} holds more than {} submissions: split it",
                grouped(MOST_STUDENTS)
            );
        }
        Ok(Self {
            bundle,
            submissions,
        })
    }

    pub(crate) fn students(&self) -> impl ExactSizeIterator<Item = &str> {
        self.submissions
            .iter()
            .map(|submission| submission.student.as_str())
    }

    /// Hands on each student's place and marks as they come, with a recorder that has their program
    /// built. A student who cannot be marked gets marks that say why.
    pub(crate) fn mark<T: Send>(
        &self,
        marker: &Marker,
        progress: &Progress,
        take: impl Fn(usize, Marks, &mut Recorder) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        for_each_student(self.submissions.len(), progress, |index, recorder| {
            let Submission { student, files } = &self.submissions[index];
            let choice = unpack::choose(&self.bundle, files, marker.lab);
            let marks = match choice.and_then(|choice| {
                marker.mark(
                    &Entry {
                        student: student.clone(),
                        choice,
                    },
                    recorder,
                    &progress.part(),
                )
            }) {
                Ok(marks) => marks,
                Err(error) if error.is_cancellation() => return Err(error),
                Err(error) => {
                    let mut marks = Marks::of_error(student.clone(), &error);
                    marker.rubric.score(&mut marks);
                    marks
                }
            };
            take(index, marks, recorder)
        })
    }
}

/// Each core takes the next student as it comes free. An error stops them all. The results are in
/// the order of the class.
pub(crate) fn for_each_student<T: Send>(
    count: usize,
    progress: &Progress,
    work: impl Fn(usize, &mut Recorder) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    progress.expect(count);
    let next = AtomicUsize::new(0);
    let shares = map_in_parallel(vec![(); worker_count()], |()| {
        let mut share = Vec::new();
        for index in
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count)
        {
            let result = work(index, &mut Recorder::default())
                .inspect_err(|_| next.store(count, Relaxed))?;
            share.push((index, result));
            run_now(progress.advance(1))?;
        }
        Ok(share)
    })?;
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
