//! A scene: a workbench state that is described on the command line or in a link.

use std::time::Duration;

use super::lessons::Lesson;
use super::long_work::LongWork;
use super::{Command, SlideCommand, Workbench};
use crate::labs::LabId;
use crate::platform::{Progress, fresh_seed, run_now};
use crate::sim::number::excerpt;
use crate::sim::{Context, Named, Result, UserScript, refuse, split_actions};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub source: SceneSource,
    /// A lesson to start from, instead of a file.
    pub lesson: Option<Lesson>,
    /// The slide to go to first, counting from 1.
    pub slide: Option<usize>,
    pub lab: Option<LabId>,
    pub seed: Option<u64>,
    /// A script or trace to start before the actions.
    pub listing: Option<UserScript>,
    pub actions: String,
    /// The step to go to afterwards.
    pub at: Option<usize>,
}

/// Where a scene was written, which decides how a message names its parts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum SceneSource {
    #[default]
    CommandLine,
    Link,
}

impl SceneSource {
    fn spell(self, part: &str) -> String {
        match self {
            Self::CommandLine => format!("--{part}"),
            Self::Link => format!("“{part}”"),
        }
    }
}

impl Scene {
    /// Builds the scene in a new workbench, synchronously.
    pub(crate) fn set(self) -> Result<Workbench> {
        run_now(self.set_on(None, &Progress::default()))
    }

    /// Applies the scene on top of an existing workbench, or else to a new one.
    pub(crate) async fn set_on(
        mut self,
        workbench: Option<Workbench>,
        progress: &Progress,
    ) -> Result<Workbench> {
        let workbench = match (workbench, self.lesson) {
            (Some(_), Some(_)) => refuse!(
                "a lesson is already a replay: leave out either the other replay or {}",
                self.source.spell("lesson")
            ),
            (None, Some(lesson)) => Some(lesson.open(progress).await?.workbench),
            (workbench, None) => workbench,
        };
        let mut workbench = workbench.unwrap_or_else(|| {
            Workbench::new(self.seed.unwrap_or_else(fresh_seed), LabId::default())
        });
        if self.seed.is_some_and(|seed| seed != workbench.seed) {
            refuse!(
                "the file has its own seed, {}: leave out {}",
                workbench.seed,
                self.source.spell("seed")
            );
        }
        if let Some(number) = self.slide {
            let result = workbench.lecture_command(SlideCommand::Show(number.saturating_sub(1)));
            result.at(|| self.source.spell("slide"))?;
        }
        workbench.show(self.lab.unwrap_or(workbench.lab));
        if let Some(script) = self.listing.take() {
            self.start_script(script, &mut workbench, progress).await?;
        }
        self.act(&mut workbench, progress).await?;

        if let Some(step) = self.at {
            let last = workbench.history().last_step();
            if step > last {
                let at = self.source.spell("at");
                refuse!("{at} {step} is past the end: this scene's last step is {last}");
            }
            workbench.pause_at(step);
        }
        Ok(workbench)
    }

    async fn start_script(
        &self,
        script: UserScript,
        workbench: &mut Workbench,
        progress: &Progress,
    ) -> Result {
        let lab = workbench.lab_for_scripts().unwrap_or(workbench.lab);
        if self.lab.is_some_and(|chosen| chosen != lab) {
            refuse!(
                "scripts and traces belong to the {}: leave out {}",
                lab.name(),
                self.source.spell("lab")
            );
        }
        workbench.show(lab);
        Self::go_to_where_actions_start(workbench);
        let command = Command::RunScript(script);
        workbench.execute_as_job(command, progress).await
    }

    /// Actions start at the cursor if a slide is shown, and otherwise at the end of the recording.
    fn go_to_where_actions_start(workbench: &mut Workbench) {
        if !workbench.lecture.is_shown() {
            workbench.pause_at(usize::MAX);
        }
    }

    async fn act(&self, workbench: &mut Workbench, progress: &Progress) -> Result {
        if split_actions(&self.actions).next().is_some() {
            Self::go_to_where_actions_start(workbench);
        }
        let lab = workbench.lab.name();
        let work = LongWork::begin(Duration::ZERO, progress);
        for (action, number) in split_actions(&self.actions).zip(1..) {
            let place = || {
                let list = self.source.spell("do");
                let action = excerpt(action);
                format!("{list}, action {number} (`{action}`) in the lab {lab}")
            };
            work.record_text(workbench, action).await.at(place)?;
        }
        Ok(())
    }
}
