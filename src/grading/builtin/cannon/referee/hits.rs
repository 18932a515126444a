//! The cannon's rules about hitting an obstacle or the target.

use super::DiscoveredInterface;
use super::field::{self, HEIGHT, WIDTH, find_obstacles, find_target, format_point};
use super::flight::measure_angle;
use super::shot::{Ball, Parabola, fire_once};
use crate::grading::referee::rule_result::{RuleResult, fault, require_discovered, unsure};
use crate::grading::referee::shapes::Bounds;
use crate::grading::referee::window::Screen;
use crate::runner::Games;

pub(super) const DESTROYS: &str = "destroys";
pub(super) const WIN: &str = "win";

/// In pixels. A test shot passes this far inside what it should hit, and this far from everything
/// else, so it does not matter how the program treats edges or the ball's radius.
const MARGIN: f32 = 12.0;
const MIN_TICKS_INSIDE: usize = 3;
const SEEDS_TO_TRY: u64 = 80;
/// By this tick the barrel is back at about its first angle, whether it wraps at 89° or at 90°.
const SECOND_SHOT_TICK: usize = 91;
const MAX_PATH_TICKS: usize = 300;
const MIN_TICKS_BEFORE_HIT: usize = 9;
/// How long a program may take to react to a hit on an obstacle.
const REACTION_TICKS: usize = 3;
/// In pixels. The target falls through this strip at the right edge.
const TARGET_LANE_WIDTH: f32 = 130.0;
/// A target that stays in one place for this many ticks has stopped.
const STILL_TICKS: usize = 20;

/// Where the ball will be, until it leaves the field.
fn predict_path(parabola: Parabola) -> Vec<[f32; 2]> {
    let points = (0..MAX_PATH_TICKS).map(|ticks| parabola.at(ticks));
    points
        .take_while(|&[x, y]| (0.0..WIDTH).contains(&x) && y < HEIGHT)
        .collect()
}

/// Returns the index of the first point that is at least `MARGIN` inside `bounds_at(index)`, or
/// `None` if fewer than `MIN_TICKS_INSIDE` points are that far inside.
fn entry_index(path: &[[f32; 2]], bounds_at: impl Fn(usize) -> Option<Bounds>) -> Option<usize> {
    let is_inside = |&index: &usize| {
        bounds_at(index).is_some_and(|bounds| bounds.contains(path[index], -MARGIN))
    };
    let inside: Vec<_> = (0..path.len()).filter(is_inside).collect();
    (inside.len() >= MIN_TICKS_INSIDE).then(|| inside[0])
}

fn touches(path: &[[f32; 2]], obstacle: Bounds) -> bool {
    path.iter().any(|&point| obstacle.contains(point, MARGIN))
}

/// Finds a seed for which the ball hits one obstacle, away from the cannon and the right edge, and
/// touches no other obstacle on the way.
fn find_layout_with_hit(games: &mut Games, path: &[[f32; 2]]) -> RuleResult<(u64, Bounds)> {
    for seed in 1..=SEEDS_TO_TRY {
        let mut screen = field::open(games, seed)?;
        screen.wait(1)?;
        let obstacles = find_obstacles(screen.last());
        if obstacles != find_obstacles(&screen.ticks[0]) {
            return unsure("The obstacles move, so the referee cannot aim at one.");
        }
        for &obstacle in &obstacles {
            let exit_index = path
                .iter()
                .rposition(|&point| obstacle.contains(point, MARGIN))
                .map_or(0, |last| last + REACTION_TICKS);
            let is_touched =
                |other: &&Bounds| touches(&path[..exit_index.min(path.len())], **other);
            if entry_index(path, |_| Some(obstacle))
                .is_some_and(|index| index >= MIN_TICKS_BEFORE_HIT)
                && obstacle.right < WIDTH - TARGET_LANE_WIDTH
                && obstacles.iter().filter(is_touched).count() == 1
            {
                return Ok((seed, obstacle));
            }
        }
    }
    unsure(format!(
        "In {SEEDS_TO_TRY} random layouts the referee found no green obstacle that a shot would hit cleanly."
    ))
}

fn deep_inside(sightings: &[Ball], area: Bounds) -> Vec<Ball> {
    let is_deep = |ball: &Ball| area.contains(ball.centre, -MARGIN / 2.0);
    sightings.iter().copied().filter(is_deep).collect()
}

