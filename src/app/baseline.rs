//! Detects whether a workbench has unsaved work.

use crate::labs::LabId;
use crate::sim::Named;
use crate::workbench::Workbench;

/// A workbench's revisions when it was opened or saved. The default matches an empty workbench.
#[derive(Clone, Debug, Default)]
pub(super) struct Baseline {
    /// The revision of each lab's history, in the order of [`LabId`].
    labs: [u64; LabId::ALL.len()],
    draft: u64,
    program_draft: u64,
    lecture: u64,
}

impl Baseline {
    pub(super) fn of(workbench: &Workbench) -> Self {
        Self {
            labs: std::array::from_fn(|lab| workbench.history_of(LabId::ALL[lab]).revision()),
            draft: workbench.scripts.revision(),
            program_draft: workbench.program_draft_revision,
            lecture: workbench.lecture.revision(),
        }
    }

    /// Moving the cursor does not count as work. Nor does letting time pass in an unused lab.
    pub(super) fn has_new_work_in(&self, workbench: &Workbench) -> bool {
        let scripts = &workbench.scripts;
        let has_new_draft = scripts.draft().is_some() && scripts.revision() != self.draft;
        has_new_draft
            || (workbench.program_draft().is_some()
                && workbench.program_draft_revision != self.program_draft)
            || workbench.lecture.revision() != self.lecture
            || LabId::ALL.iter().zip(self.labs).any(|(&lab, revision)| {
                let history = workbench.history_of(lab);
                history.revision() != revision
                    && history
                        .tree()
                        .branches()
                        .iter()
                        .any(|branch| branch.has_actions())
            })
    }
}
