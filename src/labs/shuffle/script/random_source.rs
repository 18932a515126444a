//! The source of the numbers that a script's `random` function returns.

use crate::sim::Rng;

#[derive(Debug)]
pub(crate) enum RandomSource {
    Rng(Rng),
    Path(ChoicePath),
}

impl RandomSource {
    /// Returns an integer in `0..bound`.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        match self {
            Self::Rng(rng) => rng.below(bound),
            Self::Path(path) => path.next_answer(bound),
        }
    }
}

/// Predetermined results for `random`, used to run a script once for each sequence of choices.
#[derive(Debug, Default)]
pub(crate) struct ChoicePath {
    choices: Vec<Choice>,
    /// How many of the choices the current run has used.
    used: usize,
}

#[derive(Debug)]
struct Choice {
    answer: u64,
    bound: u64,
}

impl Choice {
    fn is_last(&self) -> bool {
        self.answer + 1 == self.bound
    }
}

impl ChoicePath {
    /// If the path has no choices left, this appends a new choice whose answer is 0.
    fn next_answer(&mut self, bound: u64) -> u64 {
        if self.used == self.choices.len() {
            self.choices.push(Choice { answer: 0, bound });
        }
        let answer = self.choices[self.used].answer;
        self.used += 1;
        answer
    }

    /// The chance that a truly random run makes exactly these choices.
    pub(crate) fn chance(&self) -> f64 {
        let mut chance = 1.0;
        for choice in &self.choices {
            chance *= 1.0 / choice.bound as f64;
        }
        chance
    }

    pub(crate) fn is_last(&self) -> bool {
        self.choices.iter().all(Choice::is_last)
    }

    /// Moves to the next path. The answers count upwards like the digits of an odometer.
    pub(crate) fn advance(&mut self) {
        while self.choices.last().is_some_and(Choice::is_last) {
            self.choices.pop();
        }
        if let Some(choice) = self.choices.last_mut() {
            choice.answer += 1;
        }
        self.used = 0;
    }
}
