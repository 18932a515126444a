//! The field. In the plain picture it is 800 × 600, and on the stage it stands in a scene.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use super::scale::{canvas_from_field, canvas_rect, canvas_trail};
use super::scenery::{self, Look};
use super::{Context, explosion, overlays};
use crate::labs::cannon::{CANNON, Cannon, EXPLOSION_TICKS, Ending, FIELD, Physics, Shot, Vector};
use crate::sim::TICK_SECONDS;
use crate::sim::number::counted;
use crate::views::options::Preferences;
use crate::views::widgets::Canvas;

const BALL_RADIUS: f32 = 5.0;
const BARREL_METRES: f64 = 4.5;
/// In points: the room for the score above the field, for the scale below it, and at its sides.
const HEADER: f32 = 32.0;
const FOOTER: f32 = 26.0;
const SIDES: f32 = 10.0;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let (game, env) = (context.shown, &context.env);
    let size = canvas_rect(FIELD).size();
    let canvas = &if env.is_plain {
        context.canvas(ui, size)
    } else {
        let stage = context.stage(ui, ui.available_size());
        let field = stage.part(place_of_field(stage.bounds(), size), size);
        scenery::sky(&field);
        scenery::landscape(&field);
        scenery::scale(&field, Align2::CENTER_TOP);
        header(&stage, game);
        field
    };
    if env.shows_overlays {
        overlays::grid(canvas);
        if env.is_plain {
            scenery::scale(canvas, Align2::CENTER_BOTTOM);
        }
    }
    if !env.is_plain {
        rail(canvas, canvas_rect(game.target()));
    }
    obstacles(canvas, game, env.is_plain);
    target(canvas, canvas_rect(game.target()));
    if let Some(branch) = env.compared_branch {
        overlays::other_branch(canvas, context.history, branch);
    }
    if let Some(shot) = &game.shot {
        canvas.line(canvas_trail(shot), 2.0, canvas.palette.faint);
    }
    if env.is_plain {
        plain_cannon(canvas, game.aim);
    } else {
        let shot = game.shot.filter(|_| !env.preferences.reduced_motion);
        cannon(canvas, game.aim, shot.as_ref());
    }
    if let Some(shot) = &game.shot {
        if env.shows_overlays {
            if !game.is_won() {
                overlays::apex(canvas, shot);
            }
            overlays::velocities(canvas, shot);
        }
        if !env.is_plain {
            ball_in_scene(canvas, shot, env.preferences);
        }
        ball_or_impact(canvas, shot, game.hue, env.preferences);
    }
    if env.is_plain {
        let (score, aim) = score_and_aim(game);
        let text = [Some(score), aim]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(",  ");
        canvas.label(
            pos2(8.0, 8.0),
            Align2::LEFT_TOP,
            text,
            18.0,
            canvas.palette.text,
        );
    }
    if game.is_won() {
        let balls = counted(game.balls_fired, "ball");
        canvas.headline(pos2(400.0, 90.0), format!("You win with {balls}!"));
    }
}

/// The picture on the home page: a shot that is about to hit.
pub(super) fn cover(canvas: &Canvas) {
    const AIM: usize = 52;
    canvas.backdrop(Look::of(canvas).zenith);
    let bounds = canvas.bounds();
    // Only a corner of the field, so that the cannon is large enough to see.
    let size = canvas_rect(FIELD).size();
    let foot = bounds.left_bottom() + vec2(4.0, -16.0);
    let place = Align2::LEFT_BOTTOM.anchor_size(foot, size * bounds.width() / 480.0);
    let field = &canvas.part(place, size);
    scenery::landscape(field);
    let wall = Rect::from_min_max(pos2(190.0, 500.0), pos2(280.0, 600.0));
    field.fill(wall, 0.0, canvas.palette.green);
    brickwork(field, wall);
    target(
        field,
        Rect::from_min_size(pos2(345.0, 450.0), Vec2::splat(100.0)),
    );
    let physics = Physics {
        speed: 20.5,
        ..Physics::CLASSIC
    };
    let flight = physics.flight(AIM as f64, TICK_SECONDS).take(88);
    let trail: Vec<_> = flight
        .map(|body| canvas_from_field(body.position))
        .collect();
    field.dashes(trail.iter().copied(), 3.5, canvas.palette.faint);
    cannon(field, AIM, None);
    if let Some(&ball) = trail.last() {
        field.disc(ball, 10.0, canvas.palette.amber);
    }
}

