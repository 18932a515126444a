//! Follows a program's calls, and decides which of their variables are shown.

use std::ops::Range;
use std::sync::Arc;

use super::dwarf::{Bound, Op};
use super::objects::Objects;
use super::pointers::link;
use super::regions::{Style, Whole};
use super::symbols::{Locations, Symbols, Variable};
use super::tag::{ProbeKind, Tag};
use super::types::TypeId;
use super::values::is_pattern;
use crate::runner::encoder::TraceEncoder;
use crate::runner::report::{FrameState, MachineEvent};
use crate::runner::syntax::Initialiser;
use crate::trace::value::Shown;
use crate::trace::{Change, Failure, Place, Root, Scope, Value};

const MAX_WARNINGS: usize = 20;

pub(crate) struct Mirror {
    /// Reads of variables that have no value.
    pub warnings: Vec<Failure>,
    symbols: Arc<Symbols>,
    objects: Objects,
    frames: Vec<Frame>,
    /// The calls that have ended since the last step.
    ended: Vec<Frame>,
    /// No frame before this one has changed since the last step.
    first_moved: usize,
    /// Objects whose destructors are running, each with the number of calls at its start.
    doomed: Vec<(usize, u64)>,
    has_globals: bool,
}

struct Frame {
    serial: u64,
    function: Option<usize>,
    /// An address in the program's file.
    pc: u64,
    tag: Tag,
    /// The line at which its variables were last listed, or `None` while the call is not recorded.
    listed_at: Option<usize>,
    memory: Range<u64>,
    /// By their DWARF numbers.
    registers: Vec<u64>,
    locals: Vec<Local>,
}

struct Local {
    /// An index into its function's variables.
    variable: usize,
    /// The start of its region, if it has one of its own.
    address: Option<u64>,
    /// For a plain variable with no value yet, what its memory holds.
    unset_bits: Option<u64>,
}

impl Frame {
    fn run(&self, ops: &[Op], objects: &Objects) -> Option<u64> {
        ops.iter().try_fold(0_u64, |value, op| match *op {
            Op::Address(address) => Some(address.wrapping_add(objects.memory.bias)),
            Op::Register(number, offset) => {
                Some(self.registers.get(usize::from(number))?.wrapping_add_signed(offset))
            }
            Op::FrameBase(offset) => {
                let base = &objects.symbols.function(self.function?).frame_base;
                let is_sound = base
                    .iter()
                    .all(|(_, ops)| !matches!(ops[..], [Op::FrameBase(_), ..]));
                Some(
                    is_sound
                        .then(|| self.locate(base, objects))??
                        .wrapping_add_signed(offset),
                )
            }
            Op::FrameTop => Some(self.memory.end),
            Op::Add(offset) => Some(value.wrapping_add_signed(offset)),
            Op::Load => Some(objects.memory.word(value)),
            Op::Unknown => None,
        })
    }

    fn locate(&self, locations: &Locations, objects: &Objects) -> Option<u64> {
        let here = locations.iter().find(|(code, _)| code.contains(&self.pc));
        self.run(
            &here.or(locations.last()).filter(|it| !it.1.is_empty())?.1,
            objects,
        )
    }

    fn address_and_type(
        &self,
        variable: &Variable,
        objects: &mut Objects,
    ) -> Option<(u64, TypeId)> {
        let mut types = std::mem::take(&mut objects.types);
        let kind = types.with_lengths(variable.kind, &|bound| match bound {
            Bound::Number(number) => Some(*number),
            Bound::Computed(ops) => self.run(ops, objects),
            Bound::Variable(entry) => Some(
                objects
                    .memory
                    .word(self.locate(objects.symbols.lengths.get(entry)?, objects)?),
            ),
        });
        objects.types = types;
        let address = self.locate(&variable.locations, objects)?;
        (objects.memory.known_bytes(address) > 0).then_some((address, kind))
    }
}

impl Mirror {
    pub(crate) fn new(symbols: &Arc<Symbols>) -> Self {
        Self {
            warnings: Vec::new(),
            symbols: Arc::clone(symbols),
            objects: Objects::new(symbols),
            frames: Vec::new(),
            ended: Vec::new(),
            first_moved: 0,
            doomed: Vec::new(),
            has_globals: false,
        }
    }

