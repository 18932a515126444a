//! Adds the calls to `Trace.java`: as a method begins and ends, before each line, and after each
//! assignment to a local variable.

use std::collections::HashMap;
use std::fmt::Write;

use ristretto_classfile::attributes::{
    Attribute, ExceptionTableEntry, Instruction, LineNumber, LocalVariableTable,
};
use ristretto_classfile::{ConstantPool, Method, MethodAccessFlags};

use super::class::{Class, SURROUNDINGS, method_at, stand_in_for, text_at};
use super::code::{Group, byte_offsets, rebuild, target_of};
use crate::sim::{Context, Result};

type ClassResult<T> = ristretto_classfile::Result<T>;

const TRACE: &str = "steplab/Trace";
/// What a probe puts on the stack at most.
const EXTRA_STACK: u16 = 4;

pub(super) fn add_to(class: &mut Class) -> Result {
    let name = class.name();
    let place = || format!("the class {name} is too large to record: split its longest method");
    class.take_over_library_calls().at(place)?;
    let mut prober = Prober {
        source: class.source_name(),
        name: name
            .rsplit(['/', '$'])
            .find(|part| part.starts_with(char::is_alphabetic))
            .unwrap_or(&name)
            .to_owned(),
        this_class: class.file.this_class,
        pool: &mut class.file.constant_pool,
        methods: HashMap::new(),
    };
    for method in &mut class.file.methods {
        prober.probe(method).at(place)?;
    }
    Ok(())
}

/// The type of a slot, as far as loading it goes.
#[derive(Clone, Copy)]
enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    fn of_descriptor(descriptor: &str) -> Self {
        match descriptor.chars().next() {
            Some('J') => Self::Long,
            Some('F') => Self::Float,
            Some('D') => Self::Double,
            Some('L' | '[') => Self::Reference,
            _ => Self::Int,
        }
    }
}

/// The slot that an instruction sets.
fn slot_set_by(instruction: &Instruction) -> Option<(Kind, u16)> {
    // The JVM numbers its stores in this order: five with the slot after them, then four for each kind.
    const KINDS: [Kind; 5] = [
        Kind::Int,
        Kind::Long,
        Kind::Float,
        Kind::Double,
        Kind::Reference,
    ];
    const ISTORE_0: u8 = 59;
    const ASTORE_3: u8 = 78;
    Some(match *instruction {
        Instruction::Istore(slot) | Instruction::Iinc(slot, _) => (Kind::Int, slot.into()),
        Instruction::Lstore(slot) => (Kind::Long, slot.into()),
        Instruction::Fstore(slot) => (Kind::Float, slot.into()),
        Instruction::Dstore(slot) => (Kind::Double, slot.into()),
        Instruction::Astore(slot) => (Kind::Reference, slot.into()),
        Instruction::Istore_w(slot) | Instruction::Iinc_w(slot, _) => (Kind::Int, slot),
        Instruction::Lstore_w(slot) => (Kind::Long, slot),
        Instruction::Fstore_w(slot) => (Kind::Float, slot),
        Instruction::Dstore_w(slot) => (Kind::Double, slot),
        Instruction::Astore_w(slot) => (Kind::Reference, slot),
        _ => match instruction.code() {
            code @ ISTORE_0..=ASTORE_3 => (
                KINDS[usize::from(code - ISTORE_0) / 4],
                u16::from(code - ISTORE_0) % 4,
            ),
            _ => return None,
        },
    })
}

struct Prober<'a> {
    pool: &'a mut ConstantPool<'static>,
    this_class: u16,
    /// Without its package or its outer class.
    name: String,
    source: String,
    /// The constants that have been added, by class, name and descriptor.
    methods: HashMap<[&'static str; 3], u16>,
}

/// What the compiler has noted of one method.
struct Layout {
    lines: Vec<LineNumber>,
    variables: Vec<LocalVariableTable>,
    byte_offsets: Vec<u16>,
}

