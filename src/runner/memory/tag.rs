//! The number that a probe passes to the harness. `tracer.c` reads the same bits.

/// Probes at the same place run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ProbeKind {
    Enter,
    Line,
    Return,
    /// Before a call to a destructor.
    Destroy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub kind: ProbeKind,
    /// Whether the code after the probe calls something that could print, wait or hang.
    pub may_block: bool,
    /// Whether the line holds the whole body of a loop, each turn of which is a step.
    pub repeats: bool,
    /// An index into the sources.
    pub file: usize,
    pub line: usize,
}

impl Tag {
    pub(crate) fn bits(self) -> usize {
        self.kind as usize
            | usize::from(self.may_block) << 2
            | usize::from(self.repeats) << 3
            | self.file << 4
            | self.line << 10
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        use ProbeKind::{Destroy, Enter, Line, Return};
        let bits = bits as usize;
        Self {
            kind: [Enter, Line, Return, Destroy][bits & 3],
            may_block: bits & 4 != 0,
            repeats: bits & 8 != 0,
            file: bits >> 4 & 63,
            line: bits >> 10,
        }
    }
}