    pub(crate) fn is_constant(&self, address: u64) -> bool {
        self.objects.memory.constant_at(address).is_some()
    }

    pub(crate) fn handle(&mut self, event: MachineEvent, encoder: &mut TraceEncoder) {
        let memory = &mut self.objects.memory;
        match event {
            MachineEvent::Base(address) => {
                memory.bias = address.wrapping_sub(self.symbols.base);
                let starts = self
                    .symbols
                    .fixed_variables()
                    .map(|(at, size)| (at.wrapping_add(memory.bias), size));
                memory.globals = starts
                    .map(|(at, size)| (at, at.saturating_add(size)))
                    .collect();
            }
            MachineEvent::Frame(state) => self.move_frame(state),
            MachineEvent::Registers(registers) => {
                if let Some(frame) = self.frames.last_mut() {
                    frame.registers = registers;
                }
            }
            MachineEvent::Fill(address, word, count) => memory.fill(address, word, count),
            MachineEvent::Allocate(address, size) => {
                _ = memory
                    .blocks
                    .insert(address, address.saturating_add(size.max(1)))
            }
            MachineEvent::Free(address) => {
                if let Some(end) = memory.blocks.remove(&address) {
                    self.objects.remove_all(&(address..end), true);
                }
            }
            MachineEvent::Line => {
                if let Some(line) = self.update(encoder) {
                    self.warn_of_unset_reads();
                    encoder.line(line);
                }
            }
            MachineEvent::Return(registers) => self.end_call(&registers, encoder),
            MachineEvent::Destroy(address) => {
                self.update(encoder);
                self.doomed.push((self.frames.len(), address));
            }
            MachineEvent::Sync => _ = self.update(encoder).map(|line| encoder.move_to(line)),
        }
    }

    fn move_frame(&mut self, state: FrameState) {
        let FrameState { index, serial, .. } = state;
        let pc = state.pc.wrapping_sub(self.objects.memory.bias).wrapping_sub(1);
        let (tag, memory) = (Tag::from_bits(state.tag), state.bottom.min(state.top)..state.top);
        let is_known = self.frames.get(index).is_some_and(|it| it.serial == serial);
        self.keep_frames(index.saturating_add(usize::from(is_known)));
        self.first_moved = self
            .first_moved
            .min(self.frames.len() - usize::from(is_known));
        match self.frames.last_mut().filter(|_| is_known) {
            Some(frame) => (frame.pc, frame.tag, frame.memory) = (pc, tag, memory),
            None => self.frames.push(Frame {
                serial,
                function: self.symbols.function_at(pc),
                pc,
                tag,
                listed_at: None,
                memory,
                registers: Vec::new(),
                locals: Vec::new(),
            }),
        }
    }

    fn keep_frames(&mut self, count: usize) {
        self.ended
            .extend(self.frames.drain(count.min(self.frames.len())..));
    }

    fn end_call(&mut self, registers: &[u64], encoder: &mut TraceEncoder) {
        let Some(line) = self.update(encoder) else {
            return;
        };
        let function = self.frames.last().and_then(|it| it.function);
        let value = function.map(|it| {
            self.objects
                .read_result(self.symbols.function(it).result, registers)
        });
        self.objects.update(encoder);
        encoder.returned(line, value.unwrap_or(Value::Unset));
        self.keep_frames(self.frames.len() - 1);
        self.first_moved = self.frames.len();
    }

