//! The example programs. They are already recorded, so they open without a compiler.

use strum::{IntoStaticStr, VariantArray};

use crate::sim::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Example {
    Factorial,
    Swap,
    Sort,
    Reverse,
    Rows,
    Tree,
    Fibonacci,
}

impl Named for Example {
    const KIND: &'static str = "example";
}

impl Example {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Factorial => "Java: a factorial that wraps round",
            Self::Swap => "C++: a swap that swaps only its copies",
            Self::Sort => "Python: selection sort, bar by bar",
            Self::Reverse => "Java: reversing a linked list",
            Self::Rows => "Python: three rows that are one",
            Self::Tree => "C++: a search tree",
            Self::Fibonacci => "Python: a recursion that repeats itself",
        }
    }

    /// A replay stores this recording, not the example's name, so examples can safely be changed.
    pub(super) fn packed(self) -> &'static str {
        let packed = match self {
            Self::Factorial => include_str!("examples/factorial.recording"),
            Self::Swap => include_str!("examples/swap.recording"),
            Self::Sort => include_str!("examples/sort.recording"),
            Self::Reverse => include_str!("examples/reverse.recording"),
            Self::Rows => include_str!("examples/rows.recording"),
            Self::Tree => include_str!("examples/tree.recording"),
            Self::Fibonacci => include_str!("examples/fibonacci.recording"),
        };
        packed.trim()
    }
}
