//! How a program takes x and n, and how to play it with them.

use super::stated::{MeaningOfN, StatedInterface, fill_in};
use super::sums::Case;
use crate::grading::builtin::exp::checker::notation::with_plain_numbers;
use crate::grading::referee::opening::begin_with;
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::text::prompt;
use crate::runner::{Games, Log, RunConfig};

#[derive(Clone, Default)]
pub(in crate::grading) struct InputFormat {
    pub(super) stated: StatedInterface,
    /// The lines to type before x and n, such as a name or a menu choice.
    pub(super) opening: Vec<String>,
    /// The lines to type, in which `{x}`, `{n}` and `{tolerance}` stand for numbers.
    pub(super) template: String,
    /// Whether the program prints nothing until its input ends.
    pub(super) reads_to_the_end: bool,
    /// `None` if the program sums n terms, and does not make clear that it means to.
    pub(super) meaning_of_n: Option<MeaningOfN>,
    /// What it printed before each line of the template, and then its answer, in an easy case.
    pub(super) prompts: Vec<String>,
    pub(super) usual_answer: String,
    /// Whether it prints an eˣ from a function that the harness cannot watch.
    pub(super) shows_unwatched_exp: bool,
}

pub(super) struct Played {
    pub log: Log,
    /// What the program printed after the last line. Empty if it did not take every line.
    pub answer: String,
}

impl InputFormat {
    pub(super) fn has(&self, placeholder: &str) -> bool {
        self.template.contains(placeholder)
    }

    /// How many fewer terms the program adds than if n were the highest power.
    pub(super) fn offset(&self) -> usize {
        usize::from(self.meaning_of_n != Some(MeaningOfN::HighestPower))
    }

    /// `skewed` is a library function whose results are doubled.
    pub(super) fn play(
        &self,
        games: &mut Games,
        case: Case,
        skewed: Option<&str>,
    ) -> RuleResult<Played> {
        let config = RunConfig {
            skewed: skewed.map(str::to_owned),
            ..RunConfig::default()
        };
        let mut game = begin_with(games, config, &self.opening)?;
        for (index, line) in fill_in(&self.template, case).lines().enumerate() {
            // A program that refuses one number asks for it again, and must not get the next one.
            let is_new = |usual: &String| prompt(usual) != prompt(&game.last_text());
            if !game.wants_line() || self.prompts.get(index).is_some_and(is_new) {
                let (log, answer) = (game.into_log(), String::new());
                return Ok(Played { log, answer });
            }
            game.type_line(line)?;
        }
        if self.reads_to_the_end {
            game.end_input()?;
        }
        let answer = with_plain_numbers(&game.last_text());
        let log = game.into_log();
        Ok(Played { log, answer })
    }
}