pub(super) fn destroys(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let path = predict_path(require_discovered(&interface.shot)?.fit_parabola());
    let (seed, obstacle) = find_layout_with_hit(games, &path)?;
    let centre = format_point(obstacle.centre());
    let description = format!("the obstacle centred on {centre}");
    let mut screen = field::open(games, seed)?;
    let sightings = fire_once(&mut screen)?;
    let is_near = |ball: &&Ball| obstacle.contains(ball.centre, 2.0 * MARGIN);
    let Some(&first_near_obstacle) = sightings.iter().find(is_near) else {
        return unsure(format!(
            "The referee aimed at {description}, but the ball disappeared before it got there."
        ));
    };
    screen.wait(REACTION_TICKS)?;
    let inside = deep_inside(&sightings, obstacle);
    let impact = inside.first().or(sightings.last());
    let position = screen.ticks[impact.unwrap_or(&first_near_obstacle).tick].position();
    let before = find_obstacles(&screen.ticks[0]);
    let after = find_obstacles(screen.last());
    let problem = if after.contains(&obstacle) {
        Some(format!(
            "The ball hits {description}, but the obstacle is still there. It should be destroyed."
        ))
    } else if inside.len() >= MIN_TICKS_INSIDE {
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

    screen.wait(SECOND_SHOT_TICK.saturating_sub(screen.ticks.len()))?;
    let second_shot = fire_once(&mut screen)?;
    let is_stopped_there = |ball: &&Ball| {
        obstacle.contains(ball.centre, MARGIN)
            && deep_inside(&second_shot, obstacle).len() < 2
            && !after
                .iter()
                .any(|other| other.contains(ball.centre, 2.0 * MARGIN))
            && ball.centre[0] < obstacle.centre()[0]
    };
    if let Some(last) = second_shot.last().filter(is_stopped_there) {
        let position = screen.ticks[last.tick].position();
        let explanation = format!(
            "A second ball is stopped by {description}, although that obstacle was destroyed. The ball should fly through."
        );
        return fault(DESTROYS, &screen.game, position, explanation);
    }
    Ok("A ball destroys the obstacle that it hits and then disappears. The next ball flies through the gap.".to_owned())
}

/// Finds a tick to fire at, and a seed, for which the ball flies well into the target.
fn plan_win(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult<(usize, u64)> {
    const TICKS_TO_MEASURE_TURN: usize = 20;
    const LAST_FIRE_TICK: usize = 240;
    const MAX_TICKS_TO_TARGET: usize = 120;
    const TICKS_TO_WATCH_TARGET: usize = 400;
    const MAX_DEGREES: f32 = 80.0;
    let shot = require_discovered(&interface.shot)?;
    let parabola = shot.fit_parabola();
    let delay = shot.balls[0].tick - shot.fire_tick;
    let (_, later_degrees) = measure_angle(interface, games, 1 + TICKS_TO_MEASURE_TURN)?;
    let degrees_per_tick = (later_degrees - parabola.degrees()) / TICKS_TO_MEASURE_TURN as f32;
    let mut without_shots = field::open(games, 1)?;
    without_shots.wait(TICKS_TO_WATCH_TARGET)?;
    let targets: Vec<_> = without_shots.ticks.iter().map(find_target).collect();
    let mut layouts = Vec::new();
    for fire_tick in 1..=LAST_FIRE_TICK {
        let degrees = parabola.degrees() + degrees_per_tick * (fire_tick - 1) as f32;
        let path = predict_path(parabola.turned_to(degrees));
        let target_at = |index| targets.get(fire_tick + delay + index).copied().flatten();
        let is_direct = |&index: &usize| degrees < MAX_DEGREES && index < MAX_TICKS_TO_TARGET;
        let Some(index) = entry_index(&path, target_at).filter(is_direct) else {
            continue;
        };
        for seed in 1..=SEEDS_TO_TRY {
            if layouts.len() < seed as usize {
                layouts.push(find_obstacles(field::open(games, seed)?.last()));
            }
            let on_the_way = &path[..path.len().min(index + MIN_TICKS_INSIDE)];
            let blocks_shot = |&obstacle: &Bounds| touches(on_the_way, obstacle);
            if !layouts[seed as usize - 1].iter().any(blocks_shot) {
                return Ok((fire_tick, seed));
            }
        }
    }
    unsure("The referee found no shot that would reach a red target.")
}

/// The game counts as won if the program has ended, or if the target has stopped or disappeared.
fn is_won(screen: &Screen<'_>) -> bool {
    let has_ended = !screen.game.is_waiting_for_key();
    let mut recent_targets = screen.ticks.iter().rev().take(STILL_TICKS).map(find_target);
    let last_target = find_target(screen.last());
    has_ended || recent_targets.all(|target| target == last_target)
}

pub(super) fn win(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (fire_tick, seed) = plan_win(interface, games)?;
    let mut screen = field::open(games, seed)?;
    screen.wait(STILL_TICKS)?;
    if is_won(&screen) {
        return unsure("The target never moves, so the referee cannot check that a hit stops it.");
    }
    let mut screen = field::open(games, seed)?;
    screen.wait(fire_tick - 1)?;
    let frame = screen.last().frame;
    let sightings = fire_once(&mut screen)?;
    let is_at_target = |ball: &&Ball| {
        find_target(&screen.ticks[ball.tick])
            .is_some_and(|target| target.contains(ball.centre, MARGIN))
    };
    let Some(&arrival) = sightings.iter().find(is_at_target) else {
        return unsure("The referee aimed at the target, but did not see the ball reach it.");
    };
    screen.wait(3 * STILL_TICKS)?;
    if is_won(&screen) {
        return Ok(format!(
            "The shot fired at frame {frame} hits the target, and that ends the game."
        ));
    }
    let position = screen.ticks[arrival.tick + 2].position();
    let explanation = format!(
        "The shot fired at frame {frame} hits the target, but the target keeps falling. It should stop, because the game is won."
    );
    fault(WIN, &screen.game, position, explanation)
}