    /// Records the state. Returns the line of the innermost call.
    fn update(&mut self, encoder: &mut TraceEncoder) -> Option<usize> {
        self.objects.next_id = encoder.snapshot.objects.len();
        for frame in std::mem::take(&mut self.ended) {
            // An array of variable length may lie below the stack pointer that was last reported.
            frame
                .locals
                .iter()
                .filter_map(|it| it.address)
                .for_each(|it| self.objects.remove(it, true));
            self.objects.remove_all(&frame.memory, true);
        }
        let recorded = self.frames.iter().rposition(|it| it.listed_at.is_some());
        encoder.unwind(recorded.map_or(0, |it| it + 1));
        let (outermost, innermost) = (&self.frames.first()?.memory, &self.frames.last()?.memory);
        self.objects.memory.stack = innermost.start..outermost.end;
        self.stop_reading_destroyed();
        let symbols = Arc::clone(&self.symbols);
        if !std::mem::replace(&mut self.has_globals, true) {
            for global in &symbols.globals {
                let address = global
                    .fixed_address()
                    .unwrap_or(0)
                    .wrapping_add(self.objects.memory.bias);
                self.add_variable(None, global, (address, global.kind), false);
            }
        }
        // A variable's first value counts, so this comes before the changes are read.
        for index in self.first_moved.saturating_sub(1)..self.frames.len() {
            self.notice_first_values(index, index >= self.first_moved);
        }
        for index in self.first_moved..self.frames.len() {
            self.list_variables(index, &symbols, encoder);
        }
        self.first_moved = self.frames.len();
        self.find_unfinished(&symbols);
        self.objects.update(encoder);
        self.frames.last().map(|it| it.tag.line)
    }

    /// A student's own destructor is stepped through first.
    fn stop_reading_destroyed(&mut self) {
        let name_of = |frame: &Frame| Some(&*self.symbols.function(frame.function?).name);
        while let Some(&(depth, address)) = self.doomed.last() {
            if self
                .frames
                .get(depth)
                .and_then(name_of)
                .is_some_and(|it| it.contains('~'))
            {
                return;
            }
            self.doomed.pop();
            let is_in_destructor = self
                .frames
                .get(depth.wrapping_sub(1))
                .and_then(name_of)
                .is_some_and(|it| it.contains('~'));
            let is_on_stack = self.objects.memory.stack.contains(&address);
            match self.objects.regions.whole_at(address) {
                Some((start, whole))
                    if start == address && whole.is_temporary && !is_in_destructor =>
                {
                    self.objects.remove(start, true)
                }
                Some((start, whole)) if (start == address && is_on_stack) || is_in_destructor => {
                    whole.is_destroyed = true
                }
                _ => {}
            }
        }
    }

    /// The caller of the innermost call may be in the middle of a declaration, as `this` shows.
    fn find_unfinished(&mut self, symbols: &Symbols) {
        self.objects.unfinished.clear();
        for frame in self.frames.iter().rev().skip(1).take(2) {
            let variables = frame
                .function
                .iter()
                .flat_map(|&it| &symbols.function(it).variables);
            for variable in variables.filter(|it| it.line == frame.tag.line) {
                let found = frame.address_and_type(variable, &mut self.objects);
                self.objects
                    .unfinished
                    .extend(found.filter(|it| self.objects.regions.at(it.0).is_none()));
            }
        }
    }

    /// `has_moved` says whether the line at which the variables were last listed has run by now.
    fn notice_first_values(&mut self, index: usize, has_moved: bool) {
        let frame = &mut self.frames[index];
        let Some(function) = frame.function.map(|it| self.symbols.function(it)) else {
            return;
        };
        let has_finished = has_moved
            && (frame.listed_at != Some(frame.tag.line) || frame.tag.kind == ProbeKind::Return);
        for local in &mut frame.locals {
            let Some((address, first_bits)) = local.address.zip(local.unset_bits) else {
                continue;
            };
            let variable = &function.variables[local.variable];
            let uses = frame
                .listed_at
                .and_then(|line| self.symbols.statements.get(frame.tag.file)?.uses(line));
            let (size, shape) = (
                self.objects.types[variable.kind].size,
                &self.objects.types[variable.kind].shape,
            );
            let bits = self.objects.memory.number(address, size);
            // A value may equal what was there before, but hardly ever a whole pattern.
            let is_set = bits != first_bits
                || uses.filter(|_| has_finished).is_some_and(|it| {
                    it.certainly_sets
                        .iter()
                        .any(|name| **name == *variable.name)
                        || (it.may_set(&variable.name)
                            && (size < 2 || !is_pattern(bits, size, shape)))
                });
            if let Some((_, whole)) = self.objects.regions.whole_at(address).filter(|_| is_set) {
                (whole.is_unset, local.unset_bits) = (false, None);
                self.objects.read_again(address);
            }
        }
    }

