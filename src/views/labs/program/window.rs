//! What a program has drawn in its own window.

use egui::{Align2, Color32, FontId, Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::labs::program::Program;
use crate::trace::{End, Form, Shape};
use crate::views::widgets::{Canvas, for_screen};

/// A character's width divided by the font size.
const CHAR_WIDTH_RATIO: f32 = 0.602;
/// Coordinates are clamped to this many pixels, because a recording may contain any number.
const MAX_COORDINATE: f32 = 1e5;

pub(super) fn show(ui: &mut Ui, program: &Program) {
    let state = match program.end() {
        Some(End::WantsKey) => ": it waits for a key",
        Some(End::Exited(_) | End::Failed(_)) => ": it has ended",
        _ => "",
    };
    let Some(picture) = &program.snapshot.picture else {
        ui.small(format!("Its window, before the first frame{state}"));
        return;
    };
    ui.small(format!("Its window, at frame {}{state}", program.frames));
    let size = Vec2::from(picture.size.map(f32::from)).max(Vec2::splat(1.0));
    let canvas = Canvas::new(ui, size, || "The program's window".to_owned());
    canvas.fill(canvas.bounds(), 0.0, canvas.palette.paper);
    let whole = Rect::from_min_size(Pos2::ZERO, size);
    canvas.fill(whole, 0.0, colour_of(picture.background));
    for shape in &picture.shapes {
        paint(&canvas, shape);
    }
    canvas.outline(whole, 0.0, 1.0 / canvas.scale, canvas.palette.line);
}

fn colour_of(bytes: u32) -> Color32 {
    let [red, green, blue, opacity] = bytes.to_be_bytes();
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

fn paint(canvas: &Canvas, shape: &Shape) {
    let colour = colour_of(shape.colour);
    let bounded = |&[x, y]: &[f32; 2]| {
        pos2(
            x.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            y.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        )
    };
    let mut points: Vec<_> = shape.points.iter().map(bounded).collect();
    points.dedup();
    // Keep lines visible even when the window is scaled down a lot.
    let visible = |width: f32| width.clamp(0.0, 200.0).max(0.8 / canvas.scale);
    match &shape.form {
        Form::Fill => {
            // egui needs the corners in clockwise order, and draws spikes if a polygon has no area.
            let next = points.iter().cycle().skip(1);
            let area: f32 = points
                .iter()
                .zip(next)
                .map(|(a, b)| a.x * b.y - b.x * a.y)
                .sum();
            if area < 0.0 {
                points.reverse();
            }
            if area.abs() > 0.5 {
                canvas.polygon(points, colour);
            }
        }
        &Form::Line { width } => canvas.line(points, visible(width), colour),
        &Form::Dots { width } => {
            for point in points {
                canvas.fill(
                    Rect::from_center_size(point, vec2(1.0, 1.0) * visible(width)),
                    0.0,
                    colour,
                );
            }
        }
        Form::Text { text, letter_width } => {
            let size = (letter_width * canvas.scale / CHAR_WIDTH_RATIO)
                .round()
                .clamp(1.0, 160.0);
            let text = for_screen(&text.replace(char::is_control, " "));
            if let Some(&corner) = points.first() {
                let corner = canvas.screen_from_canvas(corner) + vec2(0.0, 0.15 * size);
                canvas.painter.text(
                    corner,
                    Align2::LEFT_BOTTOM,
                    text,
                    FontId::monospace(size),
                    colour,
                );
            }
        }
    }
}
