//! How a player who never forgets would do, and where this player forgot.

use super::{Event, Place};

/// The expected number of moves with perfect recall.
pub(crate) fn par(pairs: usize) -> f64 {
    // `moves[hidden][known]`: with `hidden` pairs wholly unseen, and one card seen of `known` others.
    let mut moves = vec![vec![0.0; pairs + 1]; pairs + 1];
    for hidden in 0..=pairs {
        for known in usize::from(hidden == 0)..=pairs - hidden {
            let (unseen, singles) = ((2 * hidden + known) as f64, known as f64);
            let mut expected = 1.0;
            if known > 0 {
                // The first card's partner is known.
                expected += singles / unseen * moves[hidden][known - 1];
            }
            if hidden > 0 {
                // The first card is new. The second matches it, matches a known card (one more move), or is new too.
                let mut second =
                    moves[hidden - 1][known] + singles * (1.0 + moves[hidden - 1][known]);
                if hidden > 1 {
                    second += (2 * hidden - 2) as f64 * moves[hidden - 2][known + 2];
                }
                expected += (2 * hidden) as f64 / unseen * second / (unseen - 1.0);
            }
            moves[hidden][known] = expected;
        }
    }
    moves[pairs][0]
}

/// Whether each move matches, when perfect recall turns up this deal's unseen cards in reading order.
pub(crate) fn perfect_recall(cards: &[u8]) -> Vec<bool> {
    let mut seen = Vec::new();
    let mut moves = Vec::new();
    let mut unseen = cards.iter();
    while let Some(first) = unseen.next() {
        if seen.contains(first) {
            moves.push(true);
        } else if let Some(second) = unseen.next() {
            moves.push(first == second);
            if seen.contains(second) {
                moves.push(true);
            }
            seen.extend([*first, *second]);
        }
    }
    moves
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub first: Place,
    pub matched: bool,
    /// After a mismatch: where the player had already seen the first card's partner.
    pub forgotten: Option<Place>,
}

pub(crate) fn review(game: &[&Event]) -> Vec<Move> {
    let mut seen: Vec<(Place, u8)> = Vec::new();
    let mut moves = Vec::new();
    for event in game {
        let Event::Moved { places, cards } = **event else {
            continue;
        };
        let matched = cards[0] == cards[1];
        let partner = seen
            .iter()
            .find(|&&(place, card)| card == cards[0] && place != places[0]);
        moves.push(Move {
            first: places[0],
            matched,
            forgotten: partner.filter(|_| !matched).map(|it| it.0),
        });
        for sighting in places.into_iter().zip(cards) {
            if !seen.contains(&sighting) {
                seen.push(sighting);
            }
        }
    }
    moves
}
