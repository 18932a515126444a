//! The whole class at a glance: the spread of scores, the commonest mistakes, the remarks and the files.

use egui::{
    Align2, FontId, Label, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};

use super::action::Action;
use super::composer;
use crate::grading::marks::points_text;
use crate::sim::number::{counted, grouped};
use crate::views::shell::marking_state::ClassView;
use crate::views::shell::marking_state::order::Filter;
use crate::views::shell::page::row_button;
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{for_screen, heading};

const MAX_LISTED: usize = 12;
const MAX_FILES_LISTED: usize = 50;
const MAX_WIDTH: f32 = 900.0;
const CHART_HEIGHT: f32 = 150.0;

pub(super) fn show(
    ui: &mut Ui,
    class: &mut ClassView,
    has_dialog: bool,
    actions: &mut Vec<Action>,
) {
    composer::show(ui, class, has_dialog, actions);
    let pages = std::mem::take(&mut class.pending.pages);
    let height = ui.available_height();
    ScrollArea::vertical()
        .id_salt("summary")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            ui.scroll_with_delta(vec2(0.0, -pages * height));
            ui.set_max_width(ui.available_width().min(MAX_WIDTH));
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            heading(ui, "Scores");
            match &class.summary.scores {
                Some(sentence) => {
                    ui.label(sentence);
                    histogram(ui, &class.summary.spread);
                }
                None => _ = ui.weak("No score is final yet."),
            }
            mistakes(ui, class, actions);
            remarks(ui, class, actions);
            files(ui, class);
        });
}

fn histogram(ui: &mut Ui, spread: &[(f64, usize)]) {
    const LABEL_HEIGHT: f32 = 20.0;
    let palette = Palette::of_ui(ui);
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    response.widget_info(|| {
        let bands = spread
            .iter()
            .map(|(least, count)| format!("{count} from {}", points_text(*least)));
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("Scores: {}", bands.collect::<Vec<_>>().join(", ")),
        )
    });
    let plot = whole.shrink2(vec2(2.0 * GAP, LABEL_HEIGHT));
    let (width, most) = (
        plot.width() / spread.len() as f32,
        spread.iter().map(|it| it.1).fold(1, usize::max),
    );
    let (painter, font) = (ui.painter(), FontId::proportional(12.5));
    let total = spread.get(1).map_or(0.0, |it| it.0) * spread.len() as f64;
    for (band, &(least, count)) in spread.iter().chain([&(total, 0)]).enumerate() {
        let left = plot.left() + band as f32 * width;
        painter.text(
            pos2(left, plot.bottom() + 3.0),
            Align2::CENTER_TOP,
            points_text(least),
            font.clone(),
            palette.faint,
        );
        if count > 0 {
            let top = plot.bottom() - (plot.height() * count as f32 / most as f32).max(1.5);
            let bar = Rect::from_x_y_ranges(left + 1.5..=left + width - 1.5, top..=plot.bottom());
            painter.rect_filled(bar, 2, palette.blue);
            painter.text(
                bar.center_top(),
                Align2::CENTER_BOTTOM,
                grouped(count),
                font.clone(),
                palette.text,
            );
        }
    }
    painter.hline(plot.x_range(), plot.bottom(), (1.0, palette.line));
}

fn mistakes(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    let review = &class.review;
    heading(ui, "The commonest mistakes");
    let rules = class
        .summary
        .broken_rules
        .iter()
        .take(MAX_LISTED)
        .map(|(id, count)| format!("{id} ({count})"));
    ui.label(match &rules.collect::<Vec<_>>()[..] {
        [] => "No rule is broken.".to_owned(),
        rules => format!("Broken most often: {}.", rules.join(", ")),
    });
    for group in review.groups.iter().take(MAX_LISTED) {
        let first = group.members[0];
        let text = for_screen(&class.names(first).text(&group.explanation)).replace('\n', " ");
        if row_button(ui, &text, &counted(group.members.len(), "student"))
            .on_hover_text(&text)
            .clicked()
        {
            actions.push(Action::Filter(Filter::Group((first, group.is_of_wording))));
        }
    }
}

fn remarks(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    if !class.remarks.is_empty() {
        heading(ui, "The commonest remarks");
    }
    for remark in class.remarks.iter().take(MAX_LISTED) {
        let row = row_button(
            ui,
            &for_screen(&remark.text),
            &counted(remark.uses, "comment"),
        );
        actions.extend(
            row.on_hover_text("Reword it for everyone")
                .clicked()
                .then_some(Action::Reword(remark.id)),
        );
    }
}

fn files(ui: &mut Ui, class: &ClassView) {
    let info = &class.review.class;
    // Version 1 of the stored marks did not count the files.
    if info.students_files == 0 && info.passed_over.is_empty() {
        return;
    }
    heading(ui, &for_screen(&info.name));
    ui.label(info.file_count_sentence());
    let passed_over = info
        .passed_over
        .iter()
        .map(|it| format!("Passed over {it}"));
    let lines = info
        .notes
        .iter()
        .cloned()
        .chain(passed_over)
        .filter(|_| !class.hides_names);
    for line in lines.take(MAX_FILES_LISTED) {
        ui.add(Label::new(RichText::new(for_screen(&line)).weak()).truncate());
    }
}
