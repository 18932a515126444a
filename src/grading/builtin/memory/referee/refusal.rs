//! Makes one bad try in a game of Memory, and judges the program's answer.
//!
//! After a refusal, a program may ask again for the move, for one card or for one number. The
//! referee tries each of these, and keeps the one after which legal moves work as usual.

use itertools::{Itertools, iproduct};

use super::DiscoveredInterface;
use super::deck::TestMoves;
use super::driver::{MoveDriver, replay};
use super::observed::ObservedOutput;
use super::position::Position;
use super::rules::play_move;
use crate::grading::referee::rule_result::{RuleResult, after_typing, fault, quoted_list, unsure};
use crate::grading::referee::text::typed_lines;
use crate::runner::{Games, Log, State};
use crate::trace::TracePosition;

pub(super) const OUTSIDE: &str = "refuses-outside";
pub(super) const FACE_UP: &str = "refuses-face-up";
pub(super) const SAME_CARD: &str = "refuses-same-card";

#[derive(PartialEq)]
pub(super) struct BadTry {
    pub rule: &'static str,
    pub cards: [Position; 2],
    /// The index in `cards` of the illegal card.
    pub bad_card: usize,
}

impl BadTry {
    pub(super) fn is_before_table(&self) -> bool {
        self.cards.iter().any(|it| it.0 < 0 || it.1 < 0)
    }
}

/// A point within a move.
pub(super) struct MoveState {
    typed: Vec<String>,
    /// The indexes of the move's lines that the program still wants, in order.
    pending: Vec<usize>,
}

pub(super) struct RefusalTest<'a> {
    interface: &'a DiscoveredInterface,
    driver: &'a MoveDriver,
    moves: TestMoves,
    pub start: MoveState,
    matched: Vec<usize>,
    /// A match and a mismatch, each with its output when it is played from the start.
    legal: Vec<([usize; 2], ObservedOutput)>,
}

impl<'a> RefusalTest<'a> {
    pub(super) fn new(
        interface: &'a DiscoveredInterface,
        games: &mut Games,
        has_match: bool,
    ) -> RuleResult<Self> {
        let (driver, moves) = (&interface.driver, interface.test_moves()?);
        let mut game = replay(games, &driver.opening)?;
        if has_match {
            play_move(driver, &mut game, moves.pair)?;
        }
        let (typed, mut legal) = (typed_lines(&game), Vec::new());
        for cards in [moves.other_pair, moves.other_mismatch] {
            legal.push((cards, driver.play(&mut replay(games, &typed)?, cards)?));
        }
        let pending = (0..driver.questions.len()).collect();
        Ok(Self {
            interface,
            driver,
            moves,
            start: MoveState { typed, pending },
            matched: moves.pair.into_iter().filter(|_| has_match).collect(),
            legal,
        })
    }

    /// Returns the state after the refusal, or `None` if there is nothing more to try from there.
    pub(super) fn make(
        &self,
        games: &mut Games,
        from: &MoveState,
        bad: &BadTry,
    ) -> RuleResult<Option<MoveState>> {
        let (lines, good_lines) = (self.driver.notation.lines(bad.cards), self.good_lines());
        let is_bad = |&index: &usize| lines[index] != good_lines[index];
        if (0..lines.len()).any(|index| is_bad(&index) && !from.pending.contains(&index)) {
            return Ok(None);
        }
        let mut typed = from.typed.clone();
        for count in 1..=from.pending.len() {
            let (sent, unsent) = from.pending.split_at(count);
            typed.push(lines[sent[count - 1]].clone());
            let bad_lines = sent.iter().copied().filter(is_bad).collect_vec();
            if bad_lines.is_empty() {
                continue;
            }
            let log = replay(games, &typed)?.into_log();
            let output = ObservedOutput::of(&log, &self.driver.layout, from.typed.len() + 1);
            if log.wants_line() && !unsent.is_empty() && !self.warns(&output) {
                continue;
            }
            // The program may treat 0 or −1 as a request to quit.
            if log.state == State::Ended && bad.is_before_table() {
                return Ok(None);
            }
            let way_on = self.find_way_on(games, &log, &bad_lines, unsent)?;
            let restarts = matches!(&way_on, Some((it, _)) if it.pending == self.start.pending);
            if let Some(effect) = self.wrong_answer(bad, &log, &output, restarts) {
                return self.fault(from, bad, &log, &effect);
            }
            if let Some((state, later)) = way_on {
                let damage = self.damage(&later);
                return damage.map_or(Ok(Some(state)), |it| self.fault(from, bad, &later, &it));
            }
            // The program may warn, and still go on with the move.
            let next_question = unsent.first().map(|&it| &self.driver.questions[it]);
            if next_question != Some(&self.driver.prompt(&log)) {
                break;
            }
        }
        unsure("The program warns about a bad try, but the referee could not play on from there.")
    }

    fn good_lines(&self) -> Vec<String> {
        let cards = self.moves.mismatch.map(Position::of);
        self.driver.notation.lines(cards)
    }

