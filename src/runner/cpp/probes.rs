//! Adds probes to the assembly code of a student's file. A probe is a call to `tracer.c`, with a tag
//! that says where it is. The compiler's `.loc` directives tell where each line's code begins.

use std::collections::HashSet;
use std::fmt::Write;

use super::assembly::{
    Function, Location, Row, SYMBOL_PREFIX, functions_in, is_destructor, is_jump, is_sanitizer,
    landing_pads_in, rows_of,
};
use crate::runner::memory::{ProbeKind, Tag};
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

struct Prober<'a> {
    rows: &'a [Row<'a>],
    sources: &'a Sources,
    statements: &'a [Statements],
    /// The functions in this file that get probes.
    probed: HashSet<&'a str>,
    landing_pads: HashSet<&'a str>,
    /// By the index of the row that they come before.
    probes: Vec<(usize, Tag)>,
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
        let line = self.statements[file].first_line(location.line);
        Some(Tag {
            kind,
            repeats: self.statements[file].has_whole_loop(line),
            may_block: kind != ProbeKind::Enter,
            file,
            line,
        })
    }

    /// The tag for code at this location, unless the student wrote nothing there.
    fn line_tag(&self, location: Location, function: &Function<'_>) -> Option<Tag> {
        let is_empty =
            self.statements[location.file?].has_no_code((location.line, location.column));
        let is_written = location != function.head && location.column > 0 && !is_empty;
        self.tag(ProbeKind::Line, location).filter(|_| is_written)
    }

    /// Splits a function into runs of rows, each of which belongs to one line and is entered only at
    /// its start. Also adds the probes that are not for lines.
    fn runs_in(&mut self, function: &Function<'a>) -> Vec<(usize, Location, Option<Tag>)> {
        let rows = &self.rows[function.start..function.end];
        let mut is_in_prologue = rows.iter().any(|it| matches!(it, Row::Location(_, true)));
        let (mut runs, mut location, mut written) = (Vec::new(), function.head, function.head);
        let (mut is_new_run, mut follows_check, mut is_landing) = (true, false, false);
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
                // What follows only keeps the exception, up to the first jump or call.
                Row::Label(label) if self.landing_pads.contains(label) => is_landing = true,
                Row::Label(label) => is_new_run |= !follows_check && !label.contains("Ltmp"),
                Row::Instruction(mnemonic, _) => {
                    let tag = self
                        .line_tag(location, function)
                        .filter(|_| !is_in_prologue && !is_landing);
                    is_landing &= !is_jump(mnemonic) && row.callee().is_none();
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
        let line = location
            .file
            .and_then(|it| self.sources.files[it].line(location.line))
            .unwrap_or_default();
        let texts = [
            line.trim_start(),
            line.get(location.column - 1..).unwrap_or_default(),
        ];
        only_jumps
            && !texts
                .iter()
                .any(|text| JUMPS.iter().any(|it| text.starts_with(it)))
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
        landing_pads: landing_pads_in(assembly),
        probes: Vec::new(),
    };
    let mut functions = functions_in(&rows);
    functions.retain(|it| prober.is_students(it));
    prober.probed = functions.iter().map(|it| it.symbol).collect();
    for function in &functions {
        prober.probe(function);
    }
    prober.probes.sort_by_key(|&(index, tag)| (index, tag.kind));
    let mut remaining = prober.probes.into_iter().peekable();
    let mut out = String::with_capacity(assembly.len() * 2);
    for (index, text) in assembly.lines().enumerate() {
        while let Some((_, tag)) = remaining.next_if(|it| it.0 == index) {
            write_probe(tag, &mut out);
        }
        match rows[index].callee() {
            // These handlers would need another library, so `tracer.c` has its own.
            Some(_) => out.push_str(&text.replace("__ubsan_handle_", "steplab_")),
            None => out.push_str(text),
        }
        out.push('\n');
    }
    out
}
