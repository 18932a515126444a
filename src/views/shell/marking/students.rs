//! The list of students, with its search, filter and order.

use egui::{Align2, Button, ComboBox, FontId, Id, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use strum::VariantArray;

use super::action::Action;
use super::keys::key_of;
use crate::grading::marks::points_text;
use crate::grading::verdict::Verdict;
use crate::views::shell::checklist::verdict_label_and_colour;
use crate::views::shell::marking_state::ClassView;
use crate::views::shell::marking_state::order::{Filter, Order};
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{cell_text, fonts, line_field, menu_entry};

const ROW_HEIGHT: f32 = 24.0;
const SIGN_WIDTH: f32 = 20.0;

pub(super) fn show(ui: &mut Ui, class: &mut ClassView, actions: &mut Vec<Action>) {
    let id = Id::unique("student search");
    if std::mem::take(&mut class.pending.search) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let field = line_field(&mut class.list.search)
        .id(id)
        .hint_text("Name, id, rule or remark")
        .margin(4.0);
    if ui
        .add(field.desired_width(f32::INFINITY))
        .accessible_name("Search")
        .changed()
    {
        actions.push(Action::Filter(class.list.filter));
    }
    let filters = Filter::CHOICES.map(|it| (it.label(), Action::Filter(it)));
    choice(
        ui,
        "Filter",
        class.list.filter.label(),
        filters,
        Action::NextFilter,
        actions,
    );
    let orders = Order::VARIANTS
        .iter()
        .map(|&it| (it.into(), Action::Order(it)));
    choice(
        ui,
        "Order",
        class.list.order.into(),
        orders,
        Action::NextOrder,
        actions,
    );
    if class.list.rows.is_empty() {
        ui.weak("Nobody matches.");
    }

    ui.spacing_mut().item_spacing.y = 0.0;
    let selected = class.selected().map(|(index, _)| index);
    let mut list = ScrollArea::vertical()
        .id_salt("students")
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    let offset_id = id.with("offset");
    if std::mem::take(&mut class.pending.student)
        && let Some(row) = class.list.rows.iter().position(|&it| Some(it) == selected)
    {
        // Move as little as keeps a row in view on each side of the selected one.
        let offset: f32 = ui.data(|data| data.get_temp(offset_id)).unwrap_or_default();
        let [above, below] = [row as f32 - 1.0, row as f32 + 2.0].map(|it| it * ROW_HEIGHT);
        list = list.vertical_scroll_offset(
            offset
                .max(below - ui.available_height())
                .min(above)
                .max(0.0),
        );
    }
    let shown = list.show_rows(ui, ROW_HEIGHT, class.list.rows.len(), |ui, rows| {
        for &student in &class.list.rows[rows] {
            actions.extend(
                row(ui, class, student, Some(student) == selected)
                    .then_some(Action::SelectStudent(student)),
            );
        }
    });
    ui.data_mut(|data| data.insert_temp(offset_id, shown.state.clamped_offset().y));
}

fn choice(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl IntoIterator<Item = (&'static str, Action)>,
    next: Action,
    actions: &mut Vec<Action>,
) {
    let menu = ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .truncate()
        .selected_text(current);
    let shown = menu.show_ui(ui, |ui| {
        for (label, action) in options {
            actions.extend(
                menu_entry(ui, Button::selectable(label == current, label)).then_some(action),
            );
        }
    });
    shown
        .response
        .accessible_name(name)
        .on_hover_text(format!("{name} ({})", key_of(next)));
}

/// Returns whether it was clicked. The arrow keys move through the rows, so Tab passes over them.
fn row(ui: &mut Ui, class: &ClassView, index: usize, is_selected: bool) -> bool {
    let palette = Palette::of_ui(ui);
    let student = &class.review.students[index];
    let (marks, name) = (&student.marks, class.name_of(index));
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            is_selected,
            format!("{name}: {}", marks.score_in_words()),
        )
    });
    if is_selected {
        ui.painter().rect_filled(row, 4, palette.tint(palette.blue));
    } else if response.hovered() {
        ui.painter().rect_filled(row, 4, palette.control);
    }
    // What is left to do matters more here than the verdict.
    let verdict = if student.needs_marker() {
        Verdict::Unsure
    } else {
        marks.verdict()
    };
    let colour = if marks.submission.is_stale {
        palette.faint
    } else {
        palette.text
    };
    let sign_place = row.left_center() + vec2(SIGN_WIDTH / 2.0 + 2.0, 0.0);
    ui.painter().text(
        sign_place,
        Align2::CENTER_CENTER,
        verdict.sign(),
        fonts::bold(13.5),
        verdict_label_and_colour(verdict, palette).1,
    );
    let font = FontId::proportional(13.5);
    let tag = match (
        marks.submission.is_stale,
        marks.has_outdated_decision,
        marks.submission.is_late,
    ) {
        (true, ..) => "left  ",
        (_, true, _) => "changed  ",
        (.., true) => "late  ",
        _ => "",
    };
    let score_colour = if student.needs_marker() {
        palette.faint
    } else {
        colour
    };
    let score = ui.painter().text(
        row.right_center() - vec2(GAP / 2.0, 0.0),
        Align2::RIGHT_CENTER,
        points_text(marks.score()),
        font.clone(),
        score_colour,
    );
    let tag = ui.painter().text(
        score.left_center(),
        Align2::RIGHT_CENTER,
        tag,
        FontId::proportional(12.0),
        palette.amber,
    );
    cell_text(
        ui,
        row.with_min_x(row.left() + SIGN_WIDTH)
            .with_max_x(tag.left()),
        &name,
        font,
        colour,
    );
    response.clicked()
}