    /// Words such as "Try again" may follow a mismatch too. They are still a warning, unless the
    /// program also pauses and draws its table as it does for that legal move.
    fn warns(&self, output: &ObservedOutput) -> bool {
        let says_no_more = |usual: &ObservedOutput| {
            let mut sentences = output.sentences.iter();
            sentences.all(|it| it.is_empty() || usual.sentences.contains(it))
        };
        let acts = |it: &ObservedOutput| (it.sleeps.is_empty(), it.boards.is_empty());
        let mut legal = self.legal.iter().map(|(_, usual)| usual);
        !legal.clone().all(says_no_more)
            && !legal.any(|it| says_no_more(it) && acts(it) == acts(output))
    }

    /// Finds which lines the program wants next. Also returns a game that was played on from there.
    fn find_way_on(
        &self,
        games: &mut Games,
        log: &Log,
        bad_lines: &[usize],
        unsent: &[usize],
    ) -> RuleResult<Option<(MoveState, Log)>> {
        let (driver, whole_move) = (self.driver, &self.start.pending);
        let end = unsent.first().copied().unwrap_or(whole_move.len());
        let parts = iproduct!(0..=bad_lines[0], bad_lines[bad_lines.len() - 1]..end)
            .map(|(from, to)| (from..=to).chain(unsent.iter().copied()).collect_vec());
        let pendings = parts.sorted_by_key(|it| driver.questions[it[0]] != driver.prompt(log));
        'candidates: for (presses_enter, pending) in iproduct!([false, true], pendings) {
            let mut game = replay(games, &typed_lines(log))?;
            if presses_enter {
                game.type_line("")?;
            }
            if !driver.questions.contains(&driver.prompt(&game)) {
                driver.answer_questions(&mut game)?;
            }
            let typed = typed_lines(&game);
            if pending != *whole_move {
                for &index in &pending {
                    game.type_line(&self.good_lines()[index])?;
                }
                driver.answer_questions(&mut game)?;
            }
            // If matches do not work, only the mismatch can show that the referee is in step.
            for (cards, usual) in &self.legal[usize::from(self.interface.match_stays.is_err())..] {
                if driver.play(&mut game, *cards)?.response(*cards) != usual.response(*cards) {
                    continue 'candidates;
                }
            }
            return Ok(Some((MoveState { typed, pending }, game.into_log())));
        }
        Ok(None)
    }

    /// Describes what is wrong with the answer. `restarts` is whether it asks for a whole new move.
    fn wrong_answer(
        &self,
        bad: &BadTry,
        log: &Log,
        output: &ObservedOutput,
        restarts: bool,
    ) -> Option<String> {
        // The good card may be up while the program asks again for the other one. A first card may
        // also be up if the program always shows it before it asks for the second.
        let (cards, usual) = &self.legal[1];
        let [first, second] = usual.response(*cards);
        let may_be_up = !restarts || (bad.bad_card == 1 && first != second);
        let good_card = may_be_up.then_some(self.moves.mismatch[1 - bad.bad_card]);
        let mut shown = output.cards_shown().into_iter();
        let revealed = shown.find(|&it| !self.matched.contains(&it) && Some(it) != good_card);
        Some(match &log.state {
            State::Broken(reason) => format!("and the program fails. {reason}"),
            State::Ended => "and that ends the program.".to_owned(),
            _ if !self.warns(output) => "but the program carries on with no warning.".to_owned(),
            _ => format!("but the program turns up {}.", self.driver.name(revealed?)),
        })
    }

    /// Describes what is wrong with the table at the end of the game, if the bad try is to blame.
    fn damage(&self, log: &Log) -> Option<String> {
        self.interface.match_stays.as_ref().ok()?;
        self.interface.mismatch_hides.as_ref().ok()?;
        let output = ObservedOutput::of(log, &self.driver.layout, 0);
        let board = output.boards.last()?;
        if self.matched.iter().any(|&card| !board.is_up(card)) {
            return Some("and afterwards a matched card is face down.".to_owned());
        }
        let mut chosen = self.moves.mismatch.into_iter();
        let card = self.driver.name(chosen.find(|&card| board.is_up(card))?);
        Some(format!("and afterwards {card} stays up."))
    }

    fn fault<T>(&self, from: &MoveState, bad: &BadTry, log: &Log, effect: &str) -> RuleResult<T> {
        let lead = match &from.typed[self.start.typed.len()..] {
            [] => String::new(),
            lines => format!("It refuses {}. In the next try, ", quoted_list(lines)),
        };
        let card = self.driver.notation.name(bad.cards[bad.bad_card]);
        let which = ["first", "second"][bad.bad_card];
        let reason = match bad.rule {
            OUTSIDE => "is outside the table",
            FACE_UP => "has been matched already",
            _ => "is the same card twice",
        };
        let explanation = format!(
            "{lead}{card} as the {which} card {reason}, {effect} The program should refuse every such try with a warning, and leave the table unchanged."
        );
        let position = match log.state {
            State::Broken(_) => TracePosition::END,
            _ => after_typing(log),
        };
        fault(bad.rule, log, position, explanation)
    }
}
