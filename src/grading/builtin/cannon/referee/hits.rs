//! The cannon's rules about hitting an obstacle or the target, and about ending the game.

use itertools::Itertools;

use super::Survey;
use super::field::{HEIGHT, WIDTH, find_obstacles, find_target, format_point, is_still};
use super::parabola::Parabola;
use super::shot::{Ball, MAX_FLIGHT_TICKS};
use crate::grading::referee::rule_result::{RuleResult, require_discovered, unsure};
use crate::grading::referee::shapes::Bounds;
use crate::grading::referee::window::{Screen, ends_on_quit};
use crate::runner::Games;

pub(super) const DESTROYS: &str = "destroys";
pub(super) const WIN: &str = "win";

/// In pixels. A test shot passes this far inside what it should hit, and this far from everything
/// else, so it does not matter how the program treats edges or the ball's radius.
const MARGIN: f32 = 12.0;
const MIN_TICKS_INSIDE: usize = 3;
/// By this tick the barrel is back at about its first angle, whether it wraps at 89° or at 90°.
const SECOND_SHOT_TICK: usize = 91;
const MIN_TICKS_BEFORE_HIT: usize = 9;
/// How long a program may take to react to a hit on an obstacle.
const REACTION_TICKS: usize = 3;
/// In pixels. The target falls through this strip at the right edge.
const TARGET_LANE_WIDTH: f32 = 130.0;
const TICKS_TO_STOP: usize = 60;
const EXPLOSION_TICKS: usize = 200;

/// Where the ball will be, until it leaves the field.
fn predict_path(parabola: Parabola) -> Vec<[f32; 2]> {
    let points = (0..MAX_FLIGHT_TICKS).map(|ticks| parabola.at(ticks));
    let in_field = points.take_while(|&[x, y]| (0.0..WIDTH).contains(&x) && y < HEIGHT);
    in_field.collect()
}

/// Returns the index of the first point that is at least `MARGIN` inside `bounds_at(index)`, or
/// `None` if fewer than `MIN_TICKS_INSIDE` points are that far inside.
fn entry_index(path: &[[f32; 2]], bounds_at: impl Fn(usize) -> Option<Bounds>) -> Option<usize> {
    let is_inside = |&at: &usize| bounds_at(at).is_some_and(|it| it.contains(path[at], -MARGIN));
    let inside = (0..path.len()).filter(is_inside).collect_vec();
    (inside.len() >= MIN_TICKS_INSIDE).then(|| inside[0])
}

/// Whether any of the boxes is near the first `length` points of the path.
fn touches(boxes: impl IntoIterator<Item = Bounds>, path: &[[f32; 2]], length: usize) -> bool {
    let is_near = |it: Bounds| path.iter().take(length).any(|&at| it.contains(at, MARGIN));
    boxes.into_iter().any(is_near)
}

/// Finds a seed for which the ball hits one obstacle, away from the cannon and the right edge, and
/// touches no other obstacle on the way.
fn plan_hit(survey: &Survey) -> RuleResult<(u64, Bounds)> {
    let path = predict_path(survey.first_shot()?.parabola());
    for layout in survey.layouts.iter() {
        let obstacles = find_obstacles(layout.last());
        for &obstacle in &obstacles {
            let exit = path.iter().rposition(|&it| obstacle.contains(it, MARGIN));
            let others = obstacles.iter().copied().filter(|&it| it != obstacle);
            if entry_index(&path, |_| Some(obstacle)) >= Some(MIN_TICKS_BEFORE_HIT)
                && obstacle.right < WIDTH - TARGET_LANE_WIDTH
                && find_obstacles(layout.tick(0)) == obstacles
                && !touches(others, &path, exit.unwrap_or(0) + REACTION_TICKS)
            {
                return Ok((layout.log.seed, obstacle));
            }
        }
    }
    unsure("The referee found no layout with a green obstacle that a shot would hit cleanly.")
}

pub(super) fn destroys(survey: &Survey, games: &mut Games) -> RuleResult {
    let (seed, obstacle) = plan_hit(survey)?;
    let centre = format_point(obstacle.centre());
    let name = format!("the obstacle centred on {centre}");
    let count_inside = |balls: &[Ball]| {
        let is_inside = |ball: &&Ball| obstacle.contains(ball.centre, -MARGIN / 2.0);
        balls.iter().filter(is_inside).count()
    };
    let mut screen = Screen::open(games, seed)?;
    let balls = survey.fire(&mut screen)?;
    let Some(arrival) = (balls.iter()).find(|it| obstacle.contains(it.centre, 2.0 * MARGIN)) else {
        return unsure("The referee aimed at an obstacle, but did not see the ball reach it.");
    };
    screen.wait((SECOND_SHOT_TICK.saturating_sub(screen.ticks.len())).max(REACTION_TICKS))?;
    let (before, after) = (&screen.ticks[0], find_obstacles(screen.last()));
    let is_lost = |other: &Bounds| *other != obstacle && !after.contains(other);
    let is_drawn = |ball: &Ball| (screen.last().figures.iter()).any(|it| it.bounds == ball.disc);
    // A trail may be made of balls, but then the earlier ones are still drawn too.
    let lingers = balls.last().is_some_and(is_drawn) && !is_drawn(&balls[balls.len() / 2]);
    let problem = if after.contains(&obstacle) {
        Some("the obstacle is still there. It should be destroyed")
    } else if count_inside(&balls) >= MIN_TICKS_INSIDE || lingers {
        Some("the ball is still there afterwards. It should disappear when it hits")
    } else if find_obstacles(before).iter().any(is_lost) {
        Some("other obstacles disappear too. Only the one that is hit should be destroyed")
    } else {
        None
    };
    if let Some(problem) = problem {
        let problem = format!("The ball hits {name}, but {problem}.");
        return screen.into_frames().fault(DESTROYS, arrival.tick, problem);
    }

    let second = survey.fire(&mut screen)?;
    let is_stopped_there = |ball: &&Ball| {
        obstacle.contains(ball.centre, MARGIN)
            && count_inside(&second) < 2
            && !(after.iter()).any(|other| other.contains(ball.centre, 2.0 * MARGIN))
            && ball.centre[0] < obstacle.centre()[0]
    };
    if let Some(last) = second.last().filter(is_stopped_there) {
        let problem = format!("A second ball is stopped by {name}, which was destroyed.");
        return screen.into_frames().fault(DESTROYS, last.tick, problem);
    }
    Ok("A ball destroys the obstacle that it hits and then disappears, and the next ball flies through the gap. A destroyed obstacle may have any look. Grazing hits and overlaps are not tested.".to_owned())
}

