//! Plays moves in a program whose notation and table are known.

use std::collections::BTreeMap;

use super::notation::Notation;
use super::observed::{ObservedOutput, prompt};
use super::position::Position;
use super::table::Layout;
use crate::grading::referee::opening::begin_with;
use crate::grading::referee::rule_result::RuleResult;
use crate::runner::{Game, Games, Log, RunConfig};

const MAX_QUESTIONS_BETWEEN_MOVES: usize = 4;
pub(super) const SEED: u64 = 1;

#[derive(Clone)]
pub(super) struct MoveDriver {
    pub opening: Vec<String>,
    pub notation: Notation,
    pub layout: Layout,
    /// The prompt before each typed line of the first move.
    pub questions: Vec<String>,
    /// What to do at each prompt that may follow a move.
    pub replies: BTreeMap<String, Reply>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Reply {
    NextMove,
    Answer(String),
}

/// Starts a game with the usual deal, and types these lines.
pub(super) fn replay<'a>(games: &'a mut Games, lines: &[String]) -> RuleResult<Game<'a>> {
    begin_with(games, RunConfig::seeded(SEED), lines)
}

impl MoveDriver {
    pub(super) fn prompt(&self, log: &Log) -> String {
        let last = log.segments.last();
        last.map_or_else(String::new, |it| prompt(it, &self.layout))
    }

    pub(super) fn reply(&self, log: &Log) -> Option<&Reply> {
        let reply = self.replies.get(&self.prompt(log));
        reply.filter(|_| log.wants_line())
    }

    pub(super) fn awaits_move(&self, log: &Log) -> bool {
        self.reply(log) == Some(&Reply::NextMove)
    }

    pub(super) fn answer_questions(&self, game: &mut Game<'_>) -> RuleResult<()> {
        for _ in 0..MAX_QUESTIONS_BETWEEN_MOVES {
            match self.reply(game) {
                Some(Reply::Answer(answer)) => game.type_line(answer)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Types a move and the known answers to the questions after it, and returns the output.
    pub(super) fn play(
        &self,
        game: &mut Game<'_>,
        cards: [usize; 2],
    ) -> RuleResult<ObservedOutput> {
        let first_segment = game.segments.len();
        for line in self.notation.lines(cards.map(Position::of)) {
            game.type_line(&line)?;
        }
        self.answer_questions(game)?;
        Ok(ObservedOutput::of(game, &self.layout, first_segment))
    }

    pub(super) fn name(&self, card: usize) -> String {
        self.notation.name(Position::of(card))
    }

    pub(super) fn name_move(&self, cards: [usize; 2]) -> String {
        cards.map(|card| self.name(card)).join(" and ")
    }
}