    /// The indexes of the variables that are in scope, and whose declarations have run.
    fn variables_in_scope(frame: &Frame, symbols: &Symbols, variables: &[Variable]) -> Vec<usize> {
        let (line, last_line) = (frame.tag.line, frame.listed_at.unwrap_or(0));
        let has_loop = symbols
            .statements
            .get(frame.tag.file)
            .is_some_and(|it| it.has_loop(line));
        let is_declared = |variable: &Variable| match frame.tag.kind {
            ProbeKind::Enter => false,
            // It may have jumped past declarations on its way to the end.
            ProbeKind::Return => variable.line <= last_line,
            _ => variable.line < line || (variable.line == line && has_loop && last_line >= line),
        };
        let is_in_scope = |it: &Variable| it.scope.iter().any(|code| code.contains(&frame.pc));
        (0..variables.len())
            .filter(|&it| is_declared(&variables[it]) && is_in_scope(&variables[it]))
            .collect()
    }

    fn list_variables(&mut self, index: usize, symbols: &Symbols, encoder: &mut TraceEncoder) {
        let frame = &mut self.frames[index];
        let function = frame.function.map(|it| symbols.function(it));
        if frame.listed_at.is_none() {
            encoder.add(Change::Call(
                function.map_or("?".into(), |it| Arc::clone(&it.name)),
                frame.tag.file,
            ));
        }
        let variables = function.map_or(&[][..], |it| &it.variables);
        let in_scope = Self::variables_in_scope(frame, symbols, variables);
        let is_hidden = |at: usize| {
            in_scope[at + 1..]
                .iter()
                .any(|&it| variables[it].name == variables[in_scope[at]].name)
        };
        let shown: Vec<_> = (0..in_scope.len())
            .filter(|&at| !is_hidden(at))
            .map(|at| in_scope[at])
            .collect();
        for local in frame
            .locals
            .extract_if(.., |it| !shown.contains(&it.variable))
        {
            encoder.forget(Place::variable(
                Some(index),
                &variables[local.variable].name,
            ));
            let (address, is_alive) = (
                local.address.unwrap_or(0),
                in_scope.contains(&local.variable),
            );
            match self.objects.regions.whole_at(address) {
                Some((_, whole)) if is_alive && matches!(whole.root, Root::Object(_)) => {
                    whole.is_temporary = true
                }
                _ => self.objects.remove(address, !is_alive),
            }
        }
        let last_line = frame
            .listed_at
            .replace(if frame.tag.kind == ProbeKind::Enter {
                0
            } else {
                frame.tag.line
            });
        for number in shown {
            let (frame, variable) = (&self.frames[index], &variables[number]);
            if frame.locals.iter().any(|it| it.variable == number) {
                continue;
            }
            let Some((address, kind)) = frame.address_and_type(variable, &mut self.objects) else {
                continue;
            };
            let uses = symbols
                .statements
                .get(frame.tag.file)
                .and_then(|it| it.uses(variable.line));
            let bits = self
                .objects
                .memory
                .number(address, self.objects.types[kind].size);
            // With no code for its declaration, a line may have set it before it is first listed.
            let is_fresh = last_line.unwrap_or(0) <= variable.line
                && !uses.is_some_and(|it| it.may_set(&variable.name));
            let is_filled = self.objects.types[kind].size > 1
                && is_pattern(
                    bits,
                    self.objects.types[kind].size,
                    &self.objects.types[kind].shape,
                );
            let is_certain = uses.is_some_and(|it| {
                it.certainly_sets
                    .iter()
                    .any(|name| **name == *variable.name)
            });
            let is_unset = variable.initialiser == Initialiser::Missing
                && symbols.marks_unset
                && (is_fresh || is_filled)
                && !is_certain;
            let local = self.add_local(
                index,
                number,
                variable,
                (address, kind),
                is_unset.then_some(bits),
            );
            self.frames[index].locals.push(local);
        }
        if index + 1 < self.frames.len() {
            encoder.add(Change::Line(index, self.frames[index].tag.line));
        }
    }

