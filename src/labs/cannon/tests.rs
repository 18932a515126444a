use super::analysis::par::{self, Puzzle};
use super::analysis::study::{Study, StudyInput};
use super::field::Obstacle;
use super::*;
use crate::labs::testing::{after, assert_near, real, refusal, rows, run_lab};
use crate::sim::{Inspect, Lab, text_of};

fn without_obstacles(actions: &str) -> Cannon {
    after(1, &format!("obstacles 0; {actions}"))
}

fn tick(cannon: &mut Cannon, ticks: usize) {
    for _ in 0..ticks {
        cannon.tick(&mut Vec::new());
    }
}

fn standing(x: f64, y: f64) -> Obstacle {
    Obstacle {
        area: Area {
            x,
            y,
            width: 8.0,
            height: 8.0,
        },
        destroyed: false,
    }
}

#[test]
fn the_aim_starts_at_30_and_turns_a_degree_a_tick_also_in_flight() {
    assert_eq!(without_obstacles("").aim, 30);
    assert_eq!(without_obstacles("wait 59").aim, 89);
    assert_eq!(without_obstacles("wait 60").aim, 0);
    assert_eq!(without_obstacles("fire; wait 3").aim, 33);
    assert_eq!(without_obstacles("aim 88; wait 2").aim, 0);
    assert!(refusal::<Cannon>("aim 89", "aim 90").contains("89"));
}

#[test]
fn the_target_falls_and_jumps_back_every_200_ticks() {
    assert_eq!(
        without_obstacles("").target(),
        Area {
            x: 70.0,
            y: 50.0,
            width: 10.0,
            height: 10.0
        }
    );
    assert_eq!(
        [1, 199, 200].map(|ticks| without_obstacles(&format!("wait {ticks}")).target().y),
        [49.75, 0.25, 50.0]
    );
}

/// The reference flights have no target, so this delays the shot until the ball misses the target.
fn missing_the_target(actions: &str) -> Cannon {
    for delay in (0..200).step_by(10) {
        let cannon = without_obstacles(&format!("wait {delay}; {actions}"));
        if !cannon.is_won() {
            return cannon;
        }
    }
    panic!("`{actions}` always hits the target");
}

#[test]
fn flights_match_the_reference() {
    for row in rows("reference/cannon.csv") {
        let aim = &row[0];
        let integrator = &row[1];
        let ticks = real(&row[2]) as usize;
        let actions = format!("integrator {integrator}; aim {aim}; fire; wait {ticks}");
        let cannon = missing_the_target(&actions);
        let trail: Vec<_> = cannon.shot.expect("a shot").trail().collect();
        assert_eq!(trail[0].position, CANNON);
        assert_eq!(trail.len(), ticks + 1);
        assert_near(trail[ticks].position.x, real(&row[3]), 1e-9);
        assert_near(trail[ticks].position.y, real(&row[4]), 1e-9);
        assert_eq!(cannon.ball().is_none().to_string(), row[5], "{row:?}");
    }
}

#[test]
fn one_ball_flies_at_a_time_and_its_trail_stays_until_the_next() {
    assert!(refusal::<Cannon>("obstacles 0; fire; wait 5", "fire").contains("one ball"));
    let trail = |actions| {
        without_obstacles(actions)
            .shot
            .map(|shot| shot.trail().count())
    };
    assert_eq!(
        [
            trail("aim 0; fire; wait 300"),
            trail("aim 0; fire; wait 300; fire")
        ],
        [Some(42), Some(1)]
    );
    assert!(
        without_obstacles("aim 89; fire; wait 160")
            .ball()
            .is_some_and(|ball| ball.position.y > FIELD.height)
    );
}

#[test]
fn the_ball_has_a_new_colour_each_tick() {
    let hues: Vec<_> = (0..60)
        .map(|ticks| without_obstacles(&format!("fire; wait {ticks}")).hue)
        .collect();
    assert!(hues.array_windows().all(|[hue, next]| hue != next));
}

#[test]
fn obstacles_keep_their_bounds_over_10000_seeds() {
    for seed in 0..10_000 {
        let obstacles = Cannon::new(seed).obstacles;
        assert_eq!(obstacles.len(), 5);
        for Obstacle { area, .. } in obstacles {
            assert!((8.0..=15.0).contains(&area.width) && (8.0..=15.0).contains(&area.height));
            assert!(area.x >= 10.0 && area.x + area.width <= 80.0);
            assert!(area.y >= 0.0 && area.y + area.height <= 60.0);
        }
    }
    assert!(refusal::<Cannon>("obstacles 8", "obstacles 9").contains('8'));
}

