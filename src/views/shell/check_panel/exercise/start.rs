//! What the Check panel shows until an exercise is opened or drafted.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::{MAKE_TOOLTIP, OPEN_TOOLTIP, back_to_draft, file_button, page_title};
use crate::views::request::{FilePurpose, Request};
use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{heading, primary_button};

const SIZE: egui::Vec2 = vec2(420.0, 300.0);
const EXAMPLE: &str = r#"title = "Making change"
solution = "change.py"

[[rule]]
id = "any-amount"
points = 10
pattern = "{0..9999}""#;

pub(super) fn example(ui: &mut Ui) {
    heading(ui, "What an exercise is");
    ui.label("A solution, and a few lines that say which inputs to try:");
    ui.add(Label::new(RichText::new(EXAMPLE).monospace()).wrap());
}

pub(super) fn page(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let margin = ((ui.available_size() - SIZE) / 2.0).max(egui::Vec2::ZERO);
    let place = ui.available_rect_before_wrap().shrink2(margin);
    let builder = egui::UiBuilder::new()
        .max_rect(place)
        .layout(Layout::top_down(Align::Center));
    ui.scope_builder(builder, |ui| choices(ui, view));
}

fn choices(ui: &mut Ui, view: &mut ViewContext<'_>) {
    page_title(ui, "Mark your program");
    if !view.host().runs_programs() {
        ui.label("That takes steplab on the desktop, which has your compiler. The replays that it makes of broken rules open here.");
        return;
    }
    let verb = if view.host().supports_file_drops() {
        "Drop or open"
    } else {
        "Open"
    };
    ui.label(format!("{verb} the exercise that you were given. steplab finds the smallest input that your program gets wrong."));
    let open = primary_button(ui, "Open an exercise…", true).on_hover_text(OPEN_TOOLTIP);
    if open.clicked() {
        view.ask(Request::ChooseFile(FilePurpose::Exercise));
    }
    ui.add_space(4.0 * GAP);
    page_title(ui, "Or set an exercise");
    ui.label(format!(
        "{verb} your solution, in Java, C++, C or Python. steplab runs it, and drafts the test cases."
    ));
    let label = "Make an exercise…";
    file_button(ui, view, label, MAKE_TOOLTIP, FilePurpose::Solution);
    back_to_draft(ui, view);
}
