//! The commands that edit and present a lecture, and their effects on the slides and the labs.

use std::sync::Arc;

use super::lecture::{Answer, Question, Showing, Slide};
use super::state::Workbench;
use crate::labs::LabId;
use crate::sim::{Result, refuse};

/// Slides are identified by their index, counting from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SlideCommand {
    Insert(usize, Box<Slide>),
    Edit(usize, Box<Slide>),
    Move {
        from: usize,
        to: usize,
    },
    Delete(usize),
    Undo,
    Redo,
    /// Makes this the current slide, without changing the labs.
    Select(usize),
    /// Seeks to the slide's step and shows the slide.
    Show(usize),
    /// Reveals the answer to an open question, or else goes on to the next slide.
    Next,
    /// Hides a revealed answer, or else goes back one slide.
    Back,
    /// Hides the slide and returns to the workbench.
    Hide,
    /// Answers the current slide's question.
    Answer(Answer),
    ClearAnswers,
}

impl Workbench {
    pub(crate) fn lecture_command(&mut self, command: SlideCommand) -> Result {
        let (lecture, histories) = self.lecture_and_histories();
        let index = lecture.index();
        match command {
            SlideCommand::Insert(index, slide) => {
                let history = &histories[slide.lab as usize];
                lecture.insert(index, *slide, history)?;
            }
            SlideCommand::Edit(index, slide) => {
                let history = &histories[slide.lab as usize];
                lecture.edit(index, *slide, history)?;
            }
            SlideCommand::Move { from, to } => lecture.reorder(from, to)?,
            SlideCommand::Delete(index) => lecture.delete(index)?,
            SlideCommand::Undo => lecture.undo()?,
            SlideCommand::Redo => lecture.redo()?,
            SlideCommand::Select(index) => lecture.select(index)?,
            SlideCommand::Show(index) => self.show_slide(index)?,
            SlideCommand::Next if lecture.open_question().is_some() => self.reveal_answer()?,
            SlideCommand::Back if lecture.is_revealed() && lecture.showing() == Showing::Slide => {
                lecture.set_revealed(false);
            }
            SlideCommand::Next if index + 1 == lecture.slides().len() => {
                self.show_slide(index)?;
                self.lecture.set_showing(Showing::End);
            }
            SlideCommand::Next => self.play_to_slide(index + 1)?,
            SlideCommand::Back if lecture.showing() == Showing::End => self.show_slide(index)?,
            SlideCommand::Back => self.show_slide(index.saturating_sub(1))?,
            SlideCommand::Hide => lecture.set_showing(Showing::Nothing),
            SlideCommand::Answer(answer) => lecture.answer(answer)?,
            SlideCommand::ClearAnswers => lecture.clear_answers(),
        }
        Ok(())
    }

    fn show_slide(&mut self, index: usize) -> Result {
        let slide = self.lecture.slide(index)?;
        self.lab = slide.lab;
        self.history_mut().switch_branch(slide.branch)?;
        self.pause_at(slide.step);
        self.lecture.select(index)?;
        self.lecture.set_showing(Showing::Slide);
        Ok(())
    }

    /// A question that has not been seen yet is shown first, so that a press too many gives nothing away.
    fn reveal_answer(&mut self) -> Result {
        if self.playback.is_travelling() || !self.lecture.is_shown() {
            return self.show_slide(self.lecture.index());
        }
        self.lecture.set_revealed(true);
        Ok(())
    }

    /// The steps after an open task may be its author's solution. Playing them must not earn it, so
    /// the student goes on along a new branch. In a recorded program, stepping is the task itself.
    pub(super) fn leave_solution_of_task(&mut self) -> Result {
        let is_task = self.lecture.open_question().is_some_and(Question::is_task);
        let Some(slide) = self.lecture.current().filter(|_| is_task) else {
            return Ok(());
        };
        let history = self.history();
        let is_before_solution = (slide.lab, slide.branch) == (self.lab, history.tree().current())
            && (slide.step..history.last_step()).contains(&history.step());
        if is_before_solution && self.lecture.is_shown() && self.lab != LabId::Program {
            self.history_mut().start_branch()?;
        }
        Ok(())
    }

    /// Shows a slide. If it comes later on the same branch, plays the steps that lead to it.
    fn play_to_slide(&mut self, index: usize) -> Result {
        let from = self.lecture.slide(self.lecture.index())?;
        let to = self.lecture.slide(index)?;
        self.show_slide(index)?;
        if from.step < to.step && !to.show.is_empty() && self.is_on_branch(&from) {
            self.pause_at(from.step);
            let (history, playback) = self.history_and_playback();
            playback.travel(history, to.step);
        }
        Ok(())
    }

    fn is_on_branch(&self, slide: &Slide) -> bool {
        let tree = self.history().tree();
        slide.lab == self.lab && tree.leads_through(tree.current(), slide.branch, slide.step)
    }

    /// The slides on the current branch, in lecture order.
    pub(crate) fn slides_on_branch(&self) -> impl Iterator<Item = &Arc<Slide>> {
        let slides = self.lecture.slides().iter();
        slides.filter(|slide| self.is_on_branch(slide))
    }

    pub(crate) fn is_at(&self, slide: &Slide) -> bool {
        slide.step == self.history().step() && self.is_on_branch(slide)
    }

    /// The index of a slide at the cursor: the current one, or else the first.
    pub(crate) fn slide_at_cursor(&self) -> Option<usize> {
        let slides = self.lecture.slides();
        let mut candidates = [self.lecture.index()].into_iter().chain(0..slides.len());
        candidates.find(|&index| slides.get(index).is_some_and(|slide| self.is_at(slide)))
    }

    /// Fails if deleting the branch would delete a slide's step.
    pub(super) fn delete_branch(&mut self, branch: usize) -> Result {
        let tree = self.history().tree();
        for (slide, number) in self.lecture.slides().iter().zip(1..) {
            if slide.lab == self.lab
                && slide.branch == branch
                && tree.would_lose(branch, slide.step)
            {
                refuse!("slide {number} is on this branch: delete that slide first");
            }
        }
        let renumbering = self.history_mut().delete_branch(branch)?;
        self.lecture
            .handle_deleted_branch(self.lab, branch, renumbering);
        self.playback.pause();
        Ok(())
    }
}