/// Spare height goes mostly to the sky, where a ball may fly.
fn place_of_field(stage: Rect, size: Vec2) -> Rect {
    let room = (stage.size() - vec2(2.0 * SIDES, HEADER + FOOTER)).max(Vec2::splat(40.0));
    let fitted = size * (room / size).min_elem();
    let ground = FOOTER + 0.25 * (room.y - fitted.y);
    Align2::CENTER_BOTTOM.anchor_size(stage.center_bottom() - vec2(0.0, ground), fitted)
}

fn score_and_aim(game: &Cannon) -> (String, Option<String>) {
    let aim = (!game.is_won()).then(|| format!("aim {}°", game.aim));
    (format!("{} used", counted(game.balls_fired, "ball")), aim)
}

fn header(stage: &Canvas, game: &Cannon) {
    let (row, colour) = (
        stage.bounds().with_max_y(HEADER).shrink2(vec2(12.0, 0.0)),
        stage.palette.text,
    );
    let (score, aim) = score_and_aim(game);
    stage.bold_text(row.left_center(), Align2::LEFT_CENTER, score, 17.0, colour);
    stage.bold_text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        aim.unwrap_or_default(),
        17.0,
        colour,
    );
    let usual = Physics {
        integrator: game.physics.integrator,
        ..Physics::CLASSIC
    };
    if game.physics != usual {
        stage.text(
            row.center(),
            Align2::CENTER_CENTER,
            "sandbox",
            14.0,
            stage.palette.faint,
        );
    }
}

/// The pole that the target slides down.
fn rail(canvas: &Canvas, target: Rect) {
    let (x, colour) = (target.center().x, Look::of(canvas).stone);
    canvas.line(
        [pos2(x, 0.0), pos2(x, canvas_rect(FIELD).bottom())],
        5.0,
        colour,
    );
    canvas.disc(pos2(x, 0.0), 6.0, colour);
}

fn brickwork(canvas: &Canvas, wall: Rect) {
    let mortar = Color32::from_white_alpha(45);
    let [columns, rows] = [wall.width() / 40.0, wall.height() / 20.0].map(f32::round);
    let at = |column: f32, row: f32| wall.lerp_inside(vec2(column / columns, row / rows));
    for row in 0..rows as u8 {
        let (top, stagger) = (f32::from(row), f32::from(row % 2) / 2.0);
        if row > 0 {
            canvas.line([at(0.0, top), at(columns, top)], 1.5, mortar);
        }
        let joints = (1..=columns as u8).map(|it| f32::from(it) - stagger);
        for joint in joints.filter(|&it| it < columns) {
            canvas.line([at(joint, top), at(joint, top + 1.0)], 1.5, mortar);
        }
    }
}

fn obstacles(canvas: &Canvas, game: &Cannon, is_plain: bool) {
    let palette = canvas.palette;
    let edge = palette.green.lerp_to_gamma(Color32::BLACK, 0.3);
    for obstacle in game.obstacles.iter().filter(|it| !it.destroyed) {
        let rect = canvas_rect(obstacle.area);
        canvas.fill(rect, 0.0, palette.green);
        if !is_plain {
            brickwork(canvas, rect);
        }
    }
    // Draw the outlines after all the fills, so that overlapping obstacles can be told apart.
    for obstacle in &game.obstacles {
        let rect = canvas_rect(obstacle.area);
        if obstacle.destroyed {
            canvas.outline(rect, 0.0, 2.0, palette.blue);
        } else {
            canvas.outline(rect, 0.0, 1.0, edge);
        }
    }
}

