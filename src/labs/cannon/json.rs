//! The game's state, as `steplab run --json` prints it.

use serde_json::{Value, json};

use super::field::Obstacle;
use super::{Area, Body, Cannon};

pub(super) fn state(cannon: &Cannon) -> Value {
    let mut trail = Vec::new();
    let mut ending = None;
    if let Some(shot) = cannon.shot {
        for body in shot.trail() {
            trail.push([body.position.x, body.position.y]);
        }
        ending = shot.ending.map(|ending| ending.to_string());
    }
    let obstacles: Vec<_> = cannon.obstacles.iter().map(obstacle).collect();
    json!({
        "aim": cannon.aim,
        "shots": cannon.balls_fired,
        "won": cannon.is_won(),
        "ball": cannon.ball().map(ball),
        "trail": trail,
        "target": area(cannon.target()),
        "obstacles": obstacles,
        "ending": ending,
    })
}

fn ball(ball: Body) -> Value {
    json!({ "x": ball.position.x, "y": ball.position.y })
}

fn area(area: Area) -> Value {
    json!({ "x": area.x, "y": area.y, "width": area.width, "height": area.height })
}

fn obstacle(obstacle: &Obstacle) -> Value {
    let mut fields = area(obstacle.area);
    fields["destroyed"] = obstacle.destroyed.into();
    fields
}
