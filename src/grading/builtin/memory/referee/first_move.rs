//! Learns how to make a move, by typing one in each notation and seeing which cards turn up.

use itertools::iproduct;

use super::deck::COORDINATES;
use super::driver::{MoveDriver, Reply, SEED, replay};
use super::notation::Notation;
use super::observed::{ObservedOutput, prompt};
use super::position::Position;
use super::stated::StatedInterface;
use super::table::Layout;
use crate::grading::referee::opening::{Hint, require_no_common_crash, search};
use crate::grading::referee::rule_result::{RuleResult, after_typing, fault, quoted_list, unsure};
use crate::runner::{Games, Log, RunConfig};

const HINTS: [Hint; 2] = [(&["size", "dimension"], "4"), (&["many"], "8")];
/// These positions are on the table in all four variants of a notation, and each variant turns up
/// different cards.
const TRIAL_MOVE: [Position; 2] = [Position(0, 1), Position(2, 0)];
/// How many notations to try by searching for a match, when a program does not show a mismatch.
const MAX_NOTATIONS_TO_SEARCH: usize = 4;

/// Returns a driver for each way to read the table. There is at least one.
pub(super) fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<Vec<MoveDriver>> {
    let result = find(stated, games);
    let has_notation = stated.position.is_some() || stated.between_cards.is_some();
    if result.is_ok() || !(has_notation || stated.count_from.is_some()) {
        return result;
    }
    // The stated notation failed. That is the program's fault only if the referee can play it in
    // another notation, because otherwise the referee may be misreading the table.
    let mut unstated = StatedInterface::default();
    unstated.opening.clone_from(&stated.opening);
    let driver = find(&unstated, games)?.remove(0);
    let lines = Notation::candidates(stated, "")[0].variants(stated)[0].lines(TRIAL_MOVE);
    let explanation = format!(
        "The exercise states that {} chooses the second card of the top row and the first card of the third row. The program wants {} instead.",
        quoted_list(&lines),
        quoted_list(driver.notation.lines(TRIAL_MOVE))
    );
    let game = replay(games, &[driver.opening, lines].concat())?;
    fault(COORDINATES, &game, after_typing(&game), explanation)
}

fn find(stated: &StatedInterface, games: &mut Games) -> RuleResult<Vec<MoveDriver>> {
    let mut problem = "found no table of 4 × 4 face-down cards in the output";
    // Seeing a mismatch is the stronger evidence, so try every opening for that first.
    for searches_for_match in [false, true] {
        let mut attempt = |games: &mut Games, opening: &[String], log: &Log| {
            if !Layout::candidates(&log.text()).is_empty() {
                problem = "typed two positions in many formats, such as “1 2”, “1,2” and “A2”, but the two cards did not turn up";
            }
            try_notations(stated, games, opening, log, searches_for_match)
        };
        let found = if let Some(opening) = &stated.opening {
            let log = replay(games, opening)?.into_log();
            attempt(games, opening, &log)?
        } else {
            search(games, &RunConfig::seeded(SEED), &HINTS, attempt)?
        };
        if let Some(drivers) = found {
            return Ok(drivers);
        }
    }
    let mut start = String::new();
    if let Some(lines) = &stated.opening {
        start = format!(" The exercise states that the lines typed before the game are {lines:?}.");
    }
    unsure(format!("The referee {problem}.{start}"))
}

fn try_notations(
    stated: &StatedInterface,
    games: &mut Games,
    opening: &[String],
    start: &Log,
    searches_for_match: bool,
) -> RuleResult<Option<Vec<MoveDriver>>> {
    let mut trial = |notation: &Notation, cards| -> RuleResult<_> {
        let log = replay(games, &[opening, &notation.lines(cards)].concat())?.into_log();
        Ok((explain(stated, opening, notation, cards, &log), log))
    };
    let (mut logs, mut complete) = (Vec::new(), Vec::new());
    let notations = Notation::candidates(stated, &start.text());
    for notation in &notations {
        let (drivers, log) = trial(notation, TRIAL_MOVE)?;
        if !drivers.is_empty() {
            return Ok(Some(drivers));
        }
        // A program usually prints its table after a complete move.
        if searches_for_match && !Layout::candidates(&log.last_text()).is_empty() {
            complete.push(notation);
        }
        logs.push(log);
    }
    // Some programs show both cards only if they match, so try a card with every other.
    complete.truncate(MAX_NOTATIONS_TO_SEARCH);
    for (notation, first, row, column) in iproduct!(complete, TRIAL_MOVE, -1..4, -1..4) {
        let (drivers, _) = trial(notation, [first, Position(row, column)])?;
        // A card and its mirror image look the same with the row and the column swapped.
        if !drivers.is_empty() && first != Position(column, row) {
            return Ok(Some(drivers));
        }
    }
    require_no_common_crash(&logs).map(|()| None)
}

/// Finds each layout and variant of the notation in which the move turned up exactly its two cards.
fn explain(
    stated: &StatedInterface,
    opening: &[String],
    typed: &Notation,
    cards: [Position; 2],
    log: &Log,
) -> Vec<MoveDriver> {
    let reading = |layout: Layout| {
        let shown = ObservedOutput::of(log, &layout, opening.len() + 1).cards_shown();
        let notation = typed.variants(stated).into_iter().find(|variant| {
            let chosen = cards.map(|card| variant.card_typed_as(typed, card));
            shown.len() == 2 && shown.iter().all(|&card| chosen.contains(&Some(card)))
        })?;
        let segments = log.segments.get(opening.len()..)?;
        let prompts = segments.get(..notation.lines(cards).len())?;
        let questions: Vec<_> = prompts.iter().map(|it| prompt(it, &layout)).collect();
        Some(MoveDriver {
            opening: opening.to_vec(),
            replies: [(questions[0].clone(), Reply::NextMove)].into(),
            notation,
            layout,
            questions,
        })
    };
    let layouts = Layout::candidates(&log.text()).into_iter();
    layouts.filter_map(reading).collect()
}
