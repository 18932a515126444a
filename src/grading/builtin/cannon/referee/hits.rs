//! The cannon's rules about hitting an obstacle or the target.

use super::DiscoveredInterface;
use super::field::{self, HEIGHT, WIDTH, format_point, obstacles_in, target_in};
use super::flight::measure_angle;
use super::shot::{Ball, Parabola, fire};
use crate::grading::referee::rule_result::{RuleResult, fault, learnt, unsure};
use crate::grading::referee::shapes::Bounds;
use crate::grading::referee::window::Screen;
use crate::runner::Games;

pub(super) const DESTROYS: &str = "destroys";
pub(super) const WIN: &str = "win";

/// In pixels. A test shot passes this far inside what it should hit, and this far from everything
/// else, so it does not matter how the program treats edges or the ball's radius.
const MARGIN: f32 = 12.0;
const TICKS_INSIDE: usize = 3;
const SEEDS_TO_TRY: u64 = 80;
/// After this many ticks the aim is back at about the same angle, whether it stops at 89° or 90°.
const SAME_AIM_AGAIN: usize = 91;

/// Where the ball will be, until it leaves the field.
fn path_of(parabola: Parabola) -> Vec<[f32; 2]> {
    let points = (0..300).map(|ticks| parabola.at(ticks));
    points
        .take_while(|&[x, y]| (0.0..WIDTH).contains(&x) && y < HEIGHT)
        .collect()
}

/// The index of the first point that is well inside the area, if at least `TICKS_INSIDE` points
/// are.
fn entry_index(path: &[[f32; 2]], area: impl Fn(usize) -> Option<Bounds>) -> Option<usize> {
    let is_inside =
        |&index: &usize| area(index).is_some_and(|bounds| bounds.contains(path[index], -MARGIN));
    let inside: Vec<_> = (0..path.len()).filter(is_inside).collect();
    inside
        .first()
        .copied()
        .filter(|_| inside.len() >= TICKS_INSIDE)
}

fn touches(path: &[[f32; 2]], obstacle: Bounds) -> bool {
    path.iter().any(|&point| obstacle.contains(point, MARGIN))
}

/// Finds a seed for which the path hits one obstacle, and touches no other until it has passed it.
fn field_with_hit(games: &mut Games, path: &[[f32; 2]]) -> RuleResult<(u64, Bounds)> {
    for seed in 1..=SEEDS_TO_TRY {
        let mut screen = field::open(games, seed)?;
        screen.wait(1)?;
        let obstacles = obstacles_in(screen.last());
        if obstacles != obstacles_in(&screen.ticks[0]) {
            return unsure("The obstacles move, so the referee cannot aim at one.");
        }
        for &obstacle in &obstacles {
            let past = path
                .iter()
                .rposition(|&point| obstacle.contains(point, MARGIN))
                .map_or(0, |last| last + 3);
            let is_touched = |other: &&Bounds| touches(&path[..past.min(path.len())], **other);
            if entry_index(path, |_| Some(obstacle)).is_some_and(|index| index > 8)
                && obstacle.right < WIDTH - 130.0
                && obstacles.iter().filter(is_touched).count() == 1
            {
                return Ok((seed, obstacle));
            }
        }
    }
    unsure(format!(
        "In {SEEDS_TO_TRY} fields the referee found no green obstacle that a shot would hit cleanly."
    ))
}

fn deep_inside(balls: &[Ball], area: Bounds) -> Vec<Ball> {
    balls
        .iter()
        .copied()
        .filter(|ball| area.contains(ball.centre, -MARGIN / 2.0))
        .collect()
}

