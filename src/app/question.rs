//! A confirmation dialog.

use egui::{Context, Ui};

use crate::views::widgets::{for_screen, modal, primary_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    GoAhead,
    SaveAs,
    /// The second of two ways to go ahead.
    Otherwise,
    /// Also the result of pressing Esc or clicking outside the dialog.
    Cancel,
}

pub(super) struct Question<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// Enter chooses the first reply, so that reply must not lose any work.
    pub replies: &'a [(&'a str, Reply)],
}

impl Question<'_> {
    pub(super) fn show(&self, ctx: &Context) -> Option<Reply> {
        let mut reply = None;
        let is_dismissed = modal(ctx, self.title, 440.0, |ui| {
            ui.heading(self.title);
            ui.label(for_screen(self.text));
            reply = ui.horizontal(|ui| self.buttons(ui)).inner;
        });
        reply.or(is_dismissed.then_some(Reply::Cancel))
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Reply> {
        let mut chosen = None;
        let mut buttons = Vec::new();
        for &(label, reply) in self.replies {
            let button = if buttons.is_empty() {
                primary_button(ui, label, true)
            } else {
                ui.button(label)
            };
            if button.clicked() {
                chosen = Some(reply);
            }
            buttons.push(button);
        }
        if !buttons.iter().any(egui::Response::has_focus) {
            buttons.first()?.request_focus();
        }
        chosen
    }
}
