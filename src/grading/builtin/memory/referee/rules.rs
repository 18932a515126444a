//! The rules of Memory for fair play, one function each.

use super::DiscoveredInterface;
use super::board::{Board, CARDS};
use super::deck::{COORDINATES, Deck};
use super::notation::Position;
use super::observed::ObservedOutput;
use super::table::{SEED, Table};
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_printing, after_typing, fault, learnt, require_no_crash, unsure,
};
use crate::grading::referee::seeding::never_seeds_rand;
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

/// Makes a move that is allowed, in a game that it must not end. Gives all that it showed.
pub(super) fn play_on(
    table: &Table,
    game: &mut Game<'_>,
    cards: [usize; 2],
) -> RuleResult<ObservedOutput> {
    let first_stretch = game.segments.len();
    table.type_move(game, cards)?;
    table.pass_pauses(game)?;
    require_no_crash(game)?;
    let sight = ObservedOutput::of(game, first_stretch);
    if game.state == State::Ended {
        let explanation = format!(
            "The game ends after {} and {}, with cards still face down. It should go on until all are up.",
            table.name(cards[0]),
            table.name(cards[1])
        );
        return fault(ENDS, game, after_typing(game), explanation);
    }
    if !table.is_before_move(game) {
        return unsure(format!(
            "After a move it asks “{}”, and the referee found no answer to that.",
            excerpt(
                game.last_text()
                    .trim()
                    .lines()
                    .next_back()
                    .unwrap_or_default()
            )
        ));
    }
    Ok(sight)
}

pub(super) fn hidden_start(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let table = &known.table;
    let game = table.begin(games, SEED)?;
    let should = "All should be face down at the start.";
    if let Some(board) = ObservedOutput::of(&game, 0)
        .boards
        .iter()
        .find(|board| !table.backs.cards_up(board).is_empty())
    {
        let cards = table.backs.cards_up(board);
        // Instructions may come with a picture of their own.
        let values = &learnt(&known.deck)?.values;
        if cards.iter().all(|&card| {
            values[card]
                .as_ref()
                .is_none_or(|value| *value == board.cells[card])
        }) {
            return fault(
                HIDDEN_START,
                &game,
                board.spot(),
                format!(
                    "Before the first move it shows {}. {should}",
                    counted(cards.len(), "card")
                ),
            );
        }
    }
    if let Ok(deck) = &known.deck {
        let text = game.text();
        let printed: Vec<_> = tokens(&text)
            .filter(|token| !token.is_mark_in(",[]|'"))
            .map(|token| Some(token.text.to_owned()))
            .collect();
        if printed.windows(CARDS).any(|list| list == deck.values) {
            return fault(
                HIDDEN_START,
                &game,
                after_printing(&game),
                format!("Before the first move it lists the cards. {should}"),
            );
        }
    }
    Ok("No card is shown before the first move.".to_owned())
}

pub(super) fn eight_pairs(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let table = &known.table;
    let first_deck = learnt(&known.deck)?;
    // Three alike are wrong, whatever the cards that were not seen.
    if first_deck.groups().iter().all(|group| group.len() <= 2) {
        require_every_card_to_turn(table, first_deck, games)?;
    }
    for seed in (SEED..).take(DEALS) {
        let mut deck = if seed == SEED {
            first_deck.clone()
        } else {
            Deck::map(table, games, seed)?
        };
        let groups = deck.groups();
        let odd_group = groups
            .iter()
            .filter(|group| group.len() != 2)
            .max_by_key(|group| group.len());
        let (card, problem) = match (odd_group, deck.values.iter().position(Option::is_none)) {
            (Some(group), _) => {
                let places: Vec<_> = group.iter().map(|&card| table.name(card)).collect();
                let value = deck.values[group[0]].clone().unwrap_or_default();
                (
                    group[0],
                    format!(
                        "the card {} is there {}, at {}",
                        excerpt(value),
                        counted(group.len(), "time"),
                        places.join(", ")
                    ),
                )
            }
            (None, Some(card)) if groups.len() >= 4 => (
                card,
                format!("the card at {} matches no other", table.name(card)),
            ),
            (None, Some(_)) => return unsure("The referee could turn up too few of the cards."),
            (None, None) => continue,
        };
        let (log, _) = deck.look_at(table, games, [card, (card + 1) % CARDS])?;
        return fault(
            EIGHT_PAIRS,
            &log,
            after_typing(&log),
            format!("In this deal {problem}. Each of eight values should be there twice."),
        );
    }
    Ok(format!("Each of {DEALS} deals had eight different pairs."))
}

pub(super) fn coordinates(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let table = &known.table;
    require_true_labels(table, games)?;
    let mut deck = learnt(&known.deck)?.clone();
    require_every_card_to_turn(table, &deck, games)?;
    for first in (0..CARDS).step_by(2) {
        deck.look_at(table, games, [first + 1, first])?;
    }
    Ok(format!(
        "Each position turns up its own card, as {} does the second of the top row.",
        table.name(1)
    ))
}

/// Where a mismatch is shown at all, every card must show in one.
fn require_every_card_to_turn(table: &Table, deck: &Deck, games: &mut Games) -> RuleResult<()> {
    let Some(card) = deck.values.iter().position(Option::is_none) else {
        return Ok(());
    };
    let mismatch = deck.cast()?.mismatch;
    let (_, usual) = deck.clone().look_at(table, games, mismatch)?;
    if table.backs.cards_shown(&usual).is_empty() {
        return Ok(());
    }
    let (log, _) = deck.clone().look_at(table, games, [card, mismatch[0]])?;
    fault(
        COORDINATES,
        &log,
        after_typing(&log),
        format!(
            "Typing {} turns up no card, though it is on the table.",
            table.name(card)
        ),
    )
}

