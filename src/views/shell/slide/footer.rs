//! The bar under a slide: the slide number, and buttons to navigate or leave the lecture.

use egui::{Align, Button, Frame, Layout, Margin, RichText, Ui};

use crate::views::request::Request;
use crate::views::shell::context::ViewContext;
use crate::views::shell::menus::single_menu;
use crate::views::shell::shortcuts::Shortcut;
use crate::views::shell::ui_state::Screen;
use crate::views::widgets::theme::Palette;
use crate::workbench::lecture::{Lecture, Showing};

const HEIGHT: f32 = 36.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).background)
        .inner_margin(Margin::symmetric(20, 5));
    let panel = egui::Panel::bottom("footer")
        .exact_size(HEIGHT)
        .resizable(false);
    panel
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| {
            // While presenting, hide the buttons until the pointer is near. A touch screen has no
            // pointer, so it always shows them.
            let is_hovered = ui.rect_contains_pointer(ui.max_rect().expand(HEIGHT / 2.0))
                || ui.input(egui::InputState::has_touch_screen);
            let has_buttons = !view.is_export() && (!view.state.is_presenting || is_hovered);
            ui.horizontal_centered(|ui| {
                if has_buttons {
                    exit_buttons(ui, view);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    navigation(ui, view, has_buttons);
                });
            });
        });
}

fn exit_buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.is_presenting {
        if ui.button("Stop presenting").clicked() {
            view.ask(Request::StopPresenting);
        }
        return;
    }
    single_menu(ui, view);
    let workbench = ui
        .button("Workbench")
        .on_hover_text("This moment, with all the lab's controls");
    if workbench.clicked() {
        view.go_to(Screen::Lab);
    }
    Shortcut::Present.attach(ui.button(Shortcut::Present.label()), view);
}

/// Laid out from right to left.
fn navigation(ui: &mut Ui, view: &mut ViewContext<'_>, has_buttons: bool) {
    let lecture = &view.workbench.lecture;
    let is_at_end = lecture.showing() == Showing::End;
    if has_buttons {
        let has_answer = lecture.is_shown() && lecture.open_question().is_some();
        let next = Button::new(if has_answer && view.workbench.playback.is_travelling() {
            "Skip"
        } else if has_answer {
            "Show the answer"
        } else {
            "Next"
        })
        .selected(true)
        .min_size([72.0, 0.0].into());
        Shortcut::ClickerForward.attach(ui.add_enabled(!is_at_end, next), view);
    }
    ui.label(RichText::new(position_text(lecture)).size(16.0).weak());
    if has_buttons {
        let is_at_start = lecture.showing() == Showing::Slide && lecture.index() == 0;
        Shortcut::ClickerBack.attach(ui.add_enabled(!is_at_start, Button::new("Back")), view);
    }
}

fn position_text(lecture: &Lecture) -> String {
    match lecture.showing() {
        Showing::Slide => format!("{} of {}", lecture.index() + 1, lecture.slides().len()),
        Showing::End => "The end".to_owned(),
        Showing::Nothing => "Esc stops presenting".to_owned(),
    }
}
