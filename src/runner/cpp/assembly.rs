//! Reads the assembly code that GCC and Clang write, for x86-64 and for 64-bit Arm.

use crate::runner::memory::source_index;
use crate::trace::Sources;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

pub(super) const SYMBOL_PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Location {
    /// An index into the sources, unless it is in a library's header.
    pub file: Option<usize>,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Row<'a> {
    Start,
    End,
    /// With whether the function's prologue ends there.
    Location(Location, bool),
    Label(&'a str),
    /// The mnemonic, and the operands.
    Instruction(&'a str, &'a str),
    Other,
}

impl<'a> Row<'a> {
    pub(super) fn callee(self) -> Option<&'a str> {
        match self {
            Self::Instruction("call" | "callq" | "bl" | "blr", callee) => callee.split('@').next(),
            _ => None,
        }
    }

    /// Whether this is one of the instructions that give up a function's frame.
    pub(super) fn is_in_epilogue(self) -> bool {
        match self {
            Self::Instruction(mnemonic, operands) => {
                mnemonic.starts_with("pop")
                    || matches!(mnemonic, "leave" | "autiasp")
                    || operands.ends_with("%rsp")
                    || operands.starts_with("sp,")
                    || mnemonic.starts_with("ld") && is_saved_on_stack(operands)
            }
            Self::Location(..) | Self::Other => true,
            // Only for debug information, so nothing jumps there.
            Self::Label(label) => label.contains("Ltmp"),
            Self::Start | Self::End => false,
        }
    }
}

/// On Arm, a function gives x19 to x30 and d8 to d15 back as it found them.
fn is_saved_on_stack(operands: &str) -> bool {
    let register = operands.split(',').next().unwrap_or_default();
    let number_after = |letter| register.strip_prefix(letter)?.parse::<u8>().ok();
    let is_saved =
        matches!(number_after('x'), Some(19..)) || matches!(number_after('d'), Some(8..16));
    is_saved && operands.contains("[sp")
}

pub(super) fn is_destructor(symbol: &str) -> bool {
    symbol.contains("_Z")
        && ["D1Ev", "D2Ev", "D1B", "D2B"]
            .iter()
            .any(|it| symbol.contains(it))
}

pub(super) fn is_jump(mnemonic: &str) -> bool {
    mnemonic.starts_with('j') || mnemonic == "b" || mnemonic.starts_with("b.")
}

pub(super) fn is_sanitizer(symbol: &str) -> bool {
    symbol.contains("__asan_") || symbol.contains("__ubsan_")
}

/// The text of the quoted strings in a directive, joined as a path.
fn path_in(directive: &str) -> String {
    let (mut path, mut is_quoted) = (Vec::new(), false);
    let mut bytes = directive.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                is_quoted = !is_quoted;
                path.extend((is_quoted && !path.is_empty()).then_some(b'/'));
            }
            b'\\' if bytes.peek().is_some_and(u8::is_ascii_digit) => {
                let digits = bytes.by_ref().take(3);
                path.push(digits.fold(0, |sum: u8, it| sum.wrapping_mul(8) | (it & 7)));
            }
            b'\\' => path.extend(bytes.next()),
            _ if is_quoted => path.push(byte),
            _ => {}
        }
    }
    String::from_utf8_lossy(&path).into_owned()
}

