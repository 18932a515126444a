//! One lab's history, as it is stored in a replay file.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sim::number::excerpt;
use crate::sim::{Breakpoints, Context, History, LoopRange, Result, refuse, split_actions};
use crate::workbench::Workbench;
use crate::workbench::long_work::LongWork;

/// `actions` belongs to branch 0, and `branches` holds the later branches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LabRecord {
    actions: Vec<String>,
    #[serde(skip_serializing)]
    bookmarks: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    branches: Vec<BranchRecord>,
    branch: usize,
    step: Option<usize>,
    #[serde(skip_serializing_if = "Breakpoints::is_empty")]
    breakpoints: Breakpoints,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    loop_range: Option<(usize, usize)>,
    checksum: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BranchRecord {
    #[serde(default)]
    parent: usize,
    at: usize,
    #[serde(default)]
    actions: Vec<String>,
    #[serde(default, skip_serializing)]
    bookmarks: Vec<Value>,
}

impl LabRecord {
    /// Returns `None` if the lab has not been used.
    pub(super) fn of(history: &History) -> Option<Self> {
        let tree = history.tree();
        let first = &tree.branches()[0];
        let is_used =
            tree.branches().len() > 1 || first.end > 0 || !history.breakpoints().is_empty();
        if !is_used {
            return None;
        }
        let mut branches = Vec::new();
        for (number, branch) in tree.branches().iter().enumerate() {
            if let Some(parent) = branch.parent {
                branches.push(BranchRecord {
                    parent,
                    at: branch.fork,
                    actions: tree.transcript(number),
                    bookmarks: Vec::new(),
                });
            }
        }
        Some(Self {
            actions: tree.transcript(0),
            bookmarks: Vec::new(),
            branches,
            branch: tree.current(),
            step: Some(history.step()),
            breakpoints: history.breakpoints().clone(),
            loop_range: history.loop_range().map(|range| (range.from, range.to)),
            checksum: Some(checksum_of(history)),
        })
    }

    pub(super) fn action_count(&self) -> usize {
        let in_branches = self.branches.iter().map(|branch| branch.actions.len());
        self.actions.len() + in_branches.sum::<usize>()
    }

    /// Whether this record has all the later branches of `other`, possibly with added steps.
    pub(super) fn has_branches_of(&self, other: &Self) -> bool {
        other.branches.iter().all(|old| {
            self.branches.iter().any(|ours| {
                (ours.parent, ours.at) == (old.parent, old.at)
                    && ours.actions.starts_with(&old.actions)
            })
        })
    }

    pub(super) fn has_position(&self) -> bool {
        self.step.is_some()
    }

    /// Removes and returns each branch's bookmarks. Only version 1 of the format has bookmarks.
    pub(super) fn take_bookmarks(&mut self) -> Vec<Vec<Value>> {
        let of_branches = self.branches.iter_mut().map(|branch| &mut branch.bookmarks);
        let lists = [&mut self.bookmarks].into_iter().chain(of_branches);
        lists.map(std::mem::take).collect()
    }

    /// Whether the checksum of the replayed history differs from the saved checksum.
    pub(super) fn differs_from(&self, history: &History) -> bool {
        self.checksum
            .as_ref()
            .is_some_and(|saved| *saved != checksum_of(history))
    }

    /// Replays the record in the current lab, whose history must be empty.
    pub(super) async fn play(&self, workbench: &mut Workbench, work: &LongWork<'_>) -> Result {
        play_actions(workbench, &self.actions, work).await?;
        for (branch, number) in self.branches.iter().zip(1..) {
            branch
                .play(workbench, work)
                .await
                .at(|| format!("branch {number}"))?;
        }

        let history = workbench.history_mut();
        go_to(history, self.branch, self.step).at(|| "position")?;
        let triggers = history.lab().profile().triggers;
        history.set_breakpoints(self.breakpoints.for_lab(triggers)?);
        history.set_loop_range(self.loop_range.map(|(from, to)| LoopRange { from, to }))
    }
}

impl BranchRecord {
    async fn play(&self, workbench: &mut Workbench, work: &LongWork<'_>) -> Result {
        work.progress.advance(0).await?;
        work.watchdog.check()?;
        go_to(workbench.history_mut(), self.parent, Some(self.at))?;
        workbench.history_mut().start_branch()?;
        play_actions(workbench, &self.actions, work).await
    }
}

fn checksum_of(history: &History) -> String {
    format!("{:016x}", history.tree().checksum())
}

async fn play_actions(workbench: &mut Workbench, lines: &[String], work: &LongWork<'_>) -> Result {
    for (line, number) in lines.iter().zip(1..) {
        for action in split_actions(line) {
            let location = || format!("action {number} (`{}`)", excerpt(action));
            work.record_text(workbench, action).await.at(location)?;
        }
        work.progress.advance(1).await?;
    }
    Ok(())
}

/// Seeks to a step of a branch, or to the end of the branch if `step` is `None`.
fn go_to(history: &mut History, branch: usize, step: Option<usize>) -> Result {
    history.switch_branch(branch)?;
    let last = history.last_step();
    let step = step.unwrap_or(last);
    if step > last {
        refuse!("step {step} is past the end of branch {branch}, which is step {last}");
    }
    history.seek(step);
    Ok(())
}
