//! Runs a shuffle millions of times and counts the results.
//!
//! The trials are split into chunks, each with its own random generator. So the counts are the same
//! however many threads run the chunks, and the caller can pause between batches of chunks.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Tally, batched};
use crate::labs::shuffle::Shuffler;
use crate::labs::shuffle::array::{flaw, in_order};
use crate::labs::shuffle::script::{RandomSource, Sandbox, UNKNOWN_LINE, catch_panics};
use crate::sim::number::grouped;
use crate::sim::{Error, Mistake, Result, Rng, Watchdog, refuse};

pub(crate) const MAX_TRIALS: usize = 1_000_000_000;
/// The budget for all trials of one script. When it runs out, they end early and say so.
const MAX_SCRIPT_OPERATIONS: u64 = 200_000_000;
const SCRIPT_OPERATIONS_PER_CHUNK: u64 = 2_000_000;
const BUILT_IN_ITEMS_PER_CHUNK: u64 = 1_500_000;
const SCRIPT_ITEMS_PER_CHUNK: u64 = 10_000;
const CHUNKS_PER_BATCH: u64 = 16;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Trials {
    program: Shuffler,
    seed: u64,
    wanted: u64,
    /// The number of trials in one chunk.
    chunk_size: u64,
    chunks_done: u64,
    operations: u64,
    tally: Tally,
    /// Set when the watchdog stops a chunk, so that the remaining chunks fail without waiting.
    #[serde(skip)]
    stop: OnceLock<Error>,
}

/// The results of one chunk of trials.
pub(crate) struct Chunk {
    tally: Tally,
    /// The number of operations that the script engine performed.
    operations: u64,
}

impl Trials {
    pub(crate) fn new(program: Shuffler, size: usize, wanted: u64, seed: u64) -> Result<Self> {
        if program.is_trace() {
            refuse!(
                "a trace is one run, and one run cannot show a bias: print many shuffles and use \
                 Check"
            );
        }
        let items_per_chunk = match program {
            Shuffler::BuiltIn(_) => BUILT_IN_ITEMS_PER_CHUNK,
            Shuffler::User(_) => SCRIPT_ITEMS_PER_CHUNK,
        };
        Ok(Self {
            program,
            seed,
            wanted,
            chunk_size: items_per_chunk / size as u64,
            chunks_done: 0,
            operations: 0,
            tally: Tally::new(size),
            stop: OnceLock::new(),
        })
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Returns the indexes of the chunks to run next, or `None` when the trials are finished.
    pub(crate) fn next_batch(&self) -> Option<Vec<u64>> {
        let chunks = self.wanted.div_ceil(self.chunk_size);
        if self.chunks_done == chunks || self.operations > MAX_SCRIPT_OPERATIONS {
            return None;
        }
        let end = chunks.min(self.chunks_done + CHUNKS_PER_BATCH);
        Some((self.chunks_done..end).collect())
    }

    pub(crate) fn run_chunk(&self, number: u64, watchdog: &Watchdog) -> Result<Chunk> {
        if let Some(reason) = self.stop.get() {
            return Err(reason.clone());
        }
        let rng = Rng::new(self.seed, &format!("trials {number}"));
        let size = self.tally.size;
        let trials_left = self.wanted - number * self.chunk_size;
        let trials = trials_left.min(self.chunk_size);
        match &self.program {
            Shuffler::BuiltIn(algorithm) => {
                let counts = batched::count(*algorithm, size, trials, rng);
                Ok(Chunk {
                    tally: Tally {
                        size,
                        trials,
                        counts,
                    },
                    operations: 0,
                })
            }
            Shuffler::User(script) => {
                let chunk = catch_panics(|| run_script(&script.text, size, trials, rng, watchdog))?;
                if let Err(reason) = &chunk
                    && watchdog.check().is_err()
                {
                    self.stop.get_or_init(|| reason.clone());
                }
                chunk
            }
        }
    }

    /// Adds a batch's results to the tally, and returns the number of trials added.
    pub(crate) fn add_batch(&mut self, chunks: &[Chunk]) -> usize {
        let before = self.tally.trials;
        for chunk in chunks {
            self.chunks_done += 1;
            self.operations += chunk.operations;
            self.tally.add(&chunk.tally);
        }
        (self.tally.trials - before) as usize
    }
}

fn run_script(
    source: &str,
    size: usize,
    trials: u64,
    rng: Rng,
    watchdog: &Watchdog,
) -> Result<Chunk> {
    let sandbox = Sandbox::new(source, RandomSource::Rng(rng), watchdog)
        .map_err(|mistake| script_error(&mistake))?;
    let expected = in_order(size);
    let mut tally = Tally::new(size);
    let mut operations = 0;
    while tally.trials < trials && operations < SCRIPT_OPERATIONS_PER_CHUNK {
        let items = sandbox
            .run(size)?
            .map_err(|mistake| script_error(&mistake))?;
        check_is_permutation(&items, &expected)?;
        tally.count(items.into_iter().map(|item| item as usize - 1));
        operations += sandbox.operations();
    }
    Ok(Chunk { tally, operations })
}

fn script_error(mistake: &Mistake) -> Error {
    if mistake.line == UNKNOWN_LINE {
        Error::new(format_args!("the script fails: {}", mistake.message))
    } else {
        Error::new(format_args!("the script fails at {mistake}"))
    }
}

fn check_is_permutation(items: &[i64], expected: &[i64]) -> Result {
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    if sorted != expected {
        let flaw = flaw(items, expected)
            .unwrap_or_else(|| format!("there are {} items", grouped(items.len())));
        refuse!("the script does not keep its items: in one trial, {flaw}");
    }
    Ok(())
}
