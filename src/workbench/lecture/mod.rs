//! A lecture: one ordered list of slides across all the labs, and the current position in it.

mod question;
mod slide;
mod text_limits;

use std::sync::Arc;

pub(crate) use self::question::{
    Answer, Bound, CHOICE_LIMITS, Choice, Expected, GOAL_LIMITS, Goal, Question,
};
pub(crate) use self::slide::{Shown, Slide, ViewOptions};
pub(crate) use self::text_limits::{MAX_LINE_CHARS, MAX_NOTE_CHARS};
use crate::labs::LabId;
use crate::sim::number::{counted, grouped};
use crate::sim::{History, Renumbering, Result, refuse};

/// The same as the limit on bookmarks in version 1 of the replay format.
const MAX_SLIDES: usize = 5_000;
const MAX_UNDOS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lecture {
    list: List,
    showing: Showing,
    /// Whether the shown slide gives away its answer, as a lecturer does once the class has thought.
    is_revealed: bool,
    undo_stack: Vec<Arc<List>>,
    redo_stack: Vec<Arc<List>>,
    /// The slide that is being typed into. Consecutive edits to its text are one undo step.
    being_edited: Option<usize>,
    /// Whether the user has added or changed a slide, and so is the lecture's author.
    is_edited: bool,
    /// The number of times that any slide has been shown.
    visits: u64,
    /// Goes up whenever a slide or an answer changes.
    revision: u64,
}

#[derive(Clone, Debug, Default)]
struct List {
    slides: Vec<Arc<Slide>>,
    /// The slide that was last added, chosen or shown.
    current: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Showing {
    #[default]
    Nothing,
    Slide,
    /// The page after the last slide.
    End,
}

impl Lecture {
    pub(crate) fn slides(&self) -> &[Arc<Slide>] {
        &self.list.slides
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.slides.is_empty()
    }

    pub(crate) fn index(&self) -> usize {
        self.list.current
    }

    pub(crate) fn current(&self) -> Option<&Arc<Slide>> {
        self.list.slides.get(self.list.current)
    }

    pub(crate) fn showing(&self) -> Showing {
        self.showing
    }

    /// Whether a slide or the end page is shown instead of the workbench.
    pub(crate) fn is_shown(&self) -> bool {
        self.showing != Showing::Nothing
    }

    pub(crate) fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// The current slide's question, unless it has been answered or revealed.
    pub(crate) fn open_question(&self) -> Option<&Question> {
        let slide = self.current()?;
        let is_open = slide.answer.is_none_or(|it| it == Answer::Done(false));
        let is_over = self.is_revealed || self.showing == Showing::End;
        slide.question.as_ref().filter(|_| is_open && !is_over)
    }

    pub(super) fn set_revealed(&mut self, is_revealed: bool) {
        self.is_revealed = is_revealed;
    }

