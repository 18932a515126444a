//! Learns how to make a move, by typing one in every notation and seeing which cards turn up.

use itertools::Itertools;

use super::notation::{Notation, Position};
use super::observed::{CardBacks, ObservedOutput, current_prompt};
use crate::grading::referee::opening::{Hint, begin_with, require_no_common_crash, search};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::text::offered_answers;
use crate::runner::{Game, Games, Log, RunConfig};

const HINTS: [Hint; 2] = [(&["size", "dimension"], "4"), (&["many"], "8")];
/// These positions are on the table in all four variants of a notation, and each variant turns up
/// different cards.
const TRIAL_MOVE: [Position; 2] = [Position(0, 1), Position(2, 0)];
/// How many notations to try by searching for a match, when a program accepts moves without showing
/// the cards.
const MAX_NOTATIONS_TO_SEARCH: usize = 4;
const MAX_PAUSES: usize = 3;
pub(super) const SEED: u64 = 1;

pub(super) struct MoveDriver {
    opening: Vec<String>,
    pub notation: Notation,
    pub backs: CardBacks,
    /// The prompt before each typed line of a move.
    pub questions: Vec<String>,
    /// The prompts with which a move may begin.
    first_questions: Vec<String>,
    /// The answer to any other prompt after a move, such as "press Enter to continue".
    pause_answer: String,
}

/// One move in a new game.
struct Trial {
    notation: Notation,
    cards: [Position; 2],
    log: Log,
    questions: Vec<String>,
}

impl Trial {
    fn play(
        games: &mut Games,
        opening: &[String],
        notation: Notation,
        cards: [Position; 2],
    ) -> RuleResult<Self> {
        let mut game = begin_with(games, RunConfig::seeded(SEED), opening)?;
        let mut questions = Vec::new();
        for line in notation.lines(cards) {
            questions.push(current_prompt(&game));
            game.type_line(&line)?;
        }
        Ok(Self {
            notation,
            cards,
            log: game.into_log(),
            questions,
        })
    }

    /// Finds the variant of the notation that best explains which cards turned up. Also returns how
    /// many of the two cards it explains.
    fn best_variant(&self, opening: &[String]) -> Option<(usize, MoveDriver)> {
        let backs = CardBacks::detect(&ObservedOutput::of(&self.log, 0).boards)?;
        let cards_shown = backs.cards_shown(&ObservedOutput::of(&self.log, opening.len() + 1));
        let fits = self.notation.variants().into_iter().filter_map(|variant| {
            let [first, second] = self.cards.map(|card| {
                variant
                    .card_typed_as(self.notation, card)
                    .is_some_and(|card| cards_shown.contains(&card))
            });
            (first && cards_shown.len() <= 2).then_some((1 + usize::from(second), variant))
        });
        let (count, notation) = fits.rev().max_by_key(|&(count, _)| count)?;
        let driver = MoveDriver {
            opening: opening.to_vec(),
            notation,
            backs,
            first_questions: self.questions[..1].to_vec(),
            questions: self.questions.clone(),
            pause_answer: String::new(),
        };
        Some((count, driver))
    }

    fn is_back_at_start(&self) -> bool {
        self.log.wants_line() && current_prompt(&self.log) == self.questions[0]
    }
}

impl MoveDriver {
    pub(super) fn learn(games: &mut Games) -> RuleResult<Self> {
        let mut has_board = false;
        let mut found = None;
        // Seeing both cards is stronger evidence, so try every opening for that before accepting
        // less.
        for attempt in [Self::from_both_cards, Self::from_fewer_cards] {
            if found.is_none() {
                found = search(
                    games,
                    &RunConfig::seeded(SEED),
                    &HINTS,
                    |games, opening, log| {
                        has_board |= !ObservedOutput::of(log, 0).boards.is_empty();
                        attempt(games, opening)
                    },
                )?;
            }
        }
        match found {
            Some(driver) => driver.discover_pauses(games),
            None if has_board => unsure(format!(
                "The referee typed two positions in {} formats, such as “1 2”, “1,2”, “A2” and one number per line, but no card turned up.",
                Notation::all().count()
            )),
            None => unsure(
                "The referee found no table of 4 × 4 cards in the output, whatever it typed.",
            ),
        }
    }

