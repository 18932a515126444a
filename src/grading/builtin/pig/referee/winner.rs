//! Checks who is named the winner, by comparing the endings of games that each player wins.
//!
//! The players' names are learned from how their rolls are printed, in any language. Only English
//! is read closely enough to tell "you win" from "you lose", so only English gives that fault.

use std::iter::zip;

use itertools::Itertools;

use super::driver::{Finish, SEATS, name_of, score_of};
use super::rolls::{PlayedGame, first_line_of};
use crate::grading::referee::rule_result::{RuleResult, quoted, unsure};
use crate::grading::referee::text::{typed_lines, words_and_numbers};
use crate::labs::pig::Seat;

const USUAL_NAMES: [&str; 2] = ["you human user", "i computer cpu"];
const WINNING: &str = "win wins won winner champion victorious takes beat beats";
const LOSING: &str = "lose loses lost loser";
/// These may stand between a name and its verb, as in "you are the winner".
const LINKING: &str = "is are am has have s re ve the a player";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// The words in lower case. A 1 or 2 joins the word before it, because "Player 2" is a name.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for token in words_and_numbers(text) {
        match (token.text.trim_end_matches('.'), words.last_mut()) {
            (digit @ ("1" | "2"), Some(last)) => *last += digit,
            _ if token.value().is_some() => words.push(String::new()),
            (word, _) => words.push(word.to_lowercase()),
        }
    }
    words
}

pub(super) fn mentions_a_result(text: &str) -> bool {
    (words(text).iter()).any(|word| is_in(WINNING, word) || is_in(LOSING, word))
}

fn lines_not_in(lines: &[String], others: &[String]) -> Vec<String> {
    let others: Vec<_> = others.iter().map(|line| words(line)).collect();
    let is_new = |line: &&String| !others.contains(&words(line));
    lines.iter().filter(is_new).cloned().collect()
}

fn lines_with_words(text: &str) -> Vec<String> {
    // Single letters may be the pips of a drawn die.
    let has_words = |line: &&str| words(line).iter().any(|word| word.chars().count() > 1);
    text.lines()
        .map(str::trim)
        .filter(has_words)
        .map_into()
        .collect()
}

/// What is known from a game in which each player holds and nobody wins.
pub(super) struct EndingReader {
    usual_lines: Vec<String>,
    /// For each seat, the words that are printed with that player's roll.
    names: [Vec<String>; 2],
}

impl EndingReader {
    /// The human is also known by whatever the referee typed, since that may be read as a name.
    pub(super) fn learn(played: &PlayedGame) -> Self {
        let first_line = |roll| words(first_line_of(&played.text_after(roll)));
        let typed = words(&typed_lines(&played.log).join(" "));
        Self {
            usual_lines: lines_with_words(&played.text_during(..)),
            names: [[first_line(1), typed].concat(), first_line(2)],
        }
    }

    /// The lines after the winning roll that are not printed during play.
    fn ending(&self, finish: &Finish) -> Vec<String> {
        let draws = finish.played.script.draws_before(finish.played.rolls);
        let lines = lines_with_words(&finish.played.text_during(draws + 1..));
        lines_not_in(&lines, &self.usual_lines)
    }

    fn seat_named(&self, word: &String) -> Option<Seat> {
        let is_usual = |&seat: &Seat| is_in(USUAL_NAMES[seat as usize], word);
        let is_learned = |&seat: &Seat| self.names[seat as usize].contains(word);
        let learned = SEATS.into_iter().filter(is_learned).exactly_one().ok();
        let may_be_a_name = !word.is_empty() && (word == "player" || !is_in(LINKING, word));
        (SEATS.into_iter().find(is_usual)).or(learned.filter(|_| may_be_a_name))
    }

    /// The one player who is named at the start of these words.
    fn subject<'a>(&self, words: impl Iterator<Item = &'a String>) -> Option<Seat> {
        let phrase = words.take_while(|it| is_in(LINKING, it) || self.seat_named(it).is_some());
        let mut seats = phrase.filter_map(|it| self.seat_named(it));
        seats.all_equal_value().ok()
    }

    /// The players who have won, according to each English statement of a result in the lines.
    fn winners_in(&self, lines: &[String]) -> Vec<Seat> {
        let (mut winners, mut is_addressed) = (Vec::new(), false);
        for clause in lines.join(".").split([',', '.', '!', '?', ';']).map(words) {
            // In "Well done, computer, you win", "you" is not the human.
            if is_addressed && clause.contains(&"you".to_owned()) {
                continue;
            }
            is_addressed |= self.subject(clause.iter().rev()) == Some(Seat::Rival);
            for index in clause.iter().positions(|word| mentions_a_result(word)) {
                let (before, verb) = (clause[..index].iter().rev(), &clause[index]);
                let after = self.subject(clause[index + 1..].iter());
                let subject = self.subject(before).or(after.filter(|_| verb == "winner"));
                let has_lost = is_in(LOSING, verb);
                winners.extend(subject.map(|it| if has_lost { it.other() } else { it }));
            }
        }
        winners
    }

    pub(super) fn require_no_wrong_winner(&self, finish: &Finish, seat: Seat) -> RuleResult<()> {
        let ending = self.ending(finish);
        let winners = self.winners_in(&ending);
        if winners.is_empty() || winners.contains(&seat) {
            return Ok(());
        }
        let line = quoted(&ending.iter().filter(|it| mentions_a_result(it)).join(" "));
        let (who, score) = (name_of(seat), score_of(&finish.turns, seat));
        finish.fault(format!(
            "When {who} wins with {score} points, the program prints {line}. It should name the player who won."
        ))
    }

    /// `wins` holds, for each seat, a win with exactly the goal and a win with a few points more.
    pub(super) fn require_winner_named(&self, wins: &[[Finish; 2]]) -> RuleResult<()> {
        let (mut is_stated, mut is_named, mut is_clear) = (false, true, true);
        for ((seat, [exact, clear]), [_, other]) in zip(SEATS, wins).zip(wins.iter().rev()) {
            let own_lines = |finish| lines_not_in(&self.ending(finish), &self.ending(other));
            let text = own_lines(clear).join(". ");
            if own_lines(exact).is_empty() && !text.is_empty() {
                let (who, score) = (name_of(seat), score_of(&exact.turns, seat));
                return exact.fault(format!(
                    "When {who} has banked exactly {score} points, the game ends without {}, which it prints when that player wins with more.",
                    quoted(&text)
                ));
            }
            let winners = self.winners_in(&self.ending(clear));
            let named = words(&text).into_iter().map(|it| self.seat_named(&it));
            is_named &= named.flatten().dedup().eq([seat]);
            is_stated |= winners.contains(&seat);
            is_clear &= !text.is_empty() && !winners.contains(&seat.other());
        }
        if is_clear && (is_stated || is_named) {
            return Ok(());
        }
        unsure("The game ends at the right score. Check that it names the right winner.")
    }
}
