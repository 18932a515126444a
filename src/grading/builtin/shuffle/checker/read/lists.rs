//! Groups fields into lists. A list is a run of items with the same gap between them, and any other
//! gap ends the list: `Run 5: [3, 1, 2]` contains the lists `Run`, `5` and `3 1 2`.

use super::fields::{Field, FieldSplitter, Gap, SplitBy};

/// These limits stop an endless list or item from filling the memory.
const MAX_ITEMS_KEPT: usize = 4_096;
const MAX_FIELDS_IN_AN_ITEM: usize = 16;

/// One way in which a program may have formatted its items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub split_by: SplitBy,
    pub separator: Gap,
    /// Whether a list continues on the next line.
    pub wraps: bool,
    pub item: ItemForm,
    /// The number of items in a list, if nothing else shows where a list ends.
    pub length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ItemForm {
    /// An item is this many fields, with the same separator between them as between items.
    Fields(usize),
    /// Fields with gaps of their own, as in `Ace of Spades` and `('A', 'Spades')`.
    Phrase {
        inner_gaps: Vec<Gap>,
        /// How many leading fields only number the item, as in `1. Ann` and `a[0] = 3`.
        numbering: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct List {
    /// The items, concatenated. The buffer is reused for every list, to avoid allocations.
    text: String,
    starts: Vec<usize>,
    pub fields: usize,
    pub first_line: usize,
    pub last_line: usize,
}

impl List {
    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(super) fn item(&self, index: usize) -> &str {
        let end = self.starts.get(index + 1).copied();
        &self.text[self.starts[index]..end.unwrap_or(self.text.len())]
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.item(index))
    }

    #[inline]
    fn push(&mut self, item: &str) {
        if self.len() < MAX_ITEMS_KEPT {
            self.starts.push(self.text.len());
            self.text.push_str(item);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct ListBuilder {
    layout: Layout,
    list: List,
    fields_in_item: usize,
}

impl ListBuilder {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            list: List::default(),
            fields_in_item: 0,
        }
    }

    /// All the lists in some numbered lines.
    pub(super) fn lists_in(lines: &[(usize, String)], layout: &Layout) -> Vec<List> {
        let mut lists = Vec::new();
        let mut keep = |list: &List| lists.push(list.clone());
        let mut splitter = FieldSplitter::new(layout.split_by);
        let mut builder = Self::new(layout.clone());
        for (number, line) in lines {
            splitter.split(*number, line, |field| builder.add(field, &mut keep));
        }
        builder.end_list(keep);
        lists
    }

    /// Adds a field. If the field starts a new list, first calls `take` with the finished list.
    #[inline]
    pub(super) fn add(&mut self, field: Field<'_>, take: impl FnOnce(&List)) {
        let gap = if self.layout.wraps {
            field.gap_before.unwrapped()
        } else {
            field.gap_before
        };
        if self.list.fields > 0 && self.is_within_item(gap) {
            self.extend_item(field.text);
        } else {
            let is_full = self.layout.length == Some(self.list.len());
            if gap.is_two_commas() && gap != self.layout.separator && self.list.len() > 0 {
                self.list.push("");
            } else if gap != self.layout.separator || is_full {
                self.end_list(take);
            }
            self.list.push(field.text);
            self.fields_in_item = 1;
        }
        if self.list.fields == 0 {
            self.list.first_line = field.line;
        }
        self.list.fields += 1;
        self.list.last_line = field.line;
    }

    pub(super) fn end_list(&mut self, take: impl FnOnce(&List)) {
        if self.list.fields > 0 {
            take(&self.list);
        }
        self.list.text.clear();
        self.list.starts.clear();
        self.list.fields = 0;
    }

    fn is_within_item(&self, gap: Gap) -> bool {
        match &self.layout.item {
            ItemForm::Fields(count) => self.fields_in_item < *count && gap == self.layout.separator,
            ItemForm::Phrase { inner_gaps, .. } => inner_gaps.contains(&gap),
        }
    }

    fn extend_item(&mut self, text: &str) {
        if self.fields_in_item == MAX_FIELDS_IN_AN_ITEM || self.list.len() == MAX_ITEMS_KEPT {
            return;
        }
        if let ItemForm::Phrase { numbering, .. } = self.layout.item
            && self.fields_in_item <= numbering
            && let Some(&start) = self.list.starts.last()
        {
            self.list.text.truncate(start);
        } else {
            self.list.text.push(' ');
        }
        self.list.text.push_str(text);
        self.fields_in_item += 1;
    }
}
