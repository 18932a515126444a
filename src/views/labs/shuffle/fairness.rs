//! Computes in the background how fair the current shuffle is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Context, Options};
use crate::labs::shuffle::Shuffler;
use crate::labs::shuffle::analysis::exact::ExactShuffle;
use crate::labs::shuffle::analysis::{Tally, Trials};
use crate::platform::{Memo, Progress, WorkerTask, delegate, map_in_parallel, watchdog};
use crate::sim::{Error, Result};

pub(super) const TRIAL_DIGITS: RangeInclusive<u8> = 3..=8;
/// A script is about a thousand times slower than a built-in, so it gets fewer trials.
const FEWER_DIGITS_FOR_SCRIPTS: u8 = 2;

pub(super) fn trial_count(program: &Shuffler, digits: u8) -> u64 {
    let mut digits = digits.clamp(*TRIAL_DIGITS.start(), *TRIAL_DIGITS.end());
    if matches!(program, Shuffler::User(_)) {
        digits -= FEWER_DIGITS_FOR_SCRIPTS;
    }
    10_u64.pow(digits.into())
}

#[derive(Default)]
pub(super) struct Fairness {
    exact: Memo<ExactChances, ExactShuffle>,
    measured: Memo<Experiment, TrialResult>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct ExactChances {
    program: Shuffler,
    size: usize,
}

#[derive(Clone, PartialEq)]
struct Experiment {
    program: Shuffler,
    size: usize,
    trials: u64,
    seed: u64,
}

pub(super) enum TrialResult {
    SoFar(Tally),
    Finished(Tally),
    Failed(Error),
}

/// Each field is `None` until its first result arrives.
pub(super) struct Chances {
    pub exact: Option<Arc<ExactShuffle>>,
    pub measured: Option<Arc<TrialResult>>,
}

impl Fairness {
    pub(super) fn exact(&mut self, context: &Context<'_>) -> Option<Arc<ExactShuffle>> {
        let task = ExactChances {
            program: context.shown.program.clone(),
            size: context.shown.size,
        };
        self.exact.get_from_worker(context.env.jobs, &task)
    }

    pub(super) fn results(&mut self, context: &Context<'_>, options: Options) -> Chances {
        let jobs = context.env.jobs;
        let program = &context.shown.program;
        let size = context.shown.size;
        let exact = self.exact(context);
        let experiment = Experiment {
            program: program.clone(),
            size,
            trials: trial_count(program, options.trial_digits),
            seed: context.env.workbench.seed,
        };
        let measured =
            self.measured
                .get_incremental(jobs, &experiment, async |experiment, progress, show| {
                    match experiment.run(progress, show).await {
                        Ok(tally) => Ok(TrialResult::Finished(tally)),
                        Err(error) if error.is_cancellation() => Err(error),
                        Err(error) => Ok(TrialResult::Failed(error)),
                    }
                });
        Chances { exact, measured }
    }
}

impl Experiment {
    async fn run(&self, progress: &Progress, show: &dyn Fn(TrialResult)) -> Result<Tally> {
        let mut trials = Trials::new(self.program.clone(), self.size, self.trials, self.seed)?;
        while trials.next_batch().is_some() {
            trials = delegate(trials, progress).await?;
            progress.stop_if_cancelled()?;
            show(TrialResult::SoFar(trials.tally().clone()));
        }
        Ok(trials.tally().clone())
    }
}

impl WorkerTask for ExactChances {
    type Output = ExactShuffle;

    async fn run(self, progress: &Progress) -> Result<ExactShuffle> {
        let exact = ExactShuffle::new(&self.program, self.size, &watchdog(progress));
        progress.stop_if_cancelled().map(|()| exact)
    }
}

/// Runs one more batch of trials, and returns the updated `Trials`.
impl WorkerTask for Trials {
    type Output = Self;

    async fn run(mut self, progress: &Progress) -> Result<Self> {
        let batch = self.next_batch().unwrap_or_default();
        let chunks = map_in_parallel(batch, |number| self.run_chunk(number, &watchdog(progress)))?;
        self.add_batch(&chunks);
        Ok(self)
    }
}
