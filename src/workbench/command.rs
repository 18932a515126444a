//! Everything that the interface can ask of the workbench.

use std::time::Duration;

use super::lecture::Showing;
use super::long_work::LongWork;
use super::{ProgramDraft, Replay, SlideCommand, Workbench};
use crate::labs::LabId;
use crate::platform::{Progress, run_now, time_limit};
use crate::sim::{
    AnyAction, Breakpoints, LineMap, LoopRange, Result, Speed, StepBatch, Steps, UserScript,
    Watchdog, refuse,
};

/// A demonstration starts this many steps before its first event.
const LEAD_IN_STEPS: usize = 60;
const BUSY_MACHINE_FACTOR: f64 = 1.5;
const TYPICAL_RUN_TIME: Duration = Duration::from_millis(20);
/// A script that fails after this much work has met a limit, and is not merely wrong.
const RUNAWAY_OPERATIONS: u64 = 500_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Performs the player's action in the current lab.
    Act(Steps),
    /// Shows what an action would do, without recording it.
    Preview(AnyAction),
    ShowLab(LabId),
    TogglePlay,
    SetSpeed(Speed),
    Seek(usize),
    StepBack,
    StepForward,
    PreviousEvent,
    NextEvent,
    /// Starts a new branch at the cursor, without an action, and resumes playback.
    TakeOver,
    /// Records these steps on a new branch, and plays it.
    Demonstrate(Vec<Steps>),
    SwitchBranch(usize),
    DeleteBranch(usize),
    Slides(SlideCommand),
    SetBreakpoints(Breakpoints),
    SetLoop(Option<LoopRange>),
    SetDraft(Option<String>),
    SetProgramDraft(Option<ProgramDraft>),
    /// Stores a script or a trace, and starts it in a lab that runs code.
    RunScript(UserScript),
    /// Shows the lab, and records these steps in it.
    Add(LabId, StepBatch),
}

impl Workbench {
    /// Whether the command runs a user's code, and so should run in the background.
    pub(crate) fn is_costly(&self, command: &Command) -> bool {
        match command {
            Command::Act(steps) => self.runs_users_code(steps),
            Command::RunScript(_) => true,
            _ => false,
        }
    }

    /// Runs the command synchronously. The window runs costly commands in a job instead.
    pub(crate) fn execute(&mut self, command: Command) -> Result {
        run_now(self.execute_as_job(command, &Progress::default()))
    }

    /// A costly command stops, and changes nothing, when `progress` is cancelled.
    pub(crate) async fn execute_as_job(&mut self, command: Command, progress: &Progress) -> Result {
        if !self.is_costly(&command) {
            return self.carry_out(command, &Watchdog::default());
        }
        // Opening the replay runs every script again, so all the runs share one time limit.
        let mut time_kept = self.time_to_open;
        if matches!(command, Command::RunScript(_)) && self.runaway_step().is_some() {
            time_kept = time_kept.saturating_sub(self.time_of_last_run);
        }
        let used = time_kept.mul_f64(BUSY_MACHINE_FACTOR);
        if used + TYPICAL_RUN_TIME > time_limit() {
            refuse!(
                "with more runs of scripts, this workbench would take too long to open: save it, \
                 and start a new one"
            );
        }
        let work = LongWork::begin(used, progress);
        let change = |workbench: &mut Self, watchdog: &Watchdog| {
            workbench.carry_out(command.clone(), watchdog)
        };
        work.run_code(self, change).await?;
        self.time_of_last_run = work.stopwatch.elapsed();
        self.time_to_open = time_kept + self.time_of_last_run;
        Ok(())
    }

    pub(super) fn carry_out(&mut self, command: Command, watchdog: &Watchdog) -> Result {
        self.preview = None;
        if matches!(
            command,
            Command::TogglePlay | Command::StepForward | Command::NextEvent | Command::Seek(_)
        ) {
            self.leave_solution_of_task()?;
        }
        let (history, playback) = self.history_and_playback();
        match command {
            Command::Act(steps) => playback.record(history, &steps, watchdog)?,
            Command::Preview(action) => self.preview = Some(action),
            Command::ShowLab(lab) => self.show(lab),
            Command::TogglePlay if playback.is_moving(history) => playback.pause(),
            Command::TogglePlay => playback.play(history),
            Command::SetSpeed(speed) => playback.set_speed(speed),
            Command::Seek(step) => self.pause_at(step),
            Command::StepBack => playback.step_back(history),
            Command::StepForward => playback.step_forward(history)?,
            Command::PreviousEvent => self.pause_at(self.history().previous_event_step()),
            Command::NextEvent => {
                let next = self.event_step_after(self.history().step());
                self.pause_at(next.unwrap_or(usize::MAX));
            }
            Command::TakeOver => {
                if history.step() < history.last_step() {
                    history.start_branch()?;
                }
                playback.resume();
            }
            Command::Demonstrate(plan) => self.demonstrate(&plan, watchdog)?,
            Command::SwitchBranch(branch) => {
                history.switch_branch(branch)?;
                playback.pause();
            }
            Command::DeleteBranch(branch) => self.delete_branch(branch)?,
            Command::Slides(command) => self.lecture_command(command)?,
            Command::SetBreakpoints(breakpoints) => history.set_breakpoints(breakpoints),
            Command::SetLoop(range) => history.set_loop_range(range)?,
            Command::SetDraft(draft) => self.scripts.set_draft(draft),
            Command::SetProgramDraft(draft) => self.set_program_draft(draft),
            Command::RunScript(script) => self.run_script(script, watchdog)?,
            Command::Add(lab, addition) => self.add(lab, &addition, watchdog)?,
        }
        Ok(())
    }

