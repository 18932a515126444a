//! What a marker can do on this screen, by a key or by a click.

use std::sync::Arc;

use strum::VariantArray;

use crate::grading::comment::RemarkId;
use crate::grading::gradebook::{Award, Edit, Substitute};
use crate::sim::{Result, number, refuse};
use crate::views::request::{ClassExport, ClassRequest, FilePurpose, Request, Requests};
use crate::views::shell::context::ViewContext;
use crate::views::shell::marking_state::composer::{Composer, Subject};
use crate::views::shell::marking_state::order::{Filter, Order};
use crate::views::shell::marking_state::{ClassView, Fix, is_open};
use crate::views::shell::ui_state::Dialog;

const MAX_TYPED: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    StepStudent(isize),
    SelectStudent(usize),
    StepRule(isize),
    SelectRule(usize),
    NextUndecided,
    Scroll(f32),
    /// A digit or a decimal point of the selected rule's points.
    Type(char),
    Erase,
    /// Enters the typed points, and goes on to the next undecided rule.
    Enter(Whom),
    Decide(Award, Whom),
    KeepDecisions,
    Comment(Subject),
    /// Saves what the composer holds.
    SaveComment,
    Reword(RemarkId),
    /// By its index among the student's comments.
    RemoveComment(usize),
    ViewNextProgram,
    ViewProgram(usize),
    MarkViewedProgram,
    /// Goes back to the program that steplab took.
    DropSubstitute,
    Fix,
    MarkFix,
    DiscardFix,
    Replay,
    Search,
    Filter(Filter),
    NextFilter,
    ToggleGroup,
    Order(Order),
    NextOrder,
    ToggleNames,
    ToggleSummary,
    Undo,
    Redo,
    Export(ClassExport),
    Choose(FilePurpose),
    MarkAgain,
    Help,
    CloseClass,
    /// Closes the innermost thing that is open.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whom {
    Student,
    /// Everyone with the same mistake.
    Group,
}

fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    let index = all.iter().position(|it| *it == current);
    all[index.map_or(0, |it| (it + 1) % all.len())]
}

fn send(requests: &mut Requests, edit: Edit) {
    requests.push(Request::Class(ClassRequest::Edit {
        edit,
        goes_on: false,
    }));
}

impl Action {
    pub(in crate::views::shell) fn starts_typing(self) -> bool {
        matches!(self, Self::Comment(_) | Self::Search | Self::Fix)
    }

    pub(in crate::views::shell) fn carry_out(self, view: &mut ViewContext<'_>) {
        let state = &mut *view.state;
        let Some(class) = state.marking.shown_class_mut() else {
            return;
        };
        match self {
            Self::Back if class.go_back() => {}
            Self::Back | Self::CloseClass => state.marking.hide_class(),
            Self::Help => state.dialog = Some(Dialog::Help),
            Self::ToggleNames => state.preferences.hides_names ^= true,
            _ => {
                if let Err(error) = class.act(self, &mut view.requests) {
                    view.requests.push(Request::Warn(error));
                }
            }
        }
    }
}

impl ClassView {
    /// Returns `false` if only the class itself is open.
    fn go_back(&mut self) -> bool {
        if !self.typed.is_empty() {
            self.typed.clear();
        } else if self.composer.is_some() {
            self.composer = None;
        } else if self.shows_summary || self.is_fixing {
            (self.shows_summary, self.is_fixing) = (false, false);
        } else if self.list.filter != Filter::All || !self.list.search.is_empty() {
            self.list.search.clear();
            self.set_filter(Filter::All);
        } else {
            return false;
        }
        true
    }

    fn set_filter(&mut self, filter: Filter) {
        (self.list.filter, self.shows_summary) = (filter, false);
        self.rebuild_list();
    }