pub(super) fn rows_of<'a>(assembly: &'a str, sources: &Sources) -> Vec<Row<'a>> {
    let mut files = HashMap::new();
    let row_of = |text: &'a str| {
        let (first, rest) = text
            .trim()
            .split_once([' ', '\t'])
            .unwrap_or((text.trim(), ""));
        let mut numbers = rest
            .split_whitespace()
            .map(|it| it.parse().unwrap_or(0_usize));
        let mut number = || numbers.next().unwrap_or(0);
        match first {
            ".cfi_startproc" => Row::Start,
            ".cfi_endproc" | ".seh_endproc" => Row::End,
            // Some builds of GCC for Windows write these labels in place of `.cfi` directives.
            _ if first.starts_with(".LFB") => Row::Start,
            _ if first.starts_with(".LCFI") => Row::Other,
            ".file" => {
                files.insert(number(), source_index(sources, &path_in(rest)));
                Row::Other
            }
            ".loc" => {
                let file = files.get(&number()).copied().flatten();
                let location = Location {
                    file,
                    line: number(),
                    column: number(),
                };
                Row::Location(location, rest.contains("prologue_end"))
            }
            _ if first.ends_with(':') => Row::Label(first.trim_end_matches(':')),
            _ if first.starts_with(|it: char| it.is_ascii_alphabetic()) => {
                let operands = rest
                    .split(" #")
                    .next()
                    .filter(|_| cfg!(target_arch = "x86_64"));
                Row::Instruction(first, operands.unwrap_or(rest).trim())
            }
            _ => Row::Other,
        }
    };
    assembly.lines().map(row_of).collect()
}

/// The labels at which an exception comes into a function. Its table has the start of a range of
/// code, that range's length, and then such a label.
pub(super) fn landing_pads_in(assembly: &str) -> HashSet<&str> {
    let entries = (assembly.lines())
        .map(|it| it.trim().strip_prefix(".uleb128")?.trim().split_once('-'))
        .tuple_windows();
    let pad_of = |(start, length, pad): (Option<_>, Option<_>, Option<_>)| {
        let ((start, base), (_, from), (pad, pad_base)) = (start?, length?, pad?);
        (from == start && pad_base == base).then_some(pad)
    };
    entries.filter_map(pad_of).collect()
}

/// A function's rows run from `start`, which is just before its first instruction, to `end`.
pub(super) struct Function<'a> {
    pub symbol: &'a str,
    pub start: usize,
    pub end: usize,
    pub head: Location,
}

pub(super) fn functions_in<'a>(rows: &[Row<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut symbol, mut start, mut head) = (Vec::new(), "", 0, None);
    for (index, row) in rows.iter().enumerate() {
        match *row {
            Row::Label(label)
                if head.is_none()
                    && label.starts_with(SYMBOL_PREFIX)
                    && !label.starts_with('.') =>
            {
                symbol = label;
            }
            Row::Location(location, _) => _ = head.get_or_insert(location),
            Row::Start => start = index,
            Row::End => functions.extend(head.take().map(|head| Function {
                symbol,
                start,
                end: index,
                head,
            })),
            _ => {}
        }
    }
    functions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_with_no_landing_pad_does_not_make_one_of_the_next_range() {
        let table = ".uleb128 .Ltmp1-.Lbegin\n.uleb128 .Ltmp2-.Ltmp1\n.byte 0\n.byte 0\n\
            .uleb128 .Ltmp2-.Lbegin\n.uleb128 .Ltmp3-.Ltmp2\n.uleb128 .Ltmp4-.Lbegin\n.byte 0";
        assert_eq!(landing_pads_in(table), HashSet::from([".Ltmp4"]));
    }

    #[test]
    fn an_epilogue_on_arm_takes_in_every_saved_register_but_not_the_result() {
        for (mnemonic, operands, is_in_epilogue) in [
            ("ldr", "w0, [x19, #28]", false),
            ("ldr", "x0, [sp, #8]", false),
            ("ldp", "d0, d1, [sp]", false),
            ("sub", "sp, x29, #32", true),
            ("ldp", "x29, x30, [sp, #32]", true),
            ("ldp", "x20, x19, [sp, #16]", true),
            ("ldr", "d8, [sp, 24]", true),
            ("ldp", "x28, x27, [sp], #48", true),
        ] {
            let row = Row::Instruction(mnemonic, operands);
            assert_eq!(row.is_in_epilogue(), is_in_epilogue, "{operands}");
        }
    }
}
