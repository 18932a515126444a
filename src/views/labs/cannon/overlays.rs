//! The overlays that the debugger draws on the field.

use egui::{Align2, Color32, Pos2, pos2, vec2};

use super::scale::{canvas_from_field, canvas_rect, canvas_trail};
use crate::labs::cannon::{Body, Cannon, FIELD, Shot, Vector};
use crate::sim::{History, TICK_SECONDS};
use crate::views::widgets::Canvas;

/// A velocity arrow is as long as the distance that the ball would travel in this time.
const ARROW_SECONDS: f64 = 0.2;
const TICKS_BETWEEN_ARROWS: usize = 20;
/// The tooltip appears when the pointer is within this many pixels of the trail.
const HOVER_DISTANCE: f32 = 40.0;
/// In points: the scale's numbers at the left of the field, and half of the label at the apex.
const ROOM_FOR_SCALE: f32 = 95.0;

pub(super) fn grid(canvas: &Canvas) {
    let field = canvas_rect(FIELD);
    let colour = canvas.palette.faint.gamma_multiply(0.2);
    for metres in (10..80).step_by(10).map(f64::from) {
        let Pos2 { x, y } = canvas_from_field(Vector {
            x: metres,
            y: metres,
        });
        canvas.line([pos2(x, 0.0), pos2(x, field.bottom())], 1.0, colour);
        if y >= 0.0 {
            canvas.line([pos2(0.0, y), pos2(field.right(), y)], 1.0, colour);
        }
    }
}

/// Draws the last shot of the branch that the user is comparing with the current branch.
pub(super) fn other_branch(canvas: &Canvas, history: &History, branch: usize) {
    let end = history.tree().branches()[branch].lab_at_end();
    let Some(shot) = end.downcast::<Cannon>().and_then(|game| game.shot) else {
        return;
    };
    let colour = canvas.palette.purple;
    // Clamp the trail, because dashes far above the canvas would only waste memory.
    let above = pos2(0.0, canvas.bounds().top() - 50.0);
    canvas.dashes(
        canvas_trail(&shot).map(|point| point.max(above)),
        2.0,
        colour,
    );
    let below_end = canvas_from_field(shot.body.position) + vec2(0.0, 8.0);
    let text = format!("branch {branch}, {}°", shot.aim);
    canvas.label(below_end, Align2::CENTER_TOP, text, 14.0, colour);
}

/// Draws velocity arrows along the trail, and a tooltip for the point nearest to the pointer.
pub(super) fn velocities(canvas: &Canvas, shot: &Shot) {
    let amber = canvas.palette.amber;
    for body in shot.trail().step_by(TICKS_BETWEEN_ARROWS).skip(1) {
        arrow(canvas, body, amber.gamma_multiply(0.6));
    }
    if shot.ending.is_none() {
        arrow(canvas, shot.body, amber);
    }
    let Some(pointer) = canvas.pointer else {
        return;
    };
    let distance = |body: &Body| canvas_from_field(body.position).distance(pointer);
    let nearest = shot
        .trail()
        .enumerate()
        .min_by(|(_, one), (_, other)| distance(one).total_cmp(&distance(other)));
    if let Some((tick, body)) = nearest
        && distance(&body) < HOVER_DISTANCE
    {
        tooltip(canvas, tick, body);
    }
}

/// Labels the highest point of the trail, once the ball has reached it.
pub(super) fn apex(canvas: &Canvas, shot: &Shot) {
    let Some(apex) = shot.apex() else { return };
    let place = canvas_from_field(apex);
    if place.y > 0.0 {
        let text = format!("apex {:.2} m", apex.y);
        let clear_of_scale = ROOM_FOR_SCALE / canvas.scale.min(0.75);
        canvas.label(
            pos2(place.x.max(clear_of_scale), place.y - 12.0),
            Align2::CENTER_BOTTOM,
            text,
            20.0,
            canvas.palette.text,
        );
    }
}

fn arrow(canvas: &Canvas, body: Body, colour: Color32) {
    let from = canvas_from_field(body.position);
    let to = canvas_from_field(body.position + body.velocity * ARROW_SECONDS);
    if from.distance(to) > 10.0 {
        canvas.arrow(from, to, 2.0, colour);
    }
}

fn tooltip(canvas: &Canvas, tick: usize, body: Body) {
    let colour = canvas.palette.text;
    let place = canvas_from_field(body.position);
    arrow(canvas, body, colour);
    canvas.disc(place, 4.0, colour);
    let text = format!(
        "t = {:.3} s\nx = {:.2} m, y = {:.2} m\nvx = {:.2} m/s, vy = {:.2} m/s",
        tick as f64 * TICK_SECONDS,
        body.position.x,
        body.position.y,
        body.velocity.x,
        body.velocity.y
    );
    canvas.label(
        place + vec2(12.0, 12.0),
        Align2::LEFT_TOP,
        text,
        15.0,
        colour,
    );
}
