//! The first screen: the labs, the work in hand, and a way in to learn, to teach and to mark.

use egui::{Label, RichText, Ui, vec2};

use super::context::ViewContext;
use super::lab_cards;
use super::page::{self, ROW_HEIGHT, tall_row_button};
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
const HEADING_HEIGHT: f32 = 40.0;
const ROW_GAP: f32 = GAP / 2.0;
const MAX_ROW_HEIGHT: f32 = 52.0;
const MAX_WORK_SHOWN: usize = 3;
const INTRODUCTION: &str =
    "Play a classic exercise or your own program, one step at a time, and rewind it.";

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    page::show(ui, view, contents);
}

struct List {
    title: &'static str,
    description: &'static str,
    rows: Vec<Row>,
}

struct Row {
    text: String,
    remark: String,
    on_click: Box<dyn FnOnce(&mut ViewContext<'_>)>,
}

fn row(
    text: impl Into<String>,
    remark: impl Into<String>,
    on_click: impl FnOnce(&mut ViewContext<'_>) + 'static,
) -> Row {
    Row {
        text: text.into(),
        remark: remark.into(),
        on_click: Box::new(on_click),
    }
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    view.refresh_recent_if_stale(ui);
    let room = ui.available_size();
    let [own_work, learn, teach, mark] = [own_work, learn, teach, mark].map(|list| list(view));
    if room.x >= WIDTH_FOR_LISTS_BESIDE {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            let cards = ui.vertical(|ui| {
                ui.set_width((0.7 * room.x).round() - COLUMN_GAP);
                labs(ui, view, room.y);
            });
            let height = cards.response.rect.height();
            ui.vertical(|ui| lists(ui, view, vec![own_work, learn, teach, mark], height));
        });
    } else {
        labs(ui, view, 0.85 * room.y);
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| lists(ui, view, vec![learn], 0.0));
            right.vertical(|ui| lists(ui, view, vec![own_work, teach, mark], 0.0));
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

/// The rows grow to fill `height`.
fn lists(ui: &mut Ui, view: &mut ViewContext<'_>, mut lists: Vec<List>, height: f32) {
    lists.retain(|list| !list.rows.is_empty());
    let row_count: usize = lists.iter().map(|list| list.rows.len()).sum();
    let for_rows = height - lists.len() as f32 * (HEADING_HEIGHT + ROW_GAP);
    let row_height = (for_rows / row_count as f32 - ROW_GAP).clamp(ROW_HEIGHT, MAX_ROW_HEIGHT);
    ui.spacing_mut().item_spacing = vec2(GAP, ROW_GAP);
    for list in lists {
        ui.add_space(HEADING_HEIGHT - ROW_HEIGHT);
        ui.horizontal(|ui| {
            ui.set_height(ROW_HEIGHT);
            ui.heading(list.title);
            ui.weak(list.description);
        });
        for row in list.rows {
            if tall_row_button(ui, &row.text, &row.remark, row_height.floor()).clicked() {
                (row.on_click)(view);
            }
        }
    }
}

fn own_work(view: &ViewContext<'_>) -> List {
    let workbench = view.workbench;
    let lecture = &workbench.lecture;
    let mut rows = Vec::new();
    if let Some(first) = lecture.slides().first() {
        let name = if first.title.is_empty() {
            "your slides"
        } else {
            &first.title
        };
        let index = lecture.index();
        rows.push(row(
            format!("Go on with: {}", excerpt(name)),
            format!("{} of {}", index + 1, lecture.slides().len()),
            move |view| view.send_to_slides(SlideCommand::Show(index)),
        ));
    }
    let is_begun = |&&lab: &&LabId| {
        let history = workbench.history_of(lab);
        let has_slides = lecture.slides().iter().any(|it| it.lab == lab);
        history.tree().count_events_until(history.last_step()) > 0 && !has_slides
    };
    let mut begun: Vec<_> = LabId::ALL.iter().filter(is_begun).collect();
    begun.sort_by_key(|&&lab| lab != workbench.lab);
    for &lab in begun.into_iter().take(MAX_WORK_SHOWN - rows.len()) {
        let summary = for_screen(&excerpt(workbench.history_of(lab).lab().summary()));
        rows.push(row(summary, lab.label(), move |view| view.show_lab(lab)));
    }
    let recent = view.status.map_or(&[][..], |status| &status.recent);
    for recent in recent.iter().take((MAX_WORK_SHOWN - rows.len()).max(1)) {
        let open = Request::Open(recent.file.clone());
        rows.push(row(&recent.label, "", |view| view.ask(open)));
    }
    rows.push(shortcut_row("Open a file…", Shortcut::Open, view));
    List {
        title: "Your work",
        description: "saves itself",
        rows,
    }
}

fn shortcut_row(text: &str, shortcut: Shortcut, view: &ViewContext<'_>) -> Row {
    let key = shortcut.key_text(view.host());
    row(text, key, move |view| shortcut.carry_out(view))
}

fn learn(_: &ViewContext<'_>) -> List {
    let row_of = |&lesson: &Lesson| {
        row(lesson.title(), lesson.lab().label(), move |view| {
            view.ask(Request::OpenLesson(lesson));
        })
    };
    List {
        title: "Learn",
        description: "from a short lesson",
        rows: Lesson::ALL.iter().map(row_of).collect(),
    }
}

fn teach(view: &ViewContext<'_>) -> List {
    let mut rows = vec![if view.workbench.lecture.is_empty() {
        row("Make a lecture of your own", "", |view| {
            view.go_to(Screen::Editor);
        })
    } else {
        row("Start afresh, with no slides", "", |view| {
            view.ask(Request::NewWorkbench { seed: None });
        })
    }];
    if view.host().runs_programs() {
        rows.push(row("Set an exercise from your solution", "", |view| {
            view.show_lab(LabId::Program);
            view.ask(Request::ShowPanel(Panel::Check));
        }));
    }
    List {
        title: "Teach",
        description: "with the labs, or your own code",
        rows,
    }
}

fn mark(view: &ViewContext<'_>) -> List {
    let text = "Mark a class, and send the grades back";
    let class = (view.host().runs_programs()).then(|| shortcut_row(text, Shortcut::Marking, view));
    List {
        title: "Mark",
        description: "Java, C++, C or Python",
        rows: class.into_iter().collect(),
    }
}
