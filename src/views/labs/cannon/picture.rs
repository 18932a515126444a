//! The 800 × 600 field.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, Rect, Ui, Vec2, pos2};

use super::scale::{canvas_from_field, canvas_rect, canvas_trail};
use super::{Context, explosion, overlays};
use crate::labs::cannon::{CANNON, Cannon, EXPLOSION_TICKS, Ending, FIELD, Shot, Vector};
use crate::sim::number::counted;
use crate::views::options::Preferences;
use crate::views::widgets::Canvas;

const BALL_RADIUS: f32 = 5.0;
const BARREL_METRES: f64 = 4.5;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let game = context.shown;
    let field = canvas_rect(FIELD);
    let room = ui.available_size();
    let canvas = context.canvas(ui, field.size());
    let env = &context.env;

    if env.shows_overlays {
        overlays::grid(&canvas);
    }
    obstacles(&canvas, game);
    target(&canvas, canvas_rect(game.target()));
    if let Some(branch) = env.compared_branch {
        overlays::other_branch(&canvas, context.history, branch);
    }
    if let Some(shot) = &game.shot {
        canvas.line(canvas_trail(shot), 2.0, canvas.palette.faint);
    }
    cannon(&canvas, game.aim);
    if let Some(shot) = &game.shot {
        if env.shows_overlays {
            overlays::apex(&canvas, shot);
            overlays::velocities(&canvas, shot);
        }
        ball_or_impact(&canvas, shot, game.hue, env.preferences);
    }
    scoreboard(&canvas, game);
    // An export of the field alone needs no border, because the field fills the picture.
    if canvas.rect.size() != room {
        canvas.outline(field, 0.0, 1.0, canvas.palette.line);
    }
}

fn obstacles(canvas: &Canvas, game: &Cannon) {
    let palette = canvas.palette;
    for obstacle in &game.obstacles {
        if !obstacle.destroyed {
            canvas.fill(canvas_rect(obstacle.area), 0.0, palette.green);
        }
    }
    // Draw the outlines after all the fills, so that overlapping obstacles can be told apart.
    for obstacle in &game.obstacles {
        let rect = canvas_rect(obstacle.area);
        if obstacle.destroyed {
            canvas.outline(rect, 0.0, 2.0, palette.blue);
        } else {
            canvas.outline(
                rect,
                0.0,
                1.0,
                palette.green.lerp_to_gamma(Color32::BLACK, 0.3),
            );
        }
    }
}

fn target(canvas: &Canvas, rect: Rect) {
    canvas.fill(rect, 0.0, canvas.palette.red);
    for radius in [16.0, 34.0] {
        canvas.ring(rect.center(), radius, 3.0, Color32::from_white_alpha(200));
    }
}

fn cannon(canvas: &Canvas, aim: usize) {
    let pivot = canvas_from_field(CANNON);
    let muzzle = canvas_from_field(CANNON + Vector::towards(aim as f64) * BARREL_METRES);
    canvas.line([pivot, muzzle], 6.0, canvas.palette.text);
    canvas.fill(
        Rect::from_center_size(pivot, Vec2::splat(30.0)),
        3.0,
        canvas.palette.blue,
    );
}

fn ball_or_impact(canvas: &Canvas, shot: &Shot, hue: u8, preferences: Preferences) {
    let palette = canvas.palette;
    let place = canvas_from_field(shot.body.position);
    match shot.ending {
        None => {
            let colour = if preferences.steady_colours {
                palette.amber
            } else {
                colour_of(hue)
            };
            canvas.disc(place, BALL_RADIUS, colour);
            if place.y < -BALL_RADIUS {
                let height = format!("↑ {:.0} m", shot.body.position.y);
                canvas.label(
                    pos2(place.x, 46.0),
                    Align2::CENTER_TOP,
                    height,
                    15.0,
                    palette.text,
                );
            }
        }
        Some(Ending::Target) if preferences.reduced_motion => {
            explosion::show(canvas, place, EXPLOSION_TICKS);
        }
        Some(Ending::Target) => explosion::show(canvas, place, shot.ticks_since_ending),
        Some(Ending::Obstacle) if !preferences.reduced_motion => {
            explosion::rubble(canvas, place, shot.ticks_since_ending);
        }
        Some(ending @ (Ending::Adrift | Ending::Unstable)) => {
            let text = format!("The ball {ending}");
            canvas.label(
                pos2(400.0, 80.0),
                Align2::CENTER_CENTER,
                text,
                17.0,
                palette.amber,
            );
        }
        Some(Ending::Obstacle | Ending::Ground | Ending::RightEdge) => {}
    }
}

fn colour_of(hue: u8) -> Color32 {
    HsvaGamma {
        h: f32::from(hue) / 256.0,
        s: 0.9,
        v: 0.95,
        a: 1.0,
    }
    .into()
}

fn scoreboard(canvas: &Canvas, game: &Cannon) {
    let colour = canvas.palette.text;
    let balls = counted(game.balls_fired, "ball");
    let aim = if game.is_won() {
        String::new()
    } else {
        format!(",  aim {}°", game.aim)
    };
    canvas.label(
        pos2(8.0, 8.0),
        Align2::LEFT_TOP,
        format!("{balls} used{aim}"),
        18.0,
        colour,
    );
    if game.is_won() {
        canvas.headline(pos2(400.0, 90.0), format!("You win with {balls}!"));
    }
}
