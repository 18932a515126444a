//! Finds the arrays to draw, their most recent writes, and the variables that index them.

use std::collections::{HashMap, HashSet};

use super::rules::Program;
use crate::trace::snapshot::Write;
use crate::trace::syntax::{Kind, Token, code_tokens};
use crate::trace::{Language, Name, Place, Slot, Snapshot, Sources, Value};

/// The search for arrays follows at most this many fields, as in `game.deck.cards`.
const MAX_FIELD_DEPTH: usize = 2;
const MAX_ARRAYS: usize = 8;
/// In a deep recursion, only this many calls at each end of the call stack are searched.
const CALLS_AT_EACH_END: usize = 4;
/// At most this many tokens of an index expression are read.
const MAX_INDEX_TOKENS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Bars,
    /// A row of characters, strings or booleans.
    Cells,
    Grid,
}

#[derive(Debug)]
pub(crate) struct Array<'a> {
    pub label: String,
    pub items: &'a [Value],
    pub layout: Layout,
    /// The array's names in the source: its own, and those of the parameters that it is passed to.
    names: Vec<&'a str>,
    place: Place,
    slot: &'a Slot,
}

/// The items that were written most recently. A position is one index, or two in a grid.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Highlight<'a> {
    Nothing,
    Set(&'a [usize]),
    Swapped([&'a [usize]; 2]),
}

/// A variable that indexes an array.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub name: Name,
    /// 0 for rows, and 1 for a grid's columns.
    pub axis: usize,
    pub index: usize,
}

fn layout_of(items: &[Value]) -> Option<Layout> {
    let is_flat = |items: &[Value]| !items.iter().any(Value::is_container);
    let is_a_bar =
        |item: &Value| matches!(item, Value::Unset | Value::Word(_)) || item.number().is_some();
    let starts_with_number = matches!(
        items.first()?,
        Value::Int(_) | Value::Float(_) | Value::Unset
    );
    if items.len() < 2 {
        None
    } else if starts_with_number && items.iter().all(is_a_bar) {
        Some(Layout::Bars)
    } else if is_flat(items) {
        Some(Layout::Cells)
    } else {
        let is_a_row = |row: &Value| row.items().map_or(!row.is_container(), is_flat);
        items.iter().all(is_a_row).then_some(Layout::Grid)
    }
}

/// Lists the arrays, outermost scope first. An array that is passed to a function is listed once.
pub(crate) fn arrays_in(snapshot: &Snapshot) -> Vec<Array<'_>> {
    let depth = snapshot.calls.len();
    let is_near_an_end =
        |call: usize| call < CALLS_AT_EACH_END || call + CALLS_AT_EACH_END >= depth;
    let mut found = Vec::new();
    for scope in snapshot
        .scopes()
        .rev()
        .filter(|scope| scope.is_none_or(is_near_an_end))
    {
        for slot in snapshot.variables(scope) {
            collect_arrays(
                snapshot,
                slot,
                &slot.name,
                Place::new(scope, &slot.name),
                &mut found,
            );
        }
    }
    found
}

fn collect_arrays<'a>(
    snapshot: &Snapshot,
    slot: &'a Slot,
    name: &'a str,
    place: Place,
    found: &mut Vec<Array<'a>>,
) {
    match slot.value.at(&place.path) {
        Some(Value::List(items)) => {
            let is_the_same = |array: &&mut Array<'_>| {
                array.place.scope != place.scope && array.items == &items[..]
            };
            if let Some(same) = found.iter_mut().find(is_the_same) {
                same.names.push(name);
            } else if let Some(layout) = layout_of(items)
                && found.len() < MAX_ARRAYS
            {
                let label = snapshot.full_name(&place);
                found.push(Array {
                    label,
                    items,
                    layout,
                    names: vec![name],
                    place,
                    slot,
                });
            }
        }
        Some(Value::Object(object)) if place.path.len() < MAX_FIELD_DEPTH => {
            for (index, (field, value)) in object.fields.iter().enumerate() {
                if value.is_container() {
                    collect_arrays(snapshot, slot, field, place.child(index), found);
                }
            }
        }
        _ => {}
    }
}

impl<'a> Array<'a> {
    /// The recent writes to this array's items, newest first, each with the item's position.
    fn writes(&self) -> impl Iterator<Item = (&'a Write, &'a [usize])> {
        self.slot.writes.iter().flatten().map_while(|write| {
            let position = write.place.path.strip_prefix(self.place.path.as_slice())?;
            (!position.is_empty()).then_some((write, position))
        })
    }

    /// The step at which an item was last written, or 0 if there is no such write.
    pub(crate) fn last_written(&self) -> usize {
        self.writes().next().map_or(0, |(write, _)| write.step)
    }

