//! Puts instructions into a method, and moves all that refers to places in it.
//!
//! The reader counts most places in instructions, but leaves those of variables and of unfinished
//! objects in bytes.

use std::io::Cursor;

use ristretto_classfile::Result;
use ristretto_classfile::attributes::{
    Attribute, ExceptionTableEntry, Instruction, StackFrame, VerificationType,
};

const SAME_WITH_ONE_ITEM: u8 = 247;
const SAME: u8 = 251;

/// One of the method's own instructions, with what is to stand round it.
pub(super) struct Group {
    /// A jump to the instruction comes here.
    pub before: Vec<Instruction>,
    pub own: Instruction,
    pub after: Vec<Instruction>,
}

/// The byte at which each instruction starts, and then the length of them all.
pub(super) fn byte_offsets(code: &[Instruction]) -> Result<Vec<u16>> {
    let mut bytes = Cursor::new(Vec::new());
    let mut offsets = vec![0];
    for instruction in code {
        // Only the length matters, so every jump may as well go to itself.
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

/// Where each of the method's own instructions has gone.
struct Moves {
    /// Its group's start, and at the end the length of the code.
    starts: Vec<u16>,
    own: Vec<u16>,
    old_bytes: Vec<u16>,
    new_bytes: Vec<u16>,
}

impl Moves {
    fn start_of(&self, old: u16) -> u16 {
        self.starts[usize::from(old)]
    }

    /// `places` is `starts` or `own`.
    fn byte_of(&self, old_byte: u16, places: &[u16]) -> u16 {
        let old = self.old_bytes.partition_point(|&byte| byte < old_byte);
        self.new_bytes[usize::from(places[old])]
    }
}

/// `prologue` runs once, even if a loop begins at the first instruction.
pub(super) fn rebuild(
    prologue: Vec<Instruction>,
    groups: Vec<Group>,
    code: &mut Vec<Instruction>,
    handlers: &mut [ExceptionTableEntry],
    attributes: &mut Vec<Attribute>,
) -> Result<()> {
    let old_bytes = byte_offsets(code)?;
    let (mut starts, mut own) = (Vec::new(), Vec::new());
    *code = prologue;
    for group in groups {
        starts.push(code.len().try_into()?);
        code.extend(group.before);
        own.push(code.len().try_into()?);
        code.push(group.own);
        code.extend(group.after);
    }
    starts.push(code.len().try_into()?);
    let moves = Moves {
        starts,
        own,
        old_bytes,
        new_bytes: byte_offsets(code)?,
    };

    for (old, &new) in moves.own.iter().enumerate() {
        move_jumps(&mut code[usize::from(new)], old as i32, new.into(), &moves);
    }
    for handler in handlers {
        handler.range_pc =
            moves.start_of(handler.range_pc.start)..moves.start_of(handler.range_pc.end);
        handler.handler_pc = moves.start_of(handler.handler_pc);
    }
    attributes.retain_mut(|attribute| move_attribute(attribute, &moves));
    Ok(())
}

fn move_jumps(instruction: &mut Instruction, old: i32, new: i32, moves: &Moves) {
    // A switch counts from itself.
    let move_case = |case: &mut i32| *case = i32::from(moves.start_of((old + *case) as u16)) - new;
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
        Instruction::Goto_w(target) => *target = moves.start_of(*target as u16).into(),
        other => {
            if let Some(target) = target_of(other) {
                *target = moves.start_of(*target);
            }
        }
    }
}

/// Tells whether it is to be kept. No others are needed to run.
fn move_attribute(attribute: &mut Attribute, moves: &Moves) -> bool {
    match attribute {
        Attribute::LineNumberTable { line_numbers, .. } => {
            for entry in line_numbers {
                entry.start_pc = moves.start_of(entry.start_pc);
            }
        }
        Attribute::LocalVariableTable { variables, .. } => {
            for variable in variables {
                let end = moves.byte_of(variable.start_pc + variable.length, &moves.starts);
                variable.start_pc = moves.byte_of(variable.start_pc, &moves.starts);
                variable.length = end - variable.start_pc;
            }
        }
        Attribute::StackMapTable { frames, .. } => {
            // Each counts from the instruction after that of the one before.
            let (mut old_base, mut new_base) = (0, 0);
            for frame in frames {
                let old = old_base + frame.offset_delta();
                move_frame(frame, moves.start_of(old) - new_base, moves);
                old_base = old + 1;
                new_base = moves.start_of(old) + 1;
            }
        }
        _ => return false,
    }
    true
}

fn move_frame(frame: &mut StackFrame, delta: u16, moves: &Moves) {
    let move_types = |types: &mut [VerificationType]| {
        for kind in types {
            if let VerificationType::Uninitialized { offset } = kind {
                *offset = moves.byte_of(*offset, &moves.own);
            }
        }
    };
    match frame {
        // The short forms have no room for a longer distance.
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
