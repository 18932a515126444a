//! The program's types, as far as they matter for reading a value.

use super::dwarf::Bound;
use crate::trace::Name;

pub(super) type TypeId = usize;

/// The type of whatever has none, or one that cannot be read.
pub(super) const VOID: TypeId = 0;
#[derive(Clone, Debug)]
pub(super) struct Type {
    pub name: Name,
    pub size: u64,
    pub alignment: u64,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// Only its name is shown.
    Opaque,
    Bool,
    /// `char`, or a wider character.
    Letter,
    Integer {
        is_signed: bool,
    },
    Float,
    Enum {
        names: Vec<(i64, Name)>,
        is_signed: bool,
    },
    Pointer {
        to: TypeId,
        is_reference: bool,
    },
    Array {
        item: TypeId,
        count: u64,
    },
    /// An array whose length is known only once its declaration runs.
    VariableArray {
        item: TypeId,
        bound: Bound,
        extra: u64,
    },
    Struct(Struct),
    /// All that matters of it is the value at this offset.
    Wrapper {
        offset: u64,
        inner: TypeId,
    },
    Library(Container),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Struct {
    /// Those of its base classes come first.
    pub fields: Vec<Field>,
    pub bases: Vec<Name>,
    pub has_vtable: bool,
    /// Whether fields share bytes, as in a union, so that they must be read together.
    pub is_packed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: Name,
    pub offset: u64,
    pub kind: TypeId,
    /// Whether the source uses it as an array.
    pub is_indexed: bool,
    /// For a bit-field, its first bit in that byte and its width.
    pub bits: Option<(u64, u64)>,
}

/// One of the standard library's types that keeps its contents in a way of its own.
#[derive(Clone, Debug)]
pub(super) struct Container {
    pub template: Template,
    /// Whether it is from Clang's library, and not GCC's.
    pub is_libcxx: bool,
    pub key: Option<TypeId>,
    pub item: TypeId,
    /// The offset of the member at which reading starts. For a bitset, its number of bits.
    pub start: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Template {
    String,
    StringView,
    Vector,
    Deque,
    List,
    ForwardList,
    Tree,
    Hash,
    Bitset,
    Optional,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Types(pub Vec<Type>);

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.0[id]
    }
}

impl Types {
    pub(super) fn add(&mut self, name: &str, size: u64, alignment: u64, shape: Shape) -> TypeId {
        self.0.push(Type {
            name: name.into(),
            size,
            alignment,
            shape,
        });
        self.0.len() - 1
    }

    pub(super) fn array_of(&mut self, item: TypeId, count: u64) -> TypeId {
        let Type {
            name,
            size,
            alignment,
            ..
        } = &self[item];
        let (base, inner) = name.split_at(name.find('[').unwrap_or(name.len()));
        let name = format!("{base}[{count}]{inner}");
        self.add(
            &name,
            size.saturating_mul(count),
            *alignment,
            Shape::Array { item, count },
        )
    }

    /// Gives each array of variable length in a type the length that `length_of` finds.
    pub(super) fn with_lengths(
        &mut self,
        id: TypeId,
        length_of: &impl Fn(&Bound) -> Option<u64>,
    ) -> TypeId {
        match self[id].shape {
            Shape::VariableArray {
                item,
                ref bound,
                extra,
            } => {
                let count = length_of(bound).unwrap_or(0).wrapping_add(extra);
                let item = self.with_lengths(item, length_of);
                self.array_of(item, count)
            }
            Shape::Array { item, count } if self[item].size == 0 && count > 0 => {
                let item = self.with_lengths(item, length_of);
                self.array_of(item, count)
            }
            _ => id,
        }
    }

    /// Whether a pointer to `wanted` may point at a value of this type. Each file has its own copy
    /// of a type, so ids cannot tell.
    pub(super) fn is_a(&self, id: TypeId, wanted: TypeId) -> bool {
        let (own, wanted) = (&self[id], &self[wanted]);
        match (&own.shape, &wanted.shape) {
            (Shape::Struct(fields), _) if fields.bases.contains(&wanted.name) => true,
            (Shape::Pointer { .. }, Shape::Pointer { .. }) => true,
            (Shape::Array { item: own, .. }, Shape::VariableArray { item, .. }) => {
                self.is_a(*own, *item)
            }
            _ => own.name == wanted.name && own.size == wanted.size,
        }
    }

    pub(super) fn is_text(&self, id: TypeId) -> bool {
        matches!(self[id].shape, Shape::Letter) && self[id].size == 1
    }

    pub(super) fn has_parts(&self, id: TypeId) -> bool {
        self.is_object(id) || matches!(self[id].shape, Shape::VariableArray { .. })
    }

    /// Whether it is a number or a pointer, which has no value until it is given one.
    pub(super) fn can_be_unset(&self, id: TypeId) -> bool {
        !self.has_parts(id) && !matches!(self[id].shape, Shape::Opaque | Shape::Wrapper { .. })
    }

    /// Whether a variable of this type is recorded as an object, with an id.
    pub(super) fn is_object(&self, id: TypeId) -> bool {
        match self[id].shape {
            Shape::Wrapper { inner, .. } => self.is_object(inner),
            Shape::Array { .. } | Shape::Struct(_) | Shape::Library(_) => true,
            _ => false,
        }
    }
}
