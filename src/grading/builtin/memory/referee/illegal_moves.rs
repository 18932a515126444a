//! The rules of Memory for illegal moves.
//!
//! A move counts as accepted if the program responds as it does to a legal move, with the same
//! words, tables and pauses. Any other response is a refusal, and must leave the table unchanged.

use super::DiscoveredInterface;
use super::deck::TestMoves;
use super::driver::{MoveDriver, SEED};
use super::notation::Position;
use super::observed::{ObservedOutput, current_prompt};
use super::rules::play_move;
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, require_discovered, require_of_each,
};
use crate::runner::{Game, Games, State};
use crate::trace::TracePosition;

pub(super) const OUTSIDE: &str = "refuses-outside";
pub(super) const FACE_UP: &str = "refuses-face-up";
pub(super) const SAME_CARD: &str = "refuses-same-card";

#[derive(Clone, Copy)]
struct IllegalKind {
    rule: &'static str,
    /// Whether the test matches a pair before making this move.
    is_after_match: bool,
    /// Why the card is illegal, worded to follow "… as the first card".
    reason: &'static str,
}

struct IllegalMove {
    kind: IllegalKind,
    cards: [Position; 2],
    /// The index in `cards` of the illegal card.
    bad_card: usize,
}

pub(super) fn outside(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let inside = Position::of(interface.test_moves()?.other_pair[0]);
    let positions = interface.driver.notation.positions_outside().into_iter();
    let moves = positions.flat_map(|outside| [([outside, inside], 0), ([inside, outside], 1)]);
    let kind = IllegalKind {
        rule: OUTSIDE,
        is_after_match: false,
        reason: "is outside the table",
    };
    kind.require_refusals(interface, games, moves)?;
    Ok(
        "A position outside the table is refused, both as the first card and as the second."
            .to_owned(),
    )
}

pub(super) fn face_up(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_discovered(&interface.match_stays)?;
    let test_moves = interface.test_moves()?;
    let ([up, partner], down) = (
        test_moves.pair.map(Position::of),
        Position::of(test_moves.other_pair[0]),
    );
    let moves = [([up, down], 0), ([down, up], 1), ([up, partner], 0)];
    let kind = IllegalKind {
        rule: FACE_UP,
        is_after_match: true,
        reason: "has been matched already",
    };
    kind.require_refusals(interface, games, moves)?;
    Ok(
        "A card that is already matched is refused, both as the first card and as the second."
            .to_owned(),
    )
}

pub(super) fn same_card(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let card = Position::of(interface.test_moves()?.other_pair[0]);
    let kind = IllegalKind {
        rule: SAME_CARD,
        is_after_match: false,
        reason: "is the same card twice",
    };
    kind.require_refusals(interface, games, [([card; 2], 1)])?;
    Ok("Choosing the same card twice is refused.".to_owned())
}

impl IllegalKind {
    fn begin<'a>(
        self,
        driver: &MoveDriver,
        games: &'a mut Games,
        test_moves: TestMoves,
    ) -> RuleResult<Game<'a>> {
        let mut game = driver.begin(games, SEED)?;
        if self.is_after_match {
            play_move(driver, &mut game, test_moves.pair)?;
        }
        Ok(game)
    }

    /// Each move is two positions, and the index of the illegal one.
    fn require_refusals(
        self,
        interface: &DiscoveredInterface,
        games: &mut Games,
        moves: impl IntoIterator<Item = ([Position; 2], usize)>,
    ) -> RuleResult<()> {
        let (driver, test_moves) = (&interface.driver, interface.test_moves()?);
        let mut legal = Vec::new();
        for cards in [test_moves.mismatch, test_moves.other_pair] {
            let mut game = self.begin(driver, games, test_moves)?;
            legal.push(driver.type_move(&mut game, cards)?);
        }
        require_of_each(moves, |(cards, bad_card)| {
            let illegal = IllegalMove {
                kind: self,
                cards,
                bad_card,
            };
            illegal.require_refusal(interface, games, test_moves, &legal)
        })
    }
}

