//! What the view works out once for a program's source, and once for each of its runs.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use crate::labs::program::Program;
use crate::labs::program::arrays::Indexes;
use crate::labs::program::call_tree::CallTree;
use crate::labs::program::navigation::program_at;
use crate::labs::program::structures::Structures;
use crate::sim::History;
use crate::trace::{CauseInRun, Recording, Sources};
use crate::views::widgets::Highlighting;

pub(super) struct SourceAnalysis {
    pub sources: Arc<Sources>,
    /// One for each file.
    pub highlightings: Vec<Highlighting>,
    pub indexes: Indexes,
    pub draws: bool,
}

/// It covers the steps after the cursor too.
pub(super) struct RunAnalysis {
    pub source: Rc<SourceAnalysis>,
    pub steps: Range<usize>,
    pub structures: Structures,
    pub calls: CallTree,
    /// The rule that the run breaks, with the step at which it does.
    pub remark: Option<(usize, String)>,
    /// Its cause, with the step at which that line matters.
    pub cause: Option<(usize, CauseInRun)>,
    /// The program at the steps that were last asked for. A frame needs the same few many times.
    recent: RefCell<Vec<Rc<Program>>>,
    /// The run's last recording and its first step, which identify the run.
    last: (Arc<Recording>, usize),
}

impl SourceAnalysis {
    fn of(sources: &Arc<Sources>) -> Self {
        let files = sources.files.iter();
        Self {
            sources: Arc::clone(sources),
            highlightings: files
                .map(|it| Highlighting::of(&it.text, sources.language))
                .collect(),
            indexes: Indexes::of(sources),
            draws: sources.draws(),
        }
    }
}

impl RunAnalysis {
    pub(super) fn program_at(&self, history: &History, step: usize) -> Rc<Program> {
        const CACHED: usize = 4;
        let mut recent = self.recent.borrow_mut();
        if let Some(program) = recent.iter().find(|it| it.step == step) {
            return Rc::clone(program);
        }
        let current = history
            .lab()
            .downcast::<Program>()
            .filter(|it| it.step == step)
            .cloned();
        let program = Rc::new(
            current
                .or_else(|| program_at(history, step))
                .unwrap_or_default(),
        );
        recent.truncate(CACHED - 1);
        recent.insert(0, Rc::clone(&program));
        program
    }

    /// The run that `program` is a step of, or at step 0 the one that is to come. Returns `known` if
    /// that is still the one.
    pub(super) fn of(
        history: &History,
        program: &Program,
        known: Option<&Rc<Self>>,
    ) -> Option<Rc<Self>> {
        let first_step = |program: &Program| Some(program.recordings().first()?.first_step);
        let end = program_at(history, history.last_step())?;
        let is_same_run = first_step(program).is_none_or(|it| Some(it) == first_step(&end));
        let whole = if is_same_run { &end } else { program };
        let (sources, last) = (whole.sources()?, whole.recordings().last()?);
        let is_current = |it: &&Rc<Self>| {
            Arc::ptr_eq(&it.last.0, &last.recording) && it.last.1 == last.first_step
        };
        if let Some(known) = known.filter(is_current) {
            return Some(Rc::clone(known));
        }
        let source = known
            .map(|it| &it.source)
            .filter(|it| Arc::ptr_eq(&it.sources, sources));
        Some(Rc::new(Self {
            source: source.map_or_else(|| Rc::new(SourceAnalysis::of(sources)), Rc::clone),
            steps: first_step(whole)?..whole.step + whole.steps_left() + 1,
            structures: Structures::of(whole),
            calls: CallTree::of(whole),
            remark: whole.remark().map(|it| (it.step, it.value.to_owned())),
            cause: whole.cause().map(|it| (it.step, it.value.clone())),
            recent: RefCell::default(),
            last: (Arc::clone(&last.recording), last.first_step),
        }))
    }
}
