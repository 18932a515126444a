//! The cannon's rules that can be tested without firing, one function each.

use std::ops::RangeInclusive;

use super::field::{
    self, HEIGHT, MUZZLE, PIXELS_PER_METRE, WIDTH, find_boxes, find_obstacles, find_target,
    format_point, metres,
};
use crate::grading::referee::rule_result::{RuleResult, fault, unsure};
use crate::grading::referee::shapes::{Bounds, Hue};
use crate::grading::referee::window::Screen;
use crate::labs::cannon::Area;
use crate::runner::Games;
use crate::sim::number::counted;

pub(super) const OBSTACLES: &str = "obstacles";
pub(super) const TARGET: &str = "target";
pub(super) const PACE: &str = "pace";

const FIELDS: u64 = 30;
/// The error in pixels that rounding may cause.
const ROUNDING: f32 = 2.0;
const SIDES: RangeInclusive<f32> = 80.0 - ROUNDING..=150.0 + ROUNDING;
const FRAME_MILLISECONDS: RangeInclusive<u64> = 19..=31;
/// In ticks. A target that starts above the window and slides completely out of it takes 280.
const MAX_CYCLE: usize = 320;
const FALL_TOLERANCE_PIXELS: f32 = 0.2;

pub(super) fn obstacles(games: &mut Games) -> RuleResult {
    let mut fields = Vec::new();
    for seed in 1..=FIELDS {
        let screen = field::open(games, seed)?;
        let obstacles = find_obstacles(screen.last());
        let others = find_boxes(screen.last())
            .filter(|figure| figure.hue() != Hue::Red && !figure.bounds.contains(MUZZLE, 0.0));
        let problem = match obstacles.len() {
            0 if others.count() == 5 => Some("The obstacles are not green.".to_owned()),
            0 => return unsure("The referee found no filled green boxes in the first picture."),
            5 if obstacles.iter().all(|&other| other == obstacles[0]) => Some(
                "All five obstacles are in the same place. Seed the random number generator only once, at the start."
                    .to_owned(),
            ),
            5 => obstacles.iter().copied().find_map(problem_with),
            count => Some(format!(
                "The program draws {}. There should be five.",
                counted(count, "obstacle")
            )),
        };
        let is_same = seed == FIELDS && fields.iter().all(|field| *field == obstacles);
        let problem = problem.or(is_same.then(|| "The obstacles are in the same places in every run. They should be placed at random.".to_owned()));
        if let Some(problem) = problem {
            return fault(OBSTACLES, &screen.game, screen.last().position(), problem);
        }
        fields.push(obstacles);
    }
    if games.never_seeds_rand() {
        return unsure(
            "The obstacles are right, but the program never calls srand, so outside steplab every run has the same obstacles. The marker must decide whether that is acceptable.",
        );
    }
    Ok(format!(
        "In each of {FIELDS} games, there are five obstacles of the right size inside the field."
    ))
}

fn problem_with(obstacle: Bounds) -> Option<String> {
    let centre = format_point(obstacle.centre());
    let description = format!("The obstacle centred on {centre}");
    let field = Bounds {
        left: 0.0,
        top: 0.0,
        right: WIDTH,
        bottom: HEIGHT,
    };
    if !SIDES.contains(&obstacle.width()) || !SIDES.contains(&obstacle.height()) {
        Some(format!(
            "{description} is {} × {} m. Each side should be 8 to 15 m.",
            metres(obstacle.width()),
            metres(obstacle.height())
        ))
    } else if !field.contains([obstacle.left, obstacle.top], ROUNDING)
        || !field.contains([obstacle.right, obstacle.bottom], ROUNDING)
    {
        Some(format!(
            "{description} sticks out of the field. Every obstacle should be completely inside."
        ))
    } else {
        None
    }
}