    fn act(&mut self, action: Action, requests: &mut Requests) -> Result {
        match action {
            Action::Type(_) | Action::Erase | Action::Enter(_) | Action::Scroll(_) => {}
            Action::Decide(..) => self.typed.clear(),
            Action::Undo if !self.typed.is_empty() => {
                self.typed.clear();
                return Ok(());
            }
            // As in a spreadsheet, moving on enters what was typed.
            _ if !self.typed.is_empty() => self.enter_typed(Whom::Student, false, requests)?,
            _ => {}
        }
        match action {
            Action::StepStudent(offset) => {
                self.shows_summary = false;
                self.step_student(offset);
            }
            Action::SelectStudent(student) => {
                self.shows_summary = false;
                self.select(student);
            }
            Action::NextUndecided => {
                self.shows_summary = false;
                self.go_to_next_open_student();
            }
            Action::Scroll(pages) => self.pending.pages += pages,
            Action::Search => self.pending.search = true,
            Action::Filter(filter) => self.set_filter(filter),
            Action::NextFilter => self.set_filter(after(self.list.filter, &Filter::CHOICES)),
            Action::Order(order) => {
                self.list.order = order;
                self.rebuild_list();
            }
            Action::NextOrder => self.act(
                Action::Order(after(self.list.order, Order::VARIANTS)),
                requests,
            )?,
            Action::ToggleSummary => {
                (self.shows_summary, self.composer) = (!self.shows_summary, None);
            }
            Action::Undo => send(requests, Edit::Undo),
            Action::Redo => send(requests, Edit::Redo),
            Action::Export(export) => requests.push(Request::Class(ClassRequest::Export(export))),
            Action::Choose(purpose) => requests.push(Request::ChooseFile(purpose)),
            Action::MarkAgain => requests.push(Request::Class(ClassRequest::MarkAgain)),
            Action::Reword(id) => {
                self.composer = self
                    .remarks
                    .iter()
                    .find(|it| it.id == id)
                    .map(Composer::rewording);
            }
            Action::SaveComment => {
                let edit = self.composer.as_ref().map(|it| it.edit(self)).transpose()?;
                self.composer = None;
                edit.flatten().into_iter().for_each(|it| send(requests, it));
            }
            // The rest are about a student, and must not change one who is out of sight.
            _ if self.shows_summary => {}
            _ => {
                if let Some((student, _)) = self.selected() {
                    self.act_on_rule(action, student, requests)?;
                }
            }
        }
        Ok(())
    }

    fn act_on_rule(&mut self, action: Action, student: usize, requests: &mut Requests) -> Result {
        let marks = &self.review.students[student].marks;
        match action {
            Action::StepRule(offset) => {
                let last = self.review.rules_of(student).len().saturating_sub(1);
                (self.rule, self.pending.rule) =
                    (self.rule.saturating_add_signed(offset).min(last), true);
            }
            Action::SelectRule(rule) => self.rule = rule,
            Action::Type(letter) => self
                .typed
                .extend((self.typed.len() < MAX_TYPED).then_some(letter)),
            Action::Erase => drop(self.typed.pop()),
            Action::Enter(_) if self.typed.is_empty() => self.go_to_next_open(),
            Action::Enter(whom) => self.enter_typed(whom, true, requests)?,
            Action::Decide(award, whom) => {
                self.decide(award, whom, award != Award::AsFound, requests);
            }
            Action::KeepDecisions if marks.has_outdated_decision => {
                let edit = Edit::Confirm(student);
                requests.push(Request::Class(ClassRequest::Edit {
                    edit,
                    goes_on: true,
                }));
            }
            Action::Comment(subject) => {
                let earlier = self.composer.take();
                self.composer =
                    Some(earlier.map_or_else(|| Composer::new(subject), |it| it.moved_to(subject)));
                self.is_fixing = false;
            }
            Action::RemoveComment(index) => {
                if let Some(comment) = marks.comments.get(index) {
                    send(
                        requests,
                        Edit::RemoveComment {
                            student,
                            place: comment.place.clone(),
                            remark: comment.remark,
                        },
                    );
                }
            }
            Action::Replay => {
                if let Some(rule) = self.selected_rule() {
                    requests.push(Request::Class(ClassRequest::Replay(Box::new(
                        marks.replay_of(&rule)?,
                    ))));
                }
            }
            Action::ToggleGroup if matches!(self.list.filter, Filter::Group(_)) => {
                self.set_filter(Filter::All);
            }
            Action::ToggleGroup => match self
                .selected_rule()
                .and_then(|it| self.review.group_of(student, &it.id))
            {
                Some(group) => self.set_filter(Filter::Group((student, group.is_of_wording))),
                None => refuse!("nobody else has this mistake"),
            },
            _ => self.act_on_program(action, student, requests)?,
        }
        Ok(())
    }