    fn add_local(
        &mut self,
        index: usize,
        number: usize,
        variable: &Variable,
        (address, kind): (u64, TypeId),
        unset_bits: Option<u64>,
    ) -> Local {
        let mut local = Local {
            variable: number,
            address: None,
            unset_bits: None,
        };
        let place = Place::variable(Some(index), &variable.name);
        let is_own = self.frames[index].memory.contains(&address);
        let is_object = self.objects.types.is_object(kind);
        let found = self
            .objects
            .regions
            .locate(&self.objects.types, address, Some(kind))
            .ok();
        let found =
            found.filter(|it| it.address == address && self.objects.types.is_a(it.kind, kind));
        match found {
            // It is static, captured by a lambda, or built in the caller's memory.
            Some(spot) if !is_own => self
                .objects
                .add_name(place, link(spot.place, Shown::Target)),
            // Its constructor has shown it already.
            Some(spot) if is_object && spot.place.path.is_empty() && self.adopt(address) => {
                local.address = Some(address);
                self.objects
                    .add_name(place, link(spot.place, Shown::Target));
            }
            _ if !is_own => {
                let style = self.style_of(variable);
                let id = self.objects.add_object(
                    address,
                    kind,
                    style,
                    variable.fixed_address().is_none(),
                );
                self.objects.add_name(place, Value::Ref(id));
            }
            _ => {
                local.address = Some(address);
                local.unset_bits =
                    unset_bits.filter(|_| !is_object && self.objects.types.can_be_unset(kind));
                self.add_variable(
                    Some(index),
                    variable,
                    (address, kind),
                    local.unset_bits.is_some(),
                );
            }
        }
        local
    }

    /// Makes a temporary the object of a variable.
    fn adopt(&mut self, address: u64) -> bool {
        let whole = self.objects.regions.whole_at(address);
        whole.is_some_and(|(_, it)| std::mem::take(&mut it.is_temporary))
    }

    fn style_of(&self, variable: &Variable) -> Style {
        let is_filled =
            variable.fixed_address().is_none() && variable.initialiser != Initialiser::List;
        Style {
            is_indexed: variable.is_indexed,
            may_be_unset: self.symbols.marks_unset
                && is_filled
                && self.objects.types.has_parts(variable.kind),
        }
    }

    fn add_variable(
        &mut self,
        scope: Scope,
        variable: &Variable,
        (address, kind): (u64, TypeId),
        is_unset: bool,
    ) {
        let (place, style) = (
            Place::variable(scope, &variable.name),
            self.style_of(variable),
        );
        self.objects.dangling.remove(&address);
        if self.objects.types.is_object(kind) {
            let id = self.objects.add_object(address, kind, style, false);
            self.objects.add_name(place, Value::Ref(id));
        } else {
            let whole = Whole {
                root: place.root,
                kind,
                style,
                is_temporary: false,
                is_destroyed: false,
                is_unset,
            };
            self.objects.add_whole(address, whole);
        }
    }

    fn warn_of_unset_reads(&mut self) -> Option<()> {
        let frame = self.frames.last().filter(|_| self.symbols.marks_unset)?;
        let uses = self
            .symbols
            .statements
            .get(frame.tag.file)?
            .uses(frame.tag.line)?;
        let variables = &self.symbols.function(frame.function?).variables;
        let unset = frame
            .locals
            .iter()
            .filter(|it| it.unset_bits.is_some())
            .map(|it| &*variables[it.variable].name);
        for name in unset.chain(uses.declares_unset.iter().map(String::as_str)) {
            if uses.reads.iter().any(|it| it == name) && self.warnings.len() < MAX_WARNINGS {
                let warning = Failure {
                    file: frame.tag.file,
                    line: Some(frame.tag.line),
                    message: format!("{name} is read before it has a value."),
                };
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
        Some(())
    }
}
