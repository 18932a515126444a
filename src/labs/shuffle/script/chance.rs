//! Where a script's `random` gets its answers.

use crate::sim::Rng;

#[derive(Debug)]
pub(crate) enum Chance {
    Rng(Rng),
    Path(ChoicePath),
}

impl Chance {
    /// A whole number in `0..bound`.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        match self {
            Self::Rng(rng) => rng.below(bound),
            Self::Path(path) => path.next_answer(bound),
        }
    }
}

/// Set answers for one run, so that a script can be led down each of its paths in turn.
#[derive(Debug, Default)]
pub(crate) struct ChoicePath {
    choices: Vec<Choice>,
    /// How many of them this run has asked for.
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
    /// A call beyond the end of the path is answered with 0, and added to it.
    fn next_answer(&mut self, bound: u64) -> u64 {
        if self.used == self.choices.len() {
            self.choices.push(Choice { answer: 0, bound });
        }
        let answer = self.choices[self.used].answer;
        self.used += 1;
        answer
    }

    /// The chance that random answers take this path.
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

    /// Goes on to the next path, turning the answers over like an odometer.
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
