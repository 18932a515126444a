//! How a player who never forgets would do, and where this player forgot.

use super::{Event, Place};

/// The expected number of moves with perfect recall.
pub(crate) fn par(pairs: usize) -> f64 {
    // `moves[hidden][known]` are the moves still to come, with `hidden` pairs wholly unseen and one
    // card seen of `known` other pairs.
    let mut moves = vec![vec![0.0; pairs + 1]; pairs + 1];
    for hidden in 0..=pairs {
        for known in 0..=pairs - hidden {
            moves[hidden][known] = expected_moves(&moves, hidden, known);
        }
    }
    moves[pairs][0]
}

/// One entry of the table in [`par`], from the entries that the next move can lead to.
fn expected_moves(moves: &[Vec<f64>], hidden: usize, known: usize) -> f64 {
    if hidden == 0 && known == 0 {
        return 0.0;
    }
    let unseen_cards = (2 * hidden + known) as f64;
    let known_partners = known as f64;
    let mut expected = 1.0;
    if known > 0 {
        // The first card's partner is known, so this move is a match.
        expected += known_partners / unseen_cards * moves[hidden][known - 1];
    }
    if hidden > 0 {
        // The first card is new. Add up what follows each card that could come second.
        let one_pair_fewer = moves[hidden - 1][known];
        // One card matches it.
        let mut over_second_cards = one_pair_fewer;
        // Some match a known card, and it takes one more move to collect that pair.
        over_second_cards += known_partners * (1.0 + one_pair_fewer);
        if hidden > 1 {
            // The rest are new too.
            over_second_cards += (2 * hidden - 2) as f64 * moves[hidden - 2][known + 2];
        }
        let chance_of_new = (2 * hidden) as f64 / unseen_cards;
        expected += chance_of_new * over_second_cards / (unseen_cards - 1.0);
    }
    expected
}

/// Whether each move matches, for a player with perfect recall who turns up this deal's unseen
/// cards in reading order.
pub(crate) fn perfect_recall(cards: &[u8]) -> Vec<bool> {
    let mut seen = Vec::new();
    let mut matches = Vec::new();
    let mut unseen = cards.iter().copied();
    while let Some(first) = unseen.next() {
        if seen.contains(&first) {
            matches.push(true);
        } else if let Some(second) = unseen.next() {
            matches.push(first == second);
            if seen.contains(&second) {
                // The next move collects that pair.
                matches.push(true);
            }
            seen.push(first);
            seen.push(second);
        }
    }
    matches
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub first: Place,
    pub matched: bool,
    /// After a mismatch: where the player had already seen the first card's partner.
    pub forgotten: Option<Place>,
}

/// A card that the player has seen.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sighting {
    place: Place,
    card: u8,
}

pub(crate) fn review(game: &[&Event]) -> Vec<Move> {
    let mut seen = Vec::new();
    let mut moves = Vec::new();
    for &event in game {
        let Event::Moved { places, cards } = *event else {
            continue;
        };
        let first = Sighting {
            place: places[0],
            card: cards[0],
        };
        let second = Sighting {
            place: places[1],
            card: cards[1],
        };
        let matched = first.card == second.card;
        let forgotten = if matched {
            None
        } else {
            place_of_partner(first, &seen)
        };
        moves.push(Move {
            first: first.place,
            matched,
            forgotten,
        });
        for sighting in [first, second] {
            if !seen.contains(&sighting) {
                seen.push(sighting);
            }
        }
    }
    moves
}

fn place_of_partner(sighting: Sighting, seen: &[Sighting]) -> Option<Place> {
    for other in seen {
        if other.card == sighting.card && other.place != sighting.place {
            return Some(other.place);
        }
    }
    None
}