pub(super) fn destroys(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let path = path_of(learnt(&interface.shot)?.parabola(None));
    let (seed, obstacle) = field_with_hit(games, &path)?;
    let description = format!(
        "the obstacle centred on {}",
        format_point(obstacle.centre())
    );
    let mut screen = field::open(games, seed)?;
    let balls = fire(&mut screen, None)?;
    let Some(&reached) = balls
        .iter()
        .find(|ball| obstacle.contains(ball.centre, 2.0 * MARGIN))
    else {
        return unsure(format!(
            "The referee aimed at {description}, but the ball disappeared before it got there."
        ));
    };
    screen.wait(3)?;
    let inside = deep_inside(&balls, obstacle);
    let position =
        screen.ticks[inside.first().or(balls.last()).unwrap_or(&reached).tick].position();
    let (before, after) = (obstacles_in(&screen.ticks[0]), obstacles_in(screen.last()));
    let problem = if after.contains(&obstacle) {
        Some(format!(
            "The ball hits {description}, but the obstacle is still there. It should be destroyed."
        ))
    } else if inside.len() >= TICKS_INSIDE {
        Some(format!(
            "The ball destroys {description}, but keeps flying. The ball should disappear when it hits."
        ))
    } else if after.len() + 1 < before.len() {
        Some(format!(
            "The ball hits {description}, and other obstacles disappear too. Only the obstacle that is hit should be destroyed."
        ))
    } else {
        None
    };
    if let Some(problem) = problem {
        return fault(DESTROYS, &screen.game, position, problem);
    }

    screen.wait((1 + SAME_AIM_AGAIN).saturating_sub(screen.ticks.len() + 1))?;
    let again = fire(&mut screen, None)?;
    let is_stopped_there = |ball: &&Ball| {
        obstacle.contains(ball.centre, MARGIN)
            && deep_inside(&again, obstacle).len() < 2
            && !after
                .iter()
                .any(|other| other.contains(ball.centre, 2.0 * MARGIN))
            && ball.centre[0] < obstacle.centre()[0]
    };
    if let Some(last) = again.last().filter(is_stopped_there) {
        let position = screen.ticks[last.tick].position();
        let explanation = format!(
            "A second ball is stopped by {description}, although that obstacle was destroyed. The ball should fly through."
        );
        return fault(DESTROYS, &screen.game, position, explanation);
    }
    Ok("A ball destroys the obstacle that it hits and then disappears. The next ball flies through the gap.".to_owned())
}

/// Finds a frame to fire at, and a seed, for which the ball flies well into the target.
fn plan_win(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult<(usize, u64)> {
    let shot = learnt(&interface.shot)?;
    let parabola = shot.parabola(None);
    let delay = shot.balls[0].tick - shot.fired_after;
    let turn = (measure_angle(interface, games, 21)?.1 - parabola.degrees()) / 20.0;
    let mut idle = field::open(games, 1)?;
    idle.wait(400)?;
    let targets: Vec<_> = idle.ticks.iter().map(target_in).collect();
    let mut fields = Vec::new();
    for fired_after in 1..=240 {
        let degrees = parabola.degrees() + turn * (fired_after - 1) as f32;
        let path = path_of(parabola.turned_to(degrees));
        let target_at = |index| targets.get(fired_after + delay + index).copied().flatten();
        let Some(index) =
            entry_index(&path, target_at).filter(|&index| degrees < 80.0 && index < 120)
        else {
            continue;
        };
        for seed in 1..=SEEDS_TO_TRY {
            if fields.len() < seed as usize {
                fields.push(obstacles_in(field::open(games, seed)?.last()));
            }
            let on_the_way = &path[..path.len().min(index + TICKS_INSIDE)];
            if !fields[seed as usize - 1]
                .iter()
                .any(|&obstacle| touches(on_the_way, obstacle))
            {
                return Ok((fired_after, seed));
            }
        }
    }
    unsure("The referee found no shot that would reach a red target.")
}

/// The game counts as won if the program has ended, or if the target has stopped or disappeared.
fn is_won(screen: &Screen<'_>) -> bool {
    let late: Vec<_> = screen.ticks.iter().rev().take(20).map(target_in).collect();
    !screen.game.wants_key() || late.iter().all(|target| *target == late[0])
}

pub(super) fn win(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (fired_after, seed) = plan_win(interface, games)?;
    let mut screen = field::open(games, seed)?;
    screen.wait(20)?;
    if is_won(&screen) {
        return unsure("The target never moves, so the referee cannot check that a hit stops it.");
    }
    let mut screen = field::open(games, seed)?;
    screen.wait(fired_after - 1)?;
    let balls = fire(&mut screen, None)?;
    let is_at_target = |ball: &&Ball| {
        target_in(&screen.ticks[ball.tick])
            .is_some_and(|target| target.contains(ball.centre, MARGIN))
    };
    let Some(&arrival) = balls.iter().find(is_at_target) else {
        return unsure("The referee aimed at the target, but did not see the ball reach it.");
    };
    screen.wait(60)?;
    if is_won(&screen) {
        return Ok(format!(
            "The shot fired at frame {fired_after} hits the target, and that ends the game."
        ));
    }
    let position = screen.ticks[arrival.tick + 2].position();
    let explanation = format!(
        "The shot fired at frame {fired_after} hits the target, but the target keeps falling. It should stop, because the game is won."
    );
    fault(WIN, &screen.game, position, explanation)
}
