//! The rules of Memory for legal moves, one function each.

use itertools::Itertools;

use super::DiscoveredInterface;
use super::between_moves::MISMATCH_COUNTS;
use super::deck::{COORDINATES, Deck};
use super::driver::{MoveDriver, SEED, replay};
use super::observed::ObservedOutput;
use super::table::CARDS;
use crate::grading::referee::rule_result::{
    RuleResult, after_printing, after_typing, fault, no_bonus, require_discovered,
    require_no_crash, unsure,
};
use crate::grading::referee::text::tokens;
use crate::runner::{Game, Games, State};
use crate::sim::number::{counted, excerpt};

pub(super) const HIDDEN_START: &str = "hidden-start";
pub(super) const EIGHT_PAIRS: &str = "eight-pairs";
pub(super) const MATCH_STAYS: &str = "match-stays";
pub(super) const MISMATCH_HIDES: &str = "mismatch-hides";
pub(super) const ENDS: &str = "ends";

const DEALS: usize = 6;

/// Makes a legal move that should not end the game, and returns the output that it caused.
pub(super) fn play_move(
    driver: &MoveDriver,
    game: &mut Game<'_>,
    cards: [usize; 2],
) -> RuleResult<ObservedOutput> {
    let output = driver.play(game, cards)?;
    require_no_crash(game)?;
    if game.state == State::Ended {
        let typed = driver.name_move(cards);
        let explanation = format!("The game ends after {typed}, with cards still face down.");
        return fault(ENDS, game, after_typing(game), explanation);
    }
    if !driver.awaits_move(game) {
        let question = excerpt(game.last_text().trim().lines().last().unwrap_or_default());
        return unsure(format!("The referee found no answer to “{question}”."));
    }
    Ok(output)
}

pub(super) fn hidden_start(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    let game = replay(games, &driver.opening)?;
    let fault = |position, what: &str| {
        let explanation = format!(
            "The program shows {what} before the first move. All the cards should be face down at the start."
        );
        fault(HIDDEN_START, &game, position, explanation)
    };
    let output = ObservedOutput::of(&game, &driver.layout, 0);
    for board in output.solutions.iter().chain(&output.boards) {
        // The instructions may include an example table, so check that these are the real cards.
        let cards = board.cards_up();
        if !cards.is_empty() {
            let values = &require_discovered(&interface.deck)?.values;
            let is_real = |&it: &usize| values[it].is_none() || values[it] == board.faces[it];
            if cards.iter().all(is_real) {
                return fault(board.position(), &counted(cards.len(), "card"));
            }
        }
    }
    if let Ok(deck) = &interface.deck {
        let printed: Vec<_> = tokens(&game.text())
            .filter(|token| !token.is_symbol_in(",[]|'"))
            .map(|token| Some(token.text.to_owned()))
            .collect();
        if printed.windows(CARDS).any(|list| list == deck.values) {
            return fault(after_printing(&game), "a list of the cards");
        }
    }
    Ok("No card is shown before the first move. Any symbol is accepted for a face-down card, and the rows and columns need no labels.".to_owned())
}

pub(super) fn eight_pairs(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    require_discovered(&interface.deck)?;
    for seed in (SEED..).take(DEALS) {
        let mut deck = Deck::map(driver, games, seed)?;
        let groups = deck.groups();
        let odd_groups = groups.iter().filter(|group| group.len() != 2);
        let unseen = deck.values.iter().position(Option::is_none);
        let (card, problem) = match (odd_groups.max_by_key(|group| group.len()), unseen) {
            (Some(group), _) => {
                let positions = group.iter().map(|&card| driver.name(card)).join(", ");
                let value = excerpt(deck.values[group[0]].as_deref().unwrap_or_default());
                let times = counted(group.len(), "time");
                (group[0], format!("{value} appears {times}, at {positions}"))
            }
            (None, Some(card)) if groups.len() >= 4 => {
                (card, format!("at {} matches no other", driver.name(card)))
            }
            (None, Some(_)) => return unsure("The referee could not turn up enough of the cards."),
            (None, None) => continue,
        };
        let (log, _) = deck.turn_up(driver, games, [card, (card + 1) % CARDS])?;
        let explanation = format!("The card {problem}. Each value should be on exactly two cards.");
        return fault(EIGHT_PAIRS, &log, after_typing(&log), explanation);
    }
    Ok(format!(
        "Each of {DEALS} deals had eight different pairs. Any symbols are accepted."
    ))
}

pub(super) fn coordinates(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    require_true_labels(driver, games)?;
    require_discovered(&interface.deck)?;
    Ok(format!(
        "Each position turns up the right card. For example, {} turns up the second card of the top row. Unless the exercise states a format, any is accepted that agrees with the program's own labels and prompts.",
        driver.name(1)
    ))
}