impl Layout {
    fn of(code: &[Instruction], attributes: &[Attribute]) -> ClassResult<Self> {
        let mut layout = Self {
            lines: Vec::new(),
            variables: Vec::new(),
            byte_offsets: byte_offsets(code)?,
        };
        for attribute in attributes {
            match attribute {
                Attribute::LineNumberTable { line_numbers, .. } => {
                    layout.lines.clone_from(line_numbers);
                }
                Attribute::LocalVariableTable { variables, .. } => {
                    layout.variables.clone_from(variables);
                }
                _ => {}
            }
        }
        layout.lines.sort_by_key(|entry| entry.start_pc);
        layout.variables.sort_by_key(|variable| variable.index);
        Ok(layout)
    }

    /// The line that begins with this instruction. A loop on one line begins it anew with each turn.
    fn line_before(&self, index: u16, instruction: &Instruction) -> Option<u16> {
        let begun = self.lines.partition_point(|entry| entry.start_pc <= index);
        let entry = self.lines.get(begun.checked_sub(1)?)?;
        let target = target_of(&mut instruction.clone()).copied();
        let loops_within = target.is_some_and(|target| entry.start_pc < target && target <= index);
        (entry.start_pc == index || loops_within).then_some(entry.line_number)
    }

    fn variables_at(&self, index: u16) -> impl Iterator<Item = &LocalVariableTable> {
        let byte = self.byte_offsets[usize::from(index)];
        self.variables.iter().filter(move |variable| {
            (variable.start_pc..variable.start_pc + variable.length).contains(&byte)
        })
    }
}