    /// Switches to `lab`. If that is a different lab, any shown slide is hidden.
    pub(crate) fn show(&mut self, lab: LabId) {
        if lab != self.lab {
            self.lab = lab;
            self.lecture.set_showing(Showing::Nothing);
            let (history, playback) = self.history_and_playback();
            playback.change_history(history);
        }
    }

    fn event_step_after(&self, step: usize) -> Option<usize> {
        let tree = self.history().tree();
        Some(tree.event(tree.count_events_until(step))?.step)
    }

    fn demonstrate(&mut self, plan: &[Steps], watchdog: &Watchdog) -> Result {
        let start = self.history().step();
        self.history_mut().start_branch()?;
        for steps in plan {
            self.record(steps, watchdog)?;
        }
        // Skip any long wait before the first event.
        let first_event = self.event_step_after(start).unwrap_or(start);
        let (history, playback) = self.history_and_playback();
        history.seek(first_event.saturating_sub(LEAD_IN_STEPS).max(start));
        playback.play(history);
        Ok(())
    }

    fn add(&mut self, lab: LabId, addition: &StepBatch, watchdog: &Watchdog) -> Result {
        // Work on a copy, so that a refusal changes nothing.
        let mut changed = self.clone();
        changed.show(lab);
        changed.pause_at(addition.at);
        for steps in &addition.steps {
            changed.record(steps, watchdog)?;
        }
        match addition.pause_at {
            Some(step) => changed.pause_at(step),
            None => changed.playback.resume(),
        }
        if lab == LabId::Program && addition.at == 0 {
            changed.follow_new_program(self);
        }
        Replay::of(&changed).check_room_for_actions()?;
        *self = changed;
        Ok(())
    }

    /// The step that started the current script, if that ran away and nothing refers to its run.
    /// The next script takes its place, so that endless loops do not use up the replay's limits.
    fn runaway_step(&self) -> Option<usize> {
        let history = self.history();
        let code = history.lab().code()?;
        let has_run_away = code.mistake().is_some() && code.operations() >= RUNAWAY_OPERATIONS;
        let step = history.game_start();
        let is_on_slide = self.slides_on_branch().any(|slide| slide.step >= step);
        let is_last = history.step() == history.last_step();
        let is_own = step > history.tree().branches()[history.tree().current()].fork;
        (has_run_away && is_last && is_own && !is_on_slide).then_some(step)
    }

    fn run_script(&mut self, script: UserScript, watchdog: &Watchdog) -> Result {
        // Work on a copy, so that a refusal changes nothing.
        let mut changed = self.clone();
        changed.show(self.lab_for_scripts().unwrap_or(self.lab));
        if let Some(step) = changed.runaway_step() {
            let history = changed.history_mut();
            let branch = history.tree().current();
            history.seek(step - 1);
            history.start_branch()?;
            changed.delete_branch(branch)?;
        }
        let script = changed.scripts.add(script)?;
        let is_the_draft = changed.scripts.draft() == Some(&script.text);
        let Some(code) = changed.history().lab().code() else {
            refuse!("no lab runs scripts or traces");
        };
        let before = self.history_of(changed.lab).lab().code().unwrap_or(code);
        let map = LineMap::new(before.source(), &script.text);
        changed.record(&code.load_action(script).into(), watchdog)?;
        if is_the_draft {
            let mut breakpoints = changed.history().breakpoints().clone();
            breakpoints.lines = breakpoints.lines.iter().map(|&it| map.follow(it)).collect();
            changed.history_mut().set_breakpoints(breakpoints);
        }

        // A script with an error stays in the editor, so that the user can fix it.
        let code = changed.history().lab().code();
        if is_the_draft && code.is_some_and(|code| code.mistake().is_none()) {
            changed.scripts.set_draft(None);
        }
        Replay::of(&changed).check_room_for_actions()?;
        *self = changed;
        Ok(())
    }
}