pub(super) fn require_true_labels(table: &Table, games: &mut Games) -> RuleResult<()> {
    let notation = table.notation;
    let mut game = table.begin(games, SEED)?;
    let sight = table.type_move(&mut game, [6, 9])?;
    let Some(board) = table
        .backs
        .boards_of_play(&sight)
        .find(|board| !table.backs.cards_up(board).is_empty())
        .or(sight.boards.first())
    else {
        return Ok(());
    };
    let typed = notation.name(Position::of(6));

    for (label, what) in board.first_labels.into_iter().zip(["rows", "columns"]) {
        if let Some(label) =
            label.filter(|&label| notation.has_two_numbers() && label as isize != notation.base)
        {
            let explanation = format!(
                "The {what} are labelled from {label}, but are typed from {}: {typed} turns up the third card of the second row.",
                notation.base
            );
            return fault(COORDINATES, &game, board.spot(), explanation);
        }
    }
    let questions = table.questions.join(" ");
    let places = ["row", "col"].map(|word| questions.find(word));
    if let [Some(row), Some(column)] = places
        && (column < row) != notation.is_column_first
    {
        let explanation = format!(
            "It takes the row for the column: {typed} turns up the third card of the second row."
        );
        return fault(COORDINATES, &game, board.spot(), explanation);
    }
    Ok(())
}

/// The boards that the next move shows tell what the last one has left up.
fn boards_after(
    table: &Table,
    game: &mut Game<'_>,
    next_move: [usize; 2],
) -> RuleResult<Vec<Board>> {
    let sight = play_on(table, game, next_move)?;
    let boards: Vec<_> = table.backs.boards_of_play(&sight).cloned().collect();
    if boards.is_empty() {
        return unsure("The referee saw no table after the next move.");
    }
    Ok(boards)
}

pub(super) fn match_stays(table: &Table, deck: &Deck, games: &mut Games) -> RuleResult {
    let cast = deck.cast()?;
    let mut game = table.begin(games, SEED)?;
    play_on(table, &mut game, cast.pair)?;
    let mut matched = vec![cast.pair];
    for next_move in [cast.mismatch]
        .into_iter()
        .chain(deck.pairs().into_iter().skip(1).take(5))
    {
        for board in boards_after(table, &mut game, next_move)? {
            let is_down = |card: &usize| !table.backs.cards_up(&board).contains(card);
            if let Some(pair) = matched.iter().find(|pair| pair.iter().any(is_down)) {
                let [first, second] = pair.map(|card| table.name(card));
                return fault(
                    MATCH_STAYS,
                    &game,
                    board.spot(),
                    format!(
                        "{first} and {second} match, but in a later move they are not both up."
                    ),
                );
            }
        }
        matched.extend((next_move != cast.mismatch).then_some(next_move));
    }
    Ok("A pair stays up through the moves after it.".to_owned())
}

pub(super) fn mismatch_hides(table: &Table, deck: &Deck, games: &mut Games) -> RuleResult {
    let cast = deck.cast()?;
    let mut game = table.begin(games, SEED)?;
    play_on(table, &mut game, cast.mismatch)?;
    let boards = boards_after(table, &mut game, cast.other_mismatch)?;
    if let Some(board) = boards.last()
        && let Some(&card) = cast
            .mismatch
            .iter()
            .find(|card| table.backs.cards_up(board).contains(card))
    {
        let [first, second] = cast.mismatch.map(|card| table.name(card));
        return fault(
            MISMATCH_HIDES,
            &game,
            board.spot(),
            format!(
                "{first} and {second} do not match, but {} is still up in the next move.",
                table.name(card)
            ),
        );
    }
    Ok("Two cards that differ are face down again in the next move.".to_owned())
}

pub(super) fn ends(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let (table, deck) = (&known.table, learnt(&known.deck)?);
    let pairs = deck.groups();
    if pairs.iter().any(|group| group.len() % 2 == 1) || pairs.concat().len() < CARDS {
        eight_pairs(known, games)?;
        return unsure("The referee did not find all the pairs.");
    }
    let moves: Vec<_> = pairs.concat().as_chunks::<2>().0.to_vec();
    learnt(&known.match_stays)?;
    let mismatches: &[usize] = if known.mismatch_hides.is_ok() {
        &[0, 1, MANY_MISMATCHES]
    } else {
        &[0]
    };
    for &count in mismatches {
        let mut game = table.begin(games, SEED)?;
        for cards in vec![deck.cast()?.mismatch; count]
            .into_iter()
            .chain(moves[1..].iter().copied())
        {
            play_on(table, &mut game, cards)?;
        }
        let first_stretch = game.segments.len();
        table.type_move(&mut game, moves[0])?;
        table.pass_pauses(&mut game)?;
        require_no_crash(&game)?;
        let sight = ObservedOutput::of(&game, first_stretch);
        let has_dealt_again = sight
            .boards
            .last()
            .is_some_and(|board| table.backs.cards_up(board).is_empty());
        if table.is_before_move(&game) && !has_dealt_again {
            return fault(
                ENDS,
                &game,
                after_typing(&game),
                "All eight pairs are up, and it asks for another move. The game should end.",
            );
        }
    }
    Ok("The game ends with the eighth pair, and not before.".to_owned())
}

pub(super) fn random_table(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let first = learnt(&known.deck)?;
    let mut is_random = false;
    for seed in [SEED + 1, SEED + 2] {
        is_random = is_random || Deck::map(&known.table, games, seed)?.values != first.values;
    }
    if !is_random || never_seeds_rand(&games.sources) {
        return Err(CheckError::NoBonus(
            "Every run has the same deal, so there is no bonus. That is no fault.".to_owned(),
        ));
    }
    Ok("The deal differs from run to run.".to_owned())
}
