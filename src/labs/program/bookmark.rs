//! A place in a run that can be found again after the program has been edited.

use std::sync::Arc;

use super::rules::Program;
use crate::sim::LineMap;
use crate::trace::{Change, Sources};

#[derive(Clone, Debug)]
pub(crate) enum Bookmark {
    End,
    Line {
        sources: Arc<Sources>,
        file: usize,
        line: usize,
        /// How often the run had reached the line, counting this time.
        visits: usize,
    },
}

impl Bookmark {
    /// `is_last` says that nothing is recorded after this step. The first step needs no bookmark.
    pub(crate) fn of(program: &Program, is_last: bool) -> Option<Self> {
        if program.has_ended() || (is_last && program.wants_line()) {
            return Some(Self::End);
        }
        let call = program
            .running_call()
            .filter(|_| program.steps_taken() > 1)?;
        Some(Self::Line {
            sources: Arc::clone(program.sources()?),
            file: call.file,
            line: call.line,
            visits: visits(program, call.file, call.line).count(),
        })
    }

    /// The step of a new run, which has reached its end, that corresponds to the bookmark. If the
    /// run does not get that far, it is the line's last visit, or else the end.
    pub(super) fn step_in(&self, program: &Program) -> usize {
        let find = || {
            let Self::Line {
                sources,
                file,
                line,
                visits: count,
            } = self
            else {
                return None;
            };
            let old = sources.files.get(*file)?;
            let files = &program.sources()?.files;
            let file = files
                .iter()
                .position(|new| new.name == old.name)
                .unwrap_or(0);
            let line = LineMap::new(&old.text, &files.get(file)?.text).follow(*line);
            visits(program, file, line).take((*count).max(1)).last()
        };
        find().unwrap_or(program.step)
    }
}

/// The steps so far at which this line was about to run.
fn visits(program: &Program, file: usize, line: usize) -> impl Iterator<Item = usize> {
    let mut files = Vec::new();
    program.steps_so_far().filter_map(move |step| {
        let mut is_there = false;
        for change in step.value {
            match *change {
                Change::Call(_, file) => files.push(file),
                Change::Return(depth) => files.truncate(depth),
                Change::Line(call, there) => {
                    is_there = (files.get(call), there) == (Some(&file), line);
                }
                _ => {}
            }
        }
        is_there.then_some(step.step)
    })
}
