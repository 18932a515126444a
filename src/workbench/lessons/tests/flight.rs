//! The lesson on the cannonball.

use super::{Lesson, moments};
use crate::labs::cannon::{Cannon, Shot};
use crate::sim::TICK_SECONDS;

/// How far the simulated ball is above the exact formula's height, with time steps of `dt`.
fn error_in_height(shot: Shot, dt: f64) -> f64 {
    let t = shot.ticks_flown as f64 * TICK_SECONDS;
    let mut flight = shot.physics.flight(shot.aim as f64, dt);
    let start = shot.physics.launch(shot.aim as f64);
    let body = flight
        .nth((t / dt).round() as usize)
        .expect("a flight has no end");
    body.position.y - (start.position.y + start.velocity.y * t - shot.physics.gravity * t * t / 2.0)
}

#[test]
fn euler() {
    let [question, apex, longer, formula, task, recap] = moments(Lesson::Euler);
    let shot = apex.lab::<Cannon>().shot.expect("a ball in flight");
    let physics = shot.physics;
    let start = physics.launch(shot.aim as f64);
    let height = start.position.y + start.velocity.y.powi(2) / (2.0 * physics.gravity);
    question.says(&[
        format!("At {}° and {} m/s", shot.aim, physics.speed),
        format!("at {height:.2} m"),
        format!("{} ms", 1000.0 * TICK_SECONDS),
    ]);
    assert_eq!(question.right_choice(), "Higher");

    assert_eq!(shot.apex(), Some(shot.body.position));
    apex.says(&[format!("turns at {:.2} m", shot.body.position.y)]);
    longer.says(&[format!("{} ms", longer.slide.options["study_step"])]);

    let error = error_in_height(shot, TICK_SECONDS);
    formula.says(&[
        "g·dt²/2".to_owned(),
        "g·t·dt/2".to_owned(),
        format!("{error:.2} m now"),
    ]);
    let t = shot.ticks_flown as f64 * TICK_SECONDS;
    assert!((error - physics.gravity * t * TICK_SECONDS / 2.0).abs() < 1e-9);
    assert!((error_in_height(shot, TICK_SECONDS / 2.0) - formula.right_number()).abs() < 0.005);

    task.says(&[
        format!("{} mm", 1000.0 * task.goal("error")),
        format!("for {} s", task.goal("time")),
    ]);
    recap.says(&[]);
}
