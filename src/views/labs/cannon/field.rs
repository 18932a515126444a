//! The 800 × 600 field. This file alone turns metres into pixels.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, Pos2, Rect, Shape, Ui, Vec2, pos2, vec2};

use super::explosion;
use crate::labs::cannon::{Area, Body, CANNON, Cannon, Ending, FIELD, Shot, Vector};
use crate::sim::TICK_SECONDS;
use crate::sim::number::counted;
use crate::views::View;
use crate::views::debugger::compared_branch;
use crate::views::widgets::Canvas;

const PIXELS_PER_METRE: f64 = 10.0;
const BALL_RADIUS: f32 = 5.0;
const BARREL_METRES: f64 = 4.5;

fn canvas_from_field(point: Vector) -> Pos2 {
    pos2(
        (point.x * PIXELS_PER_METRE) as f32,
        ((FIELD.height - point.y) * PIXELS_PER_METRE) as f32,
    )
}

fn canvas_rect(
    Area {
        x,
        y,
        width,
        height,
    }: Area,
) -> Rect {
    Rect::from_two_pos(
        canvas_from_field(Vector { x, y }),
        canvas_from_field(Vector {
            x: x + width,
            y: y + height,
        }),
    )
}

fn trail(shot: &Shot) -> impl Iterator<Item = Pos2> {
    shot.trail().map(|body| canvas_from_field(body.position))
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let cannon = view.shown::<crate::labs::cannon::Cannon>();
    let canvas = Canvas::new(ui, view, canvas_rect(FIELD).size());
    let (palette, preferences) = (canvas.palette, view.forms.preferences);
    let shows_marks = view.shows_marks;
    if shows_marks {
        grid(&canvas);
    }
    for obstacle in cannon.obstacles.iter().filter(|it| !it.destroyed) {
        canvas.fill(canvas_rect(obstacle.area), 0.0, palette.green);
    }
    // Every edge is drawn after every face, so that overlapping obstacles can be told apart.
    for obstacle in &cannon.obstacles {
        let (width, colour) = if obstacle.destroyed {
            (2.0, palette.blue)
        } else {
            (1.0, palette.green.lerp_to_gamma(Color32::BLACK, 0.3))
        };
        canvas.outline(canvas_rect(obstacle.area), 0.0, width, colour);
    }
    target(&canvas, canvas_rect(cannon.target()));
    ghost(&canvas, view);
    if let Some(shot) = &cannon.shot {
        canvas.line(trail(shot), 2.0, palette.faint);
    }
    let pivot = canvas_from_field(CANNON);
    canvas.line(
        [
            pivot,
            canvas_from_field(CANNON + Vector::towards(cannon.aim as f64) * BARREL_METRES),
        ],
        6.0,
        palette.text,
    );
    canvas.fill(
        Rect::from_center_size(pivot, Vec2::splat(30.0)),
        3.0,
        palette.blue,
    );

    if let Some(shot) = &cannon.shot {
        let place = canvas_from_field(shot.body.position);
        if shows_marks {
            read_out(&canvas, shot);
        }
        match shot.ending {
            None => {
                ball(
                    &canvas,
                    shot.body,
                    if preferences.steady_ball {
                        palette.amber
                    } else {
                        ball_colour(cannon.hue)
                    },
                );
            }
            Some(Ending::Target) => {
                explosion::show(
                    &canvas,
                    place,
                    shot.ticks_since_ending,
                    preferences.reduced_motion,
                );
            }
            Some(Ending::Obstacle) if !preferences.reduced_motion => {
                explosion::rubble(&canvas, place, shot.ticks_since_ending);
            }
            Some(ending @ (Ending::Adrift | Ending::Unstable)) => {
                canvas.label(
                    pos2(400.0, 80.0),
                    Align2::CENTER_CENTER,
                    format!("The ball {ending}"),
                    17.0,
                    palette.amber,
                );
            }
            Some(_) => {}
        }
    }
    scoreboard(&canvas, &cannon);
    if !view.is_alone {
        canvas.outline(canvas_rect(FIELD), 0.0, 1.0, palette.line);
    }
}

fn ball_colour(hue: u8) -> Color32 {
    HsvaGamma {
        h: f32::from(hue) / 256.0,
        s: 0.9,
        v: 0.95,
        a: 1.0,
    }
    .into()
}

fn ball(canvas: &Canvas, body: Body, colour: Color32) {
    let place = canvas_from_field(body.position);
    canvas.disc(place, BALL_RADIUS, colour);
    if place.y < -BALL_RADIUS {
        canvas.label(
            pos2(place.x, 46.0),
            Align2::CENTER_TOP,
            format!("↑ {:.0} m", body.position.y),
            15.0,
            canvas.palette.text,
        );
    }
}

