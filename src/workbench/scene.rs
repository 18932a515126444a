//! A moment, described on the command line.

use super::{Command, LabId, Workbench, fresh_seed};
use crate::sim::number::excerpt;
use crate::sim::{Context, Named, Result, refuse, split_actions};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub lab: Option<LabId>,
    pub seed: Option<u64>,
    /// A script or trace to load before the actions.
    pub listing: Option<Command>,
    pub actions: String,
    pub at: Option<usize>,
}

impl Scene {
    /// Sets the scene on an opened file, or else on a new workbench.
    pub(crate) fn set(self, opened: Option<Workbench>) -> Result<Workbench> {
        let mut workbench = opened.unwrap_or_else(|| {
            Workbench::new(self.seed.unwrap_or_else(fresh_seed), LabId::default())
        });
        if self.seed.is_some_and(|seed| seed != workbench.seed) {
            refuse!(
                "the file has its own seed, {}: leave out --seed",
                workbench.seed
            );
        }
        workbench.lab = self.lab.unwrap_or(if self.listing.is_some() {
            LabId::Shuffle
        } else {
            workbench.lab
        });
        if self.listing.is_some() && workbench.lab != LabId::Shuffle {
            refuse!("scripts and traces belong to the shuffle: leave out --lab");
        }
        if self.listing.is_some() || split_actions(&self.actions).next().is_some() {
            workbench.execute(Command::Seek(usize::MAX))?;
        }
        if let Some(load) = self.listing {
            workbench.execute(load)?;
        }
        for (action, number) in split_actions(&self.actions).zip(1..) {
            let lab = workbench.lab.name();
            workbench.perform(action).at(|| {
                format!(
                    "--do, action {number} (`{}`) in the lab {lab}",
                    excerpt(action)
                )
            })?;
        }
        if let Some(step) = self.at {
            if step > workbench.track().steps() {
                refuse!(
                    "--at {step} is past the end: this scene's last step is {}",
                    workbench.track().steps()
                );
            }
            workbench.execute(Command::Seek(step))?;
        }
        Ok(workbench)
    }
}
