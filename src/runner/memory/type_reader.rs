//! Reads the types from the debug information, and recognises those of the standard library.

use super::dwarf::{Bound, Entry, ancestors, declaration};
use super::types::{Container, Field, Shape, Struct, Template, TypeId, Types, VOID};
use crate::runner::syntax::Statements;
use crate::trace::Name;
use gimli::constants as dw;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Types nested more deeply than this are not read.
const MAX_NESTING: usize = 60;
/// Templates that hold another value in the member with one of these names, and add nothing to it.
const WRAPPERS: [(&str, &str); 4] = [
    ("array", "_M_elems __elems_"),
    ("stack queue priority_queue", "c"),
    (
        "unique_ptr shared_ptr weak_ptr",
        "_M_ptr __ptr_ _M_head_impl",
    ),
    (
        "__normal_iterator __wrap_iter reference_wrapper",
        "_M_current __i __i_ _M_data __f_",
    ),
];

pub(super) struct TypeReader<'a> {
    pub types: Types,
    entries: &'a [Entry],
    statements: &'a [Statements],
    /// By the index of an entry.
    known: FxHashMap<usize, TypeId>,
    /// One file may only declare a struct that another defines.
    pub definitions: FxHashMap<&'a str, usize>,
    /// Pointers and containers, with the entries of their key and their item. Those are read last,
    /// because they may be the very struct that is being read.
    later: Vec<(TypeId, Option<usize>, Option<usize>)>,
}

