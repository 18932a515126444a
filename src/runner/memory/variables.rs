//! Decides which variables are shown, and which of them have no value yet.

use super::frame::{Frame, Local};
use super::mirror::Mirror;
use super::pointers::link;
use super::regions::{Style, Whole};
use super::scalars::is_pattern;
use super::symbols::{Symbols, Variable};
use super::tag::ProbeKind;
use super::types::TypeId;
use crate::runner::encoder::TraceEncoder;
use crate::runner::syntax::Initialiser;
use crate::trace::value::Shown;
use crate::trace::{Change, Place, Root, Scope, Value};
use std::sync::Arc;

/// An older GCC gives no place to a variable that is never used.
fn value_with_no_place(variable: &Variable) -> Value {
    match variable.initialiser {
        Initialiser::Missing => Value::Unset,
        _ => Value::word("unknown"),
    }
}

impl Mirror {
    /// `has_moved` says whether the line at which the variables were last listed has run by now.
    pub(super) fn notice_first_values(&mut self, index: usize, has_moved: bool) {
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
            .is_some_and(|it| it.has_counting_loop(line));
        let is_declared = |variable: &Variable| match frame.tag.kind {
            ProbeKind::Enter => false,
            // It may have jumped past declarations on its way to the end.
            ProbeKind::Return => variable.line <= last_line,
            _ => variable.line < line || (variable.line == line && has_loop && last_line >= line),
        };
        let is_in_scope = |it: &Variable| {
            line <= it.last_line && it.scope.iter().any(|code| code.contains(&frame.pc))
        };
        (0..variables.len())
            .filter(|&it| is_declared(&variables[it]) && is_in_scope(&variables[it]))
            .collect()
    }

    pub(super) fn list_variables(
        &mut self,
        index: usize,
        symbols: &Symbols,
        encoder: &mut TraceEncoder,
    ) {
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
                    whole.is_temporary = true;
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
                let place = Place::variable(Some(index), &variable.name);
                self.objects.add_name(place, value_with_no_place(variable));
                self.frames[index].locals.push(Local {
                    variable: number,
                    address: None,
                    unset_bits: None,
                });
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
        let is_own = self.frames[index].own_memory().contains(&address);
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
                    .add_name(place, link(spot.place, Shown::Itself));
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

    pub(super) fn add_variable(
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
            self.objects
                .add_name(place, link(Place::object(id), Shown::Itself));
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
}
