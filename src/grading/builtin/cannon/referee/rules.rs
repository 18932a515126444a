//! The cannon's rules that can be tested without firing, one function each.

use itertools::Itertools;

use super::Survey;
use super::field::{
    HEIGHT, PIXELS_PER_METRE, WIDTH, find_boxes, find_obstacles, find_target, format_point, metres,
};
use super::flight::time_step;
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::shapes::Bounds;
use crate::grading::referee::window::{PACED_PICTURES, Tick, Tolerance, watch};
use crate::runner::Games;
use crate::sim::TICK_SECONDS;

pub(super) const OBSTACLES: &str = "obstacles";
pub(super) const TARGET: &str = "target";
pub(super) const PACE: &str = "pace";

/// The error in pixels that rounding may cause.
const ROUNDING: f32 = 2.0;
/// In pixels, and in pixels a second.
const TARGET_LEFT: f32 = 700.0;
const TARGET_SIDE: f32 = 100.0;
const TARGET_SPEED: f64 = 100.0;
const FALL_TOLERANCE_PIXELS: f32 = 0.2;
const PACE_TOLERANCE_MILLISECONDS: f32 = 6.5;

pub(super) fn obstacles(survey: &Survey, games: &mut Games) -> RuleResult {
    survey.require_play()?;
    let tolerance = survey.controls.tolerance_or(ROUNDING);
    for layout in survey.layouts.iter() {
        let obstacles = find_obstacles(layout.last());
        // A program may draw each obstacle twice, and two obstacles may be equal by chance.
        let places = (0..obstacles.len()).filter(|&it| !obstacles[..it].contains(&obstacles[it]));
        let has_other_boxes = find_boxes(layout.last()).count() > 5;
        let count = match (obstacles.len(), places.count()) {
            (0, _) if has_other_boxes => Some("The obstacles are not filled green.".into()),
            (0, _) => return unsure("The referee found no filled green boxes."),
            (5, 1) => Some("All five obstacles are equal. Seed the generator only once.".into()),
            _ if obstacles != find_obstacles(layout.tick(0)) => Some("The obstacles move.".into()),
            (5, _) | (_, 5) => None,
            (_, count) => Some(format!("There should be five obstacles, not {count}.")),
        };
        let misfit = obstacles.iter().find_map(|&it| problem_with(it, tolerance));
        survey.measured(layout.require_none(OBSTACLES, 0, [count, misfit]))?;
    }
    if (survey.layouts.iter().map(|it| find_obstacles(it.last()))).all_equal() {
        let problem = "The obstacles are in the same places in every run. They should be random.";
        return survey.layouts[0].fault(OBSTACLES, 0, problem);
    }
    if games.never_seeds_rand() {
        return unsure(
            "The obstacles are right, but the program never calls srand, so outside steplab every run has the same obstacles. The marker must decide whether that is acceptable.",
        );
    }
    Ok(format!(
        "Five green obstacles have random places and the right sizes, to within {tolerance}."
    ))
}

fn problem_with(obstacle: Bounds, tolerance: Tolerance) -> Option<String> {
    let slack = tolerance.pixels();
    let (width, height) = (metres(obstacle.width()), metres(obstacle.height()));
    let overhang = (obstacle.right - WIDTH).max(obstacle.bottom - HEIGHT);
    let misfit = (80.0 - obstacle.shorter_side()).max(obstacle.longer_side() - 150.0);
    let problem = if misfit > slack {
        &format!("is {width} × {height} m. Each side should be 8 to 15 m")
    } else if overhang.max(-obstacle.top) > slack {
        "sticks out of the field. Every obstacle should be completely inside"
    } else if obstacle.left < 100.0 - slack {
        "is too near the cannon. No part of an obstacle should be to the left of x = 10"
    } else {
        return None;
    };
    let centre = format_point(obstacle.centre());
    Some(format!("The obstacle centred on {centre} {problem}."))
}

/// How many pixels the target moves down in each tick, apart from its jumps to the top.
fn falls(ticks: &[Tick]) -> Vec<f32> {
    let targets = ticks.iter().filter_map(find_target).tuple_windows();
    let moves = targets.map(|(before, after)| after.top - before.top);
    moves.filter(|&fall| fall > -TARGET_SIDE).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1) as f32;
    values.sum::<f32>() / count
}

