//! Buttons, tabs and list rows.

use egui::{
    Align2, Button, Color32, FontId, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::focus::focus_ring;

use crate::sim::Result;
use crate::views::shortcuts::Shortcut;
use crate::views::theme::{ACCENT, GAP, Palette, ROUNDING};
use crate::views::{View, fonts};

pub(crate) fn primary_button(ui: &mut Ui, label: &str, is_enabled: bool) -> Response {
    let button = Button::new(
        RichText::new(label)
            .font(fonts::bold(15.0))
            .color(Color32::WHITE),
    )
    .fill(ACCENT);
    let response = ui.add_enabled(is_enabled, button.min_size(vec2(80.0, 0.0)));
    focus_ring(ui, &response);
    response
}

/// One of a lab's big buttons. If the move is not allowed, its tooltip says why.
pub(crate) fn move_button(
    ui: &mut Ui,
    view: &mut View<'_>,
    label: &str,
    shortcut: Shortcut,
    allowed: Result,
) {
    ui.spacing_mut().interact_size.y = 36.0;
    let response = match shortcut {
        Shortcut::OwnMove | Shortcut::Roll => primary_button(ui, label, allowed.is_ok()),
        _ => ui.add_enabled(
            allowed.is_ok(),
            Button::new(label).min_size(vec2(72.0, 0.0)),
        ),
    };
    let reason = allowed
        .err()
        .map(|error| super::sentence(&error.to_string()))
        .unwrap_or_default();
    if response
        .on_disabled_hover_text(reason)
        .on_hover_text(format!("Key: {}", shortcut.keys()))
        .clicked()
    {
        shortcut.carry_out(view);
    }
}

pub(crate) fn tab(ui: &mut Ui, label: &str, is_selected: bool, size: f32) -> Response {
    let palette = Palette::of_ui(ui);
    let galley =
        ui.painter()
            .layout_no_wrap(label.to_owned(), fonts::bold(size), Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(
        vec2(galley.size().x.max(20.0) + 2.5 * GAP, 30.0),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_selected, label));
    if is_selected {
        ui.painter().rect_filled(
            rect.with_min_y(rect.bottom() - 3.0).shrink2(vec2(4.0, 0.0)),
            1,
            palette.blue,
        );
    } else if response.hovered() {
        ui.painter().rect_filled(rect, ROUNDING, palette.control);
    }
    ui.painter().galley(
        rect.center() - galley.size() / 2.0,
        galley,
        if is_selected {
            palette.text
        } else {
            palette.faint
        },
    );
    focus_ring(ui, &response);
    response
}

/// One of a row of alternatives.
pub(crate) fn chip(ui: &mut Ui, label: &str, is_selected: bool) -> Response {
    ui.add(Button::new(label).selected(is_selected))
}

pub(crate) const LIST_ROW_HEIGHT: f32 = 22.0;

/// A clickable line of a list, after a short lead of the given width and colour.
pub(crate) fn list_row(
    ui: &mut Ui,
    lead: (&str, f32, Color32),
    text: &str,
    is_selected: bool,
    is_strong: bool,
) -> Response {
    let palette = Palette::of_ui(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LIST_ROW_HEIGHT), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            is_selected,
            format!("{} {text}", lead.0),
        )
    });
    if is_selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            4,
            if is_selected {
                palette.tint(palette.blue)
            } else {
                palette.control
            },
        );
    }
    let font = FontId::proportional(13.5);
    ui.painter().text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        lead.0,
        font.clone(),
        lead.2,
    );
    let mut job = egui::text::LayoutJob::simple_singleline(
        text.to_owned(),
        font,
        if is_strong {
            palette.text
        } else {
            palette.faint
        },
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width((rect.width() - lead.1).max(10.0));
    let galley = ui.painter().layout_job(job);
    let is_cut = galley.elided;
    ui.painter().galley(
        rect.left_center() + vec2(lead.1, -galley.size().y / 2.0),
        galley,
        palette.text,
    );
    focus_ring(ui, &response);
    if is_cut {
        response.on_hover_text(text)
    } else {
        response
    }
}