    fn from_both_cards(games: &mut Games, opening: &[String]) -> RuleResult<Option<Self>> {
        let mut logs = Vec::new();
        for notation in Notation::all() {
            let trial = Trial::play(games, opening, notation, TRIAL_MOVE)?;
            if let Some((2, driver)) = trial.best_variant(opening) {
                return Ok(Some(driver));
            }
            logs.push(trial.log);
        }
        require_no_common_crash(&logs).map(|()| None)
    }

    /// Some programs show only the first card on the table, and some only a pair that matches.
    fn from_fewer_cards(games: &mut Games, opening: &[String]) -> RuleResult<Option<Self>> {
        let mut accepted = Vec::new();
        for notation in Notation::all() {
            let trial = Trial::play(games, opening, notation, TRIAL_MOVE)?;
            if let Some((_, driver)) = trial
                .best_variant(opening)
                .filter(|_| trial.log.wants_line())
                && driver.turns_up_every_first_card(games)?
            {
                return Ok(Some(driver));
            }
            let shows_table = !ObservedOutput::of(&trial.log, opening.len() + 1)
                .boards
                .is_empty();
            accepted.extend((trial.is_back_at_start() && shows_table).then_some(notation));
        }
        for &notation in accepted.iter().take(MAX_NOTATIONS_TO_SEARCH) {
            for first in TRIAL_MOVE {
                let others =
                    (-1..4).flat_map(|row| (-1..4).map(move |column| Position(row, column)));
                for other in others.filter(|&other| other != first) {
                    if let Some((2, driver)) =
                        Trial::play(games, opening, notation, [first, other])?.best_variant(opening)
                    {
                        return Ok(Some(driver));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A single card may turn up by luck, for example if a line was read as something else.
    fn turns_up_every_first_card(&self, games: &mut Games) -> RuleResult<bool> {
        for cards in [[6, 9], [9, 5], [10, 6]] {
            let output = self.type_move(&mut self.begin(games, SEED)?, cards)?;
            if !self.backs.cards_shown(&output).contains(&cards[0]) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn discover_pauses(mut self, games: &mut Games) -> RuleResult<Self> {
        let lines = [self.opening.clone(), self.notation.lines(TRIAL_MOVE)].concat();
        let after_move = begin_with(games, RunConfig::seeded(SEED), &lines)?.into_log();
        let offered = offered_answers(&after_move.last_text());
        let usual = ["", "y", "c", "1"].map(str::to_owned).into_iter();
        for answer in usual.chain(offered).unique() {
            self.pause_answer = answer;
            let mut game = begin_with(games, RunConfig::seeded(SEED), &lines)?;
            self.skip_pauses(&mut game)?;
            if self.awaits_move(&game) {
                return Ok(self);
            }
        }
        // No answer led back to the first prompt, so later moves must start with a different
        // prompt.
        self.pause_answer.clear();
        self.first_questions.push(current_prompt(&after_move));
        Ok(self)
    }

    pub(super) fn begin<'a>(&self, games: &'a mut Games, seed: u64) -> RuleResult<Game<'a>> {
        begin_with(games, RunConfig::seeded(seed), &self.opening)
    }

    pub(super) fn awaits_move(&self, log: &Log) -> bool {
        log.wants_line() && self.first_questions.contains(&current_prompt(log))
    }

    pub(super) fn skip_pauses(&self, game: &mut Game<'_>) -> RuleResult<()> {
        for _ in 0..MAX_PAUSES {
            if !self.awaits_move(game) {
                game.type_line(&self.pause_answer)?;
            }
        }
        Ok(())
    }

    /// Types a move, and returns the output up to the next prompt.
    pub(super) fn type_move(
        &self,
        game: &mut Game<'_>,
        cards: [usize; 2],
    ) -> RuleResult<ObservedOutput> {
        let first_segment = game.segments.len();
        for line in self.notation.lines(cards.map(Position::of)) {
            game.type_line(&line)?;
        }
        Ok(ObservedOutput::of(game, first_segment))
    }

    pub(super) fn name(&self, card: usize) -> String {
        self.notation.name(Position::of(card))
    }
}