#[test]
fn every_obstacle_containing_the_ball_is_destroyed_and_no_longer_blocks_shots() {
    let mut cannon = without_obstacles("aim 0; fire");
    // At 0° the ball is at exactly x = 20 after 15 ticks, on the edge of the first two obstacles.
    cannon.obstacles = vec![
        standing(20.0, 0.0),
        standing(20.0, 1.0),
        standing(20.1, 0.0),
    ];
    tick(&mut cannon, 15);
    assert!(cannon.obstacles[0].destroyed);
    assert!(cannon.obstacles[1].destroyed);
    assert!(!cannon.obstacles[2].destroyed);
    assert_eq!(cannon.ball(), None);
    cannon.aim = 0;
    cannon
        .act(&Action::Fire, &mut Vec::new())
        .expect("the first ball is spent");
    tick(&mut cannon, 30);
    let shot = cannon.shot.expect("a second shot");
    assert_eq!(shot.ticks_flown, 16);
    assert_eq!(shot.ending, Some(Ending::Obstacle));
}

#[test]
fn the_target_wins_even_inside_an_obstacle_then_stops_and_explodes() {
    let mut cannon = without_obstacles("wait 30; aim 30; fire");
    cannon.obstacles = vec![standing(70.0, 22.0)];
    tick(&mut cannon, 76);
    assert!(cannon.is_won() && cannon.obstacles[0].destroyed);
    let target = cannon.target();
    tick(&mut cannon, EXPLOSION_TICKS - 1);
    assert!(cannon.needs_ticks() && cannon.may_fire().is_err());
    tick(&mut cannon, 1);
    assert!(!cannon.needs_ticks());
    assert_eq!(cannon.target(), target);
    assert_eq!(cannon.summary(), "Won with 1 ball");
}

#[test]
fn a_ball_that_would_never_leave_is_ended_with_a_reason() {
    let ending = |actions| without_obstacles(actions).shot.and_then(|shot| shot.ending);
    assert_eq!(
        ending("gravity 0; drag 0.2; fire; wait 9999"),
        Some(Ending::Adrift)
    );
    assert_eq!(
        ending("speed 100; drag 1; fire; wait 9"),
        Some(Ending::Unstable)
    );
    assert_eq!(
        without_obstacles("gravity 3; drag 0.1; integrator rk4; classic").physics,
        Physics::CLASSIC
    );
}

#[test]
fn the_par_plan_wins_in_exactly_that_many_shots() {
    let mut pars = Vec::new();
    for seed in 0..200 {
        let start = ["", "obstacles 8; aim 3", "fire; wait 9"][seed as usize % 3];
        let cannon: Cannon = after(seed, start);
        let plan = Puzzle::new(&cannon)
            .solve()
            .expect("classic games can be won");
        let solution = text_of(&par::steps(&cannon, &plan));
        let end: Cannon = after(seed, &format!("{start}; {solution}"));
        assert!(end.is_won(), "seed {seed}");
        assert_eq!(
            end.balls_fired,
            cannon.balls_fired + plan.len(),
            "seed {seed}"
        );
        pars.push(plan.len());
    }
    assert!(pars.contains(&1) && pars.contains(&2));
    assert_eq!(Puzzle::new(&without_obstacles("speed 5")).solve(), None);
}

/// Tries firing at each of the next 1,800 ticks. After that, the aim and the target both repeat.
fn one_ball_wins(mut waiting: Cannon) -> bool {
    for _ in 0..1800 {
        tick(&mut waiting, 1);
        let mut cannon = waiting.clone();
        cannon
            .act(&Action::Fire, &mut Vec::new())
            .expect("no ball is flying");
        tick(&mut cannon, 333);
        if cannon.is_won() {
            return true;
        }
    }
    false
}

#[test]
fn par_is_one_exactly_when_some_moment_to_fire_wins() {
    for seed in 0..30 {
        let cannon = Cannon::new(seed);
        let par = Puzzle::new(&cannon).solve().map(|plan| plan.len());
        assert_eq!(par == Some(1), one_ball_wins(cannon), "seed {seed}");
    }
}

#[test]
fn integrators_show_their_order() {
    let study = |drag| {
        Study::new(StudyInput {
            physics: Physics {
                drag,
                ..Physics::CLASSIC
            },
            aim: 45,
            step: 0.1,
        })
    };
    let parabola = study(0.0);
    assert_near(parabola.trials[0].error, 9.8 * 2.7 * 0.1 / 2.0, 1e-9);
    assert_eq!(parabola.trials[2].order(), None);
    for (trial, order) in study(0.02).trials.iter().zip([1.0, 1.0, 4.0]) {
        assert_near(trial.order().expect("a measurable error"), order, 0.15);
    }
}

#[test]
fn a_flight_reports_its_shot_apex_and_end() {
    let history = run_lab::<Cannon>(1, "obstacles 0; aim 89; fire; wait 400");
    let events = history.tree().events_until(999).skip(2);
    let steps: Vec<_> = events.map(|event| event.step - 3).collect();
    assert_eq!(steps, [0, 164, 333]);
}