    pub(crate) fn highlight(&self) -> Highlight<'a> {
        let now_at = |write: &Write| self.slot.value.at(&write.place.path);
        match self.writes().collect::<Vec<_>>()[..] {
            [(a, here), (b, there)]
                if here != there && now_at(a) == Some(&b.old) && now_at(b) == Some(&a.old) =>
            {
                Highlight::Swapped([there, here])
            }
            // Many items were set at once.
            [(a, _), (b, _)] if a.step == b.step => Highlight::Nothing,
            [(_, position), ..] => Highlight::Set(position),
            [] => Highlight::Nothing,
        }
    }

    pub(crate) fn place_of(&self, position: &[usize]) -> Place {
        let mut place = self.place.clone();
        place.path.extend(position);
        place
    }

    /// Finds an index variable that is out of bounds on the line where the program failed. Other
    /// lines are not checked, because a loop counter normally finishes just past the end.
    pub(crate) fn index_past_end(&self, program: &Program) -> Option<Pointer> {
        let (failure, sources) = (program.failure()?, program.sources()?);
        let line = sources.files.get(failure.file)?.line(failure.line?)?;
        let mut indexes = Indexes::default();
        indexes.read(line, sources.language);
        let mut pointers = self.pointers(&program.snapshot, &indexes).into_iter();
        pointers.rfind(|pointer| self.is_out_of_bounds(pointer))
    }

    fn is_out_of_bounds(&self, pointer: &Pointer) -> bool {
        let ends_here = |items: &[Value]| {
            // A final `Word` is a placeholder for unrecorded items, so the real length is unknown.
            pointer.index >= items.len() && !matches!(items.last(), Some(Value::Word(_)))
        };
        if pointer.axis == 0 {
            ends_here(self.items)
        } else {
            matches!(self.layout, Layout::Grid)
                && self.items.iter().filter_map(Value::items).all(ends_here)
        }
    }

    /// The variables that index this array, taken from the innermost scope that has any.
    pub(crate) fn pointers(&self, snapshot: &Snapshot, indexes: &Indexes) -> Vec<Pointer> {
        let used: Vec<_> = self
            .names
            .iter()
            .filter_map(|&name| indexes.0.get(name))
            .collect();
        for scope in snapshot.scopes().take(CALLS_AT_EACH_END) {
            let mut pointers = Vec::new();
            for slot in snapshot.variables(scope) {
                for axis in 0..2 {
                    if let Value::Int(index @ 0..) = slot.value
                        && used.iter().any(|axes| axes[axis].contains(&*slot.name))
                    {
                        pointers.push(Pointer {
                            name: slot.name.clone(),
                            axis,
                            index: index as usize,
                        });
                    }
                }
            }
            if !pointers.is_empty() {
                return pointers;
            }
        }
        Vec::new()
    }
}

/// For each array's name, the names that the source uses as its first and its second index.
#[derive(Debug, Default)]
pub(crate) struct Indexes(HashMap<String, [HashSet<String>; 2]>);

impl Indexes {
    pub(crate) fn of(sources: &Sources) -> Self {
        let mut indexes = Self::default();
        for file in &sources.files {
            indexes.read(&file.text, sources.language);
        }
        indexes
    }

    fn read(&mut self, text: &str, language: Language) {
        let tokens = code_tokens(text, language);
        for start in 0..tokens.len() {
            self.read_use(&tokens[start..]);
        }
    }

    /// Recognises the patterns `a[i][j]`, `a.get(i).get(j)` and `swap(a, i, j)`.
    fn read_use(&mut self, tokens: &[Token<'_>]) {
        let (array, mut rest) = match tokens {
            [call, open, array, comma, ..]
                if open.text == "("
                    && comma.text == ","
                    && call.text.to_lowercase().contains("swap") =>
            {
                self.read_brackets(array.text, 0, &tokens[1..]);
                return;
            }
            [array, rest @ ..] if array.kind == Kind::Name => (array.text, rest),
            _ => return,
        };
        for axis in 0..2 {
            let brackets = match rest {
                [open, ..] if open.text == "[" => rest,
                [dot, method, open, ..]
                    if dot.text == "."
                        && open.text == "("
                        && matches!(method.text, "get" | "set" | "at") =>
                {
                    &rest[2..]
                }
                _ => return,
            };
            rest = self.read_brackets(array, axis, brackets);
        }
    }

    /// Stores the names directly inside the opening bracket `tokens[0]` as indexes of `array`.
    /// Returns the tokens after the closing bracket.
    fn read_brackets<'t>(
        &mut self,
        array: &str,
        axis: usize,
        tokens: &'t [Token<'t>],
    ) -> &'t [Token<'t>] {
        let mut depth = 0;
        for (at, token) in tokens.iter().enumerate().take(MAX_INDEX_TOKENS) {
            match token.text {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 1 => return &tokens[at + 1..],
                ")" | "]" => depth -= 1,
                // The second argument of `set` is the new value, not an index.
                "," if depth == 1 && tokens[1].text != array => break,
                name if depth == 1 && token.kind == Kind::Name => {
                    self.0.entry(array.to_owned()).or_default()[axis].insert(name.to_owned());
                }
                _ => {}
            }
        }
        &[]
    }
}