    pub(crate) fn visits(&self) -> u64 {
        self.visits
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(crate) fn answer_count(&self) -> usize {
        let slides = self.list.slides.iter();
        slides.filter(|slide| slide.answer.is_some()).count()
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub(super) fn slide(&self, index: usize) -> Result<Arc<Slide>> {
        match self.list.slides.get(index) {
            Some(slide) => Ok(Arc::clone(slide)),
            None if self.is_empty() => refuse!("there are no slides"),
            None => refuse!(
                "there is no slide {}: this lecture has {}",
                index + 1,
                counted(self.list.slides.len(), "slide")
            ),
        }
    }

    pub(super) fn select(&mut self, index: usize) -> Result {
        self.slide(index)?;
        self.is_revealed &= self.list.current == index;
        self.list.current = index;
        self.being_edited = None;
        Ok(())
    }

    pub(super) fn set_showing(&mut self, showing: Showing) {
        self.showing = showing;
        if showing == Showing::Slide {
            self.visits += 1;
            self.is_revealed = false;
        }
    }

    /// Adds a slide from a file, without an undo step. `history` belongs to the slide's lab.
    pub(super) fn load(&mut self, slide: Slide, history: &History) -> Result {
        self.check_new(&slide, history)?;
        self.list.slides.push(Arc::new(slide));
        self.revision += 1;
        Ok(())
    }

    pub(super) fn insert(&mut self, index: usize, slide: Slide, history: &History) -> Result {
        self.check_new(&slide, history)?;
        self.begin_change();
        self.list.current = index.min(self.list.slides.len());
        self.list.slides.insert(self.list.current, Arc::new(slide));
        Ok(())
    }

    fn check_new(&self, slide: &Slide, history: &History) -> Result {
        if self.list.slides.len() >= MAX_SLIDES {
            refuse!("a lecture holds {} slides at most", grouped(MAX_SLIDES));
        }
        slide.check(history)
    }

    pub(super) fn edit(&mut self, index: usize, mut slide: Slide, history: &History) -> Result {
        let old = self.slide(index)?;
        if old.question != slide.question {
            slide.answer = None;
        }
        slide.check(history)?;
        let is_typing = slide.differs_only_in_text_from(&old);
        if !is_typing || self.being_edited != Some(index) {
            self.begin_change();
        }
        self.being_edited = is_typing.then_some(index);
        self.list.slides[index] = Arc::new(slide);
        self.revision += 1;
        Ok(())
    }

    pub(super) fn reorder(&mut self, from: usize, to: usize) -> Result {
        self.slide(from.max(to))?;
        self.begin_change();
        let slide = self.list.slides.remove(from);
        self.list.slides.insert(to, slide);
        self.list.current = to;
        Ok(())
    }

    pub(super) fn delete(&mut self, index: usize) -> Result {
        self.slide(index)?;
        self.begin_change();
        self.list.slides.remove(index);
        self.list.current = index.min(self.list.slides.len().saturating_sub(1));
        Ok(())
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Result {
        let mut slide = Slide::clone(&*self.slide(self.list.current)?);
        let Some(question) = &slide.question else {
            refuse!("this slide has no question");
        };
        question.check(Some(answer))?;
        slide.answer = Some(answer);
        self.list.slides[self.list.current] = Arc::new(slide);
        self.revision += 1;
        Ok(())
    }

    pub(super) fn clear_answers(&mut self) {
        let (showing, is_edited) = (self.showing, self.is_edited);
        self.begin_change();
        (self.showing, self.is_edited) = (showing, is_edited);
        for slide in &mut self.list.slides {
            if slide.answer.is_some() {
                Arc::make_mut(slide).answer = None;
            }
        }
    }

    pub(super) fn undo(&mut self) -> Result {
        let Some(list) = self.undo_stack.pop() else {
            refuse!("there is no change to the slides to undo");
        };
        let undone = self.go_back_to(list);
        self.redo_stack.push(undone);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result {
        let Some(list) = self.redo_stack.pop() else {
            refuse!("nothing has been undone");
        };
        let earlier = self.go_back_to(list);
        self.undo_stack.push(earlier);
        Ok(())
    }

    /// Returns the list that was replaced.
    fn go_back_to(&mut self, list: Arc<List>) -> Arc<List> {
        self.record_change();
        Arc::new(std::mem::replace(
            &mut self.list,
            Arc::unwrap_or_clone(list),
        ))
    }

    fn begin_change(&mut self) {
        if self.undo_stack.len() == MAX_UNDOS {
            self.undo_stack.remove(0);
        }
        self.undo_stack.push(Arc::new(self.list.clone()));
        self.redo_stack.clear();
        self.is_edited = true;
        self.record_change();
    }

    fn record_change(&mut self) {
        // Hide the slide, because the current slide may no longer match the step that is shown.
        self.showing = Showing::Nothing;
        self.is_revealed = false;
        self.being_edited = None;
        self.revision += 1;
    }

    /// Renumbers the slides' branches after a branch has been deleted. Slides whose step was
    /// deleted are also removed from the undo and redo lists.
    pub(super) fn handle_deleted_branch(
        &mut self,
        lab: LabId,
        deleted: usize,
        numbers: Renumbering,
    ) {
        let others = self.undo_stack.iter_mut().chain(&mut self.redo_stack);
        for list in others.map(Arc::make_mut).chain([&mut self.list]) {
            list.slides.retain(|slide| {
                slide.lab != lab || slide.branch != deleted || slide.step <= numbers.last_kept_step
            });
            list.current = list.current.min(list.slides.len().saturating_sub(1));
            for slide in list.slides.iter_mut().filter(|slide| slide.lab == lab) {
                let compared = slide.compare.filter(|&branch| branch != deleted);
                let renumbered = (numbers.of(slide.branch), compared.map(|it| numbers.of(it)));
                // The lists share their slides, so only copy a slide that really changes.
                if (slide.branch, slide.compare) != renumbered {
                    let slide = Arc::make_mut(slide);
                    (slide.branch, slide.compare) = renumbered;
                }
            }
        }
        self.record_change();
    }
}