    fn act_on_program(&mut self, action: Action, index: usize, requests: &mut Requests) -> Result {
        let student = &self.review.students[index];
        let (programs, folder) = (student.own_programs(), student.folder().to_owned());
        let substitute = self.review.substitute_of(index);
        let marked = substitute.map_or(Some(0), |it| {
            programs.iter().position(|own| it.is_from(own))
        });
        let current = self.viewed.or(marked).unwrap_or(0);
        let mut ask =
            |substitute| requests.push(Request::Class(ClassRequest::Substitute(index, substitute)));
        match (action, programs.get(current)) {
            (Action::ViewNextProgram, Some(_)) => self.act_on_program(
                Action::ViewProgram((current + 1) % programs.len()),
                index,
                requests,
            )?,
            (Action::ViewProgram(other), _) => {
                let is_marked =
                    programs.get(other).map(|it| &it.sources) == student.marks.sources.as_ref();
                (self.viewed, self.composer, self.is_fixing) =
                    ((!is_marked).then_some(other), None, false);
            }
            (Action::MarkViewedProgram, Some(program)) if self.viewed.is_some() => {
                ask(Substitute::new(program, Arc::clone(&program.sources)));
            }
            (Action::DropSubstitute, _) => {
                self.viewed = None;
                send(requests, Edit::Substitute(index, None));
            }
            (Action::Fix, Some(program)) => {
                let mut sources = (*self
                    .shown_program()
                    .unwrap_or_else(|| Arc::clone(&program.sources)))
                .clone();
                sources
                    .files
                    .iter_mut()
                    .for_each(|file| file.text = file.text.replace("\r\n", "\n"));
                let fix = Fix {
                    original: program.clone(),
                    sources,
                    file: 0,
                };
                self.fixes
                    .retain(|key, old| *key != folder || old.original == *program);
                self.fixes.entry(folder).or_insert(fix);
                (self.is_fixing, self.pending.editor, self.composer) = (true, true, None);
            }
            (Action::Fix, None) => refuse!("there is no program to fix"),
            (Action::MarkFix, _) => {
                if let Some(fix) = self.fixes.get(&folder) {
                    fix.sources.check()?;
                    ask(Substitute::new(
                        &fix.original,
                        Arc::new(fix.sources.clone()),
                    ));
                }
            }
            (Action::DiscardFix, _) => {
                self.fixes.remove(&folder);
                self.is_fixing = false;
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks the number here, so that the marker stays on a rule whose points are refused.
    fn enter_typed(&mut self, whom: Whom, goes_on: bool, requests: &mut Requests) -> Result {
        let typed = std::mem::take(&mut self.typed);
        if let Some(((student, _), rule)) = self.selected().zip(self.selected_rule()) {
            let most = self
                .review
                .exercise
                .most_points(&rule, &self.review.rules_of(student));
            let points = number::parse_float(&typed, "the points", 0.0..=most)?;
            self.decide(
                if most == 0.0 {
                    Award::Nothing
                } else {
                    Award::Points(points)
                },
                whom,
                goes_on,
                requests,
            );
        }
        Ok(())
    }

    /// Goes on only from a rule that was open. After an override, the marker will want to see it.
    fn decide(&self, award: Award, whom: Whom, may_go_on: bool, requests: &mut Requests) {
        if let Some(((student, _), rule)) = self.selected().zip(self.selected_rule()) {
            let goes_on = may_go_on && is_open(&rule);
            let edit = Edit::Decide {
                student,
                rule: rule.id,
                award,
                is_for_group: whom == Whom::Group,
                remark: None,
            };
            requests.push(Request::Class(ClassRequest::Edit { edit, goes_on }));
        }
    }
}
