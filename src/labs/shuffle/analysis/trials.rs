//! Shuffles millions of times.
//!
//! Trials come in chunks with a random generator each. So the caller may run chunks on any number
//! of threads, and stop between batches, and the counts come out the same.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Tally, batched};
use crate::labs::shuffle::Program;
use crate::labs::shuffle::array::{flaw, in_order};
use crate::labs::shuffle::script::{Chance, Sandbox, UNKNOWN_LINE, contain_panics};
use crate::sim::number::grouped;
use crate::sim::{Error, Mistake, Result, Rng, Watchdog, refuse};

pub(crate) const MAX_TRIALS: usize = 1_000_000_000;
/// All the trials of a script together. They end early, and say so, when this is used up.
const MAX_SCRIPT_OPERATIONS: u64 = 200_000_000;
const SCRIPT_OPERATIONS_PER_CHUNK: u64 = 2_000_000;
const BUILT_IN_ITEMS_PER_CHUNK: u64 = 1_500_000;
const SCRIPT_ITEMS_PER_CHUNK: u64 = 10_000;
const CHUNKS_PER_BATCH: u64 = 16;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Trials {
    program: Program,
    seed: u64,
    wanted: u64,
    /// In trials.
    chunk_size: u64,
    chunks_done: u64,
    operations: u64,
    tally: Tally,
    /// Why a watchdog stopped a chunk. The others then need not wait for their own.
    #[serde(skip)]
    stop: OnceLock<Error>,
}

/// What one chunk of trials came to.
pub(crate) struct Chunk {
    tally: Tally,
    /// Those of the script engine.
    operations: u64,
}

impl Trials {
    pub(crate) fn new(program: Program, size: usize, wanted: u64, seed: u64) -> Result<Self> {
        if program.is_trace() {
            refuse!(
                "a trace is one run, and one run cannot show a bias: print many shuffles and use \
                 Check"
            );
        }
        let items_per_chunk = match program {
            Program::BuiltIn(_) => BUILT_IN_ITEMS_PER_CHUNK,
            Program::User(_) => SCRIPT_ITEMS_PER_CHUNK,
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

    /// The counts so far.
    pub(crate) fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The numbers of the chunks to run next, or `None` at the end.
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
            Program::BuiltIn(algorithm) => {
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
            Program::User(listing) => {
                let chunk =
                    contain_panics(|| run_script(&listing.text, size, trials, rng, watchdog))?;
                if let Err(reason) = &chunk
                    && watchdog.check().is_err()
                {
                    self.stop.get_or_init(|| reason.clone());
                }
                chunk
            }
        }
    }

    /// Takes in the chunks of a batch, and tells how many trials they held.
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
    let sandbox = Sandbox::new(source, Chance::Rng(rng), watchdog)
        .map_err(|mistake| script_fails(&mistake))?;
    let expected = in_order(size);
    let mut tally = Tally::new(size);
    let mut operations = 0;
    while tally.trials < trials && operations < SCRIPT_OPERATIONS_PER_CHUNK {
        let items = sandbox
            .run(size)?
            .map_err(|mistake| script_fails(&mistake))?;
        check_items_are_kept(&items, &expected)?;
        tally.count(items.into_iter().map(|item| item as usize - 1));
        operations += sandbox.operations();
    }
    Ok(Chunk { tally, operations })
}

fn script_fails(mistake: &Mistake) -> Error {
    if mistake.line == UNKNOWN_LINE {
        Error::new(format_args!("the script fails: {}", mistake.message))
    } else {
        Error::new(format_args!("the script fails at {mistake}"))
    }
}

fn check_items_are_kept(items: &[i64], expected: &[i64]) -> Result {
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    if sorted != expected {
        let flaw = flaw(items, expected)
            .unwrap_or_else(|| format!("there are {} items", grouped(items.len())));
        refuse!("the script does not keep its items: in one trial, {flaw}");
    }
    Ok(())
}
