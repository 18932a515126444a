//! Shuffles millions of times, and counts where each item ends.
//!
//! Trials come in chunks with a random stream each, so the counts do not depend on which thread,
//! or how many, did the work.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::check::position_bias;
use super::exact::Matrix;
use super::printed::flaw;
use super::run::in_order;
use super::script::{Chance, Sandbox, on_deep_stack};
use super::{Program, batched};
use crate::sim::number::{counted, grouped};
use crate::sim::{Error, Mistake, Result, Rng, refuse};

pub(crate) const MAX_TRIALS: usize = 1_000_000_000;
/// All the trials of a script together. They end early, and say so, when this is used up.
const MAX_SCRIPT_OPERATIONS: u64 = 200_000_000;
const SCRIPT_OPERATIONS_PER_CHUNK: u64 = 2_000_000;
const CHUNKS_PER_REPORT: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub size: usize,
    pub trials: u64,
    /// By start row, then end row.
    pub counts: Vec<u64>,
    operations: u64,
}

impl Tally {
    pub(crate) fn new(size: usize) -> Self {
        Self {
            size,
            trials: 0,
            counts: vec![0; size * size],
            operations: 0,
        }
    }

    /// Counts one order, given each item's start row.
    pub(crate) fn count(&mut self, starts: impl Iterator<Item = usize>) {
        self.trials += 1;
        starts
            .enumerate()
            .for_each(|(end, start)| self.counts[start * self.size + end] += 1);
    }

    fn add(&mut self, other: &Self) {
        self.trials += other.trials;
        self.operations += other.operations;
        self.counts
            .iter_mut()
            .zip(&other.counts)
            .for_each(|(ours, theirs)| *ours += theirs);
    }

    pub(crate) fn explanation(&self) -> String {
        let verdict = match position_bias(self) {
            None => "Too few to tell",
            Some(chance) if chance < 1e-4 => {
                "Biased: the positions are far more uneven than luck allows"
            }
            Some(_) => "No bias found: the positions are as even as luck allows",
        };
        format!("{verdict}, in {}", counted(self.trials as usize, "trial"))
    }

    pub(crate) fn matrix(&self) -> Matrix {
        let trials = self.trials.max(1) as f64;
        self.counts
            .chunks(self.size)
            .map(|row| row.iter().map(|&count| count as f64 / trials).collect())
            .collect()
    }
}

/// Runs the trials on all cores. `report` sees the tally grow, and may stop it.
pub(crate) fn measure(
    program: &Program,
    size: usize,
    trials: u64,
    seed: u64,
    mut report: impl FnMut(&Tally) -> ControlFlow<()>,
) -> Result<Tally> {
    if program.is_trace() {
        refuse!(
            "a trace is one run, and one run cannot show a bias: print many shuffles and use Check"
        );
    }
    let chunk_size = if matches!(program, Program::BuiltIn(_)) {
        1_500_000
    } else {
        10_000
    } / size as u64;
    let chunks = trials.div_ceil(chunk_size);
    let run_chunk = |chunk: u64| {
        let rng = Rng::new(seed, &format!("trials {chunk}"));
        let trials = chunk_size.min(trials - chunk * chunk_size);
        match program {
            Program::BuiltIn(algorithm) => Ok(Tally {
                size,
                trials,
                counts: batched::count(*algorithm, size, trials, rng),
                operations: 0,
            }),
            Program::Own(listing) => {
                on_deep_stack(|| script_chunk(&listing.text, size, trials, rng))?
            }
        }
    };
    let mut tally = Tally::new(size);
    for first in (0..chunks).step_by(CHUNKS_PER_REPORT as usize) {
        let parts: Vec<_> = (first..chunks.min(first + CHUNKS_PER_REPORT))
            .into_par_iter()
            .map(run_chunk)
            .collect();
        for part in parts {
            tally.add(&part?);
        }
        if report(&tally).is_break() || tally.operations > MAX_SCRIPT_OPERATIONS {
            break;
        }
    }
    Ok(tally)
}

fn script_chunk(source: &str, size: usize, trials: u64, rng: Rng) -> Result<Tally> {
    let failed = |failure: Mistake| match failure.line {
        0 => Error::new(format_args!("the script fails: {}", failure.message)),
        _ => Error::new(format_args!("the script fails at {failure}")),
    };
    let sandbox = Sandbox::new(source, Chance::Rng(rng)).map_err(failed)?;
    let expected = in_order(size);
    let mut tally = Tally::new(size);
    while tally.trials < trials && tally.operations < SCRIPT_OPERATIONS_PER_CHUNK {
        let items = sandbox.run(size).map_err(failed)?;
        let mut sorted = items.clone();
        sorted.sort_unstable();
        if sorted != expected {
            let flaw = flaw(&items, &expected)
                .unwrap_or_else(|| format!("there are {} items", grouped(items.len())));
            refuse!("the script does not keep its items: in one trial, {flaw}");
        }
        tally.count(items.into_iter().map(|item| item as usize - 1));
        tally.operations += sandbox.operations();
    }
    Ok(tally)
}
