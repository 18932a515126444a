//! The rule of Memory for how long a mismatch stays on show.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::DiscoveredInterface;
use super::board::Board;
use super::table::SEED;
use crate::grading::referee::rule_result::{RuleResult, after_typing, fault, learnt, unsure};
use crate::runner::Games;

pub(super) const SHOWS_TWO_SECONDS: &str = "shows-two-seconds";

const PAUSE_MILLISECONDS: RangeInclusive<u64> = 1_750..=2_600;
/// A move that really takes so long may be waiting in a way that the harness does not see.
const SLOW_MOVE: Duration = Duration::from_millis(700);

pub(super) fn shows_two_seconds(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (table, cards) = (&known.table, learnt(&known.deck)?.cast()?.mismatch);
    let mut game = table.begin(games, SEED)?;
    let first_stretch = game.segments.len();
    let sight = table.type_move(&mut game, cards)?;
    let shows_both = |board: &&Board| {
        cards
            .iter()
            .all(|card| table.backs.cards_up(board).contains(card))
    };
    let shown = table.backs.boards_of_play(&sight).find(shows_both);
    let from = shown.map_or(0, |board| board.end);
    let hidden = shown.and_then(|_| {
        table
            .backs
            .boards_of_play(&sight)
            .find(|board| board.end > from && !shows_both(board))
    });
    let sleeps = sight
        .sleeps
        .iter()
        .filter(|(place, _)| (from..hidden.map_or(usize::MAX, |board| board.end)).contains(place));
    let lengths: Vec<_> = sleeps.map(|&(_, length)| length).collect();
    let total = lengths.iter().copied().fold(0, u64::saturating_add);
    let seconds = total as f64 / 1000.0;

    if PAUSE_MILLISECONDS.contains(&total)
        || lengths
            .iter()
            .any(|length| PAUSE_MILLISECONDS.contains(length))
    {
        return match shown {
            Some(_) => Ok(format!("A mismatch stays on show for {seconds:.1} s.")),
            None => unsure(
                "It pauses for 2 s, but the two cards are not on the table then. See whether it tells them in words.",
            ),
        };
    }
    if game.wants_line() && !table.is_before_move(&game) && total == 0 {
        return unsure(
            "After a mismatch it waits for input, and not for 2 s. Decide whether that will do.",
        );
    }
    if game.segments[first_stretch..]
        .iter()
        .any(|segment| segment.took > SLOW_MOVE)
    {
        return unsure(
            "It seems to wait in a way that steplab cannot measure, such as by counting.",
        );
    }
    let deed = match total {
        0 => "it makes no pause".to_owned(),
        _ => format!("it pauses for {seconds} s"),
    };
    let explanation = format!(
        "After the mismatch {} and {}, {deed}. The two cards should stay on show for 2 s.",
        table.name(cards[0]),
        table.name(cards[1])
    );
    fault(
        SHOWS_TWO_SECONDS,
        &game,
        shown.map_or(after_typing(&game), Board::spot),
        explanation,
    )
}