fn target(canvas: &Canvas, rect: Rect) {
    canvas.fill(rect, 0.0, canvas.palette.red);
    for radius in [16.0, 34.0] {
        canvas.painter.circle_stroke(
            canvas.screen_from_canvas(rect.center()),
            radius * canvas.scale,
            canvas.stroke(3.0, Color32::from_white_alpha(200)),
        );
    }
}

fn scoreboard(canvas: &Canvas, cannon: &Cannon) {
    let balls = counted(cannon.shots, "ball");
    let aim = if cannon.is_won() {
        String::new()
    } else {
        format!(",  aim {}°", cannon.aim)
    };
    canvas.label(
        pos2(8.0, 8.0),
        Align2::LEFT_TOP,
        format!("{balls} used{aim}"),
        18.0,
        canvas.palette.text,
    );
    if cannon.is_won() {
        canvas.label(
            pos2(400.0, 90.0),
            Align2::CENTER_CENTER,
            format!("You win with {balls}!"),
            34.0,
            canvas.palette.text,
        );
    }
}

fn grid(canvas: &Canvas) {
    let (palette, field) = (canvas.palette, canvas_rect(FIELD));
    let faint_line = palette.paper.lerp_to_gamma(palette.line, 0.5);
    for metres in (10..80).step_by(10) {
        let corner = canvas_from_field(Vector {
            x: metres.into(),
            y: metres.into(),
        });
        canvas.line(
            [pos2(corner.x, 0.0), pos2(corner.x, field.bottom())],
            1.0,
            faint_line,
        );
        canvas.text(
            pos2(corner.x + 4.0, field.bottom() - 3.0),
            Align2::LEFT_BOTTOM,
            format!("{metres} m"),
            13.0,
            palette.faint,
        );
        if corner.y > 0.0 {
            canvas.line(
                [pos2(0.0, corner.y), pos2(field.right(), corner.y)],
                1.0,
                faint_line,
            );
            canvas.text(
                pos2(4.0, corner.y - 2.0),
                Align2::LEFT_BOTTOM,
                format!("{metres} m"),
                13.0,
                palette.faint,
            );
        }
    }
}

/// The last shot of the branch that is being compared.
fn ghost(canvas: &Canvas, view: &View<'_>) {
    let Some(branch) = compared_branch(view) else {
        return;
    };
    let Some(shot) = view.workbench.history().tree().branches()[branch]
        .lab_at_end()
        .downcast::<Cannon>()
        .and_then(|other| other.shot)
    else {
        return;
    };
    let points: Vec<_> = trail(&shot)
        .map(|point| canvas.screen_from_canvas(point.max(pos2(0.0, -50.0))))
        .collect();
    canvas.painter.extend(Shape::dashed_line(
        &points,
        canvas.stroke(2.0, canvas.palette.purple),
        8.0,
        6.0,
    ));
    let end = canvas_from_field(shot.body.position);
    canvas.label(
        end + vec2(0.0, 8.0),
        Align2::CENTER_TOP,
        format!("branch {branch}, {}°", shot.aim),
        14.0,
        canvas.palette.purple,
    );
}

/// Velocity arrows along the trail, and the numbers at the point under the pointer.
fn read_out(canvas: &Canvas, shot: &Shot) {
    const ARROW_SECONDS: f64 = 0.2;
    const TICKS_BETWEEN_ARROWS: usize = 20;
    let palette = canvas.palette;
    let arrow = |body: Body, colour| {
        let [from, to] =
            [body.position, body.position + body.velocity * ARROW_SECONDS].map(canvas_from_field);
        if from.distance(to) > 10.0 {
            canvas.arrow(from, to, 2.0, colour);
        }
    };
    shot.trail()
        .step_by(TICKS_BETWEEN_ARROWS)
        .skip(1)
        .for_each(|body| arrow(body, palette.amber.gamma_multiply(0.6)));
    if shot.ending.is_none() {
        arrow(shot.body, palette.amber);
    }
    let Some(pointer) = canvas.pointer else {
        return;
    };
    let distance = |body: &Body| canvas_from_field(body.position).distance(pointer);
    let nearest = shot
        .trail()
        .enumerate()
        .min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
    if let Some((tick, body @ Body { position, velocity })) =
        nearest.filter(|(_, body)| distance(body) < 40.0)
    {
        arrow(body, palette.text);
        canvas.disc(canvas_from_field(position), 4.0, palette.text);
        let text = format!(
            "t = {:.3} s\nx = {:.2} m, y = {:.2} m\nvx = {:.2} m/s, vy = {:.2} m/s",
            tick as f64 * TICK_SECONDS,
            position.x,
            position.y,
            velocity.x,
            velocity.y
        );
        canvas.label(
            canvas_from_field(position) + vec2(12.0, 12.0),
            Align2::LEFT_TOP,
            text,
            15.0,
            palette.text,
        );
    }
}
