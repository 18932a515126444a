//! The source pane: the listing, the line that runs next, and a gutter for breakpoints.

use egui::text::LayoutJob;
use egui::{
    Align2, FontId, Frame, Rect, Role, ScrollArea, Sense, Shape, Stroke, TextFormat, Ui,
    WidgetInfo, vec2,
};

use super::editor;
use crate::labs::shuffle::Shuffle;
use crate::sim::RunsCode;
use crate::views::theme::{Palette, ROUNDING};
use crate::views::widgets::focus_ring;
use crate::views::{Purpose, Request, View};
use crate::workbench::Command;

const ROW_HEIGHT: f32 = 22.0;
const ROWS_SHOWN: f32 = 10.0;
const GUTTER: f32 = 54.0;
/// Anything longer is far off the pane anyway.
const LONGEST_LINE: usize = 400;

/// Rhai with its keywords, steplab's functions and comments picked out.
pub(crate) fn highlighted(source: &str, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut append = |text: &str, colour| {
        job.append(
            text,
            0.0,
            TextFormat::simple(FontId::monospace(14.0), colour),
        );
    };
    for line in source.split_inclusive('\n') {
        let (mut code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        while !code.is_empty() {
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let starts_word = code.starts_with(is_word);
            let (token, rest) = code.split_at(
                code.find(|c| is_word(c) != starts_word)
                    .unwrap_or(code.len()),
            );
            let colour = match token {
                "for" | "in" | "let" | "if" | "else" | "while" | "loop" | "fn" | "break"
                | "return" => palette.purple,
                "random" | "swap" => palette.blue,
                _ => palette.text,
            };
            append(token, colour);
            code = rest;
        }
        append(comment, palette.faint);
    }
    if job.sections.is_empty() {
        LayoutJob::single_section(
            String::new(),
            TextFormat::simple(FontId::monospace(14.0), palette.text),
        )
    } else {
        job
    }
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let (shuffle, palette) = (
        view.workbench.state::<crate::labs::shuffle::Shuffle>(),
        view.palette(),
    );
    let lines: Vec<_> = shuffle.program.source().lines().collect();
    let mut list = ScrollArea::both()
        .id_salt("source")
        .max_height(ROWS_SHOWN * ROW_HEIGHT)
        .auto_shrink([false, true]);
    let followed = shuffle
        .next_line()
        .or(shuffle.mistake().map(|trouble| trouble.line));
    let id = ui.scope_id().with("followed line");
    if let (true, Some(line)) = (
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), followed))
            != followed,
        followed,
    ) {
        list = list.vertical_scroll_offset(
            (line as f32 - ROWS_SHOWN / 2.0)
                .min(lines.len() as f32 - ROWS_SHOWN)
                .max(0.0)
                * ROW_HEIGHT,
        );
    }
    Frame::new()
        .fill(palette.paper)
        .stroke((1.0, palette.line))
        .corner_radius(ROUNDING)
        .inner_margin(3)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let width = ui.available_width()
                - ui.spacing().scroll.allocated_width()
                    * f32::from(lines.len() as f32 > ROWS_SHOWN);
            list.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
                rows.for_each(|index| row(ui, view, shuffle, (index + 1, lines[index]), width));
            });
        });
    editor::trouble(ui, view);
    ui.horizontal(|ui| {
        if !shuffle.program.is_trace()
            && ui
                .button("Edit")
                .on_hover_text("Change the listing, and run it as your own script")
                .clicked()
        {
            view.send(Command::SetDraft(Some(shuffle.program.source().to_owned())));
            ui.memory_mut(|memory| memory.request_focus(editor::id()));
        }
        if ui
            .button("Open…")
            .on_hover_text(
                "Step through a Rhai script, or through the arrays that any program printed",
            )
            .clicked()
        {
            view.ask(Request::Choose(Purpose::Program));
        }
        ui.small("Click a number to break.");
    });
}

fn row(
    ui: &mut Ui,
    view: &mut View<'_>,
    shuffle: &Shuffle,
    (line, text): (usize, &str),
    least_width: f32,
) {
    let palette = view.palette();
    let galley = ui.painter().layout_job(highlighted(
        &text[..text.floor_char_boundary(LONGEST_LINE)],
        palette,
    ));
    let (rect, _) = ui.allocate_exact_size(
        vec2(least_width.max(GUTTER + galley.size().x), ROW_HEIGHT),
        Sense::hover(),
    );
    let gutter = ui.interact(
        rect.with_max_x(rect.left() + GUTTER),
        ui.scope_id().with(line),
        Sense::click(),
    );
    let mut breakpoints = view.workbench.history().breakpoints().clone();
    let is_set = breakpoints.lines.contains(&line);
    gutter.widget_info(|| {
        WidgetInfo::selected(
            Role::CheckBox,
            true,
            is_set,
            format!("Breakpoint on line {line}"),
        )
    });

    let painter = ui.painter();
    let is_next = shuffle.next_line() == Some(line);
    if shuffle
        .mistake()
        .is_some_and(|trouble| trouble.line == line)
    {
        painter.rect(
            rect,
            3,
            palette.tint(palette.red),
            Stroke::new(1.0, palette.red),
            egui::StrokeKind::Inside,
        );
    } else if is_next {
        painter.rect_filled(rect, 3, palette.paper.lerp_to_gamma(palette.amber, 0.28));
    }
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    if is_next || shuffle.last_line() == Some(line) {
        // A full arrow for the line that runs next, and a hollow one for the line that just ran.
        let corners = vec![
            at(42.0) - vec2(0.0, 5.0),
            at(50.0),
            at(42.0) + vec2(0.0, 5.0),
        ];
        let (fill, stroke) = if is_next {
            (palette.text, Stroke::NONE)
        } else {
            (egui::Color32::TRANSPARENT, Stroke::new(1.0, palette.faint))
        };
        painter.add(Shape::convex_polygon(corners, fill, stroke));
    }
    if is_set || gutter.hovered() {
        painter.circle_filled(
            at(9.0),
            5.5,
            palette.red.gamma_multiply(if is_set { 1.0 } else { 0.35 }),
        );
    }
    painter.text(
        at(38.0),
        Align2::RIGHT_CENTER,
        line,
        FontId::monospace(12.0),
        palette.faint,
    );
    painter.galley(
        Rect::from_center_size(at(GUTTER), vec2(0.0, galley.size().y)).min,
        galley,
        palette.text,
    );
    focus_ring(ui, &gutter);

    if gutter.clicked() {
        if !breakpoints.lines.remove(&line) {
            breakpoints.lines.extend(shuffle.runnable_line(line));
        }
        view.send(Command::SetBreakpoints(breakpoints));
    }
}