pub(super) fn target(games: &mut Games) -> RuleResult {
    const SPAN: usize = 20;
    let mut screen = field::open(games, 1)?;
    screen.wait(MAX_CYCLE)?;
    let seen: Vec<_> = screen
        .ticks
        .iter()
        .enumerate()
        .filter_map(|(index, tick)| Some((index, find_target(tick)?)))
        .collect();
    let report = |tick: usize, problem: String| {
        fault(TARGET, &screen.game, screen.ticks[tick].position(), problem)
    };
    // A program may clip the target at the edge of the field, so measure it where it is tallest.
    let Some(&(tick, whole)) = seen
        .iter()
        .rev()
        .max_by(|a, b| a.1.height().round().total_cmp(&b.1.height().round()))
    else {
        return unsure("The referee could not find the target, which should be a filled red box.");
    };
    let side = Area::target(0).width as f32 * PIXELS_PER_METRE;
    if (whole.width() - side).abs() > ROUNDING || (whole.height() - side).abs() > ROUNDING {
        return report(
            tick,
            format!(
                "The target is {} × {} m. It should be 10 × 10 m.",
                metres(whole.width()),
                metres(whole.height())
            ),
        );
    }
    if whole.right < WIDTH - side {
        return report(
            tick,
            format!(
                "The target is at {}. It should be at the right edge.",
                format_point(whole.centre())
            ),
        );
    }
    let (jumps, moves): (Vec<_>, Vec<_>) = seen
        .windows(2)
        .map(|pair| pair[1].1.top - pair[0].1.top)
        .partition(|&fall| fall < -HEIGHT / 2.0);
    let mut falls: Vec<_> = moves
        .windows(SPAN)
        .map(|span| span.iter().sum::<f32>() / SPAN as f32)
        .collect();
    falls.sort_by(f32::total_cmp);
    let Some(&fall) = falls.get(falls.len() / 2) else {
        return unsure("The referee saw the target in too few frames to measure its speed.");
    };
    let usual_fall = (Area::target(0).y - Area::target(1).y) as f32 * PIXELS_PER_METRE;
    if (fall - usual_fall).abs() > FALL_TOLERANCE_PIXELS {
        let bounces =
            falls[0] < -0.5 && falls[falls.len() - 1] > 0.5 && falls[falls.len() / 4] < 0.0;
        let motion = if bounces {
            "goes up and down".to_owned()
        } else {
            format!("falls {:.3} m a frame", fall / PIXELS_PER_METRE)
        };
        return report(
            seen[SPAN].0,
            format!("The target {motion}. It should fall 0.25 m a frame."),
        );
    }
    if jumps.is_empty() {
        let lowest = seen
            .iter()
            .find(|(_, target)| target.bottom > HEIGHT)
            .or(seen.last());
        return report(
            lowest.map_or(0, |&(tick, _)| tick),
            "When the target reaches the bottom, it should jump back to the top, but it does not."
                .to_owned(),
        );
    }
    Ok("A red 10 × 10 m target falls 0.25 m a frame, and comes back at the top.".to_owned())
}

pub(super) fn pace(games: &mut Games) -> RuleResult {
    let reads_clock = ["FsPassedTime", "FsSubSecondTimer", "now", "clock"]
        .iter()
        .any(|word| games.outline.calls(word));
    let mut screen = Screen::open(games, 1)?;
    screen.wait(10)?;
    match screen.last().milliseconds_slept {
        slept if FRAME_MILLISECONDS.contains(&slept) => {
            Ok(format!("The program waits about {slept} ms in each frame."))
        }
        _ if reads_clock => {
            target(games).or_else(|_| unsure("The program reads the clock to set its speed, and the referee cannot tell how long a frame is meant to last."))?;
            Ok("The program reads the clock, and runs at the right speed when a frame takes 25 ms.".to_owned())
        }
        slept => fault(
            PACE,
            &screen.game,
            screen.last().position(),
            format!(
                "The program sleeps for {slept} ms in each frame. It should sleep for 25 ms, or the game runs at the wrong speed."
            ),
        ),
    }
}
