//! A moment, described on the command line.

use super::{Command, Workbench};
use crate::labs::LabId;
use crate::platform::{Progress, fresh_seed, watch};
use crate::sim::number::excerpt;
use crate::sim::{Context, Listing, Named, Result, refuse, split_actions};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub lab: Option<LabId>,
    pub seed: Option<u64>,
    /// A script or trace to start before the actions.
    pub listing: Option<Listing>,
    pub actions: String,
    /// The step to go to afterwards.
    pub at: Option<usize>,
}

impl Scene {
    /// Sets the scene on a new workbench.
    pub(crate) fn set(self) -> Result<Workbench> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        self.set_on(Workbench::new(seed, LabId::default()))
    }

    /// Sets the scene after what the workbench already holds.
    pub(crate) fn set_on(self, mut workbench: Workbench) -> Result<Workbench> {
        if self.seed.is_some_and(|seed| seed != workbench.seed) {
            refuse!(
                "the file has its own seed, {}: leave out --seed",
                workbench.seed
            );
        }
        workbench.lab = self.lab.unwrap_or(workbench.lab);
        if let Some(listing) = self.listing {
            let lab = workbench.lab_for_listings().unwrap_or(workbench.lab);
            if self.lab.is_some_and(|chosen| chosen != lab) {
                refuse!(
                    "scripts and traces belong to the {}: leave out --lab",
                    lab.name()
                );
            }
            workbench.lab = lab;
            workbench.pause_at(usize::MAX);
            workbench.execute(Command::RunListing(listing))?;
        }

        if split_actions(&self.actions).next().is_some() {
            workbench.pause_at(usize::MAX);
        }
        let lab = workbench.lab.name();
        let watchdog = watch(&Progress::default());
        for (action, number) in split_actions(&self.actions).zip(1..) {
            let place = || {
                format!(
                    "--do, action {number} (`{}`) in the lab {lab}",
                    excerpt(action)
                )
            };
            workbench.record_text(action, &watchdog).at(place)?;
        }

        if let Some(step) = self.at {
            let last = workbench.history().last_step();
            if step > last {
                refuse!("--at {step} is past the end: this scene's last step is {last}");
            }
            workbench.pause_at(step);
        }
        Ok(workbench)
    }
}
