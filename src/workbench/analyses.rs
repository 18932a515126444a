//! The answers that the Explain panels ask for, each computed on demand and then kept.

use std::sync::Arc;

use super::background::{Answer, Memo, Waker};
use crate::labs::cannon::analysis::par::{PlannedShot, Puzzle};
use crate::labs::cannon::analysis::study::{Question, Study};
use crate::labs::exp::{self, Exp};
use crate::labs::pig::analysis::{Advisor, duel};
use crate::labs::pig::{Opponent, Strategy};
use crate::labs::shuffle::Program;
use crate::labs::shuffle::analysis::exact::ExactShuffle;
use crate::labs::shuffle::analysis::{self, Tally};
use crate::platform::{map_in_parallel, with_deep_stack};
use crate::sim::Result;

pub(crate) struct Trials {
    pub tally: Result<Tally>,
    pub is_finished: bool,
}

pub(crate) struct Analyses {
    exp: Memo<Exp, exp::analysis::Analysis>,
    advisor: Memo<Opponent, Advisor>,
    duel: Memo<[Strategy; 2], f64>,
    exact_shuffle: Memo<(Program, usize), ExactShuffle>,
    trials: Memo<(Program, usize, u64, u64), Trials>,
    study: Memo<Question, Study>,
    par: Memo<Puzzle, Option<Vec<PlannedShot>>>,
}

fn fresh<V>(answer: Option<Answer<V>>) -> Option<Arc<V>> {
    answer
        .filter(|answer| answer.is_fresh)
        .map(|answer| answer.value)
}

impl Analyses {
    /// With a waker, answers come from other threads, and until then there is none.
    pub(crate) fn new(wake: Option<&Waker>) -> Self {
        Self {
            exp: Memo::new(wake.cloned()),
            advisor: Memo::new(wake.cloned()),
            duel: Memo::new(wake.cloned()),
            exact_shuffle: Memo::new(wake.cloned()),
            trials: Memo::new(wake.cloned()),
            study: Memo::new(wake.cloned()),
            par: Memo::new(wake.cloned()),
        }
    }

    /// While a slider moves, this may be for an earlier input, which it names.
    pub(crate) fn exp(&self, input: Exp) -> Option<Arc<exp::analysis::Analysis>> {
        self.exp
            .get(input, |&input| exp::analysis::Analysis::new(input))
            .map(|answer| answer.value)
    }

    /// Likewise.
    pub(crate) fn study(&self, question: Question) -> Option<Arc<Study>> {
        self.study
            .get(question, |&question| Study::new(question))
            .map(|answer| answer.value)
    }

    pub(crate) fn advisor(&self, opponent: Opponent) -> Option<Arc<Advisor>> {
        fresh(
            self.advisor
                .get(opponent, |&opponent| Advisor::new(opponent)),
        )
    }

    pub(crate) fn duel(&self, players: [Strategy; 2]) -> Option<f64> {
        fresh(
            self.duel
                .get(players, |&[first, second]| duel(first, second)),
        )
        .map(|chance| *chance)
    }

    pub(crate) fn exact_shuffle(
        &self,
        program: &Program,
        size: usize,
    ) -> Option<Arc<ExactShuffle>> {
        fresh(
            self.exact_shuffle
                .get((program.clone(), size), |(program, size)| {
                    with_deep_stack(|| ExactShuffle::new(program, *size)).unwrap_or(ExactShuffle {
                        matrix: None,
                        orders: None,
                    })
                }),
        )
    }

    /// The tally so far.
    pub(crate) fn trials(
        &self,
        program: &Program,
        size: usize,
        trials: u64,
        seed: u64,
    ) -> Option<Arc<Trials>> {
        fresh(self.trials.stream(
            (program.clone(), size, trials, seed),
            |(program, size, trials, seed), publish| {
                let mut is_wanted = true;
                let tally = analysis::Trials::new(program.clone(), *size, *trials, *seed).and_then(
                    |mut trials| {
                        while is_wanted && let Some(batch) = trials.next_batch() {
                            trials.add_batch(&map_in_parallel(batch, |number| {
                                trials.run_chunk(number)
                            })?);
                            is_wanted = publish(Trials {
                                tally: Ok(trials.tally().clone()),
                                is_finished: false,
                            });
                        }
                        Ok(trials.tally().clone())
                    },
                );
                is_wanted.then_some(Trials {
                    tally,
                    is_finished: true,
                })
            },
        ))
    }

    pub(crate) fn par(&self, puzzle: Puzzle) -> Option<Arc<Option<Vec<PlannedShot>>>> {
        fresh(self.par.get(puzzle, Puzzle::solve))
    }
}
