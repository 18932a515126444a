//! The five simulations with the analyses that explain them, and a player of recorded programs.
//!
//! Nothing here draws, reads a file, starts a thread or looks at the wall clock. In each lab's
//! folder, `rules.rs` is the game or the algorithm itself, `lab.rs` connects it to the debugger, and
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

// In the order of the tabs. `views/labs/mod.rs` does not compile until it lists the same labs.
list::list_of_labs! {
    Exp => exp::ExpLab,
    Pig => pig::Pig,
    Memory => memory::Memory,
    Shuffle => shuffle::Shuffle,
    Cannon => cannon::Cannon,
    Program => program::Program,
}
