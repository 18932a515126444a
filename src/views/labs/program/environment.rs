//! The controls that give the program its arguments and its data files.

use std::sync::Arc;

use egui::{Align, Layout, TextStyle, Ui, vec2};

use super::{Context, moves};
use crate::sim::Error;
use crate::trace::Sources;
use crate::views::request::{FilePurpose, Request, RunRequest};
use crate::views::widgets::{line_field, was_submitted};

#[derive(Default)]
pub(super) struct EnvironmentRow {
    /// The program whose arguments were put in the field.
    sources: Option<Arc<Sources>>,
    typed: String,
}

impl EnvironmentRow {
    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, sources: &Arc<Sources>) {
        if !self
            .sources
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(it, sources))
        {
            let words = sources.environment.arguments.iter().map(String::as_str);
            self.typed = shlex::try_join(words).unwrap_or_default();
            self.sources = Some(Arc::clone(sources));
        }
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let add = ui
                .button("Data file…")
                .on_hover_text("Put a file beside the program, for it to read");
            if add.clicked() {
                context.request(Request::ChooseFile(FilePurpose::Source));
            }
            let field = line_field(&mut self.typed)
                .font(TextStyle::Monospace)
                .hint_text("Arguments")
                .desired_width(f32::INFINITY)
                .margin(vec2(4.0, 4.0));
            let field = ui.add(field).accessible_name("The program's arguments");
            let field = field.on_hover_text(
                "What follows the program's name on a command line. Enter records it again.",
            );
            if was_submitted(&field) {
                match shlex::split(&self.typed) {
                    Some(words) => moves::run(context, RunRequest::Arguments(words)),
                    None => context.request(Request::Warn(Error::new(
                        "a quote in the arguments is not closed",
                    ))),
                }
            }
        });
    }
}