fn target(canvas: &Canvas, rect: Rect) {
    canvas.fill(rect, 0.0, canvas.palette.red);
    for radius in [16.0, 34.0] {
        canvas.ring(rect.center(), radius, 3.0, Color32::from_white_alpha(200));
    }
}

/// The blue square of the rules is its carriage. `shot` makes it recoil and smoke.
fn cannon(canvas: &Canvas, aim: usize, shot: Option<&Shot>) {
    let (look, pivot) = (Look::of(canvas), canvas_from_field(CANNON));
    let direction =
        |aim: usize| (canvas_from_field(CANNON + Vector::towards(aim as f64)) - pivot).normalized();
    let at = |x: f32, y: f32| pivot + vec2(x, y);
    canvas.polygon(
        [
            at(-22.0, 18.0),
            at(22.0, 18.0),
            at(32.0, 50.0),
            at(-32.0, 50.0),
        ],
        look.stone,
    );

    let age = shot.map_or(usize::MAX, |it| it.ticks_flown + it.ticks_since_ending);
    let recoil = 9.0 * (1.0 - age.min(10) as f32 / 10.0);
    let (along, across) = (direction(aim), direction(aim).rot90());
    let point = |length: f32, width: f32| pivot + along * (length - recoil) + across * width;
    let section = |from: f32, to: f32, [wide, narrow]: [f32; 2]| {
        let corners = [
            point(from, wide),
            point(to, narrow),
            point(to, -narrow),
            point(from, -wide),
        ];
        canvas.polygon(corners, look.iron);
    };
    let length = 10.0 * BARREL_METRES as f32;
    section(0.0, length, [10.0, 7.0]);
    section(length - 5.0, length + 1.0, [9.5, 9.5]);
    canvas.fill(
        Rect::from_center_size(pivot, Vec2::splat(30.0)),
        4.0,
        canvas.palette.blue,
    );
    canvas.disc(pivot, 5.0, Color32::WHITE);
    for wheel in [at(-11.0, 13.0), at(11.0, 13.0)] {
        canvas.disc(wheel, 7.0, look.iron);
        canvas.disc(wheel, 2.5, look.stone);
    }
    if let Some(shot) = shot {
        explosion::muzzle(canvas, pivot + direction(shot.aim) * (length + 8.0), age);
    }
}

/// A rim keeps a ball of any colour visible against the sky, and one that lands leaves its mark.
fn ball_in_scene(canvas: &Canvas, shot: &Shot, preferences: Preferences) {
    let (look, place) = (Look::of(canvas), canvas_from_field(shot.body.position));
    match shot.ending {
        None => canvas.disc(place, BALL_RADIUS + 1.5 / canvas.scale, look.iron),
        Some(Ending::Ground) => {
            let below = pos2(place.x, canvas_rect(FIELD).bottom());
            canvas.fill(
                Rect::from_center_size(below, vec2(26.0, 7.0)),
                3.5,
                look.iron,
            );
            if !preferences.reduced_motion {
                explosion::rubble(canvas, below, shot.ticks_since_ending, look.stone);
            }
        }
        Some(_) => {}
    }
}

fn plain_cannon(canvas: &Canvas, aim: usize) {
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
            let top = canvas.bounds().top();
            if place.y < top - BALL_RADIUS {
                let height = format!("↑ {:.0} m", shot.body.position.y);
                canvas.label(
                    pos2(place.x, top + 46.0 / canvas.scale.min(1.0)),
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
            explosion::rubble(canvas, place, shot.ticks_since_ending, palette.green);
        }
        Some(ending @ (Ending::Adrift | Ending::Unstable)) => {
            let text = format!("The ball {ending}").replace(": ", ":\n");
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
