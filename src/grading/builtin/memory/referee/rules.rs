//! The rules of Memory for legal moves, one function each.

use itertools::Itertools;

use super::DiscoveredInterface;
use super::board::{Board, CARDS};
use super::deck::{COORDINATES, Deck};
use super::driver::{MoveDriver, SEED};
use super::notation::Position;
use super::observed::ObservedOutput;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_printing, after_typing, fault, require_discovered,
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
const MANY_MISMATCHES: usize = 20;

/// Makes a legal move that should not end the game, and returns the output that it caused.
pub(super) fn play_move(
    driver: &MoveDriver,
    game: &mut Game<'_>,
    cards: [usize; 2],
) -> RuleResult<ObservedOutput> {
    let first_segment = game.segments.len();
    driver.type_move(game, cards)?;
    driver.skip_pauses(game)?;
    require_no_crash(game)?;
    let output = ObservedOutput::of(game, first_segment);
    if game.state == State::Ended {
        let explanation = format!(
            "The game ends after {} and {}, with cards still face down. It should continue until all the cards are face up.",
            driver.name(cards[0]),
            driver.name(cards[1])
        );
        return fault(ENDS, game, after_typing(game), explanation);
    }
    if !driver.awaits_move(game) {
        return unsure(format!(
            "After a move, the program asks “{}”, and the referee found no answer that it accepts.",
            excerpt(
                game.last_text()
                    .trim()
                    .lines()
                    .next_back()
                    .unwrap_or_default()
            )
        ));
    }
    Ok(output)
}

pub(super) fn hidden_start(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    let game = driver.begin(games, SEED)?;
    let advice = "All the cards should be face down at the start.";
    if let Some(board) = ObservedOutput::of(&game, 0)
        .boards
        .iter()
        .find(|board| !driver.backs.cards_up(board).is_empty())
    {
        let cards = driver.backs.cards_up(board);
        // The instructions may include an example table, so check that these are the real cards.
        let values = &require_discovered(&interface.deck)?.values;
        if cards.iter().all(|&card| {
            values[card]
                .as_ref()
                .is_none_or(|value| *value == board.cells[card])
        }) {
            let card_count = counted(cards.len(), "card");
            let explanation =
                format!("The program shows {card_count} before the first move. {advice}");
            return fault(HIDDEN_START, &game, board.position(), explanation);
        }
    }
    if let Ok(deck) = &interface.deck {
        let text = game.text();
        let printed: Vec<_> = tokens(&text)
            .filter(|token| !token.is_symbol_in(",[]|'"))
            .map(|token| Some(token.text.to_owned()))
            .collect();
        if printed.windows(CARDS).any(|list| list == deck.values) {
            let explanation =
                format!("The program lists the cards before the first move. {advice}");
            return fault(HIDDEN_START, &game, after_printing(&game), explanation);
        }
    }
    Ok("No card is shown before the first move.".to_owned())
}

pub(super) fn eight_pairs(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    let first_deck = require_discovered(&interface.deck)?;
    // Three equal cards are a fault even if some cards could not be turned up.
    if first_deck.groups().iter().all(|group| group.len() <= 2) {
        require_every_card_to_turn(driver, first_deck, games)?;
    }
    for seed in (SEED..).take(DEALS) {
        let mut deck = if seed == SEED {
            first_deck.clone()
        } else {
            Deck::map(driver, games, seed)?
        };
        let groups = deck.groups();
        let odd_group = groups
            .iter()
            .filter(|group| group.len() != 2)
            .max_by_key(|group| group.len());
        let (card, problem) = match (odd_group, deck.values.iter().position(Option::is_none)) {
            (Some(group), _) => {
                let positions = group.iter().map(|&card| driver.name(card)).join(", ");
                let value = deck.values[group[0]].clone().unwrap_or_default();
                (
                    group[0],
                    format!(
                        "the card {} appears {}, at {positions}",
                        excerpt(value),
                        counted(group.len(), "time")
                    ),
                )
            }
            (None, Some(card)) if groups.len() >= 4 => (
                card,
                format!("the card at {} matches no other", driver.name(card)),
            ),
            (None, Some(_)) => return unsure("The referee could not turn up enough of the cards."),
            (None, None) => continue,
        };
        let (log, _) = deck.turn_up(driver, games, [card, (card + 1) % CARDS])?;
        let explanation =
            format!("In this deal, {problem}. There should be eight values, each on two cards.");
        return fault(EIGHT_PAIRS, &log, after_typing(&log), explanation);
    }
    Ok(format!("Each of {DEALS} deals had eight different pairs."))
}

pub(super) fn coordinates(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = &interface.driver;
    require_true_labels(driver, games)?;
    let mut deck = require_discovered(&interface.deck)?.clone();
    require_every_card_to_turn(driver, &deck, games)?;
    for first in (0..CARDS).step_by(2) {
        deck.turn_up(driver, games, [first + 1, first])?;
    }
    Ok(format!(
        "Each position turns up the right card. For example, {} turns up the second card of the top row.",
        driver.name(1)
    ))
}

/// If the program shows mismatched cards at all, it must be possible to turn up every card.
fn require_every_card_to_turn(
    driver: &MoveDriver,
    deck: &Deck,
    games: &mut Games,
) -> RuleResult<()> {
    let Some(card) = deck.values.iter().position(Option::is_none) else {
        return Ok(());
    };
    let mismatch = deck.test_moves()?.mismatch;
    let (_, usual) = deck.clone().turn_up(driver, games, mismatch)?;
    if driver.backs.cards_shown(&usual).is_empty() {
        return Ok(());
    }
    let (log, _) = deck.clone().turn_up(driver, games, [card, mismatch[0]])?;
    fault(
        COORDINATES,
        &log,
        after_typing(&log),
        format!(
            "Typing {} does not turn up a card, although that position is on the table.",
            driver.name(card)
        ),
    )
}

