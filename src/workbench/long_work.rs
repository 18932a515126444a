//! Makes slow changes to a workbench in a job, within the time limit and without freezing a page.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::state::Workbench;
use crate::labs::LabId;
use crate::platform::{
    Progress, Stopwatch, WorkerTask, delegate, resume_watchdog, should_use_workers, with_deep_stack,
};
use crate::sim::{Named, Relay, Result, Steps, Watchdog, refuse};

/// Simulating this many ticks takes a few milliseconds.
const TICKS_AT_A_TIME: usize = 20_000;

pub(super) struct LongWork<'a> {
    pub progress: &'a Progress,
    pub watchdog: Watchdog,
    pub stopwatch: Stopwatch,
    /// How much of the time limit was already used when this work began.
    used_before: Duration,
}

impl<'a> LongWork<'a> {
    pub(super) fn begin(used_before: Duration, progress: &'a Progress) -> Self {
        Self {
            progress,
            watchdog: resume_watchdog(used_before, progress),
            stopwatch: Stopwatch::start(progress),
            used_before,
        }
    }

    /// Parses an action from a file, a link or the command line, and records it. If a long wait
    /// fails, part of it may already have been recorded.
    pub(super) async fn record_text(&self, workbench: &mut Workbench, action: &str) -> Result {
        self.progress.advance(0).await?;
        self.watchdog.check()?;
        match workbench.read_steps(action)? {
            Steps::Wait { ticks } => self.wait(workbench, ticks).await,
            steps @ Steps::Act { .. } if workbench.runs_users_code(&steps) => {
                let record = |workbench: &mut Workbench, watchdog: &Watchdog| {
                    workbench.record(&steps, watchdog)
                };
                self.run_code(workbench, record).await
            }
            steps @ Steps::Act { .. } => workbench.record(&steps, &self.watchdog),
        }
    }

    async fn wait(&self, workbench: &mut Workbench, mut ticks_left: usize) -> Result {
        while ticks_left > 0 && workbench.history().lab().needs_ticks() {
            let ticks = ticks_left.min(TICKS_AT_A_TIME);
            workbench.record(&Steps::Wait { ticks }, &self.watchdog)?;
            ticks_left -= ticks;
            self.progress.advance(0).await?;
        }
        Ok(())
    }

    /// Applies `change`, which must run a user's code only once and change nothing if it fails.
    pub(super) async fn run_code(
        &self,
        workbench: &mut Workbench,
        change: impl Fn(&mut Workbench, &Watchdog) -> Result + Sync,
    ) -> Result {
        if should_use_workers() {
            self.run_code_by_relay(workbench, change).await
        } else {
            with_deep_stack(|| change(workbench, &self.watchdog))?
        }
    }

    pub(super) async fn run_code_by_relay(
        &self,
        workbench: &mut Workbench,
        change: impl Fn(&mut Workbench, &Watchdog) -> Result,
    ) -> Result {
        let relay = Relay::default();
        let mut watchdog = self.watchdog.clone();
        watchdog.relay = Some(relay.clone());
        let first_try = change(workbench, &watchdog);
        let Some(request) = relay.take_request() else {
            return first_try;
        };
        let lab = workbench.lab_for_scripts().unwrap_or(workbench.lab);
        let task = RunCode {
            lab: lab.name().to_owned(),
            question: request.into(),
            time_used: self.used_before + self.stopwatch.elapsed(),
        };
        relay.put_result(delegate(task, self.progress).await?.into_vec());
        change(workbench, &watchdog)
    }
}

#[derive(Serialize, Deserialize)]
struct RunCode {
    lab: String,
    question: ByteBuf,
    time_used: Duration,
}

impl WorkerTask for RunCode {
    type Output = ByteBuf;

    async fn run(self, progress: &Progress) -> Result<ByteBuf> {
        // The request contains all the state, so a new game of that lab can run it.
        let history = LabId::from_name(&self.lab)?.new_history(0);
        let Some(code) = history.lab().code() else {
            refuse!("the lab {} runs no code", self.lab);
        };
        let watchdog = resume_watchdog(self.time_used, progress);
        Ok(code.run_relayed(&self.question, &watchdog)?.into())
    }
}
