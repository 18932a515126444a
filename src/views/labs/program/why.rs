//! The chain behind a value or a piece of output. Each of its links goes back to a line.

use std::rc::Rc;

use egui::{Align, Button, CursorIcon, Frame, Label, Layout, RichText, Ui};
use serde::{Deserialize, Serialize};

use super::Context;
use super::analysis::RunAnalysis;
use crate::labs::program::slice::Slice;
use crate::labs::program::why::{About, Explanation, Fact, Question};
use crate::sim::History;
use crate::trace::Place;
use crate::views::labs::context::Neighbour;
use crate::views::options::Panel;
use crate::views::request::Request;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{Icon, fonts, icon_button, program_text};
use crate::workbench::Command;

const MAX_LINKS: usize = 100;
const TEXT_SIZE: f32 = 13.0;

/// What was asked, as a slide stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inquiry {
    question: Question,
    /// For each link but the last, which of its facts was asked about next.
    #[serde(default)]
    followed: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Why {
    pub inquiry: Option<Inquiry>,
    /// The run that the chain was worked out for.
    run: Option<Rc<RunAnalysis>>,
    chain: Vec<(Fact, Explanation)>,
    shows_newest: bool,
}

impl Inquiry {
    /// The chain from a fault back to its cause, or as much of that as the recording shows.
    pub(super) fn about_cause(history: &History, run: &RunAnalysis) -> Option<Self> {
        let ((step, found), (fault, _)) = (run.cause.as_ref()?, run.remark.as_ref()?);
        let place = (found.cause.file_in(&run.source.sources)?, found.cause.line);
        let question = Question::about_step(history, *fault);
        let links = Slice::of(&question, history, &run.calls).0.into_iter();
        let link = links
            .filter(|it| (it.file, it.line) == place)
            .min_by_key(|it| it.step.abs_diff(*step));
        let followed = link.map(|it| it.followed).unwrap_or_default();
        Some(Self { question, followed })
    }
}

impl Why {
    pub(super) fn new(inquiry: Option<Inquiry>) -> Self {
        Self {
            inquiry,
            ..Self::default()
        }
    }

    /// The place of the value that was clicked, if it was one.
    pub(super) fn place(&self) -> Option<&Place> {
        match &self.inquiry.as_ref()?.question.about {
            About::Value(place) => Some(place),
            _ => None,
        }
    }

    pub(super) fn ask(&mut self, context: &mut Context<'_>, question: Question) {
        let followed = Vec::new();
        *self = Self::new(Some(Inquiry { question, followed }));
        if context.env.beside == Neighbour::SidePanel {
            context.request(Request::ShowPanel(Panel::Play));
        }
    }

    /// Works the chain out, or drops it if it belongs to another run. Returns whether there is one.
    pub(super) fn update(&mut self, history: &History, run: &Rc<RunAnalysis>) -> bool {
        match (&self.run, &self.inquiry) {
            (Some(known), _) if !Rc::ptr_eq(known, run) => *self = Self::default(),
            (None, Some(Inquiry { question, followed })) => {
                let mut fact = question.fact(history);
                let mut followed = followed.iter().take(MAX_LINKS);
                while let Some(explained) = fact.take()
                    && let Some(explanation) = explained.explanation(history, &run.calls)
                {
                    fact = followed
                        .next()
                        .and_then(|&it| explanation.facts().nth(it))
                        .cloned();
                    self.chain.push((explained, explanation));
                }
                self.run = Some(Rc::clone(run));
            }
            _ => {}
        }
        !self.chain.is_empty()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, run: &RunAnalysis) {
        let mut is_closed = false;
        ui.horizontal(|ui| {
            ui.label(RichText::new("Why?").font(fonts::bold(15.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_closed = context.env.is_interactive
                    && icon_button(ui, Icon::Cross, "Close Why", true).clicked();
            });
        });
        let mut asked = None;
        for (index, (fact, explanation)) in self.chain.iter().enumerate() {
            let followed = self
                .inquiry
                .as_ref()
                .and_then(|it| it.followed.get(index).copied());
            let link = ui.push_id(index, |ui| {
                show_link(ui, context, run, (fact, explanation), followed)
            });
            asked = link.inner.map(|next| (index, next)).or(asked);
            if index + 1 == self.chain.len() && std::mem::take(&mut self.shows_newest) {
                link.response.scroll_to_me(None);
            }
        }
        if let Some((index, next)) = asked {
            self.follow(context, run, index, next);
        }
        if is_closed {
            *self = Self::default();
            ui.ctx().request_repaint();
        }
    }

    fn follow(&mut self, context: &mut Context<'_>, run: &RunAnalysis, index: usize, next: usize) {
        let Some((inquiry, fact)) = self
            .inquiry
            .as_mut()
            .zip(self.chain[index].1.facts().nth(next).cloned())
        else {
            return;
        };
        context.send(Command::Seek(fact.caused_at));
        // What was typed has no cause in the program.
        if index < MAX_LINKS
            && fact.caused_at != self.chain[index].0.caused_at
            && let Some(explanation) = fact.explanation(context.history, &run.calls)
        {
            inquiry.followed.truncate(index);
            inquiry.followed.push(next);
            self.chain.truncate(index + 1);
            self.chain.push((fact, explanation));
            self.shows_newest = true;
        }
    }
}

/// Returns the index of the fact that was clicked, if any.
fn show_link(
    ui: &mut Ui,
    context: &mut Context<'_>,
    run: &RunAnalysis,
    (fact, explanation): (&Fact, &Explanation),
    followed: Option<usize>,
) -> Option<usize> {
    let palette = Palette::of_ui(ui);
    let is_here = context.history.step() == fact.caused_at;
    let border = if is_here {
        (1.5, palette.amber)
    } else {
        (1.0, palette.line)
    };
    let frame = Frame::new()
        .fill(palette.paper)
        .stroke(border)
        .corner_radius(ROUNDING);
    let mut clicked = None;
    frame.inner_margin(GAP * 0.75).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
        let heading = RichText::new(program_text(&fact.text)).font(fonts::bold(TEXT_SIZE + 1.0));
        ui.add(Label::new(heading).wrap());

        let sources = &run.source.sources;
        let place = match sources.files.len() {
            1 => format!("Line {}", explanation.line),
            _ => format!(
                "{}, line {}",
                sources.name_of(explanation.file),
                explanation.line
            ),
        };
        let text = program_text(&format!("{place}: {}", explanation.statement));
        let text = RichText::new(text)
            .monospace()
            .size(TEXT_SIZE - 0.5)
            .color(palette.blue);
        let line = ui.add(Button::new(text).frame(false).wrap());
        if line
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text("Go back to this line")
            .clicked()
        {
            context.send(Command::Seek(fact.caused_at));
        }
        for (index, fact) in explanation.facts().enumerate() {
            if index + explanation.changes.len() == explanation.facts().count() {
                ui.small("The latest changes inside it");
            } else if index == explanation.reads.len() {
                ui.small("It ran because");
            } else if index == 0 {
                ui.small("It read");
            }
            let text = RichText::new(program_text(&fact.text)).size(TEXT_SIZE);
            let button = ui.add(Button::new(text).selected(followed == Some(index)).wrap());
            let button = button.accessible_name(format!("Why: {}", fact.text));
            if button
                .on_hover_text("Go back, and ask why that was so")
                .clicked()
            {
                clicked = Some(index);
            }
        }
    });
    clicked
}