impl IllegalMove {
    fn require_refusal(
        &self,
        interface: &DiscoveredInterface,
        games: &mut Games,
        test_moves: TestMoves,
        legal: &[ObservedOutput],
    ) -> RuleResult<()> {
        let driver = &interface.driver;
        let mut game = self.kind.begin(driver, games, test_moves)?;
        let first_segment = game.segments.len();
        for (index, line) in driver.notation.lines(self.cards).iter().enumerate() {
            if index > 0 && current_prompt(&game) != driver.questions[index] {
                break;
            }
            game.type_line(line)?;
        }
        let trace_position = after_typing(&game);
        let Position(row, column) = self.cards[self.bad_card];
        match &game.state {
            State::Broken(reason) => {
                let effect = format!("and the program fails. {reason}");
                return self.fault(driver, &game, TracePosition::END, &effect);
            }
            // The program may treat 0 or −1 as a request to quit.
            State::Ended if row < 0 || column < 0 => return Ok(()),
            State::Ended => {
                return self.fault(driver, &game, trace_position, "and that ends the program.");
            }
            _ => {}
        }
        let output = ObservedOutput::of(&game, first_segment);
        if legal.iter().any(|usual| output.resembles(usual)) {
            return self.fault(
                driver,
                &game,
                trace_position,
                "but the program accepts the move.",
            );
        }
        if interface.match_stays.is_ok() && interface.mismatch_hides.is_ok() {
            self.require_table_unchanged(driver, &mut game, test_moves, trace_position)?;
        }
        Ok(())
    }

    /// If the program asks for the rest of the move, finishes it with cards that do not match. Then
    /// makes another move, to see which cards are face up.
    fn require_table_unchanged(
        &self,
        driver: &MoveDriver,
        game: &mut Game<'_>,
        test_moves: TestMoves,
        trace_position: TracePosition,
    ) -> RuleResult<()> {
        let lines = driver.notation.lines(test_moves.mismatch.map(Position::of));
        let asked_again = driver
            .questions
            .iter()
            .rposition(|question| *question == current_prompt(game));
        if !driver.awaits_move(game) {
            for line in &lines[asked_again.unwrap_or(self.bad_card * lines.len() / 2)..] {
                if !driver.awaits_move(game) {
                    game.type_line(line)?;
                }
            }
            driver.skip_pauses(game)?;
        }
        // The referee may have lost track of the prompts, which is not the program's fault.
        let Some(output) = driver
            .awaits_move(game)
            .then(|| play_move(driver, game, test_moves.mismatch).ok())
            .flatten()
        else {
            return Ok(());
        };
        let Some(board) = driver.backs.real_boards(&output).next_back() else {
            return Ok(());
        };
        let up = driver.backs.cards_up(board);
        if self.kind.is_after_match && !test_moves.pair.iter().all(|card| up.contains(card)) {
            let effect = "and afterwards a matched card is face down.";
            return self.fault(driver, game, trace_position, effect);
        }
        // A program that asks again for the second card rightly leaves the first card face up. So
        // it is a fault only if that card is still up after one more move.
        let [card, partner] = test_moves.other_pair;
        let is_left_up = |output: &ObservedOutput| {
            let last_board = driver.backs.real_boards(output).next_back();
            last_board.is_some_and(|board| driver.backs.is_up(board, card))
        };
        if up.contains(&card)
            && !up.contains(&partner)
            && play_move(driver, game, test_moves.mismatch).is_ok_and(|output| is_left_up(&output))
        {
            let effect = format!("and afterwards {} stays face up.", driver.name(card));
            return self.fault(driver, game, trace_position, &effect);
        }
        Ok(())
    }

    fn fault(
        &self,
        driver: &MoveDriver,
        game: &Game<'_>,
        trace_position: TracePosition,
        effect: &str,
    ) -> RuleResult<()> {
        let which = ["first", "second"][self.bad_card];
        let explanation = format!(
            "{} as the {which} card {}, {effect} The program should refuse the move with a warning, and leave the table unchanged.",
            driver.notation.name(self.cards[self.bad_card]),
            self.kind.reason
        );
        fault(self.kind.rule, game, trace_position, explanation)
    }
}
