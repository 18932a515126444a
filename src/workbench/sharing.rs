//! Copies a workbench for a file, a link or a picture, leaving out what the reader should not get.

use std::sync::Arc;

use super::lecture::{Question, Slide};
use super::{SlideCommand, Workbench};
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::sim::number::{counted, first_few};
use crate::sim::{AnyLab, Named, Result, Secrets, Steps, UserScript};
use crate::trace::Sources;

/// What Save keeps in addition to the labs, slides, scripts and programs that are in use.
#[derive(Clone, Default)]
pub(crate) struct SaveOptions {
    pub keeps_answers: bool,
    pub programs: Vec<Arc<Sources>>,
}

fn program_in(lab: &dyn AnyLab) -> Option<Arc<Sources>> {
    lab.downcast::<Program>()?.sources().cloned()
}

impl Workbench {
    /// Every program recorded in this workbench. Each version counts as a separate program.
    pub(crate) fn programs(&self) -> Vec<Arc<Sources>> {
        let mut programs = Vec::new();
        for branch in self.history_of(LabId::Program).tree().branches() {
            let program = program_in(&*branch.lab_at_end());
            programs.extend(program.filter(|program| !programs.contains(program)));
        }
        programs
    }

    /// The programs that are neither on a slide nor in the current lab.
    pub(crate) fn unused_programs(&self) -> Vec<Arc<Sources>> {
        let branches = self.history_of(LabId::Program).tree().branches();
        let mut programs = self.programs();
        for branch in self.program_branches_in_use() {
            let in_use = program_in(&*branches[branch].lab_at_end());
            programs.retain(|program| Some(program) != in_use.as_ref());
        }
        programs
    }

    fn program_branches_in_use(&self) -> Vec<usize> {
        // At step 0 no program has started yet.
        let slides = self
            .slides_of(LabId::Program)
            .filter(|slide| slide.step > 0);
        let current = (self.lab == LabId::Program).then(|| self.history().tree().current());
        let of_slides = slides.flat_map(|slide| [Some(slide.branch), slide.compare]);
        of_slides.chain([current]).flatten().collect()
    }

    fn slides_of(&self, lab: LabId) -> impl Iterator<Item = &Arc<Slide>> {
        let slides = self.lecture.slides().iter();
        slides.filter(move |slide| slide.lab == lab)
    }

    /// Whether the editor of Your code is what the user is looking at.
    pub(crate) fn is_editing_program(&self) -> bool {
        self.lab == LabId::Program
            && self.shown_program_draft().is_some()
            && !self.lecture.is_shown()
    }

    pub(crate) fn copy_for_saving(&self, options: &SaveOptions) -> Result<Self> {
        let mut copy = self.clone();
        let mut unwanted = self.unused_programs();
        unwanted.retain(|program| !options.programs.contains(program));
        copy.drop_programs(&unwanted)?;
        if !self.is_editing_program() {
            copy.set_program_draft(None);
        }
        if !options.keeps_answers && self.lecture.answer_count() > 0 {
            copy.lecture_command(SlideCommand::ClearAnswers)?;
            // Go back to the slide's step, or a task whose goals are still met would count as done
            // again.
            let has_answer = self.lecture.current().is_some_and(|it| it.answer.is_some());
            if self.lecture.is_shown() && has_answer {
                copy.lecture_command(SlideCommand::Show(self.lecture.index()))?;
            }
        }
        Ok(copy)
    }

    /// Makes a copy for a link or a page, with no answers and no unused programs or scripts.
    pub(crate) fn copy_for_handing_out(&self) -> Result<Self> {
        let mut copy = self.clone();
        for index in 0..self.lecture.slides().len() {
            copy.drop_attempts_at_task(index)?;
        }
        copy.drop_unused_scripts();
        copy.set_program_draft(None);
        copy.copy_for_saving(&SaveOptions::default())
    }

    /// Makes a copy to embed in a picture of the current lab. It has only the steps up to the
    /// cursor and the `compared` branch, whose number is updated. Returns `None` if even those
    /// would reveal something that the picture does not show, such as a program, a script or a
    /// hidden card.
    pub(crate) fn copy_for_picture(&self, compared: &mut Option<usize>) -> Result<Option<Self>> {
        let history = self.history();
        let lab = history.lab();
        if lab.variables(Secrets::Hidden) != lab.variables(Secrets::Revealed) {
            return Ok(None);
        }
        let mut copy = Self::new(self.seed, self.lab);
        *copy.history_mut() = history.clone();
        let other = compared.filter(|&branch| branch < history.tree().branches().len());
        let mut kept = vec![history.tree().current()];
        kept.extend(other);
        copy.keep_branches(self.lab, &mut kept)?;
        if history.step() < history.last_step() {
            copy.history_mut().start_branch()?;
            kept[0] = copy.history().tree().current();
            copy.keep_branches(self.lab, &mut kept)?;
        }
        *compared = kept.get(1).copied();
        let runs_a_script = self.scripts.listings().any(|it| copy.runs(self.lab, it));
        Ok((copy.programs().is_empty() && !runs_a_script).then_some(copy))
    }

