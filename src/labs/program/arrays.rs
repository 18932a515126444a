//! Finds an array's most recent writes, and the variables that index it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::rules::Program;
use crate::trace::syntax::{Kind, Token, code_tokens};
use crate::trace::{Language, Name, Place, Scope, Snapshot, Sources, Value};

/// Only this many of the innermost scopes are searched for index variables.
const MAX_SCOPES: usize = 8;
/// At most this many tokens of an index expression are read.
const MAX_INDEX_TOKENS: usize = 30;

/// The items that were written most recently.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Highlight<'a> {
    Nothing,
    Set(&'a Place),
    Swapped([&'a Place; 2]),
}

impl<'a> Highlight<'a> {
    /// `lists` is one array, or all the rows of a grid.
    pub(crate) fn of<'p>(snapshot: &'a Snapshot, lists: impl Iterator<Item = &'p Place>) -> Self {
        let mut writes = Vec::new();
        for list in lists {
            let slot = snapshot.slot(&list.root);
            let recent = slot.into_iter().flat_map(|it| it.writes.iter().flatten());
            writes.extend(recent.take_while(|write| {
                write.place.path.len() == list.path.len() + 1 && write.place.overlaps(list)
            }));
        }
        writes.sort_by_key(|write| Reverse(write.step));
        let holds = |place, value| snapshot.stored(place) == Some(value);
        match writes[..] {
            [a, b, ..]
                if a.place != b.place && holds(&a.place, &b.old) && holds(&b.place, &a.old) =>
            {
                Self::Swapped([&b.place, &a.place])
            }
            // Many items were set at once.
            [a, b, ..] if a.step == b.step => Self::Nothing,
            [write, ..] => Self::Set(&write.place),
            [] => Self::Nothing,
        }
    }

    pub(crate) fn latest(&self) -> Option<&'a Place> {
        match self {
            Self::Nothing => None,
            Self::Set(place) | Self::Swapped([_, place]) => Some(place),
        }
    }
}

/// A variable that indexes an array, or points into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub name: Name,
    /// 0 for rows, and 1 for a grid's columns.
    pub axis: usize,
    pub index: usize,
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

    /// Only the indexes on the line where the program has failed. An index that is out of bounds
    /// anywhere else is no mistake, because a loop counter normally finishes just past the end.
    pub(crate) fn of_failure(program: &Program) -> Option<Self> {
        let (failure, sources) = (program.failure()?, program.sources()?);
        let line = sources.files.get(failure.file)?.line(failure.line?)?;
        let mut indexes = Self::default();
        indexes.read(line, sources.language);
        Some(indexes)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The variables that index an array, from the innermost scope that has any. `names` are the
    /// variables that refer to the array, and `field` is the name of a field that does.
    pub(crate) fn pointers(
        &self,
        snapshot: &Snapshot,
        names: &[(Scope, &str)],
        field: &str,
    ) -> Vec<Pointer> {
        let mut pointers = Vec::new();
        for scope in snapshot.scopes().take(MAX_SCOPES) {
            let slots = snapshot.variables(scope);
            // In a recursion, one name stands for another array in each call.
            let is_visible = |&&(owner, name): &&(Scope, &str)| {
                owner == scope
                    || (matches!(owner, None | Some(0)) && slots.iter().all(|it| &*it.name != name))
            };
            let visible = names
                .iter()
                .filter(is_visible)
                .map(|it| it.1)
                .chain([field]);
            let used: Vec<_> = visible.filter_map(|name| self.0.get(name)).collect();
            for slot in slots.iter().filter(|_| !used.is_empty()) {
                for axis in 0..2 {
                    if let Value::Int(index @ 0..) = slot.value
                        && used.iter().any(|axes| axes[axis].contains(&*slot.name))
                    {
                        pointers.push(Pointer {
                            name: slot.name.clone(),
                            axis,
                            index: usize::try_from(index).unwrap_or(usize::MAX),
                        });
                    }
                }
            }
            if !pointers.is_empty() {
                break;
            }
        }
        pointers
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
