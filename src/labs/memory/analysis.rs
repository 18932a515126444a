//! Compares the user's play with that of a player who never forgets a card.

use super::{Event, Place};

/// The expected number of moves with perfect recall.
pub(crate) fn par(pairs: usize) -> f64 {
    // `moves[hidden][known]` is the expected number of moves left when there are `hidden` pairs
    // with neither card seen, and `known` pairs with exactly one card seen.
    let mut moves = vec![vec![0.0; pairs + 1]; pairs + 1];
    for hidden in 0..=pairs {
        for known in 0..=pairs - hidden {
            moves[hidden][known] = expected_moves(&moves, hidden, known);
        }
    }
    moves[pairs][0]
}

/// Computes one entry of the table in [`par`] from the entries that the next move can lead to.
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
        // The first card belongs to a hidden pair. Sum the moves left over all possible second
        // cards.
        let one_pair_fewer = moves[hidden - 1][known];
        // One card matches it.
        let mut over_second_cards = one_pair_fewer;
        // Some match a known card, and it takes one more move to collect that pair.
        over_second_cards += known_partners * (1.0 + one_pair_fewer);
        if hidden > 1 {
            // The rest belong to other hidden pairs.
            over_second_cards += (2 * hidden - 2) as f64 * moves[hidden - 2][known + 2];
        }
        let chance_of_new = (2 * hidden) as f64 / unseen_cards;
        expected += chance_of_new * over_second_cards / (unseen_cards - 1.0);
    }
    expected
}

/// Simulates a player with perfect recall who turns up the unseen cards in reading order. Returns,
/// for each move, whether it was a match.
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
    /// For a mismatch, where the player had already seen the first card's partner, if anywhere.
    pub missed_partner: Option<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct SeenCard {
    place: Place,
    card: u8,
}

pub(crate) fn review_moves(game: &[&Event]) -> Vec<Move> {
    let mut seen = Vec::new();
    let mut moves = Vec::new();
    for &event in game {
        let Event::Moved { places, cards } = *event else {
            continue;
        };
        let first = SeenCard {
            place: places[0],
            card: cards[0],
        };
        let second = SeenCard {
            place: places[1],
            card: cards[1],
        };
        let matched = first.card == second.card;
        let missed_partner = if matched {
            None
        } else {
            place_of_partner(first, &seen)
        };
        moves.push(Move {
            first: first.place,
            matched,
            missed_partner,
        });
        for seen_card in [first, second] {
            if !seen.contains(&seen_card) {
                seen.push(seen_card);
            }
        }
    }
    moves
}

fn place_of_partner(seen_card: SeenCard, seen: &[SeenCard]) -> Option<Place> {
    for other in seen {
        if other.card == seen_card.card && other.place != seen_card.place {
            return Some(other.place);
        }
    }
    None
}
