//! Instruments a class with probes, which are calls to `Trace.java`. They go at the start and end
//! of each method, before each line, and at each assignment.

use std::collections::HashMap;
use std::fmt::Write;

use ristretto_classfile::attributes::{
    Attribute, ExceptionTableEntry, Instruction, LineNumber, LocalVariableTable,
};
use ristretto_classfile::{ConstantPool, Method, MethodAccessFlags};

use super::class::{Class, ENVIRONMENT, method_at, replacement_for, text_at};
use super::code::{Group, byte_offsets, rebuild, target_of};
use super::writes::{self, Kind};
use crate::sim::{Context, Result};

type ClassResult<T> = ristretto_classfile::Result<T>;

const TRACE: &str = "steplab/Trace";
const HEAP: &str = "steplab/Heap";
/// The most operand stack slots that a probe uses.
const EXTRA_STACK: u16 = 4;

pub(super) fn add_to(class: &mut Class) -> Result {
    let name = class.name();
    let place = || format!("the class {name} is too large to record: split its longest method");
    class.redirect_library_calls().at(place)?;
    let mut instrumenter = Instrumenter {
        source: class.source_name(),
        name: name
            .rsplit(['/', '$'])
            .find(|part| part.starts_with(char::is_alphabetic))
            .unwrap_or(&name)
            .to_owned(),
        this_class: class.file.this_class,
        pool: &mut class.file.constant_pool,
        methods: HashMap::new(),
        result: String::new(),
        own_slots: 0,
        slots: 0,
    };
    for method in &mut class.file.methods {
        instrumenter.probe(method).at(place)?;
    }
    Ok(())
}

fn slot_set_by(instruction: &Instruction) -> Option<(Kind, u16)> {
    // The opcodes from `istore_0` to `astore_3` cover slots 0 to 3 of each kind, in this order.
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

struct Instrumenter<'a> {
    pool: &'a mut ConstantPool<'static>,
    this_class: u16,
    /// The class's name, without its package or outer class.
    name: String,
    source: String,
    /// The method references added to the constant pool so far, by class, name and descriptor.
    methods: HashMap<[String; 3], u16>,
    /// The descriptor of what the current method returns.
    result: String,
    /// How many slots the current method has, without and with those that the probes need.
    own_slots: u16,
    slots: u16,
}

/// The compiler's debug information for one method.
struct DebugInfo {
    lines: Vec<LineNumber>,
    variables: Vec<LocalVariableTable>,
    byte_offsets: Vec<u16>,
}

impl DebugInfo {
    fn of(code: &[Instruction], attributes: &[Attribute]) -> ClassResult<Self> {
        let mut info = Self {
            lines: Vec::new(),
            variables: Vec::new(),
            byte_offsets: byte_offsets(code)?,
        };
        for attribute in attributes {
            match attribute {
                Attribute::LineNumberTable { line_numbers, .. } => {
                    info.lines.clone_from(line_numbers);
                }
                Attribute::LocalVariableTable { variables, .. } => {
                    info.variables.clone_from(variables);
                }
                _ => {}
            }
        }
        info.lines.sort_by_key(|entry| entry.start_pc);
        info.variables.sort_by_key(|variable| variable.index);
        Ok(info)
    }

