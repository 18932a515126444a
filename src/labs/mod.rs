//! The five simulations and their analyses, and a sixth lab that plays back recorded programs.
//!
//! Nothing here draws, reads a file, starts a thread or reads the clock. In each lab's folder,
//! `rules.rs` is the game or the algorithm itself, `lab.rs` connects it to the debugger, and
//! `analysis` explains its numbers.

pub(crate) mod cannon;
pub(crate) mod exp;
mod list;
pub(crate) mod listings;
pub(crate) mod memory;
pub(crate) mod pig;
pub(crate) mod program;
pub(crate) mod shuffle;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use self::list::Listed;

// The tabs appear in this order. `views/labs/mod.rs` must list the same labs, or it won't compile.
list::list_of_labs! {
    Exp => exp::ExpLab,
    Pig => pig::Pig,
    Memory => memory::Memory,
    Shuffle => shuffle::Shuffle,
    Cannon => cannon::Cannon,
    Program => program::Program,
}
