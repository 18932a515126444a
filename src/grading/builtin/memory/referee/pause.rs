//! The rule of Memory for how long two cards that do not match stay face up.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::DiscoveredInterface;
use super::driver::replay;
use super::table::Board;
use crate::grading::referee::rule_result::{RuleResult, after_typing, fault, unsure};
use crate::runner::Games;

pub(super) const SHOWS_TWO_SECONDS: &str = "shows-two-seconds";
pub(super) const CLASSIC_SECONDS: f64 = 2.0;
/// The accepted length of a pause, as a share of the right length.
const TOLERANCE: RangeInclusive<f64> = 0.875..=1.3;
/// A program that works this long on a move may be waiting in a way that is not recorded.
const SLOW_MOVE: Duration = Duration::from_millis(700);

pub(super) fn shows_two_seconds(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (driver, cards) = (&interface.driver, interface.test_moves()?.mismatch);
    let wanted = interface.pause_seconds;
    let mut game = replay(games, &driver.opening)?;
    let output = driver.play(&mut game, cards)?;
    let shows_both = |board: &&Board| cards.iter().all(|&card| board.is_up(card));
    let mut boards = output.boards.iter();
    let face_up = boards.find(shows_both);
    let hidden = boards.find(|board| !shows_both(board));
    let while_up = face_up.map_or(0, |it| it.end)..hidden.map_or(usize::MAX, |it| it.end);
    let sleeps = output.sleeps.iter().filter(|it| while_up.contains(&it.0));
    let lengths: Vec<_> = sleeps.map(|&(_, length)| length as f64 / 1000.0).collect();
    let seconds: f64 = lengths.iter().sum();

    let is_right = |length: &f64| TOLERANCE.contains(&(length / wanted));
    if is_right(&seconds) || lengths.iter().any(is_right) {
        return match face_up {
            Some(_) => Ok(format!(
                "A mismatch is shown for {seconds:.1} s. A pause of {:.2} to {:.2} s is accepted, and the screen need not be cleared.",
                wanted * TOLERANCE.start(),
                wanted * TOLERANCE.end()
            )),
            None => unsure(format!(
                "The program pauses for {wanted} s, but the table does not show the two cards during the pause. Check whether it prints them in a sentence instead."
            )),
        };
    }
    if game.wants_line() && !driver.awaits_move(&game) {
        return unsure("The referee cannot answer the question that follows a mismatch.");
    }
    let mut segments = game.segments.iter().skip(driver.opening.len() + 1);
    if segments.any(|segment| segment.took > SLOW_MOVE) {
        return unsure("The program seems to wait in a long loop, which steplab cannot measure.");
    }
    let action = match lengths[..] {
        [] => "the program does not pause by itself".to_owned(),
        _ => format!("the program pauses for {} s", seconds as f32),
    };
    let explanation = format!(
        "After the mismatch {}, {action}. The two cards should stay face up for {wanted} s.",
        driver.name_move(cards)
    );
    let position = face_up.map_or(after_typing(&game), Board::position);
    fault(SHOWS_TWO_SECONDS, &game, position, explanation)
}