    /// The line to report before this instruction. A one-line loop is reported on every iteration.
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

/// `r` for a line that only returns, whose step is that return. `c` for a line that calls something.
fn role_of_line(code: &[Instruction], index: u16, info: &DebugInfo) -> char {
    // The opcodes from `invokevirtual` to `invokedynamic`.
    const INVOKES: std::ops::RangeInclusive<u8> = 182..=186;
    let next = info.lines.partition_point(|entry| entry.start_pc <= index);
    let start = next
        .checked_sub(1)
        .map_or(0, |it| info.lines[it].start_pc.into());
    let end = info
        .lines
        .get(next)
        .map_or(code.len(), |it| it.start_pc.into());
    match code.get(start..end).unwrap_or_default() {
        [Instruction::Return] => 'r',
        line if line.iter().any(|it| INVOKES.contains(&it.code())) => 'c',
        _ => '-',
    }
}

impl Instrumenter<'_> {
    fn probe(&mut self, method: &mut Method) -> ClassResult<()> {
        let name = text_at(self.pool, method.name_index);
        let descriptor = text_at(self.pool, method.descriptor_index);
        let (_, result) = descriptor.rsplit_once(')').unwrap_or_default();
        result.clone_into(&mut self.result);
        let is_lambda = name.starts_with("lambda$");
        let is_synthetic = method.access_flags.contains(MethodAccessFlags::SYNTHETIC) && !is_lambda;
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
                let mut info = DebugInfo::of(code, attributes)?;
                if is_synthetic {
                    info.lines.clear();
                }
                let is_constructor = name == "<init>";
                let prologue = self.prologue(&name, *max_locals, &info)?;
                (self.own_slots, self.slots) = (*max_locals, *max_locals);
                let groups = self.groups(code, exception_table, &info, is_constructor)?;
                *max_locals = self.slots;
                rebuild(prologue, groups, code, exception_table, attributes)?;
                *max_stack += EXTRA_STACK;
            }
        }
        Ok(())
    }

    fn method(&mut self, parts @ [class, name, descriptor]: [&str; 3]) -> ClassResult<u16> {
        let key = parts.map(str::to_owned);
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
        info: &DebugInfo,
    ) -> ClassResult<Vec<Instruction>> {
        let function = match name {
            "<init>" => self.name.clone(),
            "<clinit>" => format!("static fields of {}", self.name),
            _ if name.starts_with("lambda$") => "lambda".to_owned(),
            _ => name.to_owned(),
        };
        let json = serde_json::json!([function, self.source]).to_string();
        let mut code = vec![
            Instruction::Ldc_w(self.this_class),
            Instruction::Ldc_w(self.pool.add_string(json)?),
            Instruction::Sipush(slots.try_into()?),
            self.trace("enter", "(Ljava/lang/Class;Ljava/lang/String;I)V")?,
        ];
        for parameter in info.variables_at(0) {
            // The JVM forbids using `this` until the constructor has called `super(…)` or
            // `this(…)`.
            if name != "<init>" || parameter.index > 0 {
                let kind = Kind::of_descriptor(&text_at(self.pool, parameter.descriptor_index));
                code.extend(self.store_probe(kind, parameter.index)?);
            }
        }
        Ok(code)
    }

    fn store_probe(&mut self, kind: Kind, slot: u16) -> ClassResult<[Instruction; 3]> {
        let descriptor = match kind {
            Kind::Int => "(II)V",
            Kind::Long => "(JI)V",
            Kind::Float => "(FI)V",
            Kind::Double => "(DI)V",
            Kind::Reference => "(Ljava/lang/Object;I)V",
        };
        Ok([
            kind.load(slot),
            Instruction::Sipush(slot.try_into()?),
            self.trace("set", descriptor)?,
        ])
    }

    fn groups(
        &mut self,
        code: &[Instruction],
        handlers: &[ExceptionTableEntry],
        info: &DebugInfo,
        is_constructor: bool,
    ) -> ClassResult<Vec<Group>> {
        let mut groups = Vec::new();
        let mut uninitialised_objects = usize::from(is_constructor);
        let mut has_this = !is_constructor;
        for (instruction, index) in code.iter().zip(0..=u16::MAX) {
            let mut group = Group {
                before: Vec::new(),
                original: instruction.clone(),
                after: Vec::new(),
            };
            if handlers.iter().any(|handler| handler.handler_pc == index) {
                group.before.push(self.trace("caught", "()V")?);
            }
            if let Some(line) = info.line_before(index, instruction) {
                let variables = info
                    .variables_at(index)
                    .filter(|variable| has_this || variable.index > 0);
                let role = role_of_line(code, index, info);
                group.before.extend(self.line_probe(line, role, variables)?);
            }
            self.note_writes(&mut group, &code[..=usize::from(index)], has_this)?;
            self.surround(&mut group)?;
            if let Instruction::New(_) = instruction {
                uninitialised_objects += 1;
            } else if let &Instruction::Invokespecial(method) = instruction
                && method_at(self.pool, method).is_some_and(|method| method.contains(".<init>"))
            {
                uninitialised_objects = uninitialised_objects.saturating_sub(1);
                if !has_this && uninitialised_objects == 0 {
                    has_this = true;
                    group.after.extend(self.store_probe(Kind::Reference, 0)?);
                }
            }
            groups.push(group);
        }
        Ok(groups)
    }

    fn line_probe<'v>(
        &mut self,
        line: u16,
        role: char,
        variables: impl Iterator<Item = &'v LocalVariableTable>,
    ) -> ClassResult<[Instruction; 2]> {
        let mut place = format!("{role} {line}");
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

    /// `code` ends with the group's instruction.
    fn note_writes(
        &mut self,
        group: &mut Group,
        code: &[Instruction],
        has_this: bool,
    ) -> ClassResult<()> {
        let touch =
            Instruction::Invokestatic(self.method([HEAP, "touch", "(Ljava/lang/Object;)V"])?);
        match group.original {
            Instruction::Putfield(field) if has_this => {
                let (_, &name_and_type) = self.pool.try_get_field_ref(field)?;
                let (_, &descriptor) = self.pool.try_get_name_and_type(name_and_type)?;
                let kind = Kind::of_descriptor(&text_at(self.pool, descriptor));
                group
                    .before
                    .extend(writes::copy_owner(kind).into_iter().chain([touch]));
            }
            Instruction::Invokevirtual(method)
            | Instruction::Invokeinterface(method, _)
            | Instruction::Invokespecial(method)
            | Instruction::Invokestatic(method) => {
                let method = method_at(self.pool, method).unwrap_or_default();
                let slots = writes::around_call(group, &method, &touch, self.own_slots);
                self.slots = self.slots.max(slots.unwrap_or(0));
            }
            _ => {
                if let Some(copy) = writes::copy_array_and_index(code) {
                    let touch = self.method([HEAP, "touch", "(Ljava/lang/Object;I)V"])?;
                    group
                        .before
                        .extend(copy.into_iter().chain([Instruction::Invokestatic(touch)]));
                }
            }
        }
        Ok(())
    }

    /// Adds the probes that this instruction needs, and redirects library calls to the harness.
    fn surround(&mut self, group: &mut Group) -> ClassResult<()> {
        use Instruction::{Areturn, Dreturn, Freturn, Ireturn, Lreturn, Return};
        if let Some((kind, slot)) = slot_set_by(&group.original) {
            group.after.extend(self.store_probe(kind, slot)?);
        }
        match group.original {
            Return => group.before.push(self.trace("leave", "()V")?),
            Ireturn | Lreturn | Freturn | Dreturn | Areturn => {
                let kind = Kind::of_descriptor(&self.result);
                let descriptor = match self.result.as_str() {
                    _ if kind == Kind::Reference => "(Ljava/lang/Object;)V".to_owned(),
                    "B" | "S" => "(I)V".to_owned(),
                    primitive => format!("({primitive})V"),
                };
                group.before.extend([
                    if kind.is_wide() {
                        Instruction::Dup2
                    } else {
                        Instruction::Dup
                    },
                    Instruction::Invokestatic(self.method([TRACE, "leave", &descriptor])?),
                ]);
            }
            Instruction::Putstatic(field) => {
                let (&class, _) = self.pool.try_get_field_ref(field)?;
                group.after.extend([
                    Instruction::Ldc_w(class),
                    self.trace("uses", "(Ljava/lang/Class;)V")?,
                ]);
            }
            Instruction::Invokevirtual(method)
            | Instruction::Invokeinterface(method, _)
            | Instruction::Invokestatic(method) => {
                if let Some(replacement) =
                    replacement_for(&method_at(self.pool, method).unwrap_or_default())
                {
                    let parts = replacement.each_ref().map(String::as_str);
                    group.original = Instruction::Invokestatic(self.method(parts)?);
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
            ENVIRONMENT,
            "seed",
            "()J",
        ])?));
        group.original = Instruction::Invokespecial(self.method([generator, "<init>", "(J)V"])?);
        Ok(())
    }
}
