//! The rules of Memory for moves that are not allowed.
//!
//! A move counts as taken if the program does just what it does for an ordinary one: the same
//! words, tables and pauses. Anything else is a refusal, which must then leave the table as it was.

use super::DiscoveredInterface;
use super::deck::TestMoves;
use super::notation::Position;
use super::observed::{ObservedOutput, question_of};
use super::rules::play_on;
use super::table::{SEED, Table};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, learnt, require_of_each,
};
use crate::runner::{Game, Games, State};
use crate::trace::TracePosition;

pub(super) const OUTSIDE: &str = "refuses-outside";
pub(super) const FACE_UP: &str = "refuses-face-up";
pub(super) const SAME_CARD: &str = "refuses-same-card";

/// A kind of move that should be refused.
#[derive(Clone, Copy)]
struct Offence {
    rule: &'static str,
    /// Whether the cast's pair is matched before it.
    is_after_match: bool,
    /// The end of a sentence about the card that is not allowed.
    reason: &'static str,
}

/// One such move.
struct Foul {
    offence: Offence,
    cards: [Position; 2],
    /// Which of the two is not allowed.
    culprit: usize,
}

pub(super) fn outside(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let inside = Position::of(learnt(&known.deck)?.cast()?.other_pair[0]);
    let positions = known.table.notation.positions_outside().into_iter();
    let moves = positions.flat_map(|outside| [([outside, inside], 0), ([inside, outside], 1)]);
    let offence = Offence {
        rule: OUTSIDE,
        is_after_match: false,
        reason: "is outside the table",
    };
    offence.require_refusals(known, games, moves)?;
    Ok("A position past any edge is refused, as the first card or the second.".to_owned())
}

pub(super) fn face_up(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    learnt(&known.match_stays)?;
    let cast = learnt(&known.deck)?.cast()?;
    let ([up, partner], down) = (
        cast.pair.map(Position::of),
        Position::of(cast.other_pair[0]),
    );
    let moves = [([up, down], 0), ([down, up], 1), ([up, partner], 0)];
    let offence = Offence {
        rule: FACE_UP,
        is_after_match: true,
        reason: "has been matched already",
    };
    offence.require_refusals(known, games, moves)?;
    Ok("A matched card is refused, as the first card or the second.".to_owned())
}

pub(super) fn same_card(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let card = Position::of(learnt(&known.deck)?.cast()?.other_pair[0]);
    let offence = Offence {
        rule: SAME_CARD,
        is_after_match: false,
        reason: "is the same card twice",
    };
    offence.require_refusals(known, games, [([card; 2], 1)])?;
    Ok("The same card twice is refused.".to_owned())
}

impl Offence {
    fn begin<'a>(
        self,
        table: &Table,
        games: &'a mut Games,
        cast: TestMoves,
    ) -> RuleResult<Game<'a>> {
        let mut game = table.begin(games, SEED)?;
        if self.is_after_match {
            play_on(table, &mut game, cast.pair)?;
        }
        Ok(game)
    }

    /// Each move has its cards and its culprit.
    fn require_refusals(
        self,
        known: &DiscoveredInterface,
        games: &mut Games,
        moves: impl IntoIterator<Item = ([Position; 2], usize)>,
    ) -> RuleResult<()> {
        let (table, cast) = (&known.table, learnt(&known.deck)?.cast()?);
        let mut ordinary = Vec::new();
        for cards in [cast.mismatch, cast.other_pair] {
            let mut game = self.begin(table, games, cast)?;
            ordinary.push(table.type_move(&mut game, cards)?);
        }
        require_of_each(moves, |(cards, culprit)| {
            let foul = Foul {
                offence: self,
                cards,
                culprit,
            };
            foul.require_refusal(known, games, cast, &ordinary)
        })
    }
}

impl Foul {
    fn require_refusal(
        &self,
        known: &DiscoveredInterface,
        games: &mut Games,
        cast: TestMoves,
        ordinary: &[ObservedOutput],
    ) -> RuleResult<()> {
        let table = &known.table;
        let mut game = self.offence.begin(table, games, cast)?;
        let first_stretch = game.segments.len();
        for (index, line) in table.notation.lines(self.cards).iter().enumerate() {
            if index > 0 && question_of(&game) != table.questions[index] {
                break;
            }
            game.type_line(line)?;
        }
        let spot = after_typing(&game);
        let Position(row, column) = self.cards[self.culprit];
        match &game.state {
            State::Broken(reason) => {
                return self.fault(
                    table,
                    &game,
                    TracePosition::END,
                    &format!("but the program fails. {reason}"),
                );
            }
            // 0 or −1 may well be its way to quit.
            State::Ended if row < 0 || column < 0 => return Ok(()),
            State::Ended => return self.fault(table, &game, spot, "and that ends the program."),
            _ => {}
        }
        let sight = ObservedOutput::of(&game, first_stretch);
        if ordinary.iter().any(|usual| sight.is_like(usual)) {
            return self.fault(table, &game, spot, "but it is taken like any other move.");
        }
        if known.match_stays.is_ok() && known.mismatch_hides.is_ok() {
            self.require_table_unchanged(table, &mut game, cast, spot)?;
        }
        Ok(())
    }

    /// Finishes the move with cards that match nothing, if it is asked for more, and makes another.
    fn require_table_unchanged(
        &self,
        table: &Table,
        game: &mut Game<'_>,
        cast: TestMoves,
        spot: TracePosition,
    ) -> RuleResult<()> {
        let lines = table.notation.lines(cast.mismatch.map(Position::of));
        let asked_again = table
            .questions
            .iter()
            .rposition(|question| *question == question_of(game));
        if !table.is_before_move(game) {
            for line in &lines[asked_again.unwrap_or(self.culprit * lines.len() / 2)..] {
                if !table.is_before_move(game) {
                    game.type_line(line)?;
                }
            }
            table.pass_pauses(game)?;
        }
        // The referee may have lost its place, and that is no fault of the program's.
        let Some(sight) = table
            .is_before_move(game)
            .then(|| play_on(table, game, cast.mismatch).ok())
            .flatten()
        else {
            return Ok(());
        };
        let Some(board) = table.backs.boards_of_play(&sight).next_back() else {
            return Ok(());
        };
        let up = table.backs.cards_up(board);
        if self.offence.is_after_match && !cast.pair.iter().all(|card| up.contains(card)) {
            return self.fault(
                table,
                game,
                spot,
                "and afterwards a matched card is face down.",
            );
        }
        // A program that asks for the second card again still has the first one up. By the end of two
        // moves that is over.
        let [card, partner] = cast.other_pair;
        let is_left_up = |sight: &ObservedOutput| {
            table
                .backs
                .boards_of_play(sight)
                .next_back()
                .is_some_and(|board| table.backs.cards_up(board).contains(&card))
        };
        if up.contains(&card)
            && !up.contains(&partner)
            && play_on(table, game, cast.mismatch).is_ok_and(|sight| is_left_up(&sight))
        {
            return self.fault(
                table,
                game,
                spot,
                &format!("and afterwards {} stays up.", table.name(card)),
            );
        }
        Ok(())
    }

    fn fault(
        &self,
        table: &Table,
        game: &Game<'_>,
        spot: TracePosition,
        outcome: &str,
    ) -> RuleResult<()> {
        let which = ["first", "second"][self.culprit];
        let explanation = format!(
            "{} as the {which} card {}, {outcome} It should be refused with a warning, and change nothing.",
            table.notation.name(self.cards[self.culprit]),
            self.offence.reason
        );
        fault(self.offence.rule, game, spot, explanation)
    }
}