/// Finds a tick to fire at, and a seed, for which the ball flies well into the target.
fn plan_win(survey: &Survey) -> RuleResult<(usize, u64)> {
    const LAST_FIRE_TICK: usize = 240;
    const MAX_TICKS_TO_TARGET: usize = 120;
    const MAX_DEGREES: f32 = 80.0;
    let shot = survey.first_shot()?;
    let Some(later) = survey.shots.get(1) else {
        return unsure("The referee fired only once, so it cannot tell how fast the cannon turns.");
    };
    let (parabola, later) = (shot.parabola(), require_discovered(later)?);
    let delay = shot.balls[0].tick - shot.fired;
    let turn = later.launch(parabola.gravity).degrees() - parabola.degrees();
    let degrees_per_tick = turn / (later.fired - shot.fired) as f32;
    let targets = survey.idle.ticks.iter().map(find_target).collect_vec();
    for fire_tick in 1..=LAST_FIRE_TICK {
        let degrees = parabola.degrees() + degrees_per_tick * (fire_tick - 1) as f32;
        let path = predict_path(parabola.turned_to(degrees));
        let target_at = |index| targets.get(fire_tick + delay + index).copied().flatten();
        let is_direct = |&index: &usize| degrees < MAX_DEGREES && index < MAX_TICKS_TO_TARGET;
        if let Some(index) = entry_index(&path, target_at).filter(is_direct)
            && let Some(layout) = (survey.layouts.iter())
                .find(|it| !touches(find_obstacles(it.last()), &path, index + MIN_TICKS_INSIDE))
        {
            return Ok((fire_tick, layout.log.seed));
        }
    }
    unsure("The referee found no shot that would reach a red target.")
}

/// Hits the target, and waits for the explosion. Also returns the tick of the hit.
fn hit_target<'a>(survey: &Survey, games: &'a mut Games) -> RuleResult<(Screen<'a>, usize)> {
    let (fire_tick, seed) = plan_win(survey)?;
    let mut screen = Screen::after(games, seed, fire_tick)?;
    let balls = survey.fire(&mut screen)?;
    let is_at_target = |ball: &&Ball| {
        find_target(&screen.ticks[ball.tick]).is_some_and(|it| it.contains(ball.centre, MARGIN))
    };
    let Some(&arrival) = balls.iter().find(is_at_target) else {
        return unsure("The referee aimed at the target, but did not see the ball reach it.");
    };
    screen.wait(TICKS_TO_STOP)?;
    Ok((screen, arrival.tick))
}

pub(super) fn win(survey: &Survey, games: &mut Games) -> RuleResult {
    let (screen, tick) = hit_target(survey, games)?;
    if is_still(survey.idle.up_to(tick)) {
        return unsure("The target does not move, so the referee cannot see a hit stop it.");
    }
    if screen.game.is_waiting_for_key() && !is_still(&screen.ticks) {
        let problem = "The ball hits the target, but the target keeps falling. It should stop, because the game is won.";
        return screen.into_frames().fault(WIN, tick + 2, problem);
    }
    // A ball that is lost above the top may come down into the target unseen.
    let mut shots = (survey.shots.iter().flatten()).filter(|it| it.last_ball().centre[1] > MARGIN);
    if let Some(miss) = shots.find(|it| survey.is_over(&it.game) && !it.reaches_target()) {
        let problem = "The game ends, although the ball misses the target.";
        return miss.game.fault(WIN, miss.last_ball().tick, problem);
    }
    Ok("A hit on the target ends the game, and a miss does not. The explosion and the score may be shown in any way, and are not checked.".to_owned())
}

pub(super) fn esc(survey: &Survey, games: &mut Games) -> RuleResult {
    let moments = [("at the start", 0), ("during a flight", 1)];
    let explanation = ends_on_quit(games, &survey.controls, &moments)?;
    // If the referee cannot win, `win` says why.
    if let Ok((mut screen, _)) = hit_target(survey, games) {
        screen.wait(EXPLOSION_TICKS)?;
        screen.require_quit(&survey.controls.quit, "after a win")?;
    }
    Ok(explanation)
}