fn is_class(entry: &Entry) -> bool {
    matches!(
        entry.tag,
        dw::DW_TAG_structure_type | dw::DW_TAG_class_type | dw::DW_TAG_union_type
    )
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

impl<'a> TypeReader<'a> {
    pub(super) fn new(entries: &'a [Entry], statements: &'a [Statements]) -> Self {
        let mut types = Types::default();
        types.add("void", 0, 1, Shape::Opaque);
        let classes = entries
            .iter()
            .zip(0..)
            .filter(|(it, _)| is_class(it) && it.file.is_some() && !it.is_declaration);
        Self {
            types,
            entries,
            statements,
            known: FxHashMap::default(),
            definitions: classes
                .filter_map(|(it, index)| Some((it.name.as_deref()?, index)))
                .collect(),
            later: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, entry: Option<usize>) -> TypeId {
        let id = self.of(entry, 0);
        while let Some((holder, key, target)) = self.later.pop() {
            let (key, target) = (key.map(|it| self.of(Some(it), 0)), self.of(target, 0));
            let (inner, alignment) = (
                self.types[target].name.clone(),
                self.types[target].alignment,
            );
            let holder = &mut self.types.0[holder];
            match &mut holder.shape {
                Shape::Pointer { to, .. } => {
                    (*to, holder.name) = (target, format!("{inner} *").into());
                }
                Shape::Library(container) => {
                    (container.key, container.item) = (key, target);
                    if container.template == Template::Optional {
                        holder.alignment = alignment;
                    }
                }
                _ => {}
            }
        }
        id
    }

    /// Skips typedefs and qualifiers. Returns the entry, with the last name on the way to it.
    fn resolved(&self, mut index: usize) -> Option<(usize, &'a str)> {
        let mut name = "struct";
        for _ in 0..MAX_NESTING {
            let entry = &self.entries[index];
            name = self.entries[declaration(self.entries, index)]
                .name
                .as_deref()
                .unwrap_or(name);
            index = match entry.tag {
                dw::DW_TAG_typedef
                | dw::DW_TAG_const_type
                | dw::DW_TAG_volatile_type
                | dw::DW_TAG_restrict_type
                | dw::DW_TAG_atomic_type => entry.kind?,
                _ if entry.is_declaration => {
                    return Some((*self.definitions.get(name).unwrap_or(&index), name));
                }
                _ => return Some((index, name)),
            };
        }
        None
    }

    fn of(&mut self, entry: Option<usize>, depth: usize) -> TypeId {
        let Some((index, name)) = entry
            .and_then(|it| self.resolved(it))
            .filter(|_| depth < MAX_NESTING)
        else {
            return VOID;
        };
        if let Some(&known) = self.known.get(&index) {
            return known;
        }
        let entry = &self.entries[index];
        let size = entry.size.unwrap_or(0);
        let id = match entry.tag {
            dw::DW_TAG_base_type => {
                self.types
                    .add(name, size, size.max(1), shape_of_number(entry, name))
            }
            dw::DW_TAG_pointer_type
            | dw::DW_TAG_reference_type
            | dw::DW_TAG_rvalue_reference_type => {
                let is_reference = entry.tag != dw::DW_TAG_pointer_type;
                let id = self.types.add(
                    "pointer",
                    8,
                    8,
                    Shape::Pointer {
                        to: VOID,
                        is_reference,
                    },
                );
                self.later.push((id, None, entry.kind));
                id
            }
            dw::DW_TAG_enumeration_type => {
                let base = self.of(entry.kind, depth + 1);
                let is_signed =
                    !matches!(self.types[base].shape, Shape::Integer { is_signed: false });
                let names = entry.children.iter().map(|&it| &self.entries[it]);
                let names = names
                    .filter_map(|it| Some((it.constant?, it.name.as_deref()?.into())))
                    .collect();
                self.types
                    .add(name, size, size.max(1), Shape::Enum { names, is_signed })
            }
            dw::DW_TAG_array_type => self.array(entry, depth),
            _ if is_class(entry) && !entry.is_declaration => self.class(index, name, depth),
            dw::DW_TAG_subroutine_type => self.types.add("function", 0, 1, Shape::Opaque),
            _ => self.types.add(
                name.split('<').next().unwrap_or(name),
                size,
                8,
                Shape::Opaque,
            ),
        };
        self.known.insert(index, id);
        id
    }

    fn array(&mut self, entry: &Entry, depth: usize) -> TypeId {
        let mut item = self.of(entry.kind, depth + 1);
        for &dimension in entry.children.iter().rev() {
            item = match self.entries[dimension].bound.clone() {
                Some((Bound::Number(number), extra)) => {
                    self.types.array_of(item, number.wrapping_add(extra))
                }
                Some((bound, extra)) => {
                    self.types
                        .add("array", 0, 8, Shape::VariableArray { item, bound, extra })
                }
                None => self.types.add(
                    "array",
                    0,
                    1,
                    Shape::VariableArray {
                        item,
                        bound: Bound::Number(0),
                        extra: 0,
                    },
                ),
            };
        }
        item
    }

    fn members(&self, class: usize) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let entries = self.entries;
        let children = entries[class].children.iter().map(|&it| &entries[it]);
        children.filter(|it| {
            matches!(it.tag, dw::DW_TAG_member | dw::DW_TAG_inheritance) && !it.is_declaration
        })
    }

    /// The members with these names at any depth, each with its offset and its type's entry.
    fn find(&self, class: usize, names: &str, depth: usize) -> Vec<(u64, usize)> {
        let found_in = |member: &Entry| {
            let (offset, kind) = (member.offset.unwrap_or(0) / 8, member.kind?);
            let (inner, _) = self.resolved(kind)?;
            let mut found = match &member.name {
                Some(name) if is_listed(names, name) => vec![(0, kind)],
                _ if depth < 8 && is_class(&self.entries[inner]) => {
                    self.find(inner, names, depth + 1)
                }
                _ => Vec::new(),
            };
            for (within, _) in &mut found {
                *within += offset;
            }
            Some(found)
        };
        self.members(class).filter_map(found_in).flatten().collect()
    }

    fn class(&mut self, index: usize, name: &str, depth: usize) -> TypeId {
        let entry = &self.entries[index];
        let (size, short) = (
            entry.size.unwrap_or(0),
            name.split('<').next().unwrap_or(name),
        );
        let scopes = ancestors(self.entries, declaration(self.entries, index));
        let scopes = scopes.filter_map(|it| it.name.as_deref()).collect_vec();
        let is_library = scopes.iter().any(|it| matches!(*it, "std" | "__gnu_cxx"))
            || (entry.file.is_none() && short.starts_with('_'));
        let shape = if is_library && short != "pair" {
            self.library(
                index,
                short,
                scopes.iter().any(|it| matches!(*it, "__1" | "__2")),
                depth,
            )
        } else {
            Some(Shape::Struct(self.fields(index, depth)))
        };
        let alignment = match &shape {
            Some(Shape::Struct(it)) if !it.has_vtable => it
                .fields
                .iter()
                .map(|it| self.types[it.kind].alignment)
                .max(),
            Some(Shape::Wrapper { inner, .. }) => Some(self.types[*inner].alignment),
            _ => Some(8),
        };
        let short = if is_library {
            short.trim_start_matches("basic_")
        } else {
            short
        };
        self.types.add(
            short,
            size,
            alignment.unwrap_or(1),
            shape.unwrap_or(Shape::Opaque),
        )
    }

    fn fields(&mut self, class: usize, depth: usize) -> Struct {
        let mut all = Struct {
            is_packed: self.entries[class].tag == dw::DW_TAG_union_type,
            ..Struct::default()
        };
        for member in self.members(class) {
            let (bit, kind) = (member.offset.unwrap_or(0), self.of(member.kind, depth + 1));
            let (inner, is_base) = (&self.types[kind], member.tag == dw::DW_TAG_inheritance);
            match (member.name.as_deref(), &inner.shape) {
                // The place of a virtual base is known only as the program runs.
                _ if is_base && member.offset.is_none() => {}
                (Some(name), _) if name.starts_with("_vptr") => all.has_vtable = true,
                (None, Shape::Struct(inner_fields)) => {
                    let moved = |it: &Field| Field {
                        offset: it.offset + bit / 8,
                        ..it.clone()
                    };
                    all.fields.extend(inner_fields.fields.iter().map(moved));
                    all.bases
                        .extend(inner_fields.bases.iter().chain([&inner.name]).cloned());
                    all.has_vtable |= inner_fields.has_vtable;
                    all.is_packed |= inner_fields.is_packed;
                }
                (None, Shape::Opaque) => {}
                (None, _) if !is_base => {}
                (name, _) => {
                    // GCC names what a lambda captures like this.
                    let name: Name = name
                        .map_or(&*inner.name, |it| it.trim_start_matches("__"))
                        .into();
                    if let Some((hidden, base)) = all
                        .fields
                        .iter_mut()
                        .find(|it| it.name == name)
                        .zip(all.bases.last())
                    {
                        hidden.name = format!("{base}::{name}").into();
                    }
                    all.is_packed |= member.bits.is_some();
                    all.fields.push(Field {
                        is_indexed: self.statements.iter().any(|it| it.is_indexed(&name)),
                        name,
                        offset: bit / 8,
                        kind,
                        bits: member.bits.map(|it| (bit % 8, it)),
                    });
                }
            }
        }
        all
    }

    /// The entry of a template's argument. GCC leaves some out, but a typedef or a base class tells.
    fn parameter(&self, class: usize, index: usize, typedef: &str) -> Option<usize> {
        let children = |of: usize| {
            self.entries[of]
                .children
                .iter()
                .map(|&it| &self.entries[it])
        };
        let argument = |of| {
            children(of)
                .filter(|it| it.tag == dw::DW_TAG_template_type_parameter)
                .nth(index)
        };
        let base = || {
            children(class)
                .find(|it| it.tag == dw::DW_TAG_inheritance)?
                .kind
        };
        let named = || children(class).find(|it| it.name.as_deref() == Some(typedef));
        argument(class)
            .or_else(named)
            .or_else(|| argument(base()?))?
            .kind
    }

    fn library(
        &mut self,
        class: usize,
        name: &str,
        is_libcxx: bool,
        depth: usize,
    ) -> Option<Shape> {
        let mut children = self.entries[class]
            .children
            .iter()
            .map(|&it| &self.entries[it]);
        if let Some((_, members)) = WRAPPERS.iter().find(|(names, _)| is_listed(names, name)) {
            let mut found = self.find(class, members, 0).into_iter();
            // Before version 19, Clang's library keeps a pointer in a pair with its deleter.
            let is_pointer = |it: &(u64, usize)| {
                self.resolved(it.1)
                    .is_some_and(|(it, _)| !is_class(&self.entries[it]))
            };
            let (offset, inner) = if name.ends_with("_ptr") {
                found
                    .chain(self.find(class, "__value_", 0))
                    .find(is_pointer)?
            } else {
                found.next()?
            };
            return Some(Shape::Wrapper {
                offset,
                inner: self.of(Some(inner), depth + 1),
            });
        }
        if name == "tuple" {
            let mut found = self.find(class, "_M_head_impl __value_", 0);
            if !is_libcxx {
                found.reverse();
            }
            let fields = found
                .into_iter()
                .enumerate()
                .map(|(index, (offset, kind))| Field {
                    name: index.to_string().into(),
                    offset,
                    kind: self.of(Some(kind), depth + 1),
                    is_indexed: false,
                    bits: None,
                });
            return Some(Shape::Struct(Struct {
                fields: fields.collect(),
                ..Struct::default()
            }));
        }
        let (template, member) = match name {
            "basic_string" => (Template::String, ""),
            "basic_string_view" => (Template::StringView, ""),
            "vector" => (Template::Vector, ""),
            "deque" => (Template::Deque, ""),
            "list" => (Template::List, ""),
            "forward_list" => (Template::ForwardList, ""),
            "map" | "multimap" | "set" | "multiset" => (Template::Tree, "_M_header"),
            _ if name.starts_with("unordered_") => (Template::Hash, "_M_before_begin"),
            "bitset" => (Template::Bitset, ""),
            "optional" => (Template::Optional, "_M_engaged __engaged_"),
            _ => return None,
        };
        let first_member = self.find(class, member, 0).first().map_or(0, |it| it.0);
        let start = match template {
            Template::Bitset => children
                .rfind(|it| it.tag == dw::DW_TAG_template_value_parameter)?
                .constant?
                .cast_unsigned(),
            _ => first_member,
        };
        let (key, item) = match template {
            Template::Bitset => (None, None),
            _ if name.ends_with("map") => (
                Some(self.parameter(class, 0, "key_type")?),
                Some(self.parameter(class, 1, "mapped_type")?),
            ),
            _ => (None, Some(self.parameter(class, 0, "value_type")?)),
        };
        self.later.push((self.types.0.len(), key, item));
        Some(Shape::Library(Container {
            template,
            is_libcxx,
            key: None,
            item: VOID,
            start,
        }))
    }
}

fn shape_of_number(entry: &Entry, name: &str) -> Shape {
    match entry.encoding {
        Some(dw::DW_ATE_boolean) => Shape::Bool,
        Some(dw::DW_ATE_float) => Shape::Float,
        _ if is_listed("char wchar_t char8_t char16_t char32_t", name) => Shape::Letter,
        Some(dw::DW_ATE_signed | dw::DW_ATE_signed_char) => Shape::Integer { is_signed: true },
        Some(dw::DW_ATE_unsigned | dw::DW_ATE_unsigned_char) => Shape::Integer { is_signed: false },
        _ => Shape::Opaque,
    }
}
