//! The rule of Memory for how long two cards that do not match stay face up.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::DiscoveredInterface;
use super::board::Board;
use super::driver::SEED;
use crate::grading::referee::rule_result::{RuleResult, after_typing, fault, unsure};
use crate::runner::Games;

pub(super) const SHOWS_TWO_SECONDS: &str = "shows-two-seconds";

const PAUSE_MILLISECONDS: RangeInclusive<u64> = 1_750..=2_600;
/// If a move takes this much real time, the program may be waiting in a way that is not recorded.
const SLOW_MOVE: Duration = Duration::from_millis(700);

pub(super) fn shows_two_seconds(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (driver, cards) = (&interface.driver, interface.test_moves()?.mismatch);
    let mut game = driver.begin(games, SEED)?;
    let first_segment = game.segments.len();
    let output = driver.type_move(&mut game, cards)?;
    let shows_both = |board: &&Board| cards.iter().all(|&card| driver.backs.is_up(board, card));
    let face_up_board = driver.backs.real_boards(&output).find(shows_both);
    let from = face_up_board.map_or(0, |board| board.end);
    let hidden = face_up_board.and_then(|_| {
        driver
            .backs
            .real_boards(&output)
            .find(|board| board.end > from && !shows_both(board))
    });
    let sleeps = output.sleeps.iter().filter(|(offset, _)| {
        (from..hidden.map_or(usize::MAX, |board| board.end)).contains(offset)
    });
    let lengths: Vec<_> = sleeps.map(|&(_, length)| length).collect();
    let total = lengths.iter().copied().fold(0, u64::saturating_add);
    let seconds = total as f64 / 1000.0;

    if PAUSE_MILLISECONDS.contains(&total)
        || lengths
            .iter()
            .any(|length| PAUSE_MILLISECONDS.contains(length))
    {
        return match face_up_board {
            Some(_) => Ok(format!("A mismatch is shown for {seconds:.1} s.")),
            None => unsure(
                "The program pauses for 2 s, but the table does not show the two cards during the pause. Check whether it prints them in a sentence instead.",
            ),
        };
    }
    if game.wants_line() && !driver.awaits_move(&game) && total == 0 {
        return unsure(
            "After a mismatch, the program waits for input instead of pausing for 2 s. The marker must decide whether that is acceptable.",
        );
    }
    if game.segments[first_segment..]
        .iter()
        .any(|segment| segment.took > SLOW_MOVE)
    {
        return unsure(
            "The program seems to wait in a way that steplab cannot measure, such as with a long loop.",
        );
    }
    let action = match total {
        0 => "the program does not pause".to_owned(),
        _ => format!("the program pauses for {seconds} s"),
    };
    let explanation = format!(
        "After the mismatch {} and {}, {action}. The two cards should stay face up for 2 s.",
        driver.name(cards[0]),
        driver.name(cards[1])
    );
    let position = face_up_board.map_or(after_typing(&game), Board::position);
    fault(SHOWS_TWO_SECONDS, &game, position, explanation)
}
