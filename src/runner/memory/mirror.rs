//! Follows a program's calls and its memory, and records the state at each step.

use std::sync::Arc;

use super::frame::Frame;
use super::objects::Objects;
use super::symbols::Symbols;
use super::tag::Tag;
use crate::runner::encoder::TraceEncoder;
use crate::runner::report::{FrameState, MachineEvent};
use crate::trace::{Failure, Value};

pub(crate) struct Mirror {
    /// Reads of variables that have no value.
    pub warnings: Vec<Failure>,
    pub(super) symbols: Arc<Symbols>,
    pub(super) objects: Objects,
    pub(super) frames: Vec<Frame>,
    /// The calls that have ended since the last step.
    ended: Vec<Frame>,
    /// No frame before this one has changed since the last step.
    first_moved: usize,
    /// Objects whose destructors are running, each with the number of calls at its start.
    doomed: Vec<(usize, u64)>,
    has_globals: bool,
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
                    .insert(address, address.saturating_add(size.max(1)));
            }
            MachineEvent::Free(address) => {
                if let Some(end) = memory.blocks.remove(&address) {
                    self.objects.remove_all(&(address..end), true);
                }
            }
            MachineEvent::Line => {
                if let Some(line) = self.update(encoder) {
                    self.warn_of_unset_reads(&encoder.snapshot);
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
        let pc = state
            .pc
            .wrapping_sub(self.objects.memory.bias)
            .wrapping_sub(1);
        let (tag, memory) = (
            Tag::from_bits(state.tag),
            state.bottom.min(state.top)..state.top,
        );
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
            self.objects.remove_all(&frame.own_memory(), true);
        }
        let recorded = self.frames.iter().rposition(|it| it.listed_at.is_some());
        encoder.unwind(recorded.map_or(0, |it| it + 1));
        let (outermost, innermost) = (
            self.frames.first()?.own_memory(),
            &self.frames.last()?.memory,
        );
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
                    self.objects.remove(start, true);
                }
                Some((start, whole)) if (start == address && is_on_stack) || is_in_destructor => {
                    whole.is_destroyed = true;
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
}