pub(super) fn require_true_labels(driver: &MoveDriver, games: &mut Games) -> RuleResult<()> {
    let notation = &driver.notation;
    let mut game = replay(games, &driver.opening)?;
    let output = driver.play(&mut game, [6, 9])?;
    let Some(board) = output.boards.last() else {
        return Ok(());
    };
    let typed = driver.name(6);
    for (label, what) in board.first_labels.into_iter().zip(["rows", "columns"]) {
        let is_false = |&label: &usize| label as isize != notation.base;
        if let Some(label) = label.filter(|it| notation.has_two_numbers() && is_false(it)) {
            let explanation = format!(
                "The labels of the {what} start at {label}, but the program counts the typed numbers from {}: {typed} turns up the third card of the second row.",
                notation.base
            );
            return fault(COORDINATES, &game, board.position(), explanation);
        }
    }
    let questions = driver.questions.join(" ");
    let position = |prefix| questions.split(' ').position(|it| it.starts_with(prefix));
    if let [Some(row), Some(column)] = ["row", "col"].map(position)
        && (column < row) != notation.is_column_first()
    {
        let explanation = format!(
            "The row and the column are swapped: {typed} turns up the third card of the second row."
        );
        return fault(COORDINATES, &game, board.position(), explanation);
    }
    Ok(())
}

pub(super) fn match_stays(driver: &MoveDriver, deck: &Deck, games: &mut Games) -> RuleResult {
    let mismatch = deck.test_moves()?.mismatch;
    let mut moves = deck.pairs();
    // If the mismatch wrongly stays up, its cards cannot be chosen again.
    moves.retain(|pair| !pair.iter().any(|card| mismatch.contains(card)));
    moves.insert(1, mismatch);
    let mut game = replay(games, &driver.opening)?;
    let mut matched: Vec<[usize; 2]> = Vec::new();
    for cards in moves {
        for board in play_move(driver, &mut game, cards)?.boards {
            // A mark beside the value is fine, but a mark in place of the value is not.
            let is_hidden = |&card: &usize| match (&board.faces[card], &deck.values[card]) {
                (Some(face), Some(value)) => !face.to_lowercase().contains(&value.to_lowercase()),
                _ => true,
            };
            if let Some(&pair) = matched.iter().find(|pair| pair.iter().any(is_hidden)) {
                let pair = driver.name_move(pair);
                let explanation = format!("{pair} match, but later they are not both shown.");
                return fault(MATCH_STAYS, &game, board.position(), explanation);
            }
        }
        matched.extend((cards != mismatch).then_some(cards));
    }
    Ok("A matched pair stays face up during later moves.".to_owned())
}

pub(super) fn mismatch_hides(driver: &MoveDriver, deck: &Deck, games: &mut Games) -> RuleResult {
    let moves = deck.test_moves()?;
    let mut game = replay(games, &driver.opening)?;
    play_move(driver, &mut game, moves.mismatch)?;
    let mut next = play_move(driver, &mut game, moves.other_mismatch)?;
    let Some(board) = next.boards.pop() else {
        return unsure("The referee saw no table after the next move.");
    };
    if let Some(card) = moves.mismatch.into_iter().find(|&card| board.is_up(card)) {
        let (cards, card) = (driver.name_move(moves.mismatch), driver.name(card));
        let explanation = format!("{cards} do not match, but {card} is still up in the next move.");
        return fault(MISMATCH_HIDES, &game, board.position(), explanation);
    }
    Ok("Two cards that differ are face down again in the next move.".to_owned())
}

pub(super) fn ends(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (driver, deck) = (&interface.driver, require_discovered(&interface.deck)?);
    let pairs = deck.groups();
    if pairs.iter().any(|group| group.len() % 2 == 1) || pairs.concat().len() < CARDS {
        eight_pairs(interface, games)?;
        return unsure("The referee did not find all the pairs.");
    }
    let moves: Vec<_> = pairs.concat().as_chunks::<2>().0.to_vec();
    require_discovered(&interface.match_stays)?;
    for count in MISMATCH_COUNTS {
        if count > 0 && interface.mismatch_hides.is_err() {
            break;
        }
        let mut game = replay(games, &driver.opening)?;
        let mismatches = vec![deck.test_moves()?.mismatch; count];
        for &cards in mismatches.iter().chain(&moves[1..]) {
            play_move(driver, &mut game, cards)?;
        }
        let last_board = driver.play(&mut game, moves[0])?.boards.pop();
        require_no_crash(&game)?;
        let has_dealt_again = last_board.is_some_and(|board| board.cards_up().is_empty());
        if driver.awaits_move(&game) && !has_dealt_again {
            let explanation = "All eight pairs are face up, but the program asks for another move. The game should end.";
            return fault(ENDS, &game, after_typing(&game), explanation);
        }
    }
    Ok("The game ends with the eighth pair, and not before. It need not show the number of moves, and it may offer another game.".to_owned())
}

pub(super) fn random_table(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let first = require_discovered(&interface.deck)?;
    let mut is_random = false;
    for seed in [SEED + 1, SEED + 2] {
        is_random = is_random || Deck::map(&interface.driver, games, seed)?.values != first.values;
    }
    if !is_random || games.never_seeds_rand() {
        return no_bonus("Every run has the same deal");
    }
    Ok("The deal differs from run to run. Any shuffle is accepted, and its fairness is not measured.".to_owned())
}
