//! Notices when the line that is about to run reads something that has no value.

use super::mirror::Mirror;
use crate::runner::syntax::Uses;
use crate::runner::warnings::MAX_WARNINGS;
use crate::trace::{Failure, Place, Root, Snapshot, Target, Value};

fn variable<'a>(snapshot: &'a Snapshot, name: &str) -> Option<Target<'a>> {
    let scope = snapshot.calls.len().checked_sub(1);
    let slot = snapshot
        .variables(scope)
        .iter()
        .find(|it| *it.name == *name)?;
    Some(snapshot.follow(Place::variable(scope, &slot.name), &slot.value))
}

/// A byte may equal the pattern that stands for no value, as a small number or inside a letter.
fn is_surely_unset(snapshot: &Snapshot, array: &Target<'_>, index: usize) -> bool {
    let kind = snapshot
        .slot(&array.place.root)
        .filter(|_| matches!(array.place.root, Root::Object(_)));
    let kind = kind.map_or("", |it| &it.name);
    let follows_part_of_letter = || {
        let before = index.checked_sub(1).and_then(|it| array.value.child(it));
        matches!(before, Some(Value::Int(..0 | 128..)))
    };
    array.value.child(index) == Some(&Value::Unset)
        && match kind.split('[').next() {
            Some("char") => !follows_part_of_letter(),
            Some(name) => ["int", "long int", "long", "float", "double"].contains(&name),
            None => false,
        }
}

fn unset_item(snapshot: &Snapshot, name: &str, index: &str) -> Option<String> {
    let array = variable(snapshot, name)?;
    let index = match index.parse() {
        Ok(number) => number,
        Err(_) => usize::try_from(variable(snapshot, index)?.value.number()? as i64).ok()?,
    };
    is_surely_unset(snapshot, &array, array.first.checked_add(index)?)
        .then(|| format!("{name}[{index}] is read before it has a value."))
}

fn unfinished_string(snapshot: &Snapshot, name: &str) -> Option<String> {
    let array = variable(snapshot, name)?;
    let (index, _) = array
        .children()
        .find(|(_, it)| matches!(it, Value::Unset | Value::Char('\0') | Value::Int(0)))?;
    is_surely_unset(snapshot, &array, array.first + index).then(|| {
        format!(
            "{name}[{index}] is read before it has a value: the string has no '\\0' at its end."
        )
    })
}

impl Mirror {
    pub(super) fn warn_of_unset_reads(&mut self, snapshot: &Snapshot) -> Option<()> {
        let frame = self.frames.last().filter(|_| self.symbols.marks_unset)?;
        let (file, line) = (frame.tag.file, frame.tag.line);
        let statements = self.symbols.statements.get(file)?;
        let Uses {
            reads,
            reads_items,
            reads_strings,
            declares_unset,
            ..
        } = statements.uses(line)?;
        let variables = &self.symbols.function(frame.function?).variables;
        let unset = frame.locals.iter().filter(|it| it.unset_bits.is_some());
        let unset = unset
            .map(|it| &*variables[it.variable].name)
            .chain(declares_unset.iter().map(String::as_str));
        let plain = unset.filter(|name| reads.iter().any(|it| it == name));
        // In a loop's first line, the index is about to move on.
        let items = reads_items
            .iter()
            .filter(|_| !statements.has_counting_loop(line));
        let mut messages = (plain.map(|name| format!("{name} is read before it has a value.")))
            .chain(items.filter_map(|(name, index)| unset_item(snapshot, name, index)))
            .chain(
                reads_strings
                    .iter()
                    .filter_map(|name| unfinished_string(snapshot, name)),
            );
        // One for each line is enough, or a loop would name every item.
        let is_new = !self
            .warnings
            .iter()
            .any(|it| (it.file, it.line) == (file, Some(line)));
        if is_new && self.warnings.len() < MAX_WARNINGS {
            let message = messages.next()?;
            self.warnings.push(Failure {
                file,
                line: Some(line),
                message,
            });
        }
        Some(())
    }
}
