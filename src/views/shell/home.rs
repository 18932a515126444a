//! The first screen: the labs, the work in hand, and a way in to learn, to teach and to mark.

use egui::{Label, RichText, Ui, vec2};

use super::context::ViewContext;
use super::lab_cards;
use super::page::{self, row_button};
use super::shortcuts::Shortcut;
use super::ui_state::Screen;
use crate::labs::LabId;
use crate::sim::Named;
use crate::sim::number::excerpt;
use crate::views::options::Panel;
use crate::views::request::Request;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{fonts, for_screen};
use crate::workbench::SlideCommand;
use crate::workbench::lessons::Lesson;

const WIDTH_FOR_LISTS_BESIDE: f32 = 940.0;
const COLUMN_GAP: f32 = 3.0 * GAP;
const MAX_WORK_SHOWN: usize = 3;
const INTRODUCTION: &str =
    "Play a classic exercise or your own program, one step at a time, and rewind it.";

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    page::show(ui, view, contents);
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let room = ui.available_size();
    if room.x >= WIDTH_FOR_LISTS_BESIDE {
        let lists = (0.3 * room.x).round();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            ui.vertical(|ui| {
                ui.set_width(room.x - lists - COLUMN_GAP);
                labs(ui, view, room.y);
            });
            ui.vertical(|ui| {
                for list in [own_work, learn, teach, mark] {
                    list(ui, view);
                }
            });
        });
    } else {
        labs(ui, view, 0.85 * room.y);
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| learn(ui, view));
            right.vertical(|ui| {
                for list in [own_work, teach, mark] {
                    list(ui, view);
                }
            });
        });
        ui.add_space(2.0 * GAP);
    }
}

fn labs(ui: &mut Ui, view: &mut ViewContext<'_>, height: f32) {
    let bottom = ui.cursor().top() + height - 3.0 * GAP;
    ui.add_space(1.5 * GAP);
    ui.label(RichText::new("steplab").font(fonts::bold(30.0)));
    ui.add(Label::new(RichText::new(INTRODUCTION).size(16.0).weak()).wrap());
    ui.add_space(GAP);
    lab_cards::show(ui, view, bottom - ui.cursor().top());
}

fn heading(ui: &mut Ui, title: &str, description: &str) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP / 2.0);
    ui.add_space(1.5 * GAP);
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.weak(description);
    });
}

/// Returns whether the row was clicked.
fn row(ui: &mut Ui, text: &str, remark: &str) -> bool {
    row_button(ui, text, remark).clicked()
}

fn own_work(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Your work", "saves itself");
    view.refresh_recent_if_stale(ui);
    let workbench = view.workbench;
    let lecture = &workbench.lecture;
    let mut shown = 0;
    if let Some(first) = lecture.slides().first() {
        let name = if first.title.is_empty() {
            "your slides"
        } else {
            &first.title
        };
        let place = format!("{} of {}", lecture.index() + 1, lecture.slides().len());
        shown += 1;
        if row(ui, &format!("Go on with: {}", excerpt(name)), &place) {
            view.send_to_slides(SlideCommand::Show(lecture.index()));
        }
    }
    let is_begun = |&&lab: &&LabId| {
        let history = workbench.history_of(lab);
        let has_slides = lecture.slides().iter().any(|it| it.lab == lab);
        history.tree().count_events_until(history.last_step()) > 0 && !has_slides
    };
    let mut begun: Vec<_> = LabId::ALL.iter().filter(is_begun).collect();
    begun.sort_by_key(|&&lab| lab != workbench.lab);
    for &lab in begun.into_iter().take(MAX_WORK_SHOWN - shown) {
        let summary = for_screen(&excerpt(workbench.history_of(lab).lab().summary()));
        shown += 1;
        if row(ui, &summary, &lab.label()) {
            view.show_lab(lab);
        }
    }
    let recent = view.status.map_or(&[][..], |status| &status.recent);
    for recent in recent.iter().take((MAX_WORK_SHOWN - shown).max(1)) {
        if row(ui, &recent.label, "") {
            view.ask(Request::Open(recent.file.clone()));
        }
    }
    if row(ui, "Open a file…", &Shortcut::Open.key_text(view.host())) {
        Shortcut::Open.carry_out(view);
    }
}

fn learn(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Learn", "from a short lesson");
    for &lesson in Lesson::ALL {
        if row(ui, lesson.title(), &lesson.lab().label()) {
            view.ask(Request::OpenLesson(lesson));
        }
    }
}

fn teach(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Teach", "with the labs, or your own code");
    if !view.workbench.lecture.is_empty() {
        if row(ui, "Start afresh, with no slides", "") {
            view.ask(Request::NewWorkbench { seed: None });
        }
    } else if row(ui, "Make a lecture of your own", "") {
        view.go_to(Screen::Editor);
    }
    if view.host().runs_programs() && row(ui, "Set an exercise from your solution", "") {
        view.show_lab(LabId::Program);
        view.ask(Request::ShowPanel(Panel::Check));
    }
}

fn mark(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.host().runs_programs() {
        heading(ui, "Mark", "Java, C++, C or Python");
        let key = Shortcut::Marking.key_text(view.host());
        if row(ui, "Mark a class, and send the grades back", &key) {
            Shortcut::Marking.carry_out(view);
        }
    }
}