impl Prober<'_> {
    fn probe(&mut self, method: &mut Method) -> ClassResult<()> {
        let name = text_at(self.pool, method.name_index);
        let is_lambda = name.starts_with("lambda$");
        let is_made_up = method.access_flags.contains(MethodAccessFlags::SYNTHETIC) && !is_lambda;
        for attribute in &mut method.attributes {
            if let Attribute::Code {
                max_stack,
                max_locals,
                code,
                exception_table,
                attributes,
                ..
            } = attribute
            {
                let mut layout = Layout::of(code, attributes)?;
                if is_made_up {
                    layout.lines.clear();
                }
                let is_constructor = name == "<init>";
                let prologue = self.prologue(&name, *max_locals, &layout)?;
                let groups = self.groups(code, exception_table, &layout, is_constructor)?;
                rebuild(prologue, groups, code, exception_table, attributes)?;
                *max_stack += EXTRA_STACK;
            }
        }
        Ok(())
    }

    fn method(&mut self, key @ [class, name, descriptor]: [&'static str; 3]) -> ClassResult<u16> {
        if let Some(&index) = self.methods.get(&key) {
            return Ok(index);
        }
        let class = self.pool.add_class(class)?;
        let index = self.pool.add_method_ref(class, name, descriptor)?;
        self.methods.insert(key, index);
        Ok(index)
    }

    fn trace(&mut self, name: &'static str, descriptor: &'static str) -> ClassResult<Instruction> {
        Ok(Instruction::Invokestatic(
            self.method([TRACE, name, descriptor])?,
        ))
    }

    fn prologue(
        &mut self,
        name: &str,
        slots: u16,
        layout: &Layout,
    ) -> ClassResult<Vec<Instruction>> {
        let function = match name {
            "<init>" => self.name.clone(),
            "<clinit>" => format!("static fields of {}", self.name),
            _ if name.starts_with("lambda$") => "lambda".to_owned(),
            _ => name.to_owned(),
        };
        let json = serde_json::json!({ "function": function, "file": self.source }).to_string();
        let mut code = vec![
            Instruction::Ldc_w(self.this_class),
            Instruction::Ldc_w(self.pool.add_string(&json[1..json.len() - 1])?),
            Instruction::Sipush(slots.try_into()?),
            self.trace("enter", "(Ljava/lang/Class;Ljava/lang/String;I)V")?,
        ];
        for parameter in layout.variables_at(0) {
            // An object may not be passed on before its constructor has called another.
            if name != "<init>" || parameter.index > 0 {
                let kind = Kind::of_descriptor(&text_at(self.pool, parameter.descriptor_index));
                code.extend(self.copy_of(kind, parameter.index)?);
            }
        }
        Ok(code)
    }

    fn copy_of(&mut self, kind: Kind, slot: u16) -> ClassResult<[Instruction; 3]> {
        let (load, descriptor) = match kind {
            Kind::Int => (Instruction::Iload_w(slot), "(II)V"),
            Kind::Long => (Instruction::Lload_w(slot), "(JI)V"),
            Kind::Float => (Instruction::Fload_w(slot), "(FI)V"),
            Kind::Double => (Instruction::Dload_w(slot), "(DI)V"),
            Kind::Reference => (Instruction::Aload_w(slot), "(Ljava/lang/Object;I)V"),
        };
        Ok([
            load,
            Instruction::Sipush(slot.try_into()?),
            self.trace("set", descriptor)?,
        ])
    }

    fn groups(
        &mut self,
        code: &[Instruction],
        handlers: &[ExceptionTableEntry],
        layout: &Layout,
        is_constructor: bool,
    ) -> ClassResult<Vec<Group>> {
        let mut groups = Vec::new();
        let mut unfinished_objects = usize::from(is_constructor);
        let mut has_this = !is_constructor;
        for (instruction, index) in code.iter().zip(0..=u16::MAX) {
            let mut group = Group {
                before: Vec::new(),
                own: instruction.clone(),
                after: Vec::new(),
            };
            if handlers.iter().any(|handler| handler.handler_pc == index) {
                group.before.push(self.trace("caught", "()V")?);
            }
            if let Some(line) = layout.line_before(index, instruction) {
                let variables = layout
                    .variables_at(index)
                    .filter(|variable| has_this || variable.index > 0);
                group.before.extend(self.announcement(line, variables)?);
            }
            self.surround(&mut group)?;
            if let Instruction::New(_) = instruction {
                unfinished_objects += 1;
            } else if let &Instruction::Invokespecial(method) = instruction
                && method_at(self.pool, method).is_some_and(|method| method.contains(".<init>"))
            {
                unfinished_objects = unfinished_objects.saturating_sub(1);
                if !has_this && unfinished_objects == 0 {
                    has_this = true;
                    group.after.extend(self.copy_of(Kind::Reference, 0)?);
                }
            }
            groups.push(group);
        }
        Ok(groups)
    }

    fn announcement<'v>(
        &mut self,
        line: u16,
        variables: impl Iterator<Item = &'v LocalVariableTable>,
    ) -> ClassResult<[Instruction; 2]> {
        let mut place = line.to_string();
        for variable in variables {
            let name = text_at(self.pool, variable.name_index);
            let descriptor = text_at(self.pool, variable.descriptor_index);
            _ = write!(place, " {name} {} {descriptor:.1}", variable.index);
        }
        Ok([
            Instruction::Ldc_w(self.pool.add_string(place)?),
            self.trace("line", "(Ljava/lang/String;)V")?,
        ])
    }

    /// Adds what this kind of instruction needs.
    fn surround(&mut self, group: &mut Group) -> ClassResult<()> {
        use Instruction::{Areturn, Dreturn, Freturn, Ireturn, Lreturn, Return};
        if let Some((kind, slot)) = slot_set_by(&group.own) {
            group.after.extend(self.copy_of(kind, slot)?);
        }
        match group.own {
            Return | Ireturn | Lreturn | Freturn | Dreturn | Areturn => {
                group.before.push(self.trace("leave", "()V")?);
            }
            Instruction::Putstatic(field) => {
                let (&class, _) = self.pool.try_get_field_ref(field)?;
                group.after.extend([
                    Instruction::Ldc_w(class),
                    self.trace("uses", "(Ljava/lang/Class;)V")?,
                ]);
            }
            Instruction::Invokevirtual(method) => {
                if let Some(stand_in) =
                    stand_in_for(&method_at(self.pool, method).unwrap_or_default())
                {
                    group.own = Instruction::Invokestatic(self.method(stand_in)?);
                }
            }
            Instruction::Invokespecial(method) => {
                match method_at(self.pool, method).unwrap_or_default().as_str() {
                    "java/util/Random.<init>()V" => self.give_seed(group, "java/util/Random")?,
                    "java/util/SplittableRandom.<init>()V" => {
                        self.give_seed(group, "java/util/SplittableRandom")?;
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn give_seed(&mut self, group: &mut Group, generator: &'static str) -> ClassResult<()> {
        group.before.push(Instruction::Invokestatic(self.method([
            SURROUNDINGS,
            "seed",
            "()J",
        ])?));
        group.own = Instruction::Invokespecial(self.method([generator, "<init>", "(J)V"])?);
        Ok(())
    }
}
