//! Inserts instructions into a method, and updates every jump and table that points into its code.
//!
//! The class file parser gives most positions as instruction indices. The positions of local
//! variables and of uninitialised objects are byte offsets instead.

use std::io::Cursor;

use ristretto_classfile::Result;
use ristretto_classfile::attributes::{
    Attribute, ExceptionTableEntry, Instruction, StackFrame, VerificationType,
};

const SAME_WITH_ONE_ITEM: u8 = 247;
const SAME: u8 = 251;

/// One of the method's original instructions, with the instructions to insert around it.
pub(super) struct Group {
    /// A jump to the original instruction lands at the start of these.
    pub before: Vec<Instruction>,
    pub original: Instruction,
    pub after: Vec<Instruction>,
}

/// The byte offset of each instruction, followed by the total length.
pub(super) fn byte_offsets(code: &[Instruction]) -> Result<Vec<u16>> {
    let mut bytes = Cursor::new(Vec::new());
    let mut offsets = vec![0];
    for instruction in code {
        // Only the length matters here, so point each jump at itself, which is always in range.
        let mut instruction = instruction.clone();
        if let Some(target) = target_of(&mut instruction) {
            *target = bytes.position().try_into()?;
        }
        instruction.to_bytes(&mut bytes)?;
        offsets.push(bytes.position().try_into()?);
    }
    Ok(offsets)
}

pub(super) fn target_of(instruction: &mut Instruction) -> Option<&mut u16> {
    use Instruction::{
        Goto, If_acmpeq, If_acmpne, If_icmpeq, If_icmpge, If_icmpgt, If_icmple, If_icmplt,
        If_icmpne, Ifeq, Ifge, Ifgt, Ifle, Iflt, Ifne, Ifnonnull, Ifnull,
    };
    match instruction {
        Goto(to) | Ifeq(to) | Ifne(to) | Iflt(to) | Ifge(to) | Ifgt(to) | Ifle(to) | Ifnull(to)
        | Ifnonnull(to) | If_icmpeq(to) | If_icmpne(to) | If_icmplt(to) | If_icmpge(to)
        | If_icmpgt(to) | If_icmple(to) | If_acmpeq(to) | If_acmpne(to) => Some(to),
        _ => None,
    }
}

/// Maps the position of each original instruction to its position in the new code.
struct Relocation {
    /// The index at which each group starts, followed by the total number of instructions.
    starts: Vec<u16>,
    original: Vec<u16>,
    old_bytes: Vec<u16>,
    new_bytes: Vec<u16>,
}

impl Relocation {
    fn start_of(&self, old: u16) -> u16 {
        self.starts[usize::from(old)]
    }

    /// `indices` is either `starts` or `original`.
    fn byte_of(&self, old_byte: u16, indices: &[u16]) -> u16 {
        let old = self.old_bytes.partition_point(|&byte| byte < old_byte);
        self.new_bytes[usize::from(indices[old])]
    }
}

/// `prologue` runs only once, even if a loop jumps back to the method's first instruction.
pub(super) fn rebuild(
    prologue: Vec<Instruction>,
    groups: Vec<Group>,
    code: &mut Vec<Instruction>,
    handlers: &mut [ExceptionTableEntry],
    attributes: &mut Vec<Attribute>,
) -> Result<()> {
    let old_bytes = byte_offsets(code)?;
    let (mut starts, mut original) = (Vec::new(), Vec::new());
    *code = prologue;
    for group in groups {
        starts.push(code.len().try_into()?);
        code.extend(group.before);
        original.push(code.len().try_into()?);
        code.push(group.original);
        code.extend(group.after);
    }
    starts.push(code.len().try_into()?);
    let map = Relocation {
        starts,
        original,
        old_bytes,
        new_bytes: byte_offsets(code)?,
    };

    for (old, &new) in map.original.iter().enumerate() {
        move_jumps(&mut code[usize::from(new)], old as i32, new.into(), &map);
    }
    for handler in handlers {
        handler.range_pc = map.start_of(handler.range_pc.start)..map.start_of(handler.range_pc.end);
        handler.handler_pc = map.start_of(handler.handler_pc);
    }
    attributes.retain_mut(|attribute| move_attribute(attribute, &map));
    Ok(())
}

fn move_jumps(instruction: &mut Instruction, old: i32, new: i32, map: &Relocation) {
    // The targets of a switch are relative to the switch instruction.
    let move_case = |case: &mut i32| *case = i32::from(map.start_of((old + *case) as u16)) - new;
    match instruction {
        Instruction::Tableswitch(switch) => switch
            .offsets
            .iter_mut()
            .chain([&mut switch.default])
            .for_each(move_case),
        Instruction::Lookupswitch(switch) => switch
            .pairs
            .values_mut()
            .chain([&mut switch.default])
            .for_each(move_case),
        Instruction::Goto_w(target) => *target = map.start_of(*target as u16).into(),
        other => {
            if let Some(target) = target_of(other) {
                *target = map.start_of(*target);
            }
        }
    }
}

/// Returns whether to keep the attribute. The JVM can run the method without the other kinds.
fn move_attribute(attribute: &mut Attribute, map: &Relocation) -> bool {
    match attribute {
        Attribute::LineNumberTable { line_numbers, .. } => {
            for entry in line_numbers {
                entry.start_pc = map.start_of(entry.start_pc);
            }
        }
        Attribute::LocalVariableTable { variables, .. } => {
            for variable in variables {
                let end = map.byte_of(variable.start_pc + variable.length, &map.starts);
                variable.start_pc = map.byte_of(variable.start_pc, &map.starts);
                variable.length = end - variable.start_pc;
            }
        }
        Attribute::StackMapTable { frames, .. } => {
            // Each frame's offset is relative to the instruction after the previous frame's.
            let (mut old_base, mut new_base) = (0, 0);
            for frame in frames {
                let old = old_base + frame.offset_delta();
                move_frame(frame, map.start_of(old) - new_base, map);
                old_base = old + 1;
                new_base = map.start_of(old) + 1;
            }
        }
        _ => return false,
    }
    true
}

fn move_frame(frame: &mut StackFrame, delta: u16, map: &Relocation) {
    let move_types = |types: &mut [VerificationType]| {
        for kind in types {
            if let VerificationType::Uninitialized { offset } = kind {
                *offset = map.byte_of(*offset, &map.original);
            }
        }
    };
    match frame {
        // The new offset may not fit in a compact frame, so always use the extended form.
        StackFrame::SameFrame { .. } => {
            *frame = StackFrame::SameFrameExtended {
                frame_type: SAME,
                offset_delta: delta,
            };
        }
        StackFrame::SameLocals1StackItemFrame { stack, .. }
        | StackFrame::SameLocals1StackItemFrameExtended { stack, .. } => {
            move_types(stack);
            *frame = StackFrame::SameLocals1StackItemFrameExtended {
                frame_type: SAME_WITH_ONE_ITEM,
                offset_delta: delta,
                stack: std::mem::take(stack),
            };
        }
        StackFrame::ChopFrame { offset_delta, .. }
        | StackFrame::SameFrameExtended { offset_delta, .. } => *offset_delta = delta,
        StackFrame::AppendFrame {
            offset_delta,
            locals,
            ..
        } => {
            *offset_delta = delta;
            move_types(locals);
        }
        StackFrame::FullFrame {
            offset_delta,
            locals,
            stack,
            ..
        } => {
            *offset_delta = delta;
            move_types(locals);
            move_types(stack);
        }
    }
}
