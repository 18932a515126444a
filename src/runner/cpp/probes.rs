//! Adds probes to the assembly code of a student's file. A probe is a call to `tracer.c`, with a tag
//! that says where it is. The compiler's `.loc` directives tell where each line's code begins.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::runner::memory::{ProbeKind, Tag, source_index};
use crate::runner::syntax::Statements;
use crate::trace::Sources;

/// The starts of the names of functions that the compiler writes, and that have no lines of their own.
const GENERATED: [&str; 7] = [
    "_GLOBAL_",
    "_Z41__static_init",
    "__cxx_global",
    "__tcf_",
    "_sub_",
    "asan.",
    "_ZThn",
];
/// Besides destructors, these are all that runs while an exception passes through a function.
const CLEAN_UPS: [&str; 3] = ["_Unwind_Resume", "__cxa_end_catch", "__cxa_free_exception"];
/// A line that compiles to nothing but a jump is a step only if it starts with one of these.
const JUMPS: [&str; 7] = ["break", "continue", "goto", "return", "while", "for", "do"];
const SYMBOL_PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Location {
    /// An index into the sources, unless it is in a library's header.
    file: Option<usize>,
    line: usize,
    column: usize,
}

#[derive(Clone, Copy, Debug)]
enum Row<'a> {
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
    fn callee(self) -> Option<&'a str> {
        match self {
            Self::Instruction("call" | "callq" | "bl" | "blr", callee) => callee.split('@').next(),
            _ => None,
        }
    }

    /// Whether this is one of the instructions that give up a function's frame.
    fn is_in_epilogue(self) -> bool {
        match self {
            Self::Instruction(mnemonic, operands) => {
                mnemonic.starts_with("pop")
                    || matches!(mnemonic, "leave" | "autiasp")
                    || operands.ends_with("%rsp")
                    || operands.starts_with("sp,")
                    || operands.starts_with("x29, x30")
                    || operands.contains("[sp],")
            }
            Self::Location(..) | Self::Other => true,
            // Only for debug information, so nothing jumps there.
            Self::Label(label) => label.contains("Ltmp"),
            Self::Start | Self::End => false,
        }
    }
}

fn is_destructor(symbol: &str) -> bool {
    symbol.contains("_Z")
        && ["D1Ev", "D2Ev", "D1B", "D2B"]
            .iter()
            .any(|it| symbol.contains(it))
}

fn is_sanitizer(symbol: &str) -> bool {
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

fn rows_of<'a>(assembly: &'a str, sources: &Sources) -> Vec<Row<'a>> {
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
            ".cfi_endproc" => Row::End,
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

struct Prober<'a> {
    rows: &'a [Row<'a>],
    sources: &'a Sources,
    statements: &'a [Statements],
    /// The functions in this file that get probes.
    probed: HashSet<&'a str>,
    /// By the index of the row that they come before.
    probes: Vec<(usize, Tag)>,
}

/// A function's rows run from `start`, which is its `.cfi_startproc`, to `end`.
struct Function<'a> {
    symbol: &'a str,
    start: usize,
    end: usize,
    head: Location,
}