    /// Describes the contents for the user, as in `the steps of Pig; 3 slides; 1 script`.
    pub(crate) fn describe_contents(&self) -> String {
        let is_used = |&&lab: &&LabId| {
            lab != LabId::Program
                && (lab == self.lab || self.history_of(lab).tree().total_steps() > 0)
        };
        let labs: Vec<_> = LabId::ALL
            .iter()
            .filter(is_used)
            .map(|lab| lab.label())
            .collect();
        let programs = self.programs();
        let programs = programs
            .iter()
            .chain(self.program_draft().map(|it| &it.sources));
        let programs: Vec<_> = programs.map(|program| program.title()).collect();
        let scripts = self.scripts.listings().count() + usize::from(self.scripts.draft().is_some());
        let slides = self.lecture.slides();
        let answers = match self.lecture.answer_count() {
            0 if slides.iter().all(|slide| slide.question.is_none()) => String::new(),
            0 => " with their questions unanswered".to_owned(),
            count => format!(" with {} of yours", counted(count, "answer")),
        };
        let parts = [
            (labs.len(), format!("the steps of {}", labs.join(", "))),
            (
                slides.len(),
                format!("{}{answers}", counted(slides.len(), "slide")),
            ),
            (scripts, counted(scripts, "script")),
            (
                programs.len(),
                format!("the source of {}", first_few(&programs)),
            ),
        ];
        let parts = parts.into_iter().filter(|&(count, _)| count > 0);
        let parts: Vec<_> = parts.map(|(_, text)| text).collect();
        if parts.is_empty() {
            return "only the seed".to_owned();
        }
        parts.join("; ")
    }

    fn drop_programs(&mut self, unwanted: &[Arc<Sources>]) -> Result {
        if unwanted.is_empty() {
            return Ok(());
        }
        let branches = self.history_of(LabId::Program).tree().branches();
        let is_wanted = |&branch: &usize| {
            program_in(&*branches[branch].lab_at_end()).is_none_or(|it| !unwanted.contains(&it))
        };
        let mut kept: Vec<_> = (0..branches.len()).filter(is_wanted).collect();
        let mut breakpoints = self.history_of(LabId::Program).breakpoints().clone();
        if kept.is_empty() {
            self.keep_branches(LabId::Program, &mut [0])?;
            self.reset_history(LabId::Program);
            return Ok(());
        }
        self.keep_branches(LabId::Program, &mut kept)?;
        let programs = self.programs();
        breakpoints.files.retain(|name, _| {
            let mut files = programs.iter().flat_map(|program| &program.files);
            files.any(|file| file.name == *name)
        });
        self.history_of_mut(LabId::Program)
            .set_breakpoints(breakpoints);
        Ok(())
    }

    /// Whether any branch of a lab runs this script or trace.
    fn runs(&self, lab: LabId, script: &Arc<UserScript>) -> bool {
        let history = self.history_of(lab);
        history.lab().code().is_some_and(|code| {
            let action = Steps::from(code.load_action(Arc::clone(script))).to_string();
            let tree = history.tree();
            (0..tree.branches().len()).any(|branch| tree.transcript(branch).contains(&action))
        })
    }

    fn drop_unused_scripts(&mut self) {
        let Some(lab) = self.lab_for_scripts() else {
            return;
        };
        let all = std::mem::take(&mut self.scripts);
        let run: Vec<_> = all.listings().filter(|it| self.runs(lab, it)).collect();
        if lab == self.lab || self.slides_of(lab).next().is_some() {
            for script in run {
                // This cannot fail, because the script was accepted under this name before.
                _ = self.scripts.insert(UserScript::clone(script));
            }
        } else if !run.is_empty() {
            self.reset_history(lab);
        }
        if lab == self.lab && !self.lecture.is_shown() {
            self.scripts.set_draft(all.draft().map(str::to_owned));
        }
    }

    /// If a slide's task has been answered, deletes the later steps that no slide needs, because
    /// they would reveal the solution.
    fn drop_attempts_at_task(&mut self, index: usize) -> Result {
        let task = Arc::clone(&self.lecture.slides()[index]);
        if task.answer.is_none() || !task.question.as_ref().is_some_and(Question::is_task) {
            return Ok(());
        }
        let tree = self.history_of(task.lab).tree();
        let is_attempt = |branch: usize| {
            let is_needed = self.slides_of(task.lab).any(|slide| {
                slide.compare == Some(branch) || (slide.branch == branch && slide.step > task.step)
            });
            tree.leads_through(branch, task.branch, task.step)
                && tree.branches()[branch].end > task.step
                && !is_needed
        };
        let mut kept: Vec<_> = (0..tree.branches().len())
            .filter(|&it| !is_attempt(it))
            .collect();
        if !kept.contains(&task.branch) {
            let history = self.history_of_mut(task.lab);
            let (branch, step) = (history.tree().current(), history.step());
            history.switch_branch(task.branch)?;
            history.seek(task.step);
            history.start_branch()?;
            kept.push(history.tree().current());
            history.switch_branch(branch)?;
            history.seek(step);
        }
        self.keep_branches(task.lab, &mut kept)
    }

    /// Deletes every branch of `lab` that is not in `kept`, and updates `kept` to the new numbers.
    fn keep_branches(&mut self, lab: LabId, kept: &mut [usize]) -> Result {
        let showing = self.lecture.showing();
        // Delete from last to first, so that shared steps only ever pass to a branch that is kept.
        while let Some(unwanted) =
            (0..self.history_of(lab).tree().branches().len()).rfind(|it| !kept.contains(it))
        {
            let renumbering = self.history_of_mut(lab).delete_branch(unwanted)?;
            self.lecture
                .handle_deleted_branch(lab, unwanted, renumbering);
            for branch in kept.iter_mut() {
                *branch = renumbering.of(*branch);
            }
        }
        self.lecture.set_showing(showing);
        Ok(())
    }
}
