//! The exercises: their rules, the analyses that explain them, and the checks of other programs.
//!
//! Nothing here draws, reads a file, starts a thread or looks at the wall clock. In each lab's
//! folder, `rules.rs` is the exercise itself, `lab.rs` plugs it into the debugger, `analysis`
//! explains its numbers, and `check` judges another program's output.

pub(crate) mod cannon;
pub(crate) mod checker;
pub(crate) mod exp;
mod list;
pub(crate) mod listings;
pub(crate) mod memory;
pub(crate) mod pig;
pub(crate) mod program;
pub(crate) mod shuffle;
pub(crate) mod source_code;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod tokens;
pub(crate) mod verdict;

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