fn functions_in<'a>(rows: &[Row<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut symbol, mut start, mut head) = (Vec::new(), "", 0, None);
    for (index, row) in rows.iter().enumerate() {
        match *row {
            Row::Label(label)
                if head.is_none()
                    && label.starts_with(SYMBOL_PREFIX)
                    && !label.starts_with('.') =>
            {
                symbol = label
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

impl<'a> Prober<'a> {
    fn is_students(&self, function: &Function<'_>) -> bool {
        let Function { symbol, head, .. } = function;
        let name = symbol.strip_prefix(SYMBOL_PREFIX).unwrap_or(symbol);
        let is_generated =
            GENERATED.iter().any(|it| name.starts_with(it)) || name.ends_with("D0Ev");
        head.file.is_some_and(|file| {
            let is_implicit =
                self.statements[file].is_in_class_head((head.line, head.column.max(1)));
            head.line > 0 && !is_generated && !is_implicit
        })
    }

    fn tag(&self, kind: ProbeKind, location: Location) -> Option<Tag> {
        let file = location.file.filter(|_| location.line > 0)?;
        Some(Tag {
            kind,
            may_block: kind != ProbeKind::Enter,
            file,
            line: self.statements[file].first_line(location.line),
        })
    }

    /// The tag for code at this location, unless the student wrote nothing there.
    fn line_tag(&self, location: Location, function: &Function<'_>) -> Option<Tag> {
        let is_brace = self.statements[location.file?].is_brace((location.line, location.column));
        let is_written = location != function.head && location.column > 0 && !is_brace;
        self.tag(ProbeKind::Line, location).filter(|_| is_written)
    }

    /// Splits a function into runs of rows, each of which belongs to one line and is entered only at
    /// its start. Also adds the probes that are not for lines.
    fn runs_in(&mut self, function: &Function<'a>) -> Vec<(usize, Location, Option<Tag>)> {
        let rows = &self.rows[function.start..function.end];
        let mut is_in_prologue = rows.iter().any(|it| matches!(it, Row::Location(_, true)));
        let (mut runs, mut location, mut written) = (Vec::new(), function.head, function.head);
        let (mut is_new_run, mut follows_check) = (true, false);
        for (index, &row) in (function.start..).zip(rows) {
            match row {
                Row::Location(new, ends_prologue) => {
                    is_in_prologue &= !ends_prologue;
                    // Clang gives line 0 to its own code, in the middle of a line's.
                    location = if new.line > 0 { new } else { location };
                    written = if location.file.is_some() {
                        location
                    } else {
                        written
                    };
                }
                Row::Label(label) => is_new_run |= !follows_check && !label.contains("Ltmp"),
                Row::Instruction(mnemonic, _) => {
                    let tag = self
                        .line_tag(location, function)
                        .filter(|_| !is_in_prologue);
                    if std::mem::take(&mut is_new_run)
                        || runs.last().is_some_and(|(_, _, last)| *last != tag)
                    {
                        runs.push((index, location, tag));
                    }
                    follows_check = row.callee().is_some_and(is_sanitizer);
                    is_new_run = row.callee().is_some_and(|it| self.probed.contains(it));
                    if row.callee().is_some_and(is_destructor) {
                        self.probes
                            .extend(self.tag(ProbeKind::Destroy, written).map(|it| (index, it)));
                    }
                    if matches!(mnemonic, "ret" | "retq" | "retaa") {
                        let epilogue = self.rows[..index]
                            .iter()
                            .rev()
                            .take_while(|it| it.is_in_epilogue());
                        let tag = self.tag(ProbeKind::Return, written);
                        self.probes
                            .extend(tag.map(|it| (index - epilogue.count(), it)));
                    }
                }
                _ => {}
            }
        }
        runs
    }

    /// Whether a run is only the compiler's own tidying up, which it has put down to some line.
    fn is_tidying(&self, rows: &[Row<'_>], location: Location) -> bool {
        let mut callees = rows
            .iter()
            .filter_map(|it| it.callee())
            .filter(|it| !is_sanitizer(it))
            .peekable();
        if callees.peek().is_some() {
            return callees
                .all(|it| is_destructor(it) || CLEAN_UPS.iter().any(|name| it.ends_with(name)));
        }
        let only_jumps = rows.iter().all(|it| !matches!(it, Row::Instruction(mnemonic, _) if !matches!(*mnemonic, "jmp" | "b" | "nop" | "endbr64")));
        let text = || {
            self.sources
                .files
                .get(location.file?)?
                .line(location.line)?
                .get(location.column - 1..)
        };
        only_jumps && !text().is_some_and(|text| JUMPS.iter().any(|it| text.starts_with(it)))
    }

    fn probe(&mut self, function: &Function<'a>) {
        self.probes.extend(
            self.tag(ProbeKind::Enter, function.head)
                .map(|it| (function.start + 1, it)),
        );
        let earlier = self.probes.len();
        let runs = self.runs_in(function);
        let returns = self.probes[earlier..]
            .iter()
            .filter(|it| it.1.kind == ProbeKind::Return);
        let returns: Vec<_> = returns.map(|it| it.0).collect();
        let ends = runs.iter().skip(1).map(|run| run.0).chain([function.end]);
        let starts: Vec<_> = runs
            .iter()
            .zip(ends)
            .filter_map(|(&(start, location, tag), end)| {
                Some((
                    start,
                    tag.filter(|_| !self.is_tidying(&self.rows[start..end], location))?,
                ))
            })
            .collect();
        let ends = starts
            .iter()
            .skip(1)
            .map(|start| start.0)
            .chain([function.end]);
        for (&(start, tag), end) in starts.iter().zip(ends) {
            let mut callees = self.rows[start..end].iter().filter_map(|it| it.callee());
            let may_block = callees.any(|it| !is_sanitizer(it) && !self.probed.contains(it));
            // A `return` with no value may have no code before the epilogue.
            let epilogue = returns.iter().find(|&&at| {
                at <= start && self.rows[at..start].iter().all(|it| it.is_in_epilogue())
            });
            self.probes
                .push((*epilogue.unwrap_or(&start), Tag { may_block, ..tag }));
        }
    }
}

/// It changes no register and no flag.
fn write_probe(tag: Tag, out: &mut String) {
    let (bits, callee) = (tag.bits(), format!("{SYMBOL_PREFIX}steplab_probe"));
    _ = if cfg!(target_arch = "aarch64") {
        let (low, high) = (bits & 0xffff, bits >> 16);
        writeln!(
            out,
            "\tstp x16, x30, [sp, #-16]!\n\tmovz x16, #{low}\n\tmovk x16, #{high}, lsl #16\n\
             \tbl {callee}\n\tldp x16, x30, [sp], #16"
        )
    } else {
        writeln!(out, "\tpushq ${bits}\n\tcall {callee}")
    };
}

/// `statements` has an entry for each of the sources.
pub(super) fn with_probes(assembly: &str, sources: &Sources, statements: &[Statements]) -> String {
    let rows = rows_of(assembly, sources);
    let mut prober = Prober {
        rows: &rows,
        sources,
        statements,
        probed: HashSet::new(),
        probes: Vec::new(),
    };
    let mut functions = functions_in(&rows);
    functions.retain(|it| prober.is_students(it));
    prober.probed = functions.iter().map(|it| it.symbol).collect();
    for function in &functions {
        prober.probe(function);
    }
    prober.probes.sort_by_key(|&(index, tag)| (index, tag.kind));
    let mut probes = prober.probes.into_iter().peekable();
    let mut out = String::with_capacity(assembly.len() * 2);
    for (index, text) in assembly.lines().enumerate() {
        while let Some((_, tag)) = probes.next_if(|it| it.0 == index) {
            write_probe(tag, &mut out);
        }
        match rows[index]
            .callee()
            .filter(|it| it.contains("__ubsan_handle_out_of_bounds"))
        {
            Some(handler) => out
                .push_str(&text.replace(handler, &format!("{SYMBOL_PREFIX}steplab_out_of_bounds"))),
            None => out.push_str(text),
        }
        out.push('\n');
    }
    out
}
