//! The probes that tell `Heap.java` which objects may have changed, so that it need not compare all.

use ristretto_classfile::attributes::Instruction::{
    self, Aastore, Aload_w, Astore_w, Bastore, Bipush, Castore, Dastore, Dload_w, Dstore_w, Dup,
    Dup_x2, Dup2, Dup2_x1, Dup2_x2, Fastore, Fload_w, Fstore_w, Iastore, Iload_w, Istore_w,
    Lastore, Ldc, Ldc_w, Ldc2_w, Lload_w, Lstore_w, Pop, Pop2, Sastore, Sipush,
};

use super::code::Group;

/// These classes' methods change neither their object nor their arguments.
const UNCHANGING_CLASSES: &str = "java/lang/Integer java/lang/Long java/lang/Double \
    java/lang/Character java/lang/Boolean java/lang/Math java/io/PrintStream java/util/Scanner \
    java/util/Random java/math/BigInteger java/math/BigDecimal";
/// Nor do the library's methods with these names.
const READING_METHODS: &str = "<init> get size isEmpty contains containsKey getOrDefault indexOf \
    peek iterator hasNext next getKey getValue keySet values entrySet stream length charAt \
    substring equals compareTo hashCode toString valueOf format split trim";

/// The type of a local variable's slot, which decides the instructions that load and store it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    pub(super) fn of_descriptor(descriptor: &str) -> Self {
        match descriptor.chars().next() {
            Some('J') => Self::Long,
            Some('F') => Self::Float,
            Some('D') => Self::Double,
            Some('L' | '[') => Self::Reference,
            _ => Self::Int,
        }
    }

    pub(super) fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub(super) fn load(self, slot: u16) -> Instruction {
        [Iload_w, Lload_w, Fload_w, Dload_w, Aload_w][self as usize](slot)
    }

    fn store(self, slot: u16) -> Instruction {
        [Istore_w, Lstore_w, Fstore_w, Dstore_w, Astore_w][self as usize](slot)
    }
}

/// Copies the object of a `putfield` to the top of the operand stack.
pub(super) fn copy_owner(field: Kind) -> Vec<Instruction> {
    if field.is_wide() {
        vec![Dup2_x1, Pop2, Dup_x2]
    } else {
        vec![Dup2, Pop]
    }
}

/// If the last instruction stores into an array, these copy the array and the index to the top.
pub(super) fn copy_array_and_index(code: &[Instruction]) -> Option<[Instruction; 3]> {
    // The opcodes from `iconst_m1` to `dconst_1`.
    let is_constant = |it: &Instruction| {
        (2..=15).contains(&it.code())
            || matches!(it, Bipush(_) | Sipush(_) | Ldc(_) | Ldc_w(_) | Ldc2_w(_))
    };
    match code {
        // An initialiser fills a new array. Probes there could make a long table too long.
        [.., Dup, index, value, _] if is_constant(index) && is_constant(value) => None,
        [.., Lastore | Dastore] => Some([Dup2_x2, Pop2, Dup2_x2]),
        [
            ..,
            Iastore | Fastore | Aastore | Bastore | Castore | Sastore,
        ] => Some([Dup_x2, Pop, Dup2_x1]),
        _ => None,
    }
}

fn parameters_of(mut descriptor: &str) -> Vec<&str> {
    let mut parameters = Vec::new();
    while let Some(start) = descriptor
        .find(|it| it != '[')
        .filter(|_| !descriptor.starts_with(')'))
    {
        let end = descriptor
            .find(';')
            .filter(|_| descriptor[start..].starts_with('L'));
        let (parameter, rest) = descriptor.split_at(end.unwrap_or(start) + 1);
        parameters.push(parameter);
        descriptor = rest;
    }
    parameters
}

/// Passes the objects that a call may have changed to `touch`, once it has returned. They wait in
/// the slots from `free_slot` on. Returns the first slot that is still free.
pub(super) fn around_call(
    group: &mut Group,
    method: &str,
    touch: &Instruction,
    free_slot: u16,
) -> Option<u16> {
    let (class, rest) = method.split_once('.')?;
    let (name, descriptor) = rest.split_once('(')?;
    let is_static = matches!(group.original, Instruction::Invokestatic(_));
    // The harness stands in for some of the library, such as `Collections.shuffle`.
    let is_library = class.starts_with("java") || class.starts_with("steplab/");
    let is_listed = |list: &str, word| list.split_whitespace().any(|it| it == word);
    // A student's method has probes of its own, but their class may inherit from the library.
    if (is_static && !is_library)
        || is_listed(UNCHANGING_CLASSES, class)
        || is_listed(READING_METHODS, name)
    {
        return None;
    }
    // Every `+` of strings comes here, so this short form keeps long methods within their limit.
    if descriptor.ends_with(")Ljava/lang/StringBuilder;") && is_library {
        group.after.extend([Dup, touch.clone()]);
        return None;
    }
    let mut slot = free_slot;
    let (mut stores, mut loads) = (Vec::new(), Vec::new());
    for parameter in parameters_of(descriptor) {
        let kind = Kind::of_descriptor(parameter);
        stores.push(kind.store(slot));
        loads.push(kind.load(slot));
        let is_container = parameter.starts_with('[') || parameter.starts_with("Ljava/util/");
        if is_library && (is_container || (is_static && kind == Kind::Reference)) {
            group.after.extend([Aload_w(slot), touch.clone()]);
        }
        slot = slot.checked_add(1 + u16::from(kind.is_wide()))?;
    }
    if is_static && group.after.is_empty() {
        return None;
    }
    group.before.extend(stores.into_iter().rev());
    // The object itself stays on the stack, so that a NullPointerException still names it.
    if !is_static {
        group.before.extend([Dup, Astore_w(slot)]);
        group.after.extend([Aload_w(slot), touch.clone()]);
    }
    group.before.extend(loads);
    slot.checked_add(1)
}
