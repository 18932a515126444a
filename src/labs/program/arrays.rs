//! Finds the arrays to draw, their most recent writes, and the variables that index them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::rules::Program;
use crate::trace::syntax::{Kind, Token, code_tokens};
use crate::trace::{Language, Name, Place, Root, Snapshot, Sources, Target, Value};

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
    /// A grid's rows are here themselves, and not references to them.
    pub items: Vec<Value>,
    pub layout: Layout,
    /// The array's names in the source: its own, and those of the parameters that it is passed to.
    names: Vec<&'a str>,
    route: Place,
    /// Where it is stored.
    place: Place,
    /// The last two writes to it, newest first.
    writes: Vec<Write<'a>>,
}

#[derive(Debug)]
struct Write<'a> {
    step: usize,
    /// Empty if more than one item was replaced.
    position: Vec<usize>,
    old: &'a Value,
    new: Option<&'a Value>,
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
    let is_flat = |items: &[Value]| items.iter().all(Value::is_plain);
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
            let route = Place::variable(scope, &slot.name);
            let target = snapshot.follow(route.clone(), &slot.value);
            collect_arrays(snapshot, &slot.name, route, &target, &mut found);
        }
    }
    found
}

fn collect_arrays<'a>(
    snapshot: &'a Snapshot,
    name: &'a str,
    route: Place,
    target: &Target<'a>,
    found: &mut Vec<Array<'a>>,
) {
    match target.value {
        Value::List(items) if target.first == 0 => {
            // In a recording with no objects, each call has its own copy of an array.
            let is_copy = matches!(target.place.root, Root::Variable(..));
            let is_the_same = |array: &&mut Array<'_>| {
                array.place == target.place
                    || (is_copy && array.items == **items && !array.is_beside(&route))
            };
            if let Some(same) = found.iter_mut().find(is_the_same) {
                same.names.push(name);
            } else if found.len() < MAX_ARRAYS {
                found.extend(Array::new(snapshot, name, route, target));
            }
        }
        Value::Record(record) if route.path.len() < MAX_FIELD_DEPTH => {
            for (index, (key, value)) in record.fields.iter().enumerate() {
                let child = (!value.is_plain()).then(|| snapshot.follow_child(target, index));
                if let Some(child) = child.flatten() {
                    let name = if let Value::Text(name) = key {
                        &**name
                    } else {
                        ""
                    };
                    collect_arrays(snapshot, name, route.child(index), &child, found);
                }
            }
        }
        _ => {}
    }
}

/// The recent writes inside a list. `prefix` is the list's own position in the array.
fn writes_in<'a>(snapshot: &'a Snapshot, list: &Place, prefix: &[usize]) -> Vec<Write<'a>> {
    let writes = snapshot
        .slot(&list.root)
        .into_iter()
        .flat_map(|it| it.writes.iter().flatten());
    let writes = writes.map_while(|write| {
        let position = write.place.path.strip_prefix(list.path.as_slice())?;
        Some(Write {
            step: write.step,
            position: if position.is_empty() {
                Vec::new()
            } else {
                [prefix, position].concat()
            },
            old: &write.old,
            new: snapshot.stored(&write.place),
        })
    });
    writes.collect()
}

impl<'a> Array<'a> {
    fn new(snapshot: &'a Snapshot, name: &'a str, route: Place, list: &Target<'a>) -> Option<Self> {
        let mut writes = writes_in(snapshot, &list.place, &[]);
        let (mut items, mut rows) = (Vec::new(), HashSet::new());
        for (index, item) in list.children() {
            if item.referent().is_none() {
                items.push(item.clone());
                continue;
            }
            let row = snapshot.follow_child(list, index)?;
            items.push(row.value.clone());
            if rows.insert(row.place.clone()) {
                writes.extend(writes_in(snapshot, &row.place, &[index]));
            }
        }
        writes.sort_by_key(|write| Reverse(write.step));
        writes.truncate(2);
        Some(Self {
            layout: layout_of(&items)?,
            label: snapshot.full_name(&route),
            items,
            names: vec![name],
            route,
            place: list.place.clone(),
            writes,
        })
    }

    /// Whether its variable is in the same call as that route's.
    fn is_beside(&self, route: &Place) -> bool {
        matches!((&self.route.root, &route.root), (Root::Variable(a, _), Root::Variable(b, _)) if a == b)
    }

    fn item_writes(&self) -> impl Iterator<Item = &Write<'a>> {
        self.writes
            .iter()
            .take_while(|write| !write.position.is_empty())
    }

    /// The step at which an item was last written, or 0 if there is no such write.
    pub(crate) fn last_written(&self) -> usize {
        self.item_writes().next().map_or(0, |write| write.step)
    }

    pub(crate) fn highlight(&self) -> Highlight<'_> {
        match self.item_writes().collect::<Vec<_>>()[..] {
            [a, b] if a.position != b.position && a.new == Some(b.old) && b.new == Some(a.old) => {
                Highlight::Swapped([&b.position, &a.position])
            }
            // Many items were set at once.
            [a, b] if a.step == b.step => Highlight::Nothing,
            [write, ..] => Highlight::Set(&write.position),
            [] => Highlight::Nothing,
        }
    }

    pub(crate) fn route_to(&self, position: &[usize]) -> Place {
        let mut route = self.route.clone();
        route.path.extend(position);
        route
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
            ends_here(&self.items)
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