pub(super) fn require_true_labels(driver: &MoveDriver, games: &mut Games) -> RuleResult<()> {
    let notation = driver.notation;
    let mut game = driver.begin(games, SEED)?;
    let output = driver.type_move(&mut game, [6, 9])?;
    let Some(board) = driver
        .backs
        .real_boards(&output)
        .find(|board| !driver.backs.cards_up(board).is_empty())
        .or(output.boards.first())
    else {
        return Ok(());
    };
    let typed = notation.name(Position::of(6));

    for (label, what) in board.first_labels.into_iter().zip(["rows", "columns"]) {
        if let Some(label) =
            label.filter(|&label| notation.has_two_numbers() && label as isize != notation.base)
        {
            let explanation = format!(
                "The labels of the {what} start at {label}, but the program counts the typed numbers from {}: {typed} turns up the third card of the second row.",
                notation.base
            );
            return fault(COORDINATES, &game, board.position(), explanation);
        }
    }
    let questions = driver.questions.join(" ");
    let positions = ["row", "col"].map(|word| questions.find(word));
    if let [Some(row), Some(column)] = positions
        && (column < row) != notation.is_column_first
    {
        let explanation = format!(
            "The row and the column are swapped: {typed} turns up the third card of the second row."
        );
        return fault(COORDINATES, &game, board.position(), explanation);
    }
    Ok(())
}

/// Plays the next move and returns its boards, which show what the previous move left face up.
fn boards_after(
    driver: &MoveDriver,
    game: &mut Game<'_>,
    next_move: [usize; 2],
) -> RuleResult<Vec<Board>> {
    let output = play_move(driver, game, next_move)?;
    let boards: Vec<_> = driver.backs.real_boards(&output).cloned().collect();
    if boards.is_empty() {
        return unsure("The referee saw no table after the next move.");
    }
    Ok(boards)
}

pub(super) fn match_stays(driver: &MoveDriver, deck: &Deck, games: &mut Games) -> RuleResult {
    let test_moves = deck.test_moves()?;
    let mut game = driver.begin(games, SEED)?;
    play_move(driver, &mut game, test_moves.pair)?;
    let mut matched = vec![test_moves.pair];
    for next_move in [test_moves.mismatch]
        .into_iter()
        .chain(deck.pairs().into_iter().skip(1).take(5))
    {
        for board in boards_after(driver, &mut game, next_move)? {
            let is_down = |&card: &usize| !driver.backs.is_up(&board, card);
            if let Some(pair) = matched.iter().find(|pair| pair.iter().any(is_down)) {
                let [first, second] = pair.map(|card| driver.name(card));
                let explanation = format!(
                    "{first} and {second} match, but in a later move they are not both face up."
                );
                return fault(MATCH_STAYS, &game, board.position(), explanation);
            }
        }
        matched.extend((next_move != test_moves.mismatch).then_some(next_move));
    }
    Ok("A matched pair stays face up during later moves.".to_owned())
}

pub(super) fn mismatch_hides(driver: &MoveDriver, deck: &Deck, games: &mut Games) -> RuleResult {
    let test_moves = deck.test_moves()?;
    let mut game = driver.begin(games, SEED)?;
    play_move(driver, &mut game, test_moves.mismatch)?;
    let boards = boards_after(driver, &mut game, test_moves.other_mismatch)?;
    if let Some(board) = boards.last()
        && let Some(&card) = test_moves
            .mismatch
            .iter()
            .find(|&&card| driver.backs.is_up(board, card))
    {
        let [first, second] = test_moves.mismatch.map(|card| driver.name(card));
        let explanation = format!(
            "{first} and {second} do not match, but {} is still face up in the next move.",
            driver.name(card)
        );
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
    let mismatches: &[usize] = if interface.mismatch_hides.is_ok() {
        &[0, 1, MANY_MISMATCHES]
    } else {
        &[0]
    };
    for &count in mismatches {
        let mut game = driver.begin(games, SEED)?;
        for cards in vec![deck.test_moves()?.mismatch; count]
            .into_iter()
            .chain(moves[1..].iter().copied())
        {
            play_move(driver, &mut game, cards)?;
        }
        let first_segment = game.segments.len();
        driver.type_move(&mut game, moves[0])?;
        driver.skip_pauses(&mut game)?;
        require_no_crash(&game)?;
        let output = ObservedOutput::of(&game, first_segment);
        let has_dealt_again = output
            .boards
            .last()
            .is_some_and(|board| driver.backs.cards_up(board).is_empty());
        if driver.awaits_move(&game) && !has_dealt_again {
            return fault(
                ENDS,
                &game,
                after_typing(&game),
                "All eight pairs are face up, but the program asks for another move. The game should end.",
            );
        }
    }
    Ok("The game ends with the eighth pair, and not before.".to_owned())
}

pub(super) fn random_table(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let first = require_discovered(&interface.deck)?;
    let mut is_random = false;
    for seed in [SEED + 1, SEED + 2] {
        is_random = is_random || Deck::map(&interface.driver, games, seed)?.values != first.values;
    }
    if !is_random || games.never_seeds_rand() {
        return Err(CheckError::NoBonus(
            "Every run has the same deal, so there is no bonus. This does not lose any marks."
                .to_owned(),
        ));
    }
    Ok("The deal differs from run to run.".to_owned())
}