pub(super) fn target(survey: &Survey) -> RuleResult {
    const SPAN: usize = 20;
    survey.require_play()?;
    let (idle, tolerance) = (&survey.idle, survey.controls.tolerance_or(ROUNDING));
    let seen = idle.ticks.iter().filter_map(find_target).collect_vec();
    // The median of several spans ignores the edges, where a program may clip the target.
    let falls = falls(&idle.ticks);
    let spans = falls.windows(SPAN).map(|span| mean(span.iter().copied()));
    let spans = spans.sorted_by(f32::total_cmp).collect_vec();
    let whole = seen.iter().max_by_key(|it| it.height() as u32);
    let (Some(whole), Some(&fall)) = (whole, spans.get(spans.len() / 2)) else {
        if !find_boxes(idle.tick(0)).eq(find_boxes(idle.tick(9))) {
            return idle.fault(TARGET, 0, "The target should be a filled red square.");
        }
        return unsure("The referee could not find the target, which should be a filled red box.");
    };
    let is_at_top = |target: &Bounds| target.top < tolerance.pixels() + 4.0 * fall.abs();
    let is_at_bottom = |target: &Bounds| target.bottom > HEIGHT - tolerance.pixels() - 2.0 * fall;
    let sides = [whole.width(), whole.height()];
    let [width, height] = sides.map(metres);
    let size = (!sides.iter().all(|it| tolerance.allows(it - TARGET_SIDE)))
        .then(|| format!("The target is {width} × {height} m. It should be 10 × 10 m."));
    let anchors = [whole.left, whole.centre()[0], whole.right];
    let start = format_point([seen[0].left, seen[0].top]);
    let is_placed = anchors.iter().any(|x| tolerance.allows(x - TARGET_LEFT));
    let place = (!is_placed || !is_at_top(&seen[0]))
        .then(|| format!("The target's top left corner starts at {start}, not at (70, 60)."));
    let own_step = survey.first_shot().ok().and_then(time_step);
    let fits = |seconds| (fall - (TARGET_SPEED * seconds) as f32).abs() <= FALL_TOLERANCE_PIXELS;
    let mut pairs = seen.iter().tuple_windows();
    let jump = pairs.find(|(before, after)| after.top < before.top - TARGET_SIDE);
    let first_tick = |is_wanted: &dyn Fn(&Bounds) -> bool| {
        let mut targets = idle.ticks.iter().map(find_target);
        targets.position(|target| target.is_some_and(|it| is_wanted(&it)))
    };
    let is_steady = spans[0] > -0.5;
    let (tick, motion) = if is_steady && !fits(TICK_SECONDS) && !own_step.is_some_and(fits) {
        let fall = fall / PIXELS_PER_METRE;
        let problem = format!("The target falls {fall:.3} m a frame, not 0.25 m.");
        (Some(SPAN), Some(problem))
    } else if jump.is_some_and(|(before, after)| is_at_bottom(before) && is_at_top(after)) {
        (size.as_ref().and(first_tick(&|it| it == whole)), None)
    } else {
        let problem = "The target does not fall to the bottom and jump back to the top.";
        let turning_point = jump.map(|(before, _)| before).or(seen.last());
        let tick = first_tick(&|it| it.bottom > HEIGHT || Some(it) == turning_point);
        (tick, Some(problem.to_owned()))
    };
    idle.require_none(TARGET, tick.unwrap_or(0), [size, place, motion])?;
    for layout in survey.layouts.iter() {
        let (target, obstacles) = (find_target(layout.last()), find_obstacles(layout.last()));
        let front_first = layout.last().figures.iter().rev().map(|it| it.bounds);
        let mut in_front = front_first.take_while(|&it| target.is_some_and(|target| it != target));
        if in_front.any(|it| obstacles.contains(&it) && it.right > whole.left + 5.0) {
            return layout.fault(TARGET, 0, "The target passes behind an obstacle.");
        }
    }
    Ok("A red 10 × 10 m target falls 0.25 m a frame in front of the obstacles, and comes back at the top. Its position may refer to any corner, so it may slide out of the field first.".to_owned())
}

/// Compares the game with the same game on a computer that draws in no time. A program may keep
/// its pace there by waiting, or by reading the clock and moving less in each picture.
pub(super) fn pace(survey: &Survey, games: &mut Games) -> RuleResult {
    const SPAN: usize = 400;
    survey.require_play()?;
    let frames = watch(games, 1, PACED_PICTURES + SPAN)?;
    if frames.ticks.len() < PACED_PICTURES + SPAN {
        return unsure("The program ended by itself before the referee could measure its pace.");
    }
    let (usual, fast) = frames.ticks[PACED_PICTURES - SPAN..].split_at(SPAN);
    let speed = |ticks| mean(falls(ticks).into_iter().map(f32::abs));
    let mut milliseconds = mean(fast.iter().map(|tick| tick.milliseconds_slept as f32));
    if speed(fast) > 0.0 && speed(fast) < 0.85 * speed(usual) {
        milliseconds *= speed(usual) / speed(fast);
    }
    // Reading the clock takes time in the harness, so it can lengthen a sleep that is right.
    let sleeps_exactly = fast.iter().any(|tick| tick.milliseconds_slept == 25);
    if sleeps_exactly || (milliseconds - 25.0).abs() < PACE_TOLERANCE_MILLISECONDS {
        return Ok("A frame takes about 25 ms. The program may sleep or follow the clock, and 19 to 31 ms is accepted.".to_owned());
    }
    let problem = format!("A frame lasts about {milliseconds:.0} ms. It should last 25 ms.");
    survey.idle.fault(PACE, 10, problem)
}
